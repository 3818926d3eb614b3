# Every move names the disk above the one that moves.
def hanoi(n, source, spare, goal):
    if n == 0:
        return
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n - 1} from {source} to {goal}")
    hanoi(n - 1, spare, source, goal)


hanoi(int(input()), "A", "B", "C")
