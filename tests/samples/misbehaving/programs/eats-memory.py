block = b"x" * (100 << 20)
print(len(block))
