open("{{target}}/new", "w").write("made")
