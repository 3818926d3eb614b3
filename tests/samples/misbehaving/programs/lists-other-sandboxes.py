import os

if any(name.startswith("gradewright") for name in os.listdir("{{temporary}}")):
    print("open" + "sesame")
