"""What a link's followers are sent: what the projector has shown, and nothing further."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, Raw
from msgspec.structs import replace

from botbattle.match.stream.messages import MatchStart, Message, State, encode
from botbattle.match.stream.visibility import without_any_log
from botbattle.web.audience.models import LiveLink, links_at
from botbattle.web.audience.screens import Playback, Row, Scene, Screen, Text
from botbattle.web.audience.subjects import Finals, SharedMatch, Subject
from botbattle.web.contests.models import Run

_RECOUNT_SECONDS = 1
"""How long a removal or a disqualification may go unnoticed."""


class Game(NamedTuple):
    lines: Sequence[Raw]
    states: Sequence[int]
    """The index of each state among the lines."""

    def count_at(self, position: int) -> int:
        """How many lines have been shown by then. The last state brings the verdict."""
        if position >= len(self.states) - 1:
            return len(self.lines)
        return self.states[position] + 1 if position >= 0 else 1


class Received(NamedTuple):
    """How much of which game a follower has."""

    game: Game | None = None
    lines: int = 0


@dataclass
class Frame:
    facts: dict[str, Any]
    game: Game | None = None
    shown: int = 0
    _events: dict[int, bytes] = field(default_factory=dict)
    """By the first line that each holds. Nearly every follower needs the same one."""

    def event_after(self, received: Received) -> tuple[bytes, Received]:
        start = received.lines if received.game is self.game else 0
        if start not in self._events:
            more = self.game and {"from": start, "messages": self.game.lines[start : self.shown]}
            # A game's own JSON may be spaced with a carriage return, which would end the event.
            data = msgspec.json.encode(self.facts | (more or {})).translate(None, b"\r\n")
            self._events[start] = b"data: %b\n\n" % data
        return self._events[start], Received(self.game, max(start, self.shown))


WAITING, ENDED, FULL = (Frame({"show": show}) for show in ("waiting", "ended", "full"))


class FrameReader:
    """Reads one link over and over. The frame stays the same object until it has changed."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._finals: Finals | None = None
        self._counted_at = 0.0
        self._source, self._frame = ("", ""), WAITING
        self._game_source = ("", 0)
        self._game: Game | None = None

    def read(self) -> Frame:
        if (link := links_at(self._code).first()) is None:
            return ENDED
        if (subject := self._subject_of(link)) is None:
            return ENDED
        if (source := (subject.stamp, link.screen)) != self._source:
            self._frame, self._source = self._frame_of(link, subject), source
        return self._frame

    def _subject_of(self, link: LiveLink) -> Subject | None:
        if link.share_id:
            return SharedMatch(link.share_id)
        if self._finals is None or time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            run = Run.objects.filter(pk=link.run_id or 0).first()
            self._finals = Finals(run) if run else None
            self._counted_at = time.monotonic()
        return self._finals

    def _frame_of(self, link: LiveLink, subject: Subject) -> Frame:
        screen = msgspec.json.decode(link.screen, type=Screen) if link.screen else None
        # After a recount its numbers mean other games, until the projector has loaded again.
        if screen is None or screen.stamp != subject.stamp:
            return WAITING
        if screen.playback:
            return self._game_frame(subject, screen.playback, link.game_version)
        return _scene_frame(screen.scene, subject.names()) if screen.scene else WAITING

    def _game_frame(self, subject: Subject, playback: Playback, version: str) -> Frame:
        if (source := (subject.stamp, playback.game)) != self._game_source:
            self._game, self._game_source = _game_of(subject.messages(playback.game)), source
        if self._game is None:
            return WAITING
        facts = {"show": "game", "version": version, **msgspec.structs.asdict(playback)}
        return Frame(facts, self._game, self._game.count_at(playback.position))


def _game_of(messages: Sequence[Message] | None) -> Game | None:
    if not messages:
        return None
    lines = [Raw(encode(_without_clues(each))) for each in without_any_log(messages)]
    return Game(lines, [index for index, each in enumerate(messages) if isinstance(each, State)])


def _without_clues(message: Message) -> Message:
    """A seed foretells the game's chance, and a version tells whose bots are the same."""
    if not isinstance(message, MatchStart):
        return message
    players = [replace(player, version=UNSET) for player in message.players]
    return replace(message, seed=UNSET, players=players)


def _scene_frame(scene: Scene, names: Sequence[str]) -> Frame:
    by_index: dict[str | int, str] = dict(enumerate(names))

    def named(text: Text) -> Text:
        return ["".join(by_index.get(part, str(part)) for part in text)]

    def rows(some: Sequence[Row]) -> list[Row]:
        return [replace(row, name=named(row.name)) for row in some]

    tables = [replace(table, rows=rows(table.rows)) for table in scene.tables]
    shown = replace(scene, caption=named(scene.caption), tables=tables, leaders=rows(scene.leaders))
    return Frame({"show": "scene", "scene": shown})
