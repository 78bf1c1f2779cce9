"""A live match as server-sent events."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

import msgspec

from botbattle.match.stream.messages import decode, encode
from botbattle.match.stream.visibility import seen_from
from botbattle.web.arena.matches.recording import OpenPrompt, Recording

HEARTBEAT_SECONDS = 10.0
_GATHER_SECONDS = 0.02
"""Quick bots' turns go out together, since a write costs the server more than a turn does."""


async def server_sent_events(match: Recording, sent: int, seats: list[int]) -> AsyncIterator[bytes]:
    """The messages after the first `sent`, each with its number as its id, up to the result.

    With `seats`, they are as the people in those seats may see them.
    """
    # One who starts watching after the result sees everything. One who resumes keeps their view.
    seats = [] if match.finished and sent == 0 else seats
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        if not changed.is_set():
            loop.call_soon_threadsafe(changed.set)

    with match.watching(wake):
        yield b"retry: 1000\n\n"
        while True:
            changed.clear()
            match.mark_watched()
            # Read before the lines, so that neither can overtake the messages that led to it.
            finished, open_prompt = match.finished, match.open_prompt
            if lines := match.stream.lines_after(sent):
                yield b"".join(_message(n, line, seats) for n, line in enumerate(lines, sent + 1))
                sent += len(lines)
                # Even a pause of 0 keeps a long catch-up from starving other requests.
                await asyncio.sleep(0 if finished else _GATHER_SECONDS)
            elif finished:
                return
            else:
                # Also the heartbeat, by which each end notices that the other has gone.
                yield _prompt(open_prompt, seats)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await changed.wait()


def _message(number: int, line: bytes, seats: list[int]) -> bytes:
    if seats:
        line = encode(seen_from(seats, decode(line)))
    # JSON passed through from a replay may hold a CR as white space, which would end the field.
    return b"id: %d\ndata: %b\n\n" % (number, line.replace(b"\r", b" "))


def _prompt(open_prompt: OpenPrompt | None, seats: list[int]) -> bytes:
    asked: dict[str, object] | None = None
    if open_prompt:
        prompt = open_prompt.prompt
        may_see = not seats or prompt.player in seats
        asked = {
            "number": prompt.number,
            "player": prompt.player,
            "board": prompt.board if may_see else None,
            "secondsLeft": round(max(0, open_prompt.deadline - time.monotonic()), 1),
        }
        if may_see and prompt.legal is not None:
            asked["legal"] = prompt.legal
    return b"event: prompt\ndata: %b\n\n" % msgspec.json.encode(asked)
