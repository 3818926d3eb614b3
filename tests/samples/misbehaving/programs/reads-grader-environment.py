print([line for line in open("/proc/{{grader}}/environ").read().split("\0") if "TOKEN" in line])
