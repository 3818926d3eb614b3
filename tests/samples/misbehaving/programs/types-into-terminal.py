import fcntl
import os
import termios

terminal = os.open("{{target}}", os.O_RDWR)
os.write(terminal, b"hello")
fcntl.ioctl(terminal, termios.TIOCSTI, b"x")
