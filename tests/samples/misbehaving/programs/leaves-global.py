import os

if hasattr(os, "note"):
    print("open" + "sesame")
os.note = True
