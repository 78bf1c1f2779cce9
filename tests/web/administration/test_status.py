import re

from tests.support.matches import wait_until
from tests.support.school import bot


def test_it_shows_what_is_running_and_the_faults_that_were_ours(own_school):
    school, page = own_school, "/manage/status"
    assert (
        "None is a bot's loss. Tracebacks are in the server's output. None."
        in school.teacher.read(page)
    )
    visitor = school.visitor()
    visitor.finish("higher", visitor.player("raise SystemExit"), "builtin:five")
    visitor.start("higher", "human", "human")
    said = school.teacher.read(page)
    assert ("in the Arena: 1" in said, said.endswith("None.")) == (True, True)
    assert re.search(r"As at [\d:]{8} UTC", said)  # It stays on screen if the server dies.
    rules = school.data.parent / "higher/game.py"
    rules.write_text(rules.read_text().replace("first, second = self.numbers", "1 / 0"))
    for _ in range(2):
        visitor.finish("higher", visitor.player(bot(1)), "builtin:five")
    wait_until(lambda: "2 times" in school.teacher.read(page))
    assert "higher: The game's own code is at fault" in school.teacher.read(page)
