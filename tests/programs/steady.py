import sys

for board in sys.stdin:
    print("ok", board.strip()[:20])
