import socket

socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"hello", "\0{{target}}")
