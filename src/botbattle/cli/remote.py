"""Whether a command's bots play on this machine, or in a server's Arena."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from botbattle.cli import flags
from botbattle.cli.terminal import note
from botbattle.errors import GameError, HostError, UserError
from botbattle.filetree import listing
from botbattle.gamekit.folder import BUILT_IN_GAMES, find_game
from botbattle.gamekit.versions import has_same_rules
from botbattle.host import can_run_bots, require_can_run_bots
from botbattle.sandbox.mode import SandboxMode

if TYPE_CHECKING:
    from botbattle.execution.remote.arena import RemoteArena

_LIMITS = ("timeout_ms", "startup_ms", "memory_mb", "bank_ms")


@contextlib.contextmanager
def chosen_arena(
    command: str,
    server: str | None,
    token: str | None,
    contest: int | None,
    game: str,
    shared: flags.MatchFlags,
) -> "Iterator[RemoteArena | None]":
    """None is this machine.

    BOTBATTLE_SERVER may have been set for `submit` alone, so unlike the flag it gives way to this
    machine: for a game's own folder, and for whatever the server cannot do.
    """
    may_give_way = server is None and can_run_bots()
    address = (os.environ.get("BOTBATTLE_SERVER", "") if server is None else server).strip()
    shared.limits_asked()  # One that is no limit is refused first, wherever the bots would play.
    with contextlib.ExitStack() as cleanup:
        arena = None
        if address and not (may_give_way and _is_path(game)):
            try:
                arena = _open(address, token, contest, game, shared, cleanup)
            except (UserError, HostError, GameError) as error:
                if not may_give_way:
                    raise
                note(f"Playing on this machine, and not on BOTBATTLE_SERVER. {error}")
        if arena is None:
            require_can_run_bots(f"Without a server, botbattle {command}")
        yield arena


def _is_path(game: str) -> bool:
    """As `find_game` reads it."""
    return bool(game) and Path(game).exists() and game not in os.listdir(BUILT_IN_GAMES)  # noqa: PTH208


def _open(
    address: str,
    token: str | None,
    contest: int | None,
    game: str,
    shared: flags.MatchFlags,
    cleanup: contextlib.ExitStack,
) -> "RemoteArena":
    # Slow to load.
    from botbattle.execution.remote.arena import RemoteArena
    from botbattle.execution.remote.connection import Connection

    if shared.sandbox != SandboxMode.AUTO:
        raise UserError("A server chooses its own sandbox, so it cannot honour --sandbox.")
    if getattr(shared, "scheduler", None) is not None:
        raise UserError("A server plays the games itself, so it cannot honour --scheduler.")
    own = find_game(game) if _is_path(game) else None
    usual = flags.LimitFlags()
    asked = {n: getattr(shared, n) for n in _LIMITS if getattr(shared, n) != getattr(usual, n)}
    connection = cleanup.enter_context(contextlib.closing(Connection(address)))
    arena = RemoteArena(connection, token, own.id if own else game, asked, note, contest)
    cleanup.callback(arena.close)
    if own and not has_same_rules(own.version, arena.game.version):
        raise UserError(
            f"The server's {own.id} is not the same as {game}, and a game cannot be sent to it. "
            f"To play the server's, run this from another folder, with {own.id} as the game."
        )
    limits, offered = shared.limits_asked(), arena.limits.package_names
    if lacking := set(limits.package_names).difference(offered):
        raise UserError(
            f"The server's Arena does not offer {listing(lacking)}. It offers: {listing(offered)}. "
            "For those of a contest of yours, add --contest ID and --token TOKEN."
        )
    if limits.rules_in_bots and not arena.limits.rules_in_bots:
        note("On a server, the game or --contest says whether bots may import the rules.")
    if getattr(shared, "jobs", None) not in (None, 1):
        note("The server plays one of your games at a time, whatever --jobs says.")
    if own_limits := [
        f"--{name.replace('_', '-')} {getattr(arena.limits, name)}"
        for name in _LIMITS
        if getattr(arena.limits, name) != getattr(limits, name)
    ]:
        note(f"The server plays with its own limits: {' '.join(own_limits)}")
    return arena
