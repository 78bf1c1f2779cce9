"""One game in a server's Arena: sending it bots, and starting matches."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

import msgspec

from botbattle.bots.parameters import as_suffix, short_suffix, split_name
from botbattle.bots.source import BotSource
from botbattle.errors import GameError, UserError
from botbattle.execution.batches.base import Batch, BatchSettings, OnNotice
from botbattle.execution.errors import BusyError
from botbattle.execution.remote.batch import RemoteBatch
from botbattle.execution.remote.connection import QUEUED, Connection, Reply
from botbattle.execution.remote.match import RemoteMatch, Started
from botbattle.filetree import zipped
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.match.seating import read_named_bot
from botbattle.match.spec import Limits
from botbattle.match.stream.messages import GameInfo, Message
from botbattle.match.stream.replay import compress

_BUSY_PAUSE_SECONDS = 3
_BUSY_TRIES = 100


class _Game(msgspec.Struct, rename="camel"):
    id: str
    name: str
    version: str
    error: str | None
    options: dict[str, OptionValue]
    players: tuple[int, int] | None = None
    bank_ms: int | None = None
    timeout_ms: int | None = None
    limits: Limits | None = None


class _Contest(msgspec.Struct, rename="camel"):
    """An older server gives only the game."""

    game: str
    startup_ms: int = Limits().startup_ms
    memory_mb: int = Limits().memory_mb
    packages: list[str] = []
    shares_game: bool = False


class _Identity(msgspec.Struct):
    name: str
    version: str


class _Upload(msgspec.Struct):
    id: str


class _ServersBot(BotSource, frozen=True):
    """One of the game's own, whose files stay on the server. Its `entry` is its `builtin:NAME`."""

    servers_version: str = ""

    @property
    def files_version(self) -> str:
        return self.servers_version


class RemoteArena:
    """It plays one match at a time."""

    def __init__(
        self,
        connection: Connection,
        token: str | None,
        game_id: str,
        lower_limits: Mapping[str, int],
        on_notice: OnNotice,
        contest: int | None = None,
    ) -> None:
        """Raises UserError if the server cannot play this game within these limits."""
        self._connection, self._on_notice = connection, on_notice
        self._match: RemoteMatch | None = None
        connection.enter_arena(token)
        self._game_path = f"/games/{quote(game_id, safe='', errors='replace')}"
        if not game_id.strip(".") or "/" in game_id:
            raise UserError(f"There is no game at {game_id!r}.")
        game = connection.ask("GET", f"/api{self._game_path}", _Game)
        if game.limits is None:
            raise UserError("That server's Bot!Battle! is too old for this. Ask for an upgrade.")
        if game.error or not game.players:
            raise GameError(f"The server's {game.id} cannot be played. {game.error}")
        self.game = GameFolder(game.id, game.version, directory="")
        """Its files stay on the server."""
        self.info = GameInfo(game.name, game.options, players=game.players)
        self._contest: dict[str, int] = {}
        limits = self._join(contest, token, game.limits) if contest else game.limits
        self.limits = limits.lowered_to(lower_limits, game.timeout_ms, game.bank_ms or 0)

    def _join(self, contest_id: int, token: str | None, usual: Limits) -> Limits:
        """The contest may have been named for `submit` alone, so nothing here is an error."""
        try:
            if not token:
                raise UserError("That needs your token, in --token or BOTBATTLE_TOKEN.")
            self._connection.log_in(token)
            contest = self._connection.ask("GET", f"/api/contests/{contest_id}", _Contest)
            if contest.game != self.game.id:
                raise UserError(f"It is a contest of {contest.game}.")
        except UserError as error:
            self._on_notice(f"Playing without what contest {contest_id} allows. {error}")
            return usual
        self._contest = {"contest": contest_id}
        numbers = None, contest.startup_ms, contest.memory_mb, None
        return usual.for_bots_of(Limits(*numbers, contest.packages, contest.shares_game))

    def close(self) -> None:
        if self._match:
            self._match.close()
            self._match = None

    def find_bot(self, name: str) -> BotSource:
        """As the command line names it."""
        if not name.startswith(BUILT_IN_PREFIX):
            return read_named_bot(name)
        name, parameters = split_name(name)
        query = {"name": name.removeprefix(BUILT_IN_PREFIX).encode(errors="replace").decode()}
        found = self._connection.ask("GET", f"/api{self._game_path}/bots", _Identity, params=query)
        return _ServersBot(found.name, {}, "", name, {}, found.version).given(parameters)

    def player(self, bot: BotSource) -> str:
        """Have a bot built. Returns the word that seats it."""
        suffix = as_suffix(bot.parameters)
        if isinstance(bot, _ServersBot):
            return bot.entry + suffix
        # The name goes in a field, since that of a part may be cut down on its way.
        fields = {
            "draft": "true",
            "paths": f"{bot.name.removesuffix(short_suffix(bot.parameters))}.zip",
        }
        files = {"files": ("bot.zip", zipped(bot.files))}
        upload = self._in_turn("/api/bots", _Upload, data=fields, files=files, params=self._contest)
        return f"upload:{upload.id}{suffix}"

    def match(
        self,
        players: Sequence[str],
        seed: int | None,
        options: Mapping[str, OptionValue],
        earlier: tuple[list[Message], int] | None = None,
        *,
        background: bool = False,
    ) -> RemoteMatch:
        """Returns once it has begun. `earlier` is a replay, and how many of its turns stand."""
        self.close()
        wanted: dict[str, object] = {
            "game": self.game.id,
            "players": players,
            "seed": seed,
            "options": options,
            **self._contest,
        }
        wanted |= {"limits": msgspec.to_builtins(self.limits), "background": background}
        with contextlib.ExitStack() as cleanup:
            if earlier:
                file = {"file": ("replay.jsonl.gz", compress(earlier[0]))}
                past = RemoteMatch(
                    self._connection, self._in_turn("/api/replays", Started, files=file)
                )
                cleanup.callback(past.close)
                wanted["continues"] = {"match": past.id, "turn": earlier[1]}
            started = self._in_turn("/api/matches", Started, json=wanted)
            self._match = RemoteMatch(self._connection, started)
        return self._match

    def player_of(self, game: GameFolder) -> str:
        """The document that draws the game."""
        return self._connection.send("GET", f"{self._game_path}/player").decode(errors="replace")

    def seat_range(self, game: GameFolder) -> tuple[int, int]:
        return self.info.players

    def set_up(self, game: GameFolder, options: Mapping[str, OptionValue]) -> GameInfo:
        return self.info

    def job(self) -> None:
        """The server does the queueing."""

    @contextlib.contextmanager
    def batch(self, job: None, settings: BatchSettings, on_notice: OnNotice) -> Iterator[Batch]:
        self._on_notice = on_notice
        yield RemoteBatch(self, settings)

    def _in_turn(self, path: str, shape: type[Reply], **request: Any) -> Reply:
        """A full Arena is asked again for a few minutes, so that a long run is not lost."""
        for tries in range(_BUSY_TRIES):
            try:
                return self._connection.ask("POST", path, shape, timeout=QUEUED, **request)
            except BusyError as error:
                if not tries:
                    self._on_notice(f"Waiting for the server, which says: {error}")
                time.sleep(_BUSY_PAUSE_SECONDS)
        return self._connection.ask("POST", path, shape, timeout=QUEUED, **request)
