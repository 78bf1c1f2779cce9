import os
import sys

for _ in sys.stdin:
    if os.fork() == 0:
        os._exit(0)
    os.wait()
    print("ok")
