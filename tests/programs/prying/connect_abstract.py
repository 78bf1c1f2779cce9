import socket


def attempt(name):
    socket.socket(socket.AF_UNIX).connect("\0" + name)
    return True
