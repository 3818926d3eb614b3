# Every move is printed the wrong way round.
def hanoi(n, source, spare, goal):
    if n == 0:
        return
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n} from {goal} to {source}")
    hanoi(n - 1, spare, source, goal)


hanoi(int(input()), "A", "B", "C")
