# The first call mixes up the spare peg and the goal.
def hanoi(n, source, spare, goal):
    if n == 0:
        return
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n} from {source} to {goal}")
    hanoi(n - 1, spare, source, goal)


hanoi(int(input()), "A", "C", "B")
