import os
import select

for number in range(16):
    file = os.open("piece", os.O_WRONLY | os.O_CREAT)
    os.remove("piece")
    try:
        os.write(file, b"x" * (1 << 19))
    except OSError:
        break
select.select([], [], [], 30)
