"""Making instances of one Java game, in a JVM that is kept from one match to the next."""

from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.interface import GameType
from botbattle.gamekit.java.adapter import JavaGame, Preview
from botbattle.gamekit.java.compiler import compile_game
from botbattle.gamekit.java.jvm import Jvm


class JavaGameFactory:
    def __init__(self, folder: GameFolder, call_seconds: float) -> None:
        self._folder = folder
        self._call_seconds = call_seconds
        self._jvm: Jvm | None = None
        self._preview: Preview | None = None

    def warm_up(self) -> tuple[Jvm, Preview]:
        """Compile and start Java if need be: slow work that is no part of any call to the game."""
        self._preview = self._preview or _preview(self._running_jvm())
        return self._running_jvm(), self._preview

    def __call__(self) -> JavaGame:
        return JavaGame(*self.warm_up())

    def close(self) -> None:
        if self._jvm:
            self._jvm.stop()

    def _running_jvm(self) -> Jvm:
        if self._jvm is None or not self._jvm.is_running():
            self.close()
            self._jvm = Jvm(compile_game(self._folder), self._call_seconds)
        return self._jvm


def _preview(jvm: Jvm) -> Preview:
    instance = jvm.new_instance(quiet=True)
    try:
        jvm.ask_optional(instance, "initializeGame", GameType.BOT_VS_BOT.name)
        name = (jvm.ask_optional(instance, "getName") or "").strip()
        timeout_ms = int(jvm.ask_optional(instance, "getBotTimeoutInMilliseconds") or 0)
    finally:
        jvm.close_instance(instance)
    return Preview(name, timeout_ms) if timeout_ms > 0 else Preview(name)
