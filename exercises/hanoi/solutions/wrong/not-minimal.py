# The smallest disk always stops on the spare peg.
def hanoi(n, source, spare, goal):
    if n == 0:
        return
    if n == 1:
        print(f"Move disk 1 from {source} to {spare}")
        print(f"Move disk 1 from {spare} to {goal}")
        return
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n} from {source} to {goal}")
    hanoi(n - 1, spare, source, goal)


hanoi(int(input()), "A", "B", "C")
