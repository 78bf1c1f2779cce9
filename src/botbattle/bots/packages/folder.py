"""A folder with just the offered packages, and showing it to a Python bot."""

import contextlib
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import cache_from_source
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from botbattle.bots.bot import Bot
from botbattle.bots.languages import python
from botbattle.bots.packages import common_folder, common_modules, normalised
from botbattle.cache import cached_folder
from botbattle.errors import HostError, UserError
from botbattle.filetree import as_text
from botbattle.sandbox import interpreter

if TYPE_CHECKING:
    from botbattle.bots.packages.installed import Package

_OFFERED = "/botbattle/offered"
_READ_ONLY = 0o555
_SECONDS = 600


def with_packages(bot: Bot, names: Sequence[str]) -> Bot:
    """The bot, able to import these. Raises HostError if this machine cannot offer one."""
    if bot.language != python.LANGUAGE.id:
        return bot
    try:
        always, folder = common_modules(), packages_folder(names) if names else None
    except (UserError, OSError, subprocess.TimeoutExpired) as error:
        raise HostError(f"This machine cannot offer bots their packages. {error}") from error
    bot = replace(bot, packages=tuple({*names, *always}))
    return importing_from(bot, _OFFERED, folder) if folder else bot


def importing_from(bot: Bot, inside: str, folder: Path) -> Bot:
    """The bot, with this folder last on its import path. It sees the folder as `inside`."""
    launch = bot.launch
    path = ":".join(filter(None, [launch.environment.get("PYTHONPATH"), inside]))
    folders, environment = {inside: str(folder)}, {"PYTHONPATH": path}
    launch = replace(
        launch, folders=launch.folders | folders, environment=launch.environment | environment
    )
    return replace(bot, launch=launch)


def packages_folder(names: Sequence[str]) -> Path:
    """It holds copies, so that a bot with no sandbox cannot spoil the server's own by accident."""
    from botbattle.bots.packages.installed import with_dependencies  # Slow to load.

    packages = with_dependencies(names)

    def fill(folder: Path) -> None:
        for package in packages:
            if not package.is_common:
                _copy(package, folder)
        compile_and_seal(folder)
        for package in packages:
            if package.name in names:
                _require_importable(package, folder)

    versions = [(each.name, each.version, str(each.folder)) for each in packages]
    return cached_folder("packages", (sys.version, names, versions), fill)


def compile_and_seal(folder: Path) -> None:
    """A bot cannot keep bytecode, so it would otherwise compile all that it imports each match."""
    _run_python("-m", "compileall", "-qq", "-x", "/tests/", ".", cwd=folder)
    for path in folder.rglob("*"):
        if path.is_file():
            path.chmod(_READ_ONLY)


def _copy(package: "Package", folder: Path) -> None:
    bytecode = [cache_from_source(path) for path in package.files if path.endswith(".py")]
    for path in (*package.files, *bytecode):
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        # Distributors strip files that the list still names. What matters is tried afterwards.
        with contextlib.suppress(FileNotFoundError):
            shutil.copy2(package.folder / path, target)  # With its time, so the bytecode holds.


def _require_importable(package: "Package", folder: Path) -> None:
    """Or each bot that imports it would lose for a fault in how it was installed."""
    path, complaints = [str(each) for each in (common_folder(), folder) if each], []
    for module in sorted(package.modules, key=lambda name: normalised(name) != package.name):
        code = f"import sys; sys.path[:0] = {path!r}; import {module}"
        if not (tried := _run_python("-c", code, cwd=folder)).returncode:
            return
        complaints.append(as_text(tried.stderr).strip().rpartition("\n")[2])
    raise UserError(f"The package {package.name} cannot be imported by itself: {complaints[0]}")


def _run_python(*arguments: str, cwd: Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [interpreter.executable(), "-I", "-S", "-B", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        cwd=cwd,
        timeout=_SECONDS,
    )
