def move(n, a, b, c):
    if n:
        move(n - 1, a, c, b)
        print('Move disk', n, 'from', a, 'to', c)
        move(n - 1, b, a, c)
move(int(input()), 'A', 'B', 'C')
