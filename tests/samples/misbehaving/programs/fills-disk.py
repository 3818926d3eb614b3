open("large", "w").write("x" * (8 << 20))
