"""The games on offer, read afresh each time so that an author's edits show."""

import contextlib
import threading
from concurrent import futures
from pathlib import Path

from botbattle.errors import GameError, UserError
from botbattle.filetree import listing
from botbattle.gamekit.folder import GameFolder, find_game, installed_games, open_game
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.match.messages import GameInfo
from botbattle.match.pool import WorkerPool
from botbattle.match.seating import distinct_names
from botbattle.match.supervisor import describe_game
from botbattle.web.arena.errands import Errands
from botbattle.web.refusals import NotFoundError

_FIRST_GAME = "save-the-island"
_NAME_WAIT_SECONDS = 1


class Catalog:
    def __init__(
        self, extra: list[str], options: dict[str, OptionValue], pool: WorkerPool, errands: Errands
    ) -> None:
        self._paths = _paths_by_id(extra)
        self._options = options
        self._pool = pool
        self._errands = errands
        self._lock = threading.Lock()
        self._descriptions: dict[str, tuple[GameFolder, futures.Future[GameInfo]]] = {}

    def load(self) -> None:
        """Start loading every game. Raises UserError if the operator's options fit none."""
        games = []
        for game_id in self._paths:
            with contextlib.suppress(UserError):
                games.append(game := self.folder(game_id))
                self._description(game)
        if not self._options:
            return
        known: set[str] = set()
        for game in games:
            with contextlib.suppress(GameError):
                known.update(self.info(game).options)
        if unknown := self._options.keys() - known:
            raise UserError(
                f"No game has the option {min(unknown)!r}. They have: {listing(known)}."
            )

    def names(self) -> dict[str, str]:
        """By id. A game that is broken, or slow to load, goes by its id and delays no other."""
        with self._lock:
            loading = {game_id: info for game_id, (_, info) in self._descriptions.items()}
        done = futures.wait(loading.values(), _NAME_WAIT_SECONDS).done
        return {game_id: game_id for game_id in self._paths} | {
            game_id: info.result().name
            for game_id, info in loading.items()
            if info in done and not info.exception()
        }

    def folder(self, game_id: str) -> GameFolder:
        """The game as it is now. Only an id that was offered at start-up names one."""
        if game_id not in self._paths:
            raise NotFoundError(
                f"There is no game called {game_id[:80]!r}. Choose one of {listing(self._paths)}."
            )
        return open_game(self._paths[game_id], game_id)

    def info(self, game: GameFolder) -> GameInfo:
        """With the operator's options as the defaults. Raises GameError for a broken game."""
        try:
            info = self._errands.wait(self._description(game))
        except UserError as error:
            raise GameError(str(error)) from None
        own = {name: value for name, value in self._options.items() if name in info.options}
        return GameInfo(info.name, resolve_options(info.options, own), info.hidden_information)

    def _description(self, game: GameFolder) -> futures.Future[GameInfo]:
        with self._lock:
            described, info = self._descriptions.get(game.id, (None, None))
            # A failure is tried again: its cure, such as a missing library, may not be an edit.
            if info is None or described != game or (info.done() and info.exception()):
                info = self._errands.start(lambda: describe_game(self._pool, game))
                self._descriptions[game.id] = game, info
            return info


def _paths_by_id(extra: list[str]) -> dict[str, Path]:
    """The operator's games come first, and replace installed ones with the same id."""
    installed = installed_games()
    chosen = {installed.get(name) or Path(name).resolve(): find_game(name).id for name in extra}
    paths = dict(zip(distinct_names(list(chosen.values())), chosen, strict=True))
    for game_id in sorted(installed, key=lambda game_id: game_id != _FIRST_GAME):
        paths.setdefault(game_id, installed[game_id])
    return paths
