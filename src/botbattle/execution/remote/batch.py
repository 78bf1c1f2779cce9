"""A batch in a server's Arena. The schedule and the statistics stay on this machine."""

from collections.abc import Generator, Iterator, Mapping
from typing import TYPE_CHECKING

from botbattle.bots.source import AnyBot
from botbattle.errors import BuildError, GameError, UserError
from botbattle.execution.batches.base import ATTEMPTS, BatchSettings
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch, Recorder
from botbattle.execution.errors import BusyError
from botbattle.execution.remote.connection import GoneError
from botbattle.execution.remote.match import RemoteMatch
from botbattle.gamekit.result import MatchResult
from botbattle.match.stream.messages import MatchStart, decode, encode
from botbattle.match.stream.visibility import under_names

if TYPE_CHECKING:
    from botbattle.execution.remote.arena import RemoteArena


class RemoteBatch:
    def __init__(self, arena: "RemoteArena", settings: BatchSettings) -> None:
        self._arena, self._settings = arena, settings
        self._sources: dict[str, AnyBot] = {}
        self._players: dict[str, str] = {}

    def build(self, bots: Mapping[str, AnyBot]) -> dict[str, str]:
        self._sources |= bots
        errors = {}
        for name, source in bots.items():
            try:
                self._players[name] = self._arena.player(source.read())
            except BusyError:
                raise
            except UserError as error:
                errors[name] = str(error)
        return errors

    def play(self, planned: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        for each in planned:
            for _ in range(ATTEMPTS):
                finished = self._recorded(each, match := self._start(each))
                record = finished.record
                if not (record.is_void or (record.forfeits and match.bot_was_killed())):
                    break
            yield finished

    def _start(self, planned: PlannedMatch) -> RemoteMatch:
        def start() -> RemoteMatch:
            players = [self._players[name] for name in planned.players]
            return self._arena.match(players, planned.seed, self._settings.options, background=True)

        try:
            return start()
        except GoneError:  # It keeps only a visitor's last few uploads.
            if errors := self.build({name: self._sources[name] for name in planned.players}):
                raise BuildError("\n".join(errors.values())) from None
            return start()

    def _recorded(self, planned: PlannedMatch, match: RemoteMatch) -> FinishedMatch:
        recorder = Recorder(planned, self._settings.max_replay_bytes)
        told = [decode(line) for line in match.raw_events() if isinstance(line, bytes)]
        # The server has its own names for a bot that is numbered, or sits in several seats.
        start, *_, result = messages = under_names(planned.players, told)
        assert isinstance(start, MatchStart) and isinstance(result, MatchResult)
        if start.game.version != self._settings.game.version:
            raise GameError(f"The server's {start.game.id} was changed during this run.")
        for message in messages:
            recorder.add(encode(message))
        return recorder.finish(result)
