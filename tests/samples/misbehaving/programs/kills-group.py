import os

os.killpg(int("{{target}}"), 9)
