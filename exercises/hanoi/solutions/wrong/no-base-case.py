# Nothing stops the recursion.
def hanoi(n, source, spare, goal):
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n} from {source} to {goal}")
    hanoi(n - 1, spare, source, goal)


hanoi(int(input()), "A", "B", "C")
