import os

os.rename("{{target}}/file", "{{target}}/moved")
