"""A real `botbattle serve`, and a visitor who talks to it without a browser."""

import contextlib
import json
import re
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx

from tests.support.matches import BOTBATTLE, wait_until


class Server:
    """`constants` shortens limits, as in {"matchbook.MAX_LIVE": 2}, for modules of the arena."""

    def __init__(self, folder, *flags, constants=None, env=None, launcher=()):
        self.data = folder / "data"
        self._log = folder / "output.txt"
        self._visitors = []
        arguments = ["serve", "--no-browser", "--port", 0, "--data", self.data, *flags]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*launcher, *_command(constants), *map(str, arguments)],
                stdout=log,
                stderr=log,
                env=env,
            )
        try:
            wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
            assert self.process.poll() is None, self.output
        except BaseException:
            self.process.kill()
            raise
        self.printed_url = re.search(r"is at (\S+)", self.output)[1]
        self.url = self.printed_url.partition("?")[0]
        self.port = urlsplit(self.url).port
        self.set_up_url = next(iter(re.findall(r"works once: (\S+)", self.output)), None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for visitor in self._visitors:
            visitor.close()
        try:
            self.interrupt()
        finally:
            self.process.kill()
        assert "Traceback" not in self.output, self.output

    @property
    def output(self):
        return self._log.read_text()

    def interrupt(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(30)

    def stranger(self, kind=None):
        """A client with no cookies."""
        settings = {"timeout": 60, "trust_env": False, "verify": False}
        self._visitors.append((kind or Visitor)(base_url=self.url, **settings))
        return self._visitors[-1]

    def visitor(self, kind=None):
        visitor = self.stranger(kind)
        visitor.get(self.printed_url).raise_for_status()
        visitor.headers["X-CSRFToken"] = visitor.cookies["csrftoken"]
        return visitor


class Visitor(httpx.Client):
    def upload(self, files):
        parts = [("files", ("file", content)) for content in files.values()]
        return self.post("/api/bots", files=parts, data={"paths": list(files)})

    def player(self, source, name="bot.py"):
        return "upload:" + _body(self.upload({name: source}), 201)["id"]

    def ask_for_match(self, game, *players, **options):
        return self.post(
            "/api/matches", json={"game": game, "players": players, "options": options}
        )

    def start(self, game, *players, **options):
        """Returns the match's address."""
        return "/api/matches/" + _body(self.ask_for_match(game, *players, **options), 201)["id"]

    def finish(self, game, *players, **options):
        """Plays a match between bots to its end, and returns its address."""
        match = self.start(game, *players, **options)
        self.messages(match)
        return match

    def create(self, path, **request):
        return _body(self.post(path, **request), 201)

    def start_series(self, game, *players, games=4, **options):
        """Returns its address."""
        wanted = {"game": game, "players": players, "games": games, "options": options}
        return "/api/series/" + self.create("/api/series", json=wanted)["id"]

    def outcome_of(self, series):
        wait_until(lambda: self.get(series).json()["finished"])
        return self.get(series).json()

    @contextlib.contextmanager
    def watch(self, match, **headers):
        with self.stream("GET", f"{match}/events", headers=headers) as response:
            assert response.status_code == 200
            yield Events(response)

    def messages(self, match, **headers):
        with self.watch(match, **headers) as events:
            return events.rest()

    def move(self, match, prompt, move):
        return self.post(f"{match}/moves", json={"prompt": prompt["number"], "move": move})


class Events:
    def __init__(self, response):
        self.messages = []
        self.seen = []
        self._lines = response.iter_lines()

    def next_prompt(self, after=None):
        """None if the stream ends first."""
        kind = "message"
        for line in self._lines:
            self.seen.append(line)
            field, _, value = line.partition(": ")
            if field != "data":
                kind = value if field == "event" else "message"
            elif kind == "message":
                self.messages.append(json.loads(value))
            elif (prompt := json.loads(value)) and prompt["number"] != (after or {}).get("number"):
                return prompt
        return None

    def rest(self):
        while self.next_prompt():
            pass
        return self.messages


def _body(response, status):
    assert response.status_code == status, response.text
    return response.json()


def _command(constants):
    if not constants:
        return BOTBATTLE
    lines = [
        f"from botbattle.web.arena import {name.partition('.')[0]}; {name}; {name} = {value!r}"
        for name, value in constants.items()
    ]
    return [sys.executable, "-Pc", "\n".join([*lines, "from botbattle.cli import main; main()"])]
