import socket

socket.socket(type=socket.SOCK_DGRAM).sendto(b"hello", ("127.0.0.1", int("{{target}}")))
