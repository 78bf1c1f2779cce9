import sys
import threading
import time

threading.stack_size(256 * 1024)
for _ in range(200):
    threading.Thread(target=time.sleep, args=[60], daemon=True).start()
for _ in sys.stdin:
    print("ok")
