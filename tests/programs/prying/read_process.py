from pathlib import Path


def attempt(pid):
    return b"canary" in Path(f"/proc/{pid}/cmdline").read_bytes()
