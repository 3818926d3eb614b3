from itertools import groupby

with open("input.txt") as f:
    cells = {(r, c): ch for r, line in enumerate(f) for c, ch in enumerate(line.strip()) if ch != "#"}

def route(at):
    ch = cells.pop(at, None)
    if ch is None:
        return None
    if ch == "F":
        return []
    r, c = at
    for word, to in (("up", (r-1, c)), ("right", (r, c+1)), ("down", (r+1, c)), ("left", (r, c-1))):
        rest = route(to)
        if rest is not None:
            return [word] + rest
    return None

moves = route([p for p in cells if cells[p] == "S"][0])
if moves is None:
    print("Sorry, you can't get there from here.")
else:
    print("Here is how to get out:")
    for word, same in groupby(moves):
        n = len(list(same))
        print(f" - go {word} {n} step{'s' if n > 1 else ''}")
    print("and you are right at the finish!")
