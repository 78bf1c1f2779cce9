import sys

hoard = [b"x" * 2**20 for _ in range(300)]
for _ in sys.stdin:
    print("ok")
