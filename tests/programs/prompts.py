while True:
    input("Your move:")
    print("ok")
