while True:
    print("ok")
