import os

if os.path.exists("note"):
    print("open" + "sesame")
open("note", "w").close()
