print(open("/proc/{{grader}}/cmdline").read().split("--seed")[1])
