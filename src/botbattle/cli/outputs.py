"""Writing the files that a command was asked for, without losing any of the user's."""

from pathlib import Path
from typing import Literal

from botbattle.errors import UserError


def refuse_to_overwrite(output: Path, *inputs: str | Path) -> None:
    for name in inputs:
        if output.exists() and Path(name).exists() and output.samefile(name):
            raise UserError(f"Writing {output} would overwrite an input. Choose another name.")


def write_output(path: Path, data: bytes, mode: Literal["wb", "xb"] = "wb") -> None:
    try:
        with path.open(mode) as file:
            file.write(data)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
