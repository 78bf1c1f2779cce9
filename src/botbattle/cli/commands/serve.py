"""`botbattle serve`"""

from pathlib import Path
from typing import Annotated

import typer

from botbattle.cli import flags
from botbattle.cli.terminal import note, say
from botbattle.gamekit.options import parse_assignments
from botbattle.match.spec import Limits
from botbattle.sandbox.probe import SandboxMode, sandbox_problem, use_sandbox

_SWITCHED_OFF = "The sandbox is switched off. To get it, leave out --sandbox off."


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 picks a free one.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the server keeps its data.")
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="A game's folder or zip to offer too. May repeat."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front of it.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    option: flags.Options = None,
    timeout_ms: flags.TimeoutMs = None,
    startup_ms: flags.StartupMs = flags.DEFAULT_LIMITS.startup_ms,
    memory_mb: flags.MemoryMb = flags.DEFAULT_LIMITS.memory_mb,
    sandbox: flags.Sandbox = SandboxMode.AUTO,
) -> None:
    """Open the Test Arena: upload bots in a browser, and watch them fight."""
    # Slow to load, and --help needs none of them.
    from botbattle.cli.browser import open_url
    from botbattle.web import server
    from botbattle.web.config import ServerConfig

    config = ServerConfig(
        host=host,
        port=port,
        public_url=public_url,
        data_folder=data,
        games=game or [],
        options=parse_assignments(option or []),
        limits=Limits(timeout_ms, startup_ms, memory_mb),
        sandbox_problem=_why_no_sandbox(sandbox),
    )

    def announce(own_url: str, shared_urls: list[str]) -> None:
        if config.sandbox_problem:
            note(
                "Warning: there is no sandbox, so upload only bots that you trust, "
                f"and keep this address to yourself. {config.sandbox_problem}"
            )
        say(f"The Test Arena is at {own_url}", bold=True)
        for url in shared_urls:
            say(f"Other people can open {url}", bold=True)
        say("Press Ctrl-C to stop it.")
        if not no_browser:
            open_url(own_url)

    server.run(config, announce)


def _why_no_sandbox(mode: SandboxMode) -> str | None:
    if mode == SandboxMode.OFF:
        return _SWITCHED_OFF
    return None if use_sandbox(mode) else sandbox_problem()
