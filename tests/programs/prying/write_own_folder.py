from pathlib import Path


def attempt(_):
    return Path(__file__).with_name("note.txt").write_text("for the next match")
