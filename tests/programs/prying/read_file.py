from pathlib import Path


def attempt(canary):
    return Path(canary).read_text() == "canary"
