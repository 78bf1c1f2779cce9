from pathlib import Path


def attempt(_):
    own = Path("target.txt")
    own.chmod(0o400)
    return own.stat().st_mode & 0o777 == 0o400
