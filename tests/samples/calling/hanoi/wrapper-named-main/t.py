def carry(n, src, dst, aux):
    if n > 0:
        carry(n-1, src, aux, dst)
        print("Move disk", n, "from", src, "to", dst)
        carry(n-1, aux, dst, src)

def main(n):
    carry(n-1, "A", "B", "C")

main(3)
