import sys
from pathlib import Path

for number in range(6_000):
    Path(str(number)).touch()
for _ in sys.stdin:
    print("ok")
