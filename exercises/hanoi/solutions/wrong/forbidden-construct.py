def move(n, source, spare, goal):
    while n > 0:
        move(n - 1, source, goal, spare)
        print(f"Move disk {n} from {source} to {goal}")
        n, source, spare = n - 1, spare, source


move(int(input()), "A", "B", "C")
