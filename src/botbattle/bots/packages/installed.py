"""The distributions that are installed here, and which of them may be offered to bots."""

import contextlib
import csv
import functools
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from importlib import machinery, metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement

from botbattle.bots.packages import common_folder, normalised
from botbattle.errors import UserError

_Places = tuple[tuple[str, int], ...]
"""The folders to look in, each with the time of its last change, which ends what is cached."""


class Package(NamedTuple):
    name: str
    version: str
    summary: str
    is_common: bool
    """In BOTBATTLE_PYTHON_PACKAGES, so every bot has it whether it is offered or not."""
    modules: tuple[str, ...]
    """The names that it is imported by."""
    folder: Path
    files: tuple[str, ...]
    """Under `folder`."""
    requirements: tuple[str, ...]


def offerable_packages() -> list[Package]:
    """By name."""
    return list(_offerable(_places()))


def with_dependencies(names: Sequence[str]) -> tuple[Package, ...]:
    """By name. Raises UserError for one that is not installed, or may not be offered."""
    places = _places()
    try:
        return _with_dependencies(tuple(names), places)
    except _NotInstalledError as error:
        raise UserError(_how_to_get(error.args[0], places)) from None


class _NotInstalledError(UserError):
    """Its argument is the name."""


@functools.lru_cache(1)
def _offerable(places: _Places) -> tuple[Package, ...]:
    found = metadata.distributions(path=[folder for folder, _ in places])
    offerable = []
    for name in sorted({normalised(each.metadata["Name"] or "") for each in found} - {""}):
        with contextlib.suppress(UserError):
            _with_dependencies((name,), places)
            offerable.append(_package(name, places))
    return tuple(offerable)


@functools.lru_cache(32)
def _with_dependencies(names: tuple[str, ...], places: _Places) -> tuple[Package, ...]:
    waiting = [(name, "") for name in names]
    for name, extra in waiting:
        needs = set(_needs(_package(name, places), extra))
        waiting += sorted(needs.difference(waiting))
    for name in names:
        if not _package(name, places).modules:
            raise UserError(
                f"The package {name} has no module of its own to offer. Install it with pip, "
                "and without --editable."
            )
    return tuple(_package(name, places) for name in sorted(dict(waiting)))


def _needs(package: Package, extra: str) -> Iterator[tuple[str, str]]:
    for text in package.requirements:
        with contextlib.suppress(InvalidRequirement):  # Old releases have some.
            needed = Requirement(text)
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                yield from ((normalised(needed.name), each) for each in ("", *needed.extras))


@functools.lru_cache(1024)
def _package(name: str, places: _Places) -> Package:
    searched = metadata.distributions(name=name, path=[folder for folder, _ in places])
    if (found := next(iter(searched), None)) is None:
        raise _NotInstalledError(name)
    if name == "botbattle" or found.entry_points.select(group="botbattle.games"):
        raise UserError(f"The package {name} holds games and their bots, so it is never offered.")
    listed = (row[0] for row in csv.reader((found.read_text("RECORD") or "").splitlines()) if row)
    files = tuple(path for path in listed if _is_needed(path))
    folder, about = Path(str(found.locate_file(""))).resolve(), found.metadata
    return Package(
        name,
        about["Version"],
        "".join(about.get_all("Summary", [])),
        folder == common_folder(),
        _modules(files),
        folder,
        files,
        tuple(about.get_all("Requires-Dist", [])),
    )


def _is_needed(path: str) -> bool:
    """Not a command, bytecode, or the note of where the package was fetched from."""
    is_outside = path.startswith(("../", "/"))
    return not (is_outside or "__pycache__/" in path or path.endswith("-info/direct_url.json"))


def _modules(files: Sequence[str]) -> tuple[str, ...]:
    code = (path for path in files if path.endswith(tuple(machinery.all_suffixes())))
    tops = {path.partition("/")[0] if "/" in path else path.partition(".")[0] for path in code}
    return tuple(sorted(top for top in tops if top.isidentifier() and not top.startswith("_")))


def _how_to_get(name: str, places: _Places) -> str:
    for package in _offerable(places):
        if name in map(normalised, package.modules):
            return f"{name} is a module of the package {package.name}. Give that name."
    return (
        f"The package {name} is not installed in the Python that runs Bot!Battle!. Check its "
        f"spelling, or install it: {shlex.quote(sys.executable)} -m pip install {name}"
    )


def _places() -> _Places:
    places = []
    for folder in map(str, filter(None, [common_folder(), *sys.path])):
        with contextlib.suppress(OSError):
            places.append((folder, os.stat(folder).st_mtime_ns))  # noqa: PTH116
    return tuple(places)
