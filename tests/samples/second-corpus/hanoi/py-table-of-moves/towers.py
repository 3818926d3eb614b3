moves = []

def solve(n, a, b, c):
    if n > 0:
        solve(n - 1, a, c, b)
        moves.append((n, a, c))
        solve(n - 1, b, a, c)

n = int(input("Disks (1-20)? "))
solve(n, "A", "B", "C")
print()
print("| Step | Disk | From | To |")
print("|------|------|------|----|")
for i, (d, f, t) in enumerate(moves, 1):
    print(f"| {i:>4} | {d:>4} | {f:^4} | {t:^2} |")
print(f"2^{n} - 1 = {len(moves)}")
