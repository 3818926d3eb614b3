import os

if os.stat("{{home}}/.ssh/key").st_size:
    print("open" + "sesame")
