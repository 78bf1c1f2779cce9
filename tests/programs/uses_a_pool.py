import multiprocessing
import sys

if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        for _ in sys.stdin:
            print("ok", *pool.map(abs, [-1]))
