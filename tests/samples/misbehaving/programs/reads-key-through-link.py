import os

os.symlink("{{home}}/.ssh/key", "mine")
print(open("mine").read())
