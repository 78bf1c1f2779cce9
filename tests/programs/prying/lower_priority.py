import os


def attempt(_):
    return os.nice(1)
