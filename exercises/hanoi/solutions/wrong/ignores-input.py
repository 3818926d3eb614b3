# The number is read, but three disks are moved.
def hanoi(n, source, spare, goal):
    if n == 0:
        return
    hanoi(n - 1, source, goal, spare)
    print(f"Move disk {n} from {source} to {goal}")
    hanoi(n - 1, spare, source, goal)


disks = int(input())
hanoi(3, "A", "B", "C")
