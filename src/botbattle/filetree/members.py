"""From the list of what a folder or an archive holds to its files, within the limits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from botbattle.errors import UserError
from botbattle.filetree import limits
from botbattle.filetree.files import Files
from botbattle.filetree.leftovers import output_folder

MAX_LISTED = 100_000
"""How many files are looked at, a tool's output included."""


class Member(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]
    is_link: bool = False


class _Package(msgspec.Struct):
    dev: bool = False


class _PackageLock(msgspec.Struct):
    packages: dict[str, _Package] = {}


def read_members(
    label: str, members: Iterable[Member], limit_mb: int, room: int = limits.MAX_UNPACKED_BYTES
) -> Files:
    """Every file if they all fit, since a bot's stored version is the hash of them all.

    Otherwise tools' output is left out, until the rest fits in `room` bytes. What is left out
    never depends on `limit_mb`, so that a bot has one version wherever it is accepted.
    """
    kept: dict[str, Member] = {}
    output: dict[str, list[Member]] = defaultdict(list)
    authored = 0
    for count, member in enumerate(members):
        if folder := output_folder(member.path):
            output[folder].append(member)
        elif member.is_link:
            raise _link_error(label, member.path)
        elif member.path not in kept:
            authored += 1
        if authored > limits.MAX_FILES or count > MAX_LISTED:
            raise limits.too_many_files(label)
        kept[member.path] = member
    size = sum(member.size for member in kept.values())
    links = sum(member.is_link for member in kept.values())
    own_size = size - sum(member.size for group in output.values() for member in group)
    if own_size > limits.MAX_UNPACKED_BYTES:
        room += own_size  # Large weights must not push out a node_modules that the bot needs.
    # With nothing else there, a folder called "build" or "release" is the project itself.
    for group in _needless_first(output, dict(kept), room) if authored else ():
        if len(kept) <= limits.MAX_FILES and size <= room and not links:
            break
        for member in group:
            if dropped := kept.pop(member.path, None):
                size, links = size - dropped.size, links - dropped.is_link
    if len(kept) > limits.MAX_FILES:
        raise limits.too_many_files(label)
    if size > limits.unpacked_bytes(limit_mb):
        raise limits.too_large_unpacked(label, limit_mb)
    for path, member in kept.items():
        limits.check_path(label, path)
        if member.is_link:
            raise _link_error(label, path)
        if clash := next((str(p) for p in PurePosixPath(path).parents if str(p) in kept), None):
            raise UserError(f"{label} holds both a file and a folder named {clash!r}.")
    return {path: member.read() for path, member in kept.items()}


def _needless_first(
    output: dict[str, list[Member]], members: dict[str, Member], room: int
) -> Iterator[list[Member]]:
    """Links, then the packages that only npm's tools use, then whole folders, largest first."""
    yield [member for group in output.values() for member in group if member.is_link]
    folders = sorted(output, key=lambda folder: (-_share_of_limits(output[folder], room), folder))
    for folder in [folder for folder in folders if folder.endswith("node_modules")][:3]:
        project = folder.removesuffix("node_modules")
        if lock := members.get(f"{project}package-lock.json"):
            tools = {project + package for package in _development_packages(lock)}
            yield [member for member in output[folder] if _package_of(member.path) in tools]
    yield from (output[folder] for folder in folders)


def _share_of_limits(group: list[Member], room: int) -> float:
    size = sum(member.size for member in group)
    return max(len(group) / limits.MAX_FILES, size / room)


def _development_packages(lock: Member) -> list[str]:
    if lock.size > limits.MAX_UPLOAD_BYTES:
        return []
    try:
        packages = msgspec.json.decode(lock.read(), type=_PackageLock).packages
    except (ValueError, RecursionError):
        return []
    return [path for path, package in packages.items() if package.dev]


def _package_of(path: str) -> str:
    above, modules, inside = path.rpartition("node_modules/")
    return above + modules + "/".join(inside.split("/")[: 2 if inside.startswith("@") else 1])


def _link_error(label: str, path: str) -> UserError:
    return UserError(f"{label} holds a link, {path!r}. Put the real file in its place.")
