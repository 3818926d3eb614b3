DISKS = 3
rods = {"A": [1, 2, 3], "B": [], "C": []}


def towerOfHanoi(n, source, spare, target):
    if n > 0:
        towerOfHanoi(n - 1, source, target, spare)
        disk = rods[source].pop()
        rods[target].append(disk)
        print("Move disk", disk, "from", source, "to", target)
        towerOfHanoi(n - 1, spare, source, target)


towerOfHanoi(DISKS, "A", "B", "C")
