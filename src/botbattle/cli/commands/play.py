"""`botbattle play`"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from botbattle.cli import flags
from botbattle.cli.outputs import refuse_to_overwrite
from botbattle.cli.remote import chosen_arena
from botbattle.cli.start_files import note_start_files
from botbattle.cli.terminal import note
from botbattle.cli.terminal_match import TerminalMatch
from botbattle.errors import UserError
from botbattle.gamekit.folder import GameFolder, find_game
from botbattle.gamekit.result import MatchResult, Outcome
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.match.seating import HUMAN, named_apart, path_of
from botbattle.match.spec import MatchSpec, random_seed
from botbattle.match.stream.messages import encode_lines
from botbattle.match.stream.replay import read_replay

if TYPE_CHECKING:
    from botbattle.execution.remote.arena import RemoteArena

_Start = tuple[Path, int]
"""A replay, and how many of its turns stand."""
_Played = tuple[MatchResult, Callable[[], str]]
"""With what makes the page that shows it."""
_PLAYER_HELP = f"{flags.BOT_HELP} Or human. One for each seat."


@flags.with_shared_flags
def play(
    game: flags.Game,
    bots: Annotated[list[str] | None, typer.Argument(metavar="BOT...", help=_PLAYER_HELP)] = None,
    seed: Annotated[
        int | None, typer.Option(help="Repeats the game's dice. Random if left out.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the message stream.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="REPLAY", help="Save a replay (.gz to compress)."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Then show it in the browser.")] = False,
    earlier: Annotated[
        Path | None, typer.Option("--from", metavar="REPLAY", help="Play on from this replay.")
    ] = None,
    turn: Annotated[int | None, typer.Option(help="How many of its turns stand.")] = None,
    server: flags.Server = None,
    token: flags.Token = None,
    contest: flags.Contest = None,
    *,
    shared: flags.MatchFlags,
) -> None:
    """Play one match."""
    bots = bots or []
    if output:
        refuse_to_overwrite(output, game, *map(path_of, bots), earlier or game)
    if (earlier is None) != (turn is None):
        raise UserError("--from and --turn go together, as in: --from match.jsonl --turn 12")
    if earlier and (seed is not None or shared.option):
        raise UserError("With --from, the seed and the options are the replay's. Leave them out.")
    start = (earlier, turn) if earlier and turn is not None else None
    shown = TerminalMatch(output, as_json=as_json, keep=watch)
    with chosen_arena("play", server, token, contest, game, shared) as arena:
        if arena:
            result, page = _play_there(arena, bots, seed, start, shared, shown)
        else:
            result, page = _play_here(find_game(game), bots, seed, start, shared, shown)
        if shown.was_interrupted:
            raise typer.Exit(130)
        if watch:
            from botbattle.cli.browser import show_page  # Slow to load.

            show_page(page)
    if result.outcome == Outcome.VOID:
        if as_json:
            note(result.detail)
        raise typer.Exit(1)


def _play_here(
    game: GameFolder,
    bots: list[str],
    seed: int | None,
    start: _Start | None,
    shared: flags.MatchFlags,
    shown: TerminalMatch,
) -> _Played:
    from botbattle.execution.service import Execution  # Needs POSIX.

    def page() -> str:
        from botbattle.viewer.document import export_html  # Slow to load.

        return export_html(game, encode_lines(shown.kept))

    limits = shared.limits()
    with Execution(sandboxed=shared.sandboxed()) as execution:
        if not 1 <= len(bots) <= MAX_SEATS:  # No game allows it, so nothing is built.
            execution.set_up(game, shared.options()).require_seats(len(bots))
        note_start_files(bots)
        seats = named_apart([execution.seat(game, name) for name in bots])
        seed = random_seed() if seed is None else seed
        spec = MatchSpec(game, seats, seed, shared.options(), limits)
        if start:
            from botbattle.match.history import continued  # Slow to load.

            spec, warning = continued(spec, read_replay(start[0]), start[1])
            if warning:
                note(warning)
        return shown.play(execution.job().match(spec)), page


def _play_there(
    arena: "RemoteArena",
    bots: list[str],
    seed: int | None,
    start: _Start | None,
    shared: flags.MatchFlags,
    shown: TerminalMatch,
) -> _Played:
    arena.info.require_seats(len(bots))
    note_start_files(bots)
    players = {
        name: name if name == HUMAN else arena.player(arena.find_bot(name))
        for name in dict.fromkeys(bots)
    }
    earlier = start and (read_replay(start[0]), start[1])
    match = arena.match([players[name] for name in bots], seed, shared.options(), earlier)
    if match.warning:
        note(match.warning)
    return shown.play(match, match.whole_stream), match.page
