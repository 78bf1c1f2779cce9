"""The child JVM, and the conversation with its host class."""

import os
import select
import struct
import subprocess

from botbattle.errors import GameError, UserError
from botbattle.gamekit.java.compiler import QUICK_START_FLAGS, CompiledGame

_LENGTH = struct.Struct(">i")
_CHECK_MS = 250
_START_SECONDS = 60
_STACK_SECONDS = 5
_HEAD_START_SECONDS = 0.5
"""How much sooner than the supervisor we give up on a call, so as to say where it is stuck."""
_FLAGS = [
    *QUICK_START_FLAGS,
    "-Xrs",  # SIGTERM ends it at once, whatever shutdown hooks the game has added.
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    # Where numbers are written 0,5 a game's String.format would not make JSON.
    "-Duser.language=en",
    "-Duser.country=US",
]


class JavaError(Exception):
    """The game threw something, and can still be asked. The message is the Java trace."""


class Jvm:
    """It stays in this process's group, and exits when its standard input closes."""

    def __init__(self, game: CompiledGame, call_seconds: float) -> None:
        self._call_seconds = call_seconds
        self._received = bytearray()
        self._instances: set[str] = set()
        self._count = 0
        # Replies get a pipe of their own, since the game and the JVM both write to stdout.
        self._replies, theirs = os.pipe()
        requests, self._requests = os.pipe()
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)
        command = [str(game.java), *_FLAGS, "-cp", str(game.home), "botbattle.host.Host"]
        command += [f"/dev/fd/{theirs}", *map(str, game.class_path)]
        try:
            self._process = subprocess.Popen(
                command, stdin=requests, stdout=2, cwd=game.home, pass_fds=[theirs]
            )
        except OSError as error:
            self._close_pipes()
            raise UserError(f"Cannot run {game.java}: {error.strerror}.") from None
        finally:
            os.close(theirs)
            os.close(requests)
        self._stopped = False
        try:
            self._receive(_START_SECONDS)
        except (EOFError, TimeoutError):
            self.stop()
            raise UserError(
                f"Java did not start. Check that `{game.java} -version` works."
            ) from None

    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._process.kill()
            self._process.wait()
            self._close_pipes()

    def new_instance(self, *, quiet: bool = False) -> str:
        """Construct a Game. Returns its name for `ask`."""
        self._count += 1
        instance = str(self._count)
        self._instances.add(instance)
        try:
            if complaint := self.ask(instance, "new", "quiet" if quiet else "aloud"):
                raise GameError(complaint)
        except GameError:
            self.close_instance(instance)
            raise
        return instance

    def close_instance(self, instance: str) -> None:
        """Never raises: a match's result stands whatever its game does afterwards."""
        if instance not in self._instances:
            return
        self._instances.remove(instance)
        try:
            if self.ask(instance, "close") == "threads left" and not self._instances:
                self.stop()  # The only sure way to end a thread.
        except GameError:
            self.stop()

    def ask(self, instance: str, action: str, *arguments: str | None) -> str | None:
        """What the action returned, as text. A GameError has a cause only if the game threw."""
        what = "Game's constructor" if action == "new" else action
        if self._stopped:
            raise GameError(f"Java had already ended when {what} was called.")
        try:
            status, text = self._exchange(instance, action, *arguments)
        except EOFError:
            self.stop()
            raise GameError(f"Java ended in the middle of {what}.") from None
        except BaseException:
            self.stop()  # A reply may be on its way, and would answer the wrong request.
            raise
        if status == "ok":
            return text
        if status == "threw":
            raise GameError(f"{what} failed.\n{text}") from JavaError(text)
        self.stop()
        if status == "exit":
            raise GameError(f"The game called System.exit during {what}. Return instead.{text}")
        raise GameError(
            f"{what} ran into the limit of {self._call_seconds:g} s for one call.{text}"
        )

    def ask_optional(self, instance: str, action: str, *arguments: str) -> str | None:
        """None if the game throws, as it may in a call that the original system never made."""
        try:
            return self.ask(instance, action, *arguments)
        except GameError as error:
            if error.__cause__ is None:
                raise
            return None

    def _exchange(self, instance: str, *request: str | None) -> list[str | None]:
        self._send(instance, *request)
        try:
            return self._receive(self._call_seconds - _HEAD_START_SECONDS)
        except TimeoutError:
            self._send(instance, "stack")
        try:
            while (reply := self._receive(_STACK_SECONDS))[0] not in ("stack", "exit"):
                pass  # The call's own reply, too late.
        except TimeoutError:
            return ["stack", ""]
        return reply

    def _send(self, *strings: str | None) -> None:
        message = bytearray(_LENGTH.pack(len(strings)))
        for string in strings:
            data = (string or "").encode(errors="replace")
            message += _LENGTH.pack(-1 if string is None else len(data)) + data
        try:
            while message:
                del message[: os.write(self._requests, message)]
        except BrokenPipeError:
            pass  # Its last words, if it had any, are still there to read.

    def _receive(self, seconds: float) -> list[str | None]:
        strings: list[str | None] = []
        for _ in range(self._read_length(seconds)):
            length = self._read_length(seconds)
            strings.append(None if length < 0 else self._read(length, seconds).decode())
        return strings

    def _read_length(self, seconds: float) -> int:
        return int(_LENGTH.unpack(self._read(_LENGTH.size, seconds))[0])

    def _read(self, size: int, seconds: float) -> bytearray:
        while len(self._received) < size:
            # Checks are counted, not timed, so that a stalled machine blames no game.
            checks = round(seconds * 1000 / _CHECK_MS)
            if not any(self._poll.poll(_CHECK_MS) for _ in range(checks)):
                raise TimeoutError
            if not (chunk := os.read(self._replies, 1 << 16)):
                raise EOFError
            self._received += chunk
        data = self._received[:size]
        del self._received[:size]
        return data

    def _close_pipes(self) -> None:
        os.close(self._requests)
        os.close(self._replies)
