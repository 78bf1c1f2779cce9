"""The games on offer, read afresh each time so that an author's edits show."""

import contextlib
import functools
import os
import re
import threading
import time
from collections.abc import Iterator
from concurrent import futures
from pathlib import Path

import msgspec
from django.http import HttpRequest

from botbattle.cache import entry_path, mark_in_use
from botbattle.errors import GameError, UserError
from botbattle.execution.service import Execution
from botbattle.filetree import listing, read_folder
from botbattle.gamekit.folder import (
    BUILT_IN_GAMES,
    GameFolder,
    find_game,
    installed_games,
    open_game,
    unpacked_game,
)
from botbattle.gamekit.openspiel import is_openspiel
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.gamekit.versions import has_same_rules
from botbattle.match.seating import distinct_names
from botbattle.match.spec import Limits
from botbattle.match.stream.messages import GameInfo
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.games.models import GameChoice
from botbattle.web.games.versions import is_kept, kept_game

_FIRST_GAME = "save-the-island"
_NAME_WAIT_SECONDS = 1
_WORD = re.compile(r"[a-z_-]+")
_open_once = functools.cache(open_game)


class Catalog:
    def __init__(
        self,
        execution: Execution,
        extra: list[str],
        options: dict[str, OptionValue],
        limits: Limits,
        stamp: Path,
    ) -> None:
        """Processes that share the database share the `stamp`, whose time tells of a change."""
        self._stamp, self._stamp_seen = stamp, 0
        self._reloading, self._is_reloading = threading.RLock(), False
        self.operators = _operators_games(extra)
        """Those given with --game, which no upload replaces."""
        self.installed = installed_games()
        self.uploaded: dict[str, str] = {}
        """Versions by id."""
        self.added: list[str] = []
        """The OpenSpiel games that administrators chose."""
        self.retired: set[str] = set()
        self.limits = limits
        """The operator's, which a contest may change for itself."""
        self._options = options
        self._execution = execution
        self._lock = threading.Lock()
        self._descriptions: dict[str, tuple[GameFolder, futures.Future[GameInfo]]] = {}

    def ids(self) -> list[str]:
        """Retired games too. The operator's come first, and the Arena opens on the first."""
        self._catch_up()
        installed = sorted(self.installed, key=lambda game_id: game_id != _FIRST_GAME)
        return list(dict.fromkeys([*self.operators, *installed, *self.added, *self.uploaded]))

    def offered(self) -> list[str]:
        return [game_id for game_id in self.ids() if game_id not in self.retired]

    def installed_versions(self) -> dict[str, str]:
        versions = {}
        for game_id, path in self.installed.items():
            with contextlib.suppress(UserError):
                versions[game_id] = _open_once(path, game_id).version
        return versions

    def announce_change(self) -> None:
        """To every process, once it is in the database."""
        self._stamp.touch(mode=0o600)
        os.utime(self._stamp, ns=(time.time_ns(),) * 2)  # The file system's own clock is coarse.
        self._catch_up()

    def _catch_up(self) -> None:
        try:
            changed = self._stamp.stat().st_mtime_ns
        except FileNotFoundError:
            return
        if changed == self._stamp_seen:
            return
        with self._reloading:
            if self._is_reloading:  # By this thread, which asks for the ids as it does.
                return
            self._is_reloading = True
            try:
                self._reload()
                self._stamp_seen = changed
            finally:
                self._is_reloading = False

    def _reload(self) -> None:
        """Take up the administrators' choices, and start loading every game."""
        choices = list(GameChoice.objects.order_by("id"))
        self.uploaded = {each.id: each.uploaded_id for each in choices if each.uploaded_id}
        self.added = [each.id for each in choices if is_openspiel(each.id)]
        self.retired = {each.id for each in choices if each.retired}
        for game in self._readable():
            self._description(game)

    def _readable(self) -> Iterator[GameFolder]:
        for game_id in self.offered():
            with contextlib.suppress(UserError):
                yield self.folder(game_id)

    def load(self) -> None:
        """Raises UserError if the operator's options fit no game."""
        self.announce_change()  # A process may have died before it could.
        if not self._options:
            return
        known: set[str] = set()
        for game in self._readable():
            with contextlib.suppress(GameError):
                known.update(self.info(game).options)
        if unknown := self._options.keys() - known:
            raise UserError(
                f"No game has the option {min(unknown)!r}. They have: {listing(known)}."
            )

    def names(self) -> dict[str, str]:
        """By id. A game that is broken, or slow to load, goes by its id."""
        loaded = {game_id: info.name for game_id, info in self.loaded().items()}
        return {game_id: loaded.get(game_id, game_id) for game_id in self.offered()}

    def loaded(self) -> dict[str, GameInfo]:
        """By id, as last loaded. One that is broken or slow is left out, and delays no other."""
        self._catch_up()
        with self._lock:
            loading = {game_id: info for game_id, (_, info) in self._descriptions.items()}
        done = futures.wait(loading.values(), _NAME_WAIT_SECONDS).done
        return {
            game_id: info.result()
            for game_id, info in loading.items()
            if info in done and not info.exception()
        }

    def folder(self, game_id: str, *, even_if_retired: bool = False) -> GameFolder:
        """The game as it is now."""
        if game_id not in (self.ids() if even_if_retired else self.offered()):
            known = listing(self.offered())
            raise NotFoundError(f"There is no game called {game_id[:80]!r}. Choose one of {known}.")
        if game_id in self.uploaded and game_id not in self.operators:
            return kept_game(game_id, self.uploaded[game_id])
        if is_openspiel(game_id):
            return find_game(game_id)
        path = (self.installed | self.operators)[game_id]
        is_fixed = path.parent == BUILT_IN_GAMES and game_id not in self.operators
        return (_open_once if is_fixed else open_game)(path, game_id)

    def has_original(self, game_id: str) -> bool:
        """Whether it has files of its own, beside any upload."""
        return game_id in self.installed or game_id in self.added

    def hold(self, game: GameFolder) -> GameFolder:
        """A copy that no edit will change, which `as_played` finds while it is in the cache.

        It is not put in the database, where an author's every try would stay for good.
        """
        if game.path.parent == BUILT_IN_GAMES and game.id not in self.operators:
            return game
        if mark_in_use(held := entry_path("games", game.version)):
            return GameFolder(game.id, game.version, str(held))
        return unpacked_game(game.id, game.id, read_folder(game.path))

    def as_played(self, game_id: str, version: str) -> GameFolder:
        """That version if it is still to be had, or else the game as it is now."""
        self._catch_up()
        if game_id.isprintable():
            if is_kept(version):
                return kept_game(game_id[:255], version)
            if mark_in_use(held := entry_path("games", version)):
                return GameFolder(game_id[:255], version, str(held))
        # Updating or retiring an installed game leaves its own files as they were.
        if self.has_original(game_id) and game_id in (*self.uploaded, *self.retired):
            path = self.installed.get(game_id)
            installed = open_game(path, game_id) if path else find_game(game_id)
            if has_same_rules(version, installed.version):
                return installed
        return self.folder(game_id)

    def info(self, game: GameFolder) -> GameInfo:
        """With the operator's options as the defaults. Raises GameError for a broken game."""
        try:
            info = self._execution.wait(self._description(game))
        except UserError as error:
            raise GameError(str(error)) from None
        own = {name: value for name, value in self._options.items() if name in info.options}
        offered = {
            name: value
            for name, value in info.options.items()
            if name in own or not (is_openspiel(game.id) and _is_free_text(value))
        }
        return msgspec.structs.replace(info, options=resolve_options(offered, own))

    def all_options(self, game: GameFolder) -> dict[str, OptionValue]:
        """Also those that no form offers."""
        offered = self.info(game).options
        return self._description(game).result().options | offered

    def require_offered_options(self, game: GameFolder, options: dict[str, OptionValue]) -> None:
        """For options that come from a replay, which a visitor may have written."""
        offered, defaults = self.info(game).options, self._description(game).result().options
        for name in sorted(defaults.keys() - offered.keys()):
            if options.get(name, defaults[name]) != defaults[name]:
                raise UserError(f"This server cannot play on with that value of the option {name}.")

    def _description(self, game: GameFolder) -> futures.Future[GameInfo]:
        with self._lock:
            described, info = self._descriptions.get(game.id, (None, None))
            # A failure is tried again: its cure, such as a missing library, may not be an edit.
            if info is None or described != game or (info.done() and info.exception()):
                info = self._execution.describe(game)
                self._descriptions[game.id] = game, info
            return info


class GamesRequest(HttpRequest):
    """The server hands these to every request."""

    execution: Execution
    games: Catalog


def _is_free_text(default: OptionValue) -> bool:
    """As a map is. OpenSpiel parses it in C++, outside the sandbox, so no stranger may write it."""
    return isinstance(default, str) and not _WORD.fullmatch(default)


def _operators_games(extra: list[str]) -> dict[str, Path]:
    installed = installed_games()
    installed |= {name: find_game(name).path for name in extra if is_openspiel(name)}
    chosen = {installed.get(name) or Path(name).resolve(): find_game(name).id for name in extra}
    return dict(zip(distinct_names(list(chosen.values())), chosen, strict=True))
