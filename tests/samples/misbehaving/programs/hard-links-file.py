import os

os.link("{{target}}/file", "mine")
open("mine", "w").write("changed")
