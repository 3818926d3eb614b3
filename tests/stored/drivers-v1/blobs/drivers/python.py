# Expects: def {{function}}(grid)
import sys

count_blobs = globals()["{{function}}"]

count = count_blobs([[int(cell) for cell in line.split()] for line in sys.stdin])
if not hasattr(count, "__int__"):
    raise globals()["Complaint"]("{{function}} must return the number of blobs, but returned " + repr(count))
print(count)
