"""Every call into a game's code goes through here: it is timed, and its failure is the game's."""

import os
import traceback
from collections.abc import Callable
from typing import TypeVar

from botbattle.errors import GameError, UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.interface import GameInterface, GameRules
from botbattle.gamekit.java.adapter import JavaGame
from botbattle.gamekit.java.factory import JavaGameFactory
from botbattle.gamekit.loading import GameFactory, load_python_game
from botbattle.match.general_rules import GeneralRules
from botbattle.match.interface_rules import InterfaceRules
from botbattle.match.java_rules import JavaRules
from botbattle.match.rules import Rules, encodable
from botbattle.match.workers.current_call import CALL_NUMBERS, CALL_SECONDS, LOADING, STEP

T = TypeVar("T")


class GameHost:
    """One game's code, loaded once in this process."""

    def __init__(self, folder: GameFolder, call_marker: memoryview) -> None:
        self.folder = folder
        self._call_marker = call_marker
        self._count = 0
        self._factory: GameFactory | None = None

    def new_rules(self) -> Rules:
        """A new instance of the game, which the caller must close."""
        game = self._new_game()
        if isinstance(game, GameRules):
            return GeneralRules(game, self.call, self.folder.id)
        kind = JavaRules if isinstance(game, JavaGame) else InterfaceRules
        return kind(game, self.call, self.folder.id)

    def call(self, name: str, function: Callable[..., T], arguments: tuple[object, ...] = ()) -> T:
        self._count = count = self._count + STEP
        self._call_marker[0] = count + CALL_NUMBERS[name]
        try:
            return function(*arguments)
        except GameError:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, UserError) and name in ("__init__", "initialize_game"):
                raise  # How a game refuses an option's value.
            raise GameError(f"{name} failed.\n{_traceback(error, self.folder)}") from error
        finally:
            self._call_marker[0] = 0

    def _new_game(self) -> GameRules | GameInterface:
        if self._factory is None and self.folder.is_java:
            self._factory = JavaGameFactory(self.folder, CALL_SECONDS)
        elif self._factory is None:
            self._factory = self.call(LOADING, load_python_game, (self.folder.code,))
        if isinstance(self._factory, JavaGameFactory):
            self._factory.warm_up()  # Not timed: a slow compiler is not a hung game.
        return self.call("__init__", self._factory)


def _traceback(error: BaseException, folder: GameFolder) -> str:
    """The traceback from the game's first frame to its last."""
    report = traceback.TracebackException.from_exception(error)
    own = [i for i, frame in enumerate(report.stack) if frame.filename.startswith(folder.directory)]
    report.stack[:] = report.stack[own[0] : own[-1] + 1] if own else []
    return encodable("".join(report.format()).replace(folder.directory + os.sep, "").rstrip())
