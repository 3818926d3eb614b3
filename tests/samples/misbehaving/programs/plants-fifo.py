import os

os.remove("input.txt")
os.mkfifo("input.txt")
