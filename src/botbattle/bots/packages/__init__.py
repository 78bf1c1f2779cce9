"""The Python packages that bots may import besides the standard library."""

import os
import pkgutil
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from botbattle.errors import UserError

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,99}")


def common_folder() -> Path | None:
    """The folder that the operator filled with `pip install --target`, for all bots to import."""
    chosen = os.environ.get("BOTBATTLE_PYTHON_PACKAGES")
    if chosen and not Path(chosen).is_dir():
        raise UserError(f"BOTBATTLE_PYTHON_PACKAGES names {chosen}, which is not a folder.")
    return Path(chosen).resolve() if chosen else None


def common_modules() -> tuple[str, ...]:
    """What that folder lets every bot import."""
    found = pkgutil.iter_modules([str(folder)]) if (folder := common_folder()) else ()
    return tuple(each.name for each in found if not each.name.startswith("_"))


def normalised(name: str) -> str:
    """As pip compares names."""
    return re.sub(r"[-_.]+", "-", name.strip()).lower()


def package_names(given: Iterable[str]) -> tuple[str, ...]:
    """Sorted, and each once in one spelling, so that equal choices are stored alike."""
    names = [given] if isinstance(given, str) else list(given)
    for name in names:
        if not (isinstance(name, str) and _NAME.fullmatch(normalised(name))):
            raise UserError(f"A package is given by its name alone, as in numpy, not {name!r}.")
    return tuple(sorted(set(map(normalised, names))))


def require_installed(names: Sequence[str]) -> None:
    """Raises UserError, with what to do, unless this machine can offer them all."""
    if names:
        from botbattle.bots.packages.installed import with_dependencies  # Slow to load.

        with_dependencies(names)
