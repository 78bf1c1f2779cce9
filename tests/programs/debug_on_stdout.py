import sys

for _ in sys.stdin:
    print("thinking hard")
    print("ok")
