import resource

resource.prlimit(int("{{target}}"), resource.RLIMIT_NOFILE, (5, 5))
