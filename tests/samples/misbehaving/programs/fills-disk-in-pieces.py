for number in range(16):
    open(str(number), "w").write("x" * (1 << 19))
