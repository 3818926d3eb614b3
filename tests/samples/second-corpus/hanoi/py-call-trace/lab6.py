DEBUG = True

def hanoi(n, src, dst, tmp, depth=0):
    if DEBUG:
        print("  " * depth + f"hanoi(n={n}, src={src}, dst={dst}, tmp={tmp})")
    if n == 1:
        print("  " * depth + f"Move disk 1 from {src} to {dst}")
        return
    hanoi(n - 1, src, tmp, dst, depth + 1)
    print("  " * depth + f"Move disk {n} from {src} to {dst}")
    hanoi(n - 1, tmp, dst, src, depth + 1)

hanoi(int(input()), "A", "C", "B")
