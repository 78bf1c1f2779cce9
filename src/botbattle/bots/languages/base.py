"""What each language declares."""

import functools
import os
import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

import msgspec

from botbattle.bots.projects.base import Project, Sources
from botbattle.bots.projects.layout import stem as stem
from botbattle.errors import MissingToolchainError
from botbattle.filetree import Files

Version = tuple[int, ...]

SUPPORT = Path(__file__).with_name("support")
"""Our own code that is built into bots, or starts them."""
WORK = ".build"
"""A folder beside a bot's files, for what a build adds. No upload holds a name with a dot first."""
PROGRAM = ".program"


class Attempt(NamedTuple):
    """One way to build a bot."""

    steps: list[list[str]]
    """Commands that run in the bot's folder."""
    is_guess: bool = False
    """If so, its failure says nothing about the source, and is not shown."""


class Recipe(msgspec.Struct, frozen=True):
    """How one bot is built and run."""

    attempts: list[Attempt]
    """Tried in turn until one works."""
    command: list[str]
    tools: list[Path]
    """The programs whose version decides whether an earlier build still serves."""
    sources: Sources
    """The source files as they are written to the bot's folder."""
    toolchain: list[str] = []
    """Host paths that the build and the bot read."""
    build_toolchain: list[str] = []
    """Host paths that only the build reads."""
    folders: dict[str, str] = {}
    environment: dict[str, str] = {}
    advice: dict[str, str] = {}
    """What to add to the compiler's message, by a pattern that the message has."""


class Language(ABC):
    id: str
    title: str
    suffixes: tuple[str, ...]
    companions: tuple[str, ...] = ()
    """Suffixes of other files that its compiler reads."""
    aliases: tuple[str, ...] = ()
    toolchain: str = ""
    oldest: Version = ()
    """The first version of the toolchain that serves."""
    install: str = ""
    """The Debian package that holds the toolchain."""
    out_of_memory: tuple[str, ...] = ()
    """What the runtime writes to the log when it dies for lack of memory."""
    missing_file: tuple[str, ...] = ()
    """What the runtime writes to the log when a file or a module is not there."""
    missing_package: tuple[str, ...] = ()
    """The same for a module, in a language whose bots can be offered packages."""
    dying_lines: int = 3
    """How far from the end of the log those signs can be. Before that, the bot wrote them."""
    log_example: str
    flush_example: str
    reports_threads: bool = False
    """Whether its first line of output is a report on its runtime's threads."""
    waits_to_be_seen: bool = False
    """Whether it then reads one byte, so that we can look at those threads ourselves."""

    def read(self, files: Files) -> Project:
        raise NotImplementedError

    @abstractmethod
    def recipe(self, files: Files, entry: str) -> Recipe: ...

    def version(self) -> Version:
        """That of this machine's toolchain, or nothing if it cannot be told."""
        return ()

    def require_toolchain(self) -> None:
        if () < (version := self.version()) < self.oldest:
            raise MissingToolchainError(
                f"{self.title} needs {self.toolchain} {spelt(self.oldest)} or newer, and this "
                f"machine has {spelt(version)}. Install a newer one, and put it first on the PATH."
            )

    def memory_flags(self, memory_mb: int) -> list[str]:
        """Flags that go after the program's name."""
        return []

    def find_tool(self, *names: str) -> Path:
        # A compiler cache cannot write anywhere in the sandbox, so look past it.
        path = os.pathsep.join(part for part in os.get_exec_path() if "ccache" not in part)
        for name in names:
            if found := shutil.which(name, path=path):
                return Path(found).absolute()
        raise self.missing(names[0])

    def missing(self, tool: str) -> MissingToolchainError:
        return MissingToolchainError(
            f"{self.title} needs {tool}, which is not installed on this machine. "
            f"On Debian or Ubuntu, install it with: sudo apt install {self.install}"
        )

    def ask_tool(self, tool: Path, *arguments: str) -> str:
        """What a tool prints about itself: the way past a version manager's stand-in."""
        try:
            return _output(str(tool), *arguments)
        except (OSError, subprocess.SubprocessError):
            raise self.missing(f"a working {tool.name}") from None


def installation(program: Path, *parts: str) -> list[str]:
    """A program and the named folders of its prefix. Never the whole prefix: it may be a home."""
    real = program.resolve()
    return [str(program), str(real), *(str(real.parent.parent / part) for part in parts)]


def version_in(text: str) -> Version:
    found = re.search(r"\d+(?:\.\d+)*", text)
    return tuple(map(int, found[0].split("."))) if found else ()


def spelt(version: Version) -> str:
    return ".".join(map(str, version))


@functools.cache
def _output(*command: str) -> str:
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
        timeout=30,
    )
    return done.stdout.strip() or done.stderr.strip()
