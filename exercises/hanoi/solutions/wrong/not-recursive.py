# Right moves, from a loop.
disks = int(input())
pegs = "ABC" if disks % 2 else "ACB"
for move in range(1, 2**disks):
    print(pegs[(move & (move - 1)) % 3], "->", pegs[((move | (move - 1)) + 1) % 3])
