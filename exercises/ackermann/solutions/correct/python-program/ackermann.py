calls = 0


def ack(m, n):
    global calls
    calls += 1
    if m == 0:
        return n + 1
    return ack(m - 1, ack(m, n - 1) if n else 1)


m, n = map(int, input("Enter 2 numbers: ").split())
print(f"ack({m}, {n}) = {ack(m, n)}, after {calls} calls")
