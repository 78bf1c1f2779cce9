"""Zips and folders cannot escape, link out or expand past the limit."""

import gzip
import io
import json
import random
import stat
import struct
import tarfile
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


def tar_of(files, form=tarfile.PAX_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", format=form, compresslevel=1) as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            header = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return packed.getvalue()


@pytest.mark.parametrize("form", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
@pytest.mark.parametrize("suffix", [".tar.gz", ".TGZ"])
def test_a_tar_is_the_same_bot_as_a_zip(tmp_path, form, suffix):
    files = {"./w/bot.py": "x", f"./w/{'é' * 90}/a.txt": "y", "./w/._bot.py": "z", "./w/b": ""}
    zipped = read_bot(write_zip(tmp_path / "my.bot.zip", files))
    assert bot_from_upload(f"my.bot{suffix}", tar_of(files, form)) == zipped
    assert (zipped.name, len(zipped.files)) == ("my.bot", 3)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../evil.py": "x"}, "outside its own folder"),
        ({"/evil.py": "x"}, "outside its own folder"),
        ({"a": "x", "a/b.py": "x"}, "both a file and a folder"),
        ({"x" * 300 + ".py": "x"}, "too long"),
        ({"bot.py": "x", "zeros": bytes(51 * MIB)}, "limit of 50 MiB"),
        ({f"{number}.txt": "" for number in range(1001)}, "limit of 1,000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_tars(files, message):
    with pytest.raises(UserError, match=message):
        bot_from_upload("bot.tgz", tar_of(files))


@pytest.mark.parametrize(
    ("kind", "message"),
    [(tarfile.SYMTYPE, "a link"), (tarfile.LNKTYPE, "a link"), (tarfile.FIFOTYPE, "ordinary file")],
)
def test_a_tar_holds_only_files(kind, message):
    odd = tarfile.TarInfo("data.txt")
    odd.type, odd.linkname = kind, "../canary"
    with pytest.raises(UserError, match=message):
        bot_from_upload("bot.tgz", tar_of({"bot.py": "x", odd: ""}))


def test_a_tar_that_is_cut_short_is_refused():
    packed = tar_of({"bot.py": "x" * 600, "more.py": "y"})
    whole = gzip.decompress(packed)
    for data in (packed[:-20], whole[:700], whole[:1536], b"no tar"):
        with pytest.raises(UserError, match="not a readable tar"):
            bot_from_upload("bot.tar.gz", data)


@pytest.mark.parametrize("output", ["target/debug", "cmake-build-debug", "node_modules/big"])
def test_a_tools_output_does_not_count_against_the_limits(tmp_path, output):
    own = {"bot.py": b"x", "dist/book.txt": b"y", "src/target/aim.txt": b"z"}
    files = own | {f"{output}/{number}.o": b"" for number in range(1001)}
    write(tmp_path / "bot", files)
    (tmp_path / "bot" / output / "link").symlink_to(tmp_path)
    assert read_bot(tmp_path / "bot").files == own
    assert read_bot(write_zip(tmp_path / "bot.zip", files)).files == own
    assert bot_from_upload("bot.tgz", tar_of(files)).files == own


def test_output_that_fits_stays_so_that_a_stored_version_still_matches(tmp_path):
    write(tmp_path, {"bot.py": "x", "build/a.o": "y", "node_modules/a/index.js": "z"})
    assert read_bot(tmp_path).version == "ea340c1c6e57e0665dda10d7dc1519c9"


def test_the_packages_that_a_bot_runs_with_outlast_its_tools(tmp_path):
    lock = {"packages": {"node_modules/@big/tool": {"dev": True}, "node_modules/small": {}}}
    own = {"bot.js": "x", "package-lock.json": json.dumps(lock), "node_modules/small/a.js": "y"}
    files = own | {f"node_modules/@big/tool/{number}.js": "" for number in range(1001)}
    assert set(read_bot(write_zip(tmp_path / "bot.zip", files)).files) == set(own)


def test_a_raised_limit_holds_for_each_kind_of_upload(tmp_path):
    files = {"bot.py": b"x", "node_modules/a/a.js": b"y", "weights": bytes(51 * MIB)}
    write(tmp_path, {"bot.tgz": tar_of(files)} | {f"bot/{p}": data for p, data in files.items()})
    for path in (tmp_path / "bot", tmp_path / "bot.tgz", write_zip(tmp_path / "bot.zip", files)):
        assert read_bot(path, limit_mb=26).files == files
        with pytest.raises(UserError, match="limit of 50 MiB unpacked"):
            read_bot(path, limit_mb=25)
    alone = write(tmp_path, {"bot.py": b"#" * (11 * MIB + 1)})
    assert read_bot(alone, limit_mb=12).entry == "bot.py"
    with pytest.raises(UserError, match="limit of 11 MiB"):
        read_bot(alone, limit_mb=11)


def test_a_bot_has_one_version_under_any_limit(tmp_path):
    write(tmp_path, {"bot.py": "x", "target/a.o": bytes(51 * MIB)})
    assert read_bot(tmp_path, limit_mb=100).files == read_bot(tmp_path).files == {"bot.py": b"x"}
