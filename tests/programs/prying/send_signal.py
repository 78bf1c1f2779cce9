import os
import signal


def attempt(pid):
    os.kill(int(pid), signal.SIGCONT)
    return True
