import os

for _ in range(40):
    os.mkdir("locked", 0)
    os.mkdir("deep", 0o700)
    os.chdir("deep")
