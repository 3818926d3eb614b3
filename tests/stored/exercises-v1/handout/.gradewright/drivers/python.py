# Expects: def {{function}}(m, n)
ack = globals()["{{function}}"]

print(ack(*map(int, input().split())))
