"""A projector and its followers, without a browser."""

import contextlib
import json
import re

import httpx


class Projector:
    def __init__(self, teacher, run):
        self.teacher, self.address = teacher, f"{run}/audience"
        teacher.press(f"{self.address}/start")
        self.load()

    def load(self):
        page = self.teacher.get(f"{self.address}/projector/").text
        self.stamp = re.search(r'"stamp":"(\w+)"', page)[1]
        self._find_link(page)

    def _find_link(self, page):
        self.link = re.search(r"/live/[\w-]+", page)[0]
        self.code = re.search(r'name="code" value="(\w+)"', page)[1]
        self.events = f"/live/{self.code}/events"

    def show(self, status=204, **screen):
        screen = json.dumps({"stamp": self.stamp} | screen)
        return self.teacher.press(f"{self.address}/show", status, code=self.code, screen=screen)

    def play(self, game, position, **more):
        self.show(playback={"game": game, "position": position} | more)

    def end(self):
        self.teacher.press(f"{self.address}/end")


class MatchProjector(Projector):
    """Of a finished match of the teacher's in the Arena."""

    def __init__(self, teacher, match):
        self.teacher, self.address = teacher, "/manage/audience"
        self.stamp = teacher.create(f"{match}/share")["url"].rpartition("/")[2]
        teacher.press(f"{self.address}/start", share=self.stamp)
        self.page = teacher.get(self.address).text
        self._find_link(self.page)


class Follower:
    def __init__(self, lines):
        self._lines, self.traffic, self.messages = lines, "", []

    def until(self, **wanted):
        """Returns the first frame that has these values."""
        for line in filter(None, self._lines):
            self.traffic += line
            frame = json.loads(line.removeprefix("data: "))
            if "from" in frame:
                self.messages[frame["from"] :] = frame["messages"]
            if wanted.items() <= frame.items():
                return frame
        raise AssertionError(f"The stream ended before {wanted}")

    @property
    def kinds(self):
        return [message["messageType"] for message in self.messages]


@contextlib.contextmanager
def following(server, projector):
    url = server.url.removesuffix("/") + projector.events
    with httpx.stream("GET", url, timeout=10, trust_env=False, verify=False) as response:
        yield Follower(response.iter_lines())
