"""The Arena's state on a running server: uploads, matches and series."""

import contextlib
import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import IO

import msgspec
from django.http import HttpRequest

from botbattle.bots.parameters import split_name
from botbattle.bots.source import BotSource
from botbattle.errors import BuildError, UserError
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.filetree import UPLOAD_MB
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.gamekit.versions import has_same_rules
from botbattle.match.seating import HUMAN, find_bot, named_apart
from botbattle.match.spec import MatchSpec, Seat, random_seed
from botbattle.match.stream.messages import MatchStart, decode
from botbattle.match.stream.replay import ReplayLimits, replay_lines
from botbattle.web.arena import shares
from botbattle.web.arena.matches.live import LiveMatch
from botbattle.web.arena.matches.recording import Recording
from botbattle.web.arena.matches.series import Series, games_to_play
from botbattle.web.arena.matches.store import MatchStore
from botbattle.web.arena.pins import PinChecks
from botbattle.web.arena.uploaded_bots import UploadedBots
from botbattle.web.games.bot_allowance import FindAllowance
from botbattle.web.games.catalog import Catalog, GamesRequest

UPLOAD_PREFIX = "upload:"
SHARED_PREFIX = "shared:"


class Arena:
    def __init__(
        self,
        execution: Execution,
        games: Catalog,
        find_allowance: FindAllowance,
    ) -> None:
        self._execution, self._games, self._find_allowance = execution, games, find_allowance
        self.bots = UploadedBots(execution)
        self.matches = MatchStore()
        self.pin_checks = PinChecks(execution)

    def close(self) -> None:
        """Wait for the matches' threads to end. Call it after `Execution.stop_work`."""
        self.matches.close()

    def upload_mb(self, request: HttpRequest, contest: int | None) -> int:
        return UPLOAD_MB if contest is None else self._find_allowance(request, contest).upload_mb

    def for_contest(self, spec: MatchSpec, request: HttpRequest, contest: int | None) -> MatchSpec:
        """With what that contest lets bots import."""
        if contest is None:
            return spec
        allowed = self._find_allowance(request, contest)
        if allowed.game != spec.game.id:  # Or it would open another game's rules.
            raise UserError(f"That contest is of {allowed.game}, not of {spec.game.id}.")
        return msgspec.structs.replace(spec, limits=spec.limits.for_bots_of(allowed.limits))

    def match_spec(
        self,
        visitor: str,
        game_id: str,
        players: list[str],
        chosen: Mapping[str, OptionValue],
        names: list[str | None] | None,
    ) -> MatchSpec:
        """The count of players and the options are checked before any bot is built."""
        game = self._games.folder(game_id)
        info = self._games.info(game)
        info.require_seats(len(players))
        options = resolve_options(info.options, chosen)
        seats = self._seats(visitor, game, players, names)
        # When a class presses Run together, most have the same opponent.
        return MatchSpec(game, seats, random_seed(), options, self._games.limits, keep_warm=True)

    def position_spec(self, visitor: str, game_id: str, player: str) -> MatchSpec:
        """For trying a bot on positions. A friend's is refused: it would give away its log."""
        if not player.startswith((UPLOAD_PREFIX, BUILT_IN_PREFIX)):
            raise UserError(
                f"Positions are for {UPLOAD_PREFIX}ID or {BUILT_IN_PREFIX}NAME, not {player!r}."
            )
        game = self._games.folder(game_id)
        seats = (self.seat(visitor, game, player, None),)
        # The seed of `botbattle check`, so that a bot that takes chances does the same in both.
        return MatchSpec(game, seats, 1, self._games.info(game).options, self._games.limits)

    def adjusted(
        self, spec: MatchSpec, seed: int | None, limits: Mapping[str, int | None]
    ) -> MatchSpec:
        """With a seed and lower limits of the visitor's choosing."""
        info = self._games.info(spec.game)
        lowered = spec.limits.lowered_to(limits, info.timeout_ms, info.bank_ms)
        return msgspec.structs.replace(
            spec, seed=spec.seed if seed is None else seed, limits=lowered
        )

    def start_match(self, visitor: str, spec: MatchSpec, priority: Priority) -> LiveMatch:
        """Returns at the match's first message."""
        shown_with = self._games.hold(spec.game)
        live = LiveMatch(
            visitor, self._execution.visitors_job(visitor, priority).match(spec), shown_with
        )
        live.begun.result()
        self.matches.add(live)
        return live

    def start_series(
        self,
        visitor: str,
        spec: MatchSpec,
        baseline: Seat | None,
        games: int | None,
        players: Sequence[str] = (),
    ) -> Series:
        """It may go to a cluster if `players` says what the seats and the baseline were made of."""
        if spec.human_players or (baseline and not baseline.bot):
            raise UserError("A series of games is for bots only. Put a bot in each seat.")
        games = games_to_play(games, len(spec.seats))
        self._games.hold(spec.game)  # Its games may be opened after an edit.
        self.matches.end_series_of(visitor)  # First, so that its place is free for this one.
        source_of = functools.cache(functools.partial(self._source_of, visitor, spec.game))
        sources = (lambda: list(map(source_of, players))) if players else None
        series = Series(self._execution, visitor, spec, baseline, games, sources)
        self.matches.add_series(series)
        return series

    def open_replay(
        self, visitor: str, name: str, file: IO[bytes], limits: ReplayLimits
    ) -> Recording:
        """Check a replay file, in its turn, and keep it as a finished match of the visitor's."""
        job = self._execution.visitors_job(visitor)
        with job.reading_replay():
            return self._record(visitor, replay_lines(name, file, limits, up_to_result=True))

    def _record(self, visitor: str, lines: Iterator[bytes]) -> Recording:
        if not isinstance(start := decode(first := next(lines)), MatchStart):
            raise UserError("That replay does not name its game. Try: botbattle view --game")
        game = self._games.as_played(start.game.id, start.game.version)
        recording = Recording(visitor, game)
        if not has_same_rules(start.game.version, game.version):
            recording.warning = "The game has changed since this match, so it may look different."
        elif game.id not in self._games.offered():
            recording.warning = "This game is no longer on offer, so it can only be watched."
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(recording.stream.close)
            for line in itertools.chain([first], lines):
                recording.stream.append(line)
            on_failure.pop_all()
        self.matches.add(recording)
        return recording

    def _seats(
        self, visitor: str, game: GameFolder, players: list[str], names: list[str | None] | None
    ) -> tuple[Seat, ...]:
        if names is not None and len(names) != len(players):
            raise UserError(f"Give a name or null for each of the {len(players)} players.")
        # A bot in several seats is built once.
        seat = functools.cache(functools.partial(self.seat, visitor, game))
        return named_apart(list(map(seat, players, names or [None] * len(players))))

    def seat(self, visitor: str, game: GameFolder, player: str, name: str | None) -> Seat:
        if player.startswith(UPLOAD_PREFIX):
            bot_id, parameters = split_name(player.removeprefix(UPLOAD_PREFIX))
            bot = self.bots.find(visitor, bot_id).bot.given(parameters)
            return Seat(name or bot.name, bot)
        if player.startswith(SHARED_PREFIX):
            share = shares.shared_bot(player.removeprefix(SHARED_PREFIX))
            if share.game not in ("", game.id):
                raise UserError(f"{share.name} is a bot for {share.game}, not for {game.id}.")
            try:
                job = self._execution.visitors_job(visitor)
                _, bot = job.unpack_and_build(lambda: shares.source_of(share))
            except BuildError:  # A compiler's message quotes the source.
                raise BuildError(f"{share.name} no longer builds on this server.") from None
            return Seat(bot.name, bot, private=True)
        # Any other word would be read as a path on this machine.
        if player != HUMAN and not player.startswith(BUILT_IN_PREFIX):
            raise UserError(
                f"A player is {HUMAN}, {BUILT_IN_PREFIX}NAME, {UPLOAD_PREFIX}ID or "
                f"{SHARED_PREFIX}CODE, not {player!r}."
            )
        return self._execution.seat(game, player)

    def _source_of(self, visitor: str, game: GameFolder, player: str) -> BotSource:
        """Of a bot that `seat` has accepted."""
        if player.startswith(UPLOAD_PREFIX):
            bot_id, parameters = split_name(player.removeprefix(UPLOAD_PREFIX))
            return self.bots.find(visitor, bot_id).source().given(parameters)
        if player.startswith(SHARED_PREFIX):
            return shares.source_of(shares.shared_bot(player.removeprefix(SHARED_PREFIX)))
        assert player.startswith(BUILT_IN_PREFIX)
        return find_bot(game, player)


class ArenaRequest(GamesRequest):
    arena: Arena
    """Only under /api/, since only the main process has it."""
    sandbox_problem: str | None
    auth: str
    """The visitor, on a route that uses VisitorCookie."""
