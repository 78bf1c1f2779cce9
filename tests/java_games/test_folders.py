"""Old game folders, their libraries, and what is said when something is missing."""

import os
import re
import subprocess
import textwrap

import pytest

import botbattle
from botbattle.errors import BuildError, GameError, UserError
from botbattle.gamekit.folder import open_game
from botbattle.gamekit.java import libraries
from botbattle.gamekit.java.compiler import compile_game
from tests.java_games.games import BASE, OBEDIENT, factory_of, reciter, small_game, started
from tests.support.matches import run, write, write_zip

pytestmark = pytest.mark.needs("java")


@pytest.fixture
def no_json_simple(monkeypatch):
    monkeypatch.setattr(libraries, "JSON_SIMPLE_JARS", [])


@pytest.mark.needs("json-simple")
def test_the_interface_has_exactly_the_fourteen_methods():
    game = compile_game(open_game(OBEDIENT))
    command = [game.java.with_name("javap"), "-cp", game.home, "GameInterface", "GameType"]
    listing = subprocess.check_output(command, text=True).replace("java.lang.", "")
    assert sorted(re.findall(r"public abstract (.*);", listing)) == [
        "String getCompleteBoard()",
        "String getFinalGameStateJSON()",
        "String getInitialGameStateJSON()",
        "String getMidGameStateJSON(String, String, int)",
        "String getName()",
        "String getPlayerOneBoard()",
        "String getPlayerTwoBoard()",
        "String validateMove(String, int)",
        "boolean isGameOver()",
        "int getBotTimeoutInMilliseconds()",
        "int getHumanTimeoutInMilliseconds()",
        "int getPlayerForCurrentTurn()",
        "void initializeGame(GameType)",
        "void updateBoard(String, int)",
    ]
    assert re.findall(r"static final GameType (\w+);", listing) == ["BOT_VS_BOT", "BOT_VS_HUMAN"]


def test_an_untidy_zip_plays_as_it_is(tmp_path):
    source = """\ufeff
        import java.io.*;
        import java.util.*;
        import pieces.Piece;
        public class Game extends Base implements GameInterface {
            public String getPlayerOneBoard() {
                try {
                    return new Piece().name() + " " + Helper.WORD + " "
                        + new Scanner(new File("maps/first.txt")).next() + " "
                        + new Scanner(getClass().getResourceAsStream("/maps/first.txt")).next();
                } catch (IOException error) {
                    throw new RuntimeException(error);
                }
            }
        }
    """
    files = {
        "Game.java": source,
        "Base.java": b"// Andr\xe9\x92s\r\n" + BASE.encode(),
        "Utilities.java": 'class Helper { static final String WORD = "helper"; }',
        "pieces/Piece.java": "package pieces; public class Piece { public String name() {"
        ' return "piece"; } }',
        "maps/first.txt": "map",
        "GameInterface.java": "public interface GameInterface { void ofAnotherYear(); }",
        "GameType.java": "public enum GameType { OTHER }",
        "Game.class": "stale",
        "List.class": "stale",
        "Game (copy).java": "public class Game { half written",
        "old/Game.java": "public class Game { an earlier draft",
        "GameTest.java": "import org.junit.Test; public class GameTest { Game game; }",
        "preloaded_bots/Helper.java": "public class Helper { not for the game",
    }
    game = write_zip(tmp_path / "untidy.zip", {f"Old/{path}": text for path, text in files.items()})
    bot = reciter(tmp_path, "bot", ["move"])
    match = botbattle.play(game, bot, bot)
    assert match.turns == 1, match.detail
    assert match.messages[0]["game"]["name"] == "untidy"
    assert match.messages[2]["turn"]["board"] == "piece helper map map"


def test_jars_come_from_lib_and_the_variable_and_json_simple_is_optional(
    tmp_path, monkeypatch, no_json_simple
):
    counter = "package {0}; public class Counter {{ public static int count; }}"
    sources = {f"{name}/Counter.java": counter.format(name) for name in ("own", "common")}
    write(tmp_path, sources)
    subprocess.run(["javac", *sources], cwd=tmp_path, check=True)
    source = """
        public class Game extends Base {
            public String getPlayerOneBoard() {
                try {
                    return ++own.Counter.count + " " + ++common.Counter.count + " "
                        + Class.forName("By" + "Name").getName();
                } catch (ClassNotFoundException error) {
                    throw new RuntimeException(error);
                }
            }
        }
    """
    game = small_game(tmp_path, source)
    write(game, {"ByName.java": "class ByName {}"})
    for name, folder in (("own", game / "lib"), ("common", tmp_path / "jars")):
        folder.mkdir()
        compiled = f"{name}/Counter.class"
        write_zip(folder / f"{name}.jar", {compiled: (tmp_path / compiled).read_bytes()})
    monkeypatch.setenv("BOTBATTLE_GAME_CLASSPATH", f"{tmp_path}/jars/*{os.pathsep}")
    with factory_of(game) as factory:
        assert [started(factory).get_player_one_board() for _ in range(2)] == ["1 1 ByName"] * 2


def test_a_missing_json_simple_says_how_to_get_it(no_json_simple):
    with pytest.raises(UserError, match="apt install libjson-simple-java"):
        compile_game(open_game(OBEDIENT))


def test_a_class_path_entry_that_does_not_exist_is_named(monkeypatch):
    monkeypatch.setenv("BOTBATTLE_GAME_CLASSPATH", "gone.jar")
    with pytest.raises(UserError, match=r"BOTBATTLE_GAME_CLASSPATH names gone\.jar"):
        compile_game(open_game(OBEDIENT))


def test_a_missing_jdk_says_how_to_get_it_and_blames_no_bot(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="apt install default-jdk-headless") as caught:
        compile_game(open_game(OBEDIENT))
    assert not isinstance(caught.value, BuildError)


def test_a_compile_error_has_its_file_and_line_and_an_edit_is_picked_up(tmp_path):
    source = """\
        import com.example.Dice;
        public class Game extends Base {}
    """
    game, bot = small_game(tmp_path, source), reciter(tmp_path, "bot", ["move"])
    match = botbattle.play(game, bot, bot)
    assert (match.outcome, match.reason) == ("void", "game_error")
    assert "\nGame.java:1: error: package com.example does not exist" in match.detail
    assert "lib/ folder" in match.detail
    (game / "Game.java").write_text(textwrap.dedent(source).split("\n", 1)[1])
    assert botbattle.play(game, bot, bot).turns == 1


def test_methods_that_the_original_never_called_may_throw_even_under_the_checker(tmp_path):
    source = """
        public class Game extends Base {
            public String getName() { throw new UnsupportedOperationException(); }
        }
    """
    game = small_game(tmp_path, source)
    reciter(game / "preloaded_bots", "random", ["move"])
    done = run("check", game)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "int getWinner()" in done.stdout


def test_a_game_in_a_package_is_told_how_to_declare_itself(tmp_path):
    game = write(tmp_path, {"Game.java": "package mine; public class Game {}"}).parent
    with factory_of(game) as factory, pytest.raises(GameError, match="no `package` line"):
        factory()
