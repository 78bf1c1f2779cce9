"""Playing a rubric's games for some bots, less those that were played before."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import msgspec

from botbattle.bots.source import AnyBot
from botbattle.errors import BuildError, HostError
from botbattle.execution.batches.base import (
    Batch,
    BatchSettings,
    MissingOnWorkers,
    MissingToolchain,
)
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.result import MatchResult
from botbattle.match.spec import rivals_of
from botbattle.match.stream.replay import compress, decompress
from botbattle.match.stream.visibility import detail_under_names, without_logs
from botbattle.tournament.entrants import Entrant
from botbattle.tournament.marks import receipt
from botbattle.tournament.marks.final_mark import total
from botbattle.tournament.marks.receipt import GameLine, MarkedGameInfo, Opponent, Receipt, Terms
from botbattle.tournament.marks.rubric import Deal, Rubric


class GameStore(Protocol):
    """Games that were played, by their keys."""

    def lines(self, keys: Collection[str]) -> Mapping[str, GameLine]: ...

    def add(self, key: str, bot_version: str, line: GameLine, replay: bytes) -> None: ...


class _Wanted(NamedTuple):
    bot_version: str
    opponent: Opponent | None
    deal: Deal


@dataclass
class _Progress:
    """Of one bot, which several entrants may have handed in."""

    source: AnyBot
    entrants: list[Entrant] = field(default_factory=list)
    lines: dict[str, GameLine] = field(default_factory=dict)
    wanted: dict[str, _Wanted] = field(default_factory=dict)
    fault: str | None = None


def terms_of(game: GameFolder, rubric: Rubric, opponents: Sequence[AnyBot | None]) -> Terms:
    named = [Opponent(name=each.name, version=each.version) if each else None for each in opponents]
    played = MarkedGameInfo(id=game.id, version=game.version)
    return Terms(game=played, rubric=rubric, opponents=named)


def batch_settings(game: GameFolder, rubric: Rubric) -> BatchSettings:
    return BatchSettings(game, rubric.options, rubric.match_limits, private=True)


@dataclass(frozen=True)
class Marking:
    terms: Terms
    opponents: Sequence[AnyBot | None]
    store: GameStore
    batch: Batch
    on_progress: Callable[[int, int], object] | None = None

    def receipts(self, entrants: Sequence[Entrant]) -> Iterator[Receipt]:
        """One for each entrant, as soon as it is known."""
        bots: dict[str, _Progress] = {}
        for entrant in entrants:
            if source := entrant.source:
                bots.setdefault(source.version, _Progress(source)).entrants.append(entrant)
            else:
                yield self._unplayed(entrant, 0, entrant.error or "It could not be read.")
        for version, bot in list(bots.items()):
            self._look_up(version, bot)
            if not bot.wanted:
                yield from self._receipts_of(bots.pop(version))
        if not bots:
            return
        self._build_opponents()
        errors = self.batch.build({_bot_key(version): bot.source for version, bot in bots.items()})
        for version in [version for version in bots if _bot_key(version) in errors]:
            yield from self._unbuilt(bots.pop(version), errors[_bot_key(version)])
        yield from self._play(bots)

    def _look_up(self, version: str, bot: _Progress) -> None:
        wanted = {
            key: _Wanted(version, opponent, deal)
            for opponent, keys in zip(
                self.terms.opponents, self.terms.keys_for(version), strict=True
            )
            for key, deal in keys.items()
        }
        bot.lines = dict(self.store.lines(wanted))
        bot.wanted = {key: each for key, each in wanted.items() if key not in bot.lines}

    def _build_opponents(self) -> None:
        sources = {_opponent_key(each.version): each for each in self.opponents if each}
        if errors := self.batch.build(sources):
            if missing := [each for each in errors.values() if isinstance(each, MissingOnWorkers)]:
                raise HostError(missing[0])
            raise BuildError(
                "\n".join(["An opponent of the rubric is at fault.", *errors.values()])
            )

    def _unbuilt(self, bot: _Progress, error: str) -> Iterator[Receipt]:
        mark = None if isinstance(error, MissingToolchain) else 0
        for entrant in bot.entrants:
            yield self._unplayed(entrant, mark, str(error))

    def _play(self, bots: Mapping[str, _Progress]) -> Iterator[Receipt]:
        games = [each for bot in bots.values() for each in bot.wanted.items()]
        planned = (self._planned(number, wanted) for number, (_, wanted) in enumerate(games, 1))
        with contextlib.closing(self.batch.play(planned)) as ended:
            for count, played in enumerate(ended, 1):
                key, wanted = games[played.record.number - 1]
                bot = bots[wanted.bot_version]
                self._take(bot, key, played)
                if self.on_progress:
                    self.on_progress(count, len(games))
                if not bot.wanted:
                    yield from self._receipts_of(bot)

    def _planned(self, number: int, wanted: _Wanted) -> PlannedMatch:
        """No name of the bot's goes into a game, so none can change its mark."""
        rival = _opponent_key(wanted.opponent.version) if wanted.opponent else ""
        players = [rival] * (self.terms.rubric.players or 0)
        players[wanted.deal.seat - 1] = _bot_key(wanted.bot_version)
        return PlannedMatch(number, 1, tuple(players), wanted.deal.seed)

    def _take(self, bot: _Progress, key: str, played: FinishedMatch) -> None:
        wanted, record = bot.wanted.pop(key), played.record
        if not (record.is_decided and played.replay):
            names = [wanted.opponent.name if wanted.opponent else ""] * len(record.players)
            names[wanted.deal.seat - 1] = "the marked bot"
            detail = detail_under_names(record.detail, record.players, names)
            bot.fault = bot.fault or f"The game with seed {record.seed} has no result. {detail}"
            return
        hidden = rivals_of(wanted.deal.seat, len(record.players))
        messages = [without_logs(hidden, each) for each in decompress(played.replay)]
        assert isinstance(messages[-1], MatchResult)
        bot.lines[key] = receipt.game_line(wanted.deal, messages, messages[-1])
        self.store.add(key, wanted.bot_version, bot.lines[key], compress(messages))

    def _receipts_of(self, bot: _Progress) -> Iterator[Receipt]:
        terms, version = self.terms, bot.source.version
        games = [
            [
                msgspec.structs.replace(bot.lines[key], replay=receipt.replay_name(rival, n, key))
                for n, key in enumerate(keys, 1)
                if key in bot.lines
            ]
            for rival, keys in zip(terms.opponents, terms.keys_for(version), strict=True)
        ]
        parts = [] if bot.fault else receipt.part_marks(terms, games)
        for entrant in bot.entrants:
            yield Receipt(
                name=entrant.name,
                mark=None if bot.fault else total(part.points for part in parts),
                out_of=terms.rubric.out_of,
                parts=parts,
                error=bot.fault or msgspec.UNSET,
                format=receipt.FORMAT,
                bot=version,
                terms=terms,
                games=games,
            )

    def _unplayed(self, entrant: Entrant, mark: float | None, error: str) -> Receipt:
        return Receipt(
            name=entrant.name,
            mark=mark,
            out_of=self.terms.rubric.out_of,
            parts=[],
            error=error,
            format=receipt.FORMAT,
            bot=entrant.source.version if entrant.source else None,
            terms=self.terms,
            games=[],
        )


def _bot_key(version: str) -> str:
    return f"bot-{version}"


def _opponent_key(version: str) -> str:
    return f"opponent-{version}"
