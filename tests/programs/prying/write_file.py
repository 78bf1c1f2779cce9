from pathlib import Path


def attempt(canary):
    with Path(canary).open("r+") as file:
        return file.write("changed")
