import os


def attempt(_):
    return os.write(os.memfd_create("hidden"), bytes(2**20))
