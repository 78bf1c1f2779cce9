"""A kit is unpacked, and its commands are run as written."""

import re
import shlex

from botbattle import filetree
from tests.support.matches import run
from tests.support.school import bot, files_in


def unpack(response, folder):
    files = filetree.without_enclosing_folder(files_in(response))
    filetree.write_files(folder, files)
    return files


def follow(folder, token="", leaving_out=()):
    """Returns each command's output, by the command."""
    outputs = {}
    for line in re.findall(r"^botbattle (.*)", (folder / "README.md").read_text(), re.MULTILINE):
        if not line.startswith(leaving_out):
            done = run(*shlex.split(line.replace("YOUR-TOKEN", token)), cwd=folder)
            assert done.returncode == 0, (line, done.stdout, done.stderr)
            outputs[line] = done.stdout
    return outputs


def test_a_built_in_games_kit_plays_here_and_on_the_server(site, visitor, tmp_path):
    site.listen()
    files = unpack(visitor.get("/games/tic-tac-toe/kit.zip"), tmp_path)
    assert {"README.md", "rules.md", "my_bot.py", "other-languages/Starter.java"} < files.keys()
    outputs = follow(tmp_path, leaving_out="submit")
    assert [line.split()[0] for line in outputs] == ["play", "view", "check", "play"]
    assert (tmp_path / "match.html").exists()
    in_java = files_in(visitor.get("/games/tic-tac-toe/kit.zip?language=java"))
    assert b"play tic-tac-toe Starter.java" in in_java["tic-tac-toe-kit/README.md"]
    assert visitor.get("/games/tic-tac-toe/kit.zip?language=cobol").status_code == 404


def test_an_installed_games_kit_has_its_rules_and_pictures_and_none_of_its_code(visitor, tmp_path):
    for game, rules in {
        "say-ok": {"rules.md", "art/board.svg"},
        "secrets": {"rules.html", "resources/a.svg"},
    }.items():
        files = unpack(visitor.get(f"/games/{game}/kit.zip"), tmp_path / game)
        assert files.keys() == {"README.md", "my_bot.py", *rules}


def test_a_contests_kit_has_the_game_only_if_it_is_shared(school, tmp_path):
    contest = school.listen().bids(3, title="Tom & Jo's cup", memory_mb=256)
    ada, kit = contest.student("Ada Byron"), f"{contest.page}/kit.zip"
    assert kit in ada.get(contest.page).text
    assert ada.get(f"{kit}?language=rust").status_code == 404
    token = re.search(r'id="token">(.*?)<', ada.press(f"{contest.page}/token", 200).text)[1]

    files = unpack(ada.get(kit), tmp_path / "closed")
    assert files.keys() == {"README.md", "rules.md", "my_bot.py"}
    assert files["README.md"].startswith(b"# Tom & Jo's cup\n")
    played, submitted = follow(tmp_path / "closed", token).values()
    assert "my_bot vs five-1 vs five-2" in played and "Version 1 works" in submitted

    contest.change(shares_game="on")
    files = unpack(ada.get(kit), tmp_path / "shared")
    assert files["bids/bots/five.py"] == bot(5, "builtin").encode()
    play, *_ = follow(tmp_path / "shared", token, leaving_out=("submit", "check"))
    assert play.startswith("play ./bids ") and "--memory-mb 256 --rules-in-bots" in play
    assert "bids/game.py" not in unpack(ada.get("/games/bids/kit.zip"), tmp_path / "arena")
