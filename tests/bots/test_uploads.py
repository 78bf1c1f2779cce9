"""Zips and folders cannot escape, link out or expand past the limit."""

import io
import random
import stat
import struct
import zipfile

import pytest

from botbattle import UserError
from botbattle.bots.source import bot_from_upload, read_bot
from tests.support.matches import write, write_zip

MIB = 2**20


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../evil.py": "x"}, "outside its own folder"),
        ({"a/../../evil.py": "x"}, "outside its own folder"),
        ({"..\\evil.py": "x"}, "outside its own folder"),
        ({"/evil.py": "x"}, "outside its own folder"),
        ({"a": "x", "a/b.py": "x"}, "both a file and a folder"),
        ({"x" * 300 + ".py": "x"}, "too long"),
        ({"a\nb.py": "x"}, "unreadable characters"),
        ({"bot.py": "x", "zeros": bytes(51 * MIB)}, "limit of 50 MiB"),
        ({f"{number}.txt": "" for number in range(1001)}, "limit of 1,000 files"),
        ({}, "no program"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_zips(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        read_bot(write_zip(tmp_path / "bot.zip", files))


def test_a_link_in_a_zip(tmp_path):
    link = zipfile.ZipInfo("data.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(UserError, match="holds a link"):
        read_bot(write_zip(tmp_path / "bot.zip", {"bot.py": "x", link: str(tmp_path / "canary")}))


@pytest.mark.parametrize("target", ["canary", "."])
def test_a_link_out_of_a_folder(tmp_path, target):
    write(tmp_path, {"bot/bot.py": "x", "canary": "canary"})
    (tmp_path / "bot/data").symlink_to(tmp_path / target)
    with pytest.raises(UserError, match="holds a link"):
        read_bot(tmp_path / "bot")


def test_a_zip_that_understates_its_size(tmp_path):
    data = write_zip(tmp_path / "bot.zip", {"bot.py": bytes(60 * MIB)}).read_bytes()
    lying = data.replace(struct.pack("<I", 60 * MIB), struct.pack("<I", 10))
    with pytest.raises(UserError, match="not a readable zip"):
        bot_from_upload("bot.zip", lying)


def test_an_upload_past_the_limit(tmp_path):
    with pytest.raises(UserError, match="limit of 10 MiB"):
        read_bot(write(tmp_path, {"bot.py": b"#" * (10 * MIB + 1)}))


def test_windows_paths_in_a_zip(tmp_path):
    files = {"work\\bot.py": "import parts.words", "work\\parts\\words.py": "x"}
    assert set(read_bot(write_zip(tmp_path / "a.zip", files)).files) == {"bot.py", "parts/words.py"}


def test_an_uploads_name_is_only_a_name():
    assert bot_from_upload("../../C:\\me\\bot.py", b"x").files == {"bot.py": b"x"}


def test_damaged_zips_are_refused_clearly():
    whole = write_zip(io.BytesIO(), {"a/bot.py": "print(1)\n" * 9, "a/é.txt": "x"}).getvalue()
    chance, refused = random.Random(1), 0
    for _ in range(3_000):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            bot_from_upload("bot.zip", bytes(data))
        except UserError:
            refused += 1
    assert refused > 1_000
