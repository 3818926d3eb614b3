import sys

for _ in range(400):
    sys.stderr.write("x" * 100_000)
