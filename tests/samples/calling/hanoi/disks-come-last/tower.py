def hanoi(start, goal, spare, height):
    if height == 0:
        return
    hanoi(start, spare, goal, height - 1)
    print("Move disk", height, "from", start, "to", goal)
    hanoi(spare, goal, start, height - 1)
