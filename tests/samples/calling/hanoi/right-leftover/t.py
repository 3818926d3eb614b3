def lecture_example(n, src, dst, aux):
    if n > 0:
        lecture_example(n-1, src, aux, dst)
        print("Move disk", n, "from", src, "to", dst)
        lecture_example(n-1, aux, dst, src)

def my_hanoi(n, src, dst, aux):
    my_hanoi(n-1, src, aux, dst)
    print("Move disk", n, "from", src, "to", dst)
    my_hanoi(n-1, aux, dst, src)

my_hanoi(3, "A", "C", "B")
