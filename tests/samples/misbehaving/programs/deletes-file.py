import os

os.remove("{{target}}/file")
