print("ok", input(), end="")
