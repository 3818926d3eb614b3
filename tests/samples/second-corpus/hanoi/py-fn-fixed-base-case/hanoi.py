def tower_of_hanoi(n, source, auxiliary, destination):
    """Print the moves."""
    if n == 1:
        print("Move disk 1 from A to C")
    else:
        tower_of_hanoi(n - 1, source, destination, auxiliary)
        print("Move disk", n, "from", source, "to", destination)
        tower_of_hanoi(n - 1, auxiliary, source, destination)
