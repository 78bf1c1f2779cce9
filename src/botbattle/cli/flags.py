"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from botbattle.cli.terminal import note
from botbattle.match.spec import Limits
from botbattle.sandbox.probe import SandboxMode, sandbox_problem, use_sandbox

DEFAULT_LIMITS = Limits()
BOT_HELP = "A source file, a folder, a zip, an executable or builtin:NAME."

Game = Annotated[
    str, typer.Argument(metavar="GAME", help="A built-in game's id, or a game's folder or zip.")
]
Replay = Annotated[Path, typer.Argument(metavar="REPLAY", help="A file saved by play -o.")]
Seed = Annotated[int | None, typer.Option(help="Repeats the game's dice. Random if left out.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="One of the game's options. May repeat."),
]
TimeoutMs = Annotated[
    int | None, typer.Option(help="A bot's time per move, in place of the game's.")
]
StartupMs = Annotated[int, typer.Option(help="Extra time on a bot's first move.")]
MemoryMb = Annotated[int, typer.Option(help="A bot's memory limit, in MiB.")]
Sandbox = Annotated[
    SandboxMode, typer.Option(help="on insists on the sandbox; auto warns if there is none.")
]


def sandbox_or_warning(mode: SandboxMode) -> bool:
    sandboxed = use_sandbox(mode)
    if mode == SandboxMode.AUTO and not sandboxed:
        note(f"Warning: there is no sandbox, so run only bots that you trust. {sandbox_problem()}")
    return sandboxed
