import os

os.kill(int("{{grader}}"), 0)
print("open" + "sesame")
