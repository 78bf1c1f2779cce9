"""One match in a server's Arena, followed as if it were played here."""

import contextlib
import threading
import time
from collections.abc import Generator, Iterator

import msgspec

from botbattle.errors import HostError, UserError
from botbattle.execution.remote.connection import Connection
from botbattle.gamekit.result import MatchResult
from botbattle.match.playing import Prompt, checked_move
from botbattle.match.stream.messages import decode, encode
from botbattle.reasons import Reason

_RECONNECTIONS = 5
_PARTING_SECONDS = 8


class Started(msgspec.Struct, rename="camel"):
    id: str
    warning: str | None
    bot_was_killed: bool


class _Asked(msgspec.Struct, rename="camel"):
    number: int
    player: int
    board: str
    seconds_left: float
    legal: list[str] | None = None


class RemoteMatch:
    def __init__(self, connection: Connection, started: Started) -> None:
        self.id, self.warning = started.id, started.warning
        self.result: MatchResult | None = None
        self._connection = connection
        self._path = f"/api/matches/{started.id}"
        self._stop_reason: str | None = None

    def raw_events(self) -> Generator[bytes | Prompt, None, None]:
        """In a game with hidden information, only what its people may know."""
        last_asked = None
        for is_prompt, data in self._events():
            if is_prompt:
                asked = msgspec.json.decode(data, type=_Asked | None)
                if asked and asked.number != last_asked:  # It is repeated until it is answered.
                    last_asked, limit_ms = asked.number, round(asked.seconds_left * 1000)
                    yield Prompt(asked.number, asked.player, asked.board, limit_ms, asked.legal)
            elif isinstance(result := decode(data), MatchResult):
                self.result = self._with_our_reason(result)
                yield encode(self.result)
            else:
                yield data

    def send_move(self, prompt: Prompt, move: str) -> None:
        answer = {"prompt": prompt.number, "move": checked_move(move)}
        with contextlib.suppress(UserError):  # It came too late, and the stream will say so.
            self._connection.send("POST", f"{self._path}/moves", json=answer)

    def stop(self, reason: str) -> None:
        self._stop_reason = self._stop_reason or reason
        # In a thread, since a signal may have come in the middle of another request.
        threading.Thread(target=self._ask_to_stop, daemon=True).start()

    def close(self) -> None:
        """The server keeps only so many matches, and has no more need to keep this one."""
        self._ask_to_stop(forget=True)

    def whole_stream(self) -> list[bytes]:
        lines = self._connection.send("GET", f"{self._path}/replay.jsonl").split(b"\n")[:-2]
        assert self.result
        return [*lines, encode(self.result)]

    def page(self) -> str:
        return self._connection.send("GET", f"{self._path}/replay.html").decode(errors="replace")

    def bot_was_killed(self) -> bool:
        return self._connection.ask("GET", self._path, Started).bot_was_killed

    def _events(self) -> Iterator[tuple[bool, bytes]]:
        """Whether each is a prompt, and its JSON. A broken stream is taken up where it broke."""
        received = failures = 0
        while not self.result:
            is_prompt, problem = False, "The server ended the match without its result."
            try:
                resume = {"Last-Event-ID": str(received)}
                for line in self._connection.lines(f"{self._path}/events", resume):
                    if line.startswith(b"data: "):
                        received, failures = received + (not is_prompt), 0
                        yield is_prompt, line.removeprefix(b"data: ")
                    is_prompt = line == b"event: prompt"
            except HostError as error:
                problem = str(error)
            if not self.result:
                if (failures := failures + 1) > _RECONNECTIONS or self._stop_reason:
                    raise HostError(problem)
                time.sleep(failures - 1)

    def _with_our_reason(self, result: MatchResult) -> MatchResult:
        if self._stop_reason and result.reason == Reason.ABORTED:
            return msgspec.structs.replace(result, detail=self._stop_reason)
        return result

    def _ask_to_stop(self, *, forget: bool = False) -> None:
        # If this fails, the server still ends a match that nobody watches.
        with contextlib.suppress(UserError, HostError, RuntimeError):
            self._connection.send(
                "POST", f"{self._path}/stop", params={"forget": forget}, timeout=_PARTING_SECONDS
            )
