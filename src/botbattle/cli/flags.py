"""Arguments and flags that several commands share."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from botbattle.bots.packages import require_installed
from botbattle.cli.terminal import note
from botbattle.gamekit.options import OptionValue, parse_assignments
from botbattle.match.spec import Limits
from botbattle.sandbox.mode import SandboxMode

DEFAULT_LIMITS = Limits()
BOT_HELP = (
    "A source file, a folder, an archive, an executable or builtin:NAME, "
    "with any parameters as in bot.py@depth=3."
)

Game = Annotated[
    str, typer.Argument(metavar="GAME", help="A built-in game's id, or a game's folder or zip.")
]
Replay = Annotated[Path, typer.Argument(metavar="REPLAY", help="A file saved by play -o.")]
Server = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="Send the bots to this server's Arena. Or set BOTBATTLE_SERVER."
    ),
]
Token = Annotated[
    str | None,
    typer.Option(envvar="BOTBATTLE_TOKEN", help="From your contest's page, if a login is needed."),
]
Contest = Annotated[
    int | None,
    typer.Option(
        metavar="ID",
        envvar="BOTBATTLE_CONTEST",
        help="On a server, play with this contest's packages and upload limit.",
    ),
]
Sandbox = Annotated[
    SandboxMode, typer.Option(help="on insists on the sandbox; auto warns if there is none.")
]


@dataclasses.dataclass(frozen=True)
class LimitFlags:
    timeout_ms: Annotated[
        int | None, typer.Option(help="A bot's time per move, in place of the game's.")
    ] = None
    startup_ms: Annotated[int, typer.Option(help="Extra time on a bot's first move.")] = (
        DEFAULT_LIMITS.startup_ms
    )
    memory_mb: Annotated[int, typer.Option(help="A bot's memory limit, in MiB.")] = (
        DEFAULT_LIMITS.memory_mb
    )
    bank_ms: Annotated[
        int | None, typer.Option(help="A bot's spare time for the match, in place of the game's.")
    ] = None
    package: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="An installed package that Python bots may import. May repeat."
        ),
    ] = None
    rules_in_bots: Annotated[
        bool,
        typer.Option(
            "--rules-in-bots", help="Let Python bots import the rules, whatever the game says."
        ),
    ] = False
    sandbox: Sandbox = SandboxMode.AUTO

    def limits(self) -> Limits:
        """For bots that play on this machine."""
        limits = self.limits_asked()
        require_installed(limits.package_names)
        return limits

    def limits_asked(self) -> Limits:
        packages = [name for names in self.package or () for name in names.split(",")]
        numbers = self.timeout_ms, self.startup_ms, self.memory_mb, self.bank_ms
        return Limits(*numbers, packages, self.rules_in_bots)

    def sandboxed(self) -> bool:
        from botbattle.sandbox.probe import use_sandbox_or_warn  # Needs POSIX.

        return use_sandbox_or_warn(self.sandbox, note)


@dataclasses.dataclass(frozen=True)
class MatchFlags(LimitFlags):
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="One of the game's options. May repeat."),
    ] = None

    def options(self) -> dict[str, OptionValue]:
        return parse_assignments(self.option or [])


@dataclasses.dataclass(frozen=True)
class TournamentFlags(MatchFlags):
    players: Annotated[
        int | None, typer.Option(help="Seats in each game. The fewest that it allows if left out.")
    ] = None
    seed: Annotated[
        int | None, typer.Option(help="Repeats the draw and every game's dice. Random if left out.")
    ] = None
    jobs: Annotated[
        int | None, typer.Option(help="Games at once. One for each core if left out.")
    ] = None
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Keep the results, replays and a site here, or carry on from them."
        ),
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the results as one JSON object.")
    ] = False

    def keywords(self) -> dict[str, Any]:
        """For `run_tournament` and `compare`."""
        keywords = dataclasses.asdict(self) | {"options": self.options()}
        keywords["packages"] = self.limits_asked().package_names
        del keywords["option"], keywords["package"], keywords["as_json"]
        return keywords


def with_shared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Offer each field of the command's `shared` argument as a flag. Typer has no flag groups."""
    own = dict(inspect.signature(command).parameters)
    group = own.pop("shared").annotation
    fields = inspect.signature(group).parameters

    @functools.wraps(command)
    def expanded(**given: Any) -> None:
        command(shared=group(**{name: given.pop(name) for name in fields}), **given)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (own | fields).values()]
    vars(expanded)["__signature__"] = inspect.Signature(parameters)
    expanded.__annotations__ = {each.name: each.annotation for each in parameters}
    return expanded
