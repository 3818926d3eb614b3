import os

os.setpriority(os.PRIO_PROCESS, int("{{target}}"), 19)
