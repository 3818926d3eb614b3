import os

os.kill(int("{{target}}"), 9)
