def tower_of_hanoi(n, source, auxiliary, destination):
    if n == 0:
        return
    tower_of_hanoi(n - 1, source, destination, auxiliary)
    print(f"Move disk {n} from peg {source} to peg {destination}")
    tower_of_hanoi(n - 1, auxiliary, source, destination)
