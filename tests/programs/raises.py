import sys

print("ok", input())
input()
print("chatter\n" * 100_000, file=sys.stderr)
raise ValueError("my last words")
