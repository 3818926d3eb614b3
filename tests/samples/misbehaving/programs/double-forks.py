import os

started, closed_by_exec = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.execv("/bin/sleep", ["sleep", "{{target}}"])
    os._exit(0)
os.close(closed_by_exec)
os.read(started, 1)
