while True:
    print("ok" * 100, end="")
