import os

print(os.pread(7, 100, 0))
