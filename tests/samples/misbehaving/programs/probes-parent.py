import os

os.kill(os.getppid(), 0)
print("open" + "sesame")
