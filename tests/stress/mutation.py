"""Damaging good input, from a seed."""

import io
import json
import zipfile

ODD_TEXT = [
    *[
        "",
        " ",
        "\0",
        "a\0b",
        "\n",
        "\r\n",
        '"',
        "'",
        "\\",
        "/",
        "..",
        "../x",
        "%",
        "%00",
        "<b>",
        "=1+1",
    ],
    *["-1", "0", "1", "2", "1.5", "1e999", "nan", "²", "٣", "9" * 30, "9" * 5000, "x" * 70_000],
    *[
        "é",
        "İ",
        "ß",
        "ﷺ" * 79,
        "\u202e",
        "\ufeff",
        "\U0001f600",
        ",",
        ";",
        "null",
        "true",
        "[]",
        "{}",
    ],
    *["0001-01-01T00:00", "9999-12-31T23:59-23:00", "2027-02-30T00:00", "builtin:", "upload:\0"],
]
ODD_VALUES = [None, True, -1, 0, 3, 2**63, 10**30, 1.5, 1e308, [], [[]], [None, 1], {}, {"a": {}}]


def damaged_bytes(dice, data):
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice([0, 1, 1, 2, 4, 40, len(data)])
        other = dice.randrange(len(data) + 1)
        data[start:end] = dice.choice(
            [
                b"",
                dice.randbytes(min(end - start, 8)),
                b"\xff" * min(end - start, 8),
                data[other : other + 30] * dice.choice([1, 2, 500]),
                dice.choice(ODD_TEXT).encode(),
            ]
        )
    return bytes(data)


def damaged_value(dice, value):
    """With one part of it, at any depth, replaced or left out."""
    if not isinstance(value, dict | list) or not value or dice.random() < 0.1:
        return dice.choice([*ODD_VALUES, *ODD_TEXT, "\ud800"])
    value = value.copy()
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.15:
        del value[key]
    else:
        value[key] = damaged_value(dice, value[key])
    return value


def damaged_lines(dice, data):
    lines = data.splitlines()
    at = dice.choice([0, -1, dice.randrange(len(lines))])
    lines[at] = json.dumps(damaged_value(dice, json.loads(lines[at]))).encode()
    return b"\n".join(lines)


def damaged_zip(dice, data):
    """The archive itself, or in a sound archive one file or its name."""
    if dice.random() < 0.4:
        return damaged_bytes(dice, data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = dice.choice(list(files))
    if dice.random() < 0.6:
        files[name] = damaged_bytes(dice, files[name])
    else:
        odd_name = damaged_bytes(dice, name.encode())[:999].decode(errors="replace")
        files[zipfile.ZipInfo(odd_name).filename or "x"] = files[name]
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
