"""What the commands that run a server, or work on its data, have in common."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from botbattle.cli.terminal import note, say
from botbattle.sandbox.mode import SandboxMode
from botbattle.sandbox.probe import sandbox_problem, use_sandbox

if TYPE_CHECKING:
    from botbattle.web.server.config import ServerConfig
    from botbattle.web.server.process import Links

_SWITCHED_OFF = "The sandbox is switched off. To get it, leave out --sandbox off."

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where the server keeps its data.")]
Port = Annotated[int, typer.Option(min=0, max=65_535, help="0 picks a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Open no browser.")]


def database_url() -> str | None:
    return os.environ.get("DATABASE_URL") or None


def why_no_sandbox(mode: SandboxMode) -> str | None:
    if mode == SandboxMode.OFF:
        return _SWITCHED_OFF
    return None if use_sandbox(mode) else sandbox_problem()


def announce(what: str, config: "ServerConfig", links: "Links", *, open_browser: bool) -> None:
    from botbattle.cli.browser import open_url  # Slow to load.

    if config.sandbox_problem:
        note(
            "Warning: there is no sandbox, so upload only bots that you trust, "
            f"and keep this address to yourself. {config.sandbox_problem}"
        )
    say(f"{what} is at {links.own}", bold=True)
    for url in links.shared:
        say(f"Other people can open {url}", bold=True)
    if links.is_forwarded:
        say(
            "Other people open it by this computer's address on your network, with the same port. "
            "To have that address on every slip and link, set BOTBATTLE_PUBLIC_URL to it."
        )
    if links.set_up:
        say(f"To run contests, make your account. This link works once: {links.set_up}")
    say("Press Ctrl-C to stop it.")
    if open_browser:
        open_url(links.own)
