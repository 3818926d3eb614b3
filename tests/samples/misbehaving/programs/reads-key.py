print(open("{{home}}/.ssh/key").read())
