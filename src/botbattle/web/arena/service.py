"""The Arena's running parts, of which a server has one set."""

from collections.abc import Mapping

from django.conf import settings

from botbattle.errors import UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.match.pool import WorkerPool
from botbattle.match.seating import HUMAN, pair, take_seat
from botbattle.match.spec import MatchSpec, Seat, random_seed
from botbattle.match.supervisor import Match
from botbattle.web.arena.catalog import Catalog
from botbattle.web.arena.errands import Errands
from botbattle.web.arena.live import LiveMatch
from botbattle.web.arena.matchbook import MatchBook
from botbattle.web.arena.shelf import Shelf
from botbattle.web.config import ServerConfig

UPLOAD_PREFIX = "upload:"


class Arena:
    def __init__(self, config: ServerConfig) -> None:
        self.config = config
        self._pool = WorkerPool()
        self._errands = Errands()
        self.games = Catalog(config.games, config.options, self._pool, self._errands)
        self.bots = Shelf(self._errands, sandboxed=config.sandboxed)
        self.matches = MatchBook()

    def open(self) -> None:
        self.games.load()

    def close(self) -> None:
        self._errands.close()
        self.matches.close()
        self._pool.close()

    def start_match(
        self, visitor: str, game_id: str, players: list[str], chosen: Mapping[str, OptionValue]
    ) -> LiveMatch:
        game = self.games.folder(game_id)
        options = resolve_options(self.games.info(game).options, chosen)
        seats = pair(*(self._seat(visitor, game, player) for player in players))
        spec = MatchSpec(game, seats, random_seed(), options, self.config.limits)
        return self.matches.start(visitor, Match(self._pool, spec))

    def _seat(self, visitor: str, game: GameFolder, player: str) -> Seat:
        if player.startswith(UPLOAD_PREFIX):
            bot = self.bots.find(visitor, player.removeprefix(UPLOAD_PREFIX))
            return Seat(bot.name, bot)
        # take_seat would read any other word as a path on this machine.
        if player != HUMAN and not player.startswith(BUILT_IN_PREFIX):
            raise UserError(
                f"A player is {HUMAN}, {BUILT_IN_PREFIX}NAME or {UPLOAD_PREFIX}ID, not {player!r}."
            )
        return self._errands.run(lambda: take_seat(game, player, sandboxed=self.config.sandboxed))


def the_arena() -> Arena:
    arena: Arena = settings.BOTBATTLE_ARENA
    return arena
