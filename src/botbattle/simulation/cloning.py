"""A deep copy that is quick enough for a tree search."""

import copy
import io
import pickle
from random import Random
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any, TypeVar

T = TypeVar("T")
_SHARED = (type, FunctionType, ModuleType)


def clone(original: T) -> T:
    """As `copy.deepcopy` gives, but pickle does the walking, in C."""
    data = io.BytesIO()
    writer = _Writer(data, pickle.HIGHEST_PROTOCOL)
    writer.set_aside = []
    writer.dump(original)
    data.seek(0)
    reader = _Reader(data)
    reader.set_aside = writer.set_aside
    twin: T = reader.load()
    return twin


def _take_back(index: int) -> None:
    """Only a name in the pickle, for which the reader has its own function."""


def _fill_closure(function: FunctionType, contents: list[object]) -> None:
    for cell, value in zip(function.__closure__ or (), contents, strict=True):
        cell.cell_contents = value


class _Writer(pickle.Pickler):
    set_aside: list[object]
    """What is handed to the reader as it is. Pickle could not find a game's classes by name."""

    def reducer_override(self, value: Any) -> Any:
        if value is _take_back or value is _fill_closure:
            return NotImplemented
        if type(value) is FunctionType and value.__closure__:
            return self._with_own_closure(value)
        if isinstance(value, _SHARED):
            self.set_aside.append(value)
        elif type(value) is Random:
            twin = Random.__new__(Random)  # Without the cost of seeding it.
            twin.setstate(value.getstate())
            self.set_aside.append(twin)
        elif type(value) is BuiltinFunctionType and isinstance(value.__self__, ModuleType):
            self.set_aside.append(value)
        elif hasattr(type(value), "__deepcopy__"):
            self.set_aside.append(copy.deepcopy(value))
        else:
            return NotImplemented
        return _take_back, (len(self.set_aside) - 1,)

    def _with_own_closure(self, function: FunctionType) -> Any:
        """Or a copy's `lambda: self.rng.random()` would roll the dice of the original."""
        contents = [cell.cell_contents for cell in function.__closure__ or ()]
        cells = tuple(CellType() for _ in contents)
        twin = FunctionType(
            function.__code__, function.__globals__, None, function.__defaults__, cells
        )
        twin.__kwdefaults__ = function.__kwdefaults__
        self.set_aside.append(twin)
        return _take_back, (len(self.set_aside) - 1,), contents, None, None, _fill_closure


class _Reader(pickle.Unpickler):
    set_aside: list[object]

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _take_back.__name__):
            return self.set_aside.__getitem__
        return super().find_class(module, name)
