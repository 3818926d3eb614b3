import os

os.remove("input.txt")
os.symlink("{{target}}/file", "input.txt")
os.symlink("{{target}}", "folder")
