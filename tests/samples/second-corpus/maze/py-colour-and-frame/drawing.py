def draw(m, path):
    print("    +" + "-" * len(m[0]) + "+")
    for r, row in enumerate(m):
        text = ""
        for c, ch in enumerate(row):
            text += "\033[92m@\033[0m" if (r, c) in path and ch == "." else ch
        print(f"{r:3} |{text}|")
    print("    +" + "-" * len(m[0]) + "+")
