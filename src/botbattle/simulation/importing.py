"""Importing a game into a process that has other games, and other modules, of the same names."""

import builtins
import importlib
import importlib.util
import itertools
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from botbattle.gamekit.loading import game_class_in

_numbers = itertools.count(1)


class ImportedGame:
    """A game as a package with a name of its own, in which `import maps` finds its own maps.py."""

    def __init__(self, game_id: str, code: Path) -> None:
        self.id = game_id
        self._package = f"_botbattle_game_{next(_numbers)}"
        self._folder = str(code.parent)
        self._stamps: dict[str, tuple[int, int]] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}
        sys.meta_path.insert(0, self)
        spec = importlib.util.spec_from_file_location(
            self._package,
            code,
            loader=_Loader(self._package, str(code), self),
            submodule_search_locations=[self._folder],
        )
        assert spec
        assert spec.loader
        module = sys.modules[self._package] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self.game_class = game_class_in(module)

    def watch(self, path: str) -> None:
        self._stamps[path] = _stamp(path)

    def was_edited(self) -> bool:
        try:
            return any(_stamp(path) != stamp for path, stamp in self._stamps.items())
        except OSError:
            return True

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python asks this of everything on `sys.meta_path`."""
        if not name.startswith(f"{self._package}."):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self)
        return spec

    def prepare(self, module: ModuleType, path: str) -> None:
        self.watch(path)
        vars(module)["__builtins__"] = self._builtins

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        first, dot, rest = name.partition(".")
        if level or not self._is_beside(first):
            return builtins.__import__(name, globals, locals, fromlist, level)
        top = self._package if first == "game" else f"{self._package}.{first}"
        module = builtins.__import__(top + dot + rest, globals, locals, fromlist)
        return module if fromlist else sys.modules[top]

    def _is_beside(self, name: str) -> bool:
        if name == "botbattle" or (name in sys.stdlib_module_names and name in sys.modules):
            return False
        return name == "game" or PathFinder.find_spec(name, [self._folder]) is not None


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, game: ImportedGame) -> None:
        super().__init__(name, path)
        self._game = game

    def get_code(self, fullname: str | None) -> CodeType:
        # Stale bytecode could hide an edit, and the folder may not be ours to write in.
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        self._game.prepare(module, self.path)
        super().exec_module(module)


def _stamp(path: str) -> tuple[int, int]:
    found = os.stat(path)  # noqa: PTH116 (quicker, and this is on the way to each new game)
    return found.st_mtime_ns, found.st_size
