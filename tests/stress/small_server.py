"""Thirty people play on 2 GiB, beside bots at their limit: python -m tests.stress.small_server

It needs root, to put its server in a memory cgroup below its own.
"""

import contextlib
import os
import tempfile
import time
from pathlib import Path

from botbattle.sandbox import container_limits
from tests.stress.load import edited, together
from tests.support.school import ServedSchool, bot

LIMIT = 2 * 2**30
GAME = "save-the-island"
HOARDER = "held = b'x' * (460 << 20)\n"


@contextlib.contextmanager
def small_cgroup():
    """Yields the words that start a command in it, and a function that reads one of its files."""
    own = next(
        each for each in container_limits._cgroups("memory") if (each / "memory.stat").exists()
    )
    folder = own / f"botbattle-stress-{os.getpid()}"
    folder.mkdir()
    try:
        limit = next(
            file
            for name in ("memory.max", "memory.limit_in_bytes")
            if (file := folder / name).exists()
        )
        limit.write_text(str(LIMIT))
        yield ["sh", "-c", 'echo $$ > "$0/cgroup.procs" && exec "$@"', folder], folder
    finally:
        for _ in range(50):
            with contextlib.suppress(OSError):
                folder.rmdir()
                break
            time.sleep(0.1)


def measure(folder, students=30, hoarders=8):
    with small_cgroup() as (launcher, cgroup), ServedSchool(folder, launcher=launcher) as school:

        def held_mb():
            counts = dict(map(str.split, (cgroup / "memory.stat").read_text().splitlines()))
            return int(counts.get("total_rss") or counts["anon"]) >> 20

        def sit_down(source):
            """Against a bot, which has moved. None if the server refuses."""
            person = school.visitor()
            reply = person.ask_for_match(GAME, person.player(source), "human")
            if reply.status_code != 201:
                assert "--memory-mb" in reply.text, reply.text
                return None
            match = f"/api/matches/{reply.json()['id']}"
            with person.watch(match) as events:
                events.next_prompt()
            return person, match

        def ending(seated):
            if seated is None:
                return "refused"
            person, match = seated
            person.post(f"{match}/stop")
            result = person.messages(match)[-1]
            return "short of memory" if "short of memory" in result["detail"] else result["detail"]

        contest = school.contest(format="round-robin", games=4)
        contest.students(*(HOARDER + bot(number) for number in (1, 2, 3)))
        idle = held_mb()
        people = together(sit_down, [edited() for _ in range(students)])
        playing = held_mb()
        heavy = together(sit_down, [HOARDER + edited() for _ in range(hoarders)])
        heavy_endings = [*map(ending, heavy)]
        assert [*map(ending, people)] == ["You stopped the match."] * students
        contest.finals(publish=3)
        assert [wins for _, wins in contest.standings("wins")] == [8, 4, 0]
        events = [cgroup / name for name in ("memory.events", "memory.oom_control")]
        assert all("oom_kill 0" in file.read_text() for file in events if file.exists())
        return {
            "idle MiB": idle,
            f"MiB with {students} playing": playing,
            "the heavy bots' matches": {each: heavy_endings.count(each) for each in heavy_endings},
        }


if __name__ == "__main__":
    if os.geteuid():
        print("The small server is left out, because only root can make its cgroup.")
        raise SystemExit
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOTBATTLE_CACHE"] = f"{scratch}/cache"
        print(measure(Path(scratch)))
    print("No other match was disturbed, the heavy bots' finals were decided, and none was killed.")
