open("{{target}}/file", "w").write("changed")
