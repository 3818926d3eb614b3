# Only the first digit of the number is read.
def hanoi(n, source, spare, goal):
    if n == 0:
        return
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n} from {source} to {goal}")
    hanoi(n - 1, spare, source, goal)


hanoi(int(input()[0]), "A", "B", "C")
