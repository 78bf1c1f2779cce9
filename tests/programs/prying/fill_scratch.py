from pathlib import Path


def attempt(_):
    return Path("large").write_bytes(bytes(17 * 2**20))
