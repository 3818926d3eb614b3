maze = []
while True:
    try:
        line = input()
    except EOFError:
        break
    maze.append(list(line))
seen = []

def go(r, c, step):
    if r < 0 or c < 0 or r >= len(maze) or c >= len(maze[0]):
        return False
    if maze[r][c] == "F":
        return True
    if maze[r][c] == "#" or [r, c] in seen:
        return False
    seen.append([r, c])
    if go(r+1, c, step+1) or go(r, c-1, step+1) or go(r-1, c, step+1) or go(r, c+1, step+1):
        if step > 0:
            maze[r][c] = str(step)
        return True
    return False

for i in range(len(maze)):
    for j in range(len(maze[i])):
        if maze[i][j] == "S":
            ok = go(i, j, 0)
if ok:
    for row in maze:
        print("".join(x.rjust(4) for x in row))
else:
    print("You are trapped forever :(")
