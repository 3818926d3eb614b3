def down(depth):
    return down(depth + 1) + 1


verdict = "{{verdict}}"
if verdict == "stack-overflow":
    print(down(0))
if verdict == "memory-limit":
    print(len([bytes([i % 256]) * (1 << 20) for i in range(1500)]))
for _ in range(100):
    print("x" * 100_000)
