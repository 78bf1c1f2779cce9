"""Java games and bots for the tests to play."""

import contextlib
from pathlib import Path

import botbattle
from botbattle.gamekit.folder import open_game
from botbattle.gamekit.java.factory import JavaGameFactory
from botbattle.match.workers.current_call import CALL_SECONDS
from tests.support.matches import write

OBEDIENT = Path(__file__).parent / "fixtures/obedient"

# Every method of the interface, for a game of one move that needs no library.
BASE = """
    public abstract class Base implements GameInterface {
        protected int moves = 0;
        public String getName() { return null; }
        public void initializeGame(GameType gameType) {}
        public String getInitialGameStateJSON() { return "{}"; }
        public String getMidGameStateJSON(String move, String log, int player) { return "{}"; }
        public String getFinalGameStateJSON() { return "{}"; }
        public String validateMove(String move, int player) { return null; }
        public void updateBoard(String move, int player) { moves++; }
        public boolean isGameOver() { return moves > 0; }
        public int getBotTimeoutInMilliseconds() { return 20000; }
        public int getHumanTimeoutInMilliseconds() { return 20000; }
        public int getPlayerForCurrentTurn() { return 1; }
        public String getPlayerOneBoard() { return "one"; }
        public String getPlayerTwoBoard() { return "two"; }
        public String getCompleteBoard() { throw new UnsupportedOperationException(); }
    }
"""


def small_game(folder, source):
    return write(folder, {"small/Game.java": source, "small/Base.java": BASE}).parent


def reciter(folder, name, moves, log=()):
    """A bot that plays these moves, repeating the last, and logs these lines before each."""
    source = f"""
        import sys
        moves = {list(moves)!r}
        for board in sys.stdin:
            for line in {list(log)!r}:
                print(line, file=sys.stderr, flush=True)
            print(moves.pop(0) if moves[1:] else moves[0], flush=True)
    """
    return write(folder, {f"{name}.py": source})


def obey(folder, first, second=("end",), log=()):
    """A match of the game that does as its moves say."""
    bots = reciter(folder, "first", first, log), reciter(folder, "second", second)
    return botbattle.play(OBEDIENT, *bots)


def factory_of(path, call_seconds=CALL_SECONDS):
    """Runs the game from this process, with no worker or bots."""
    return contextlib.closing(JavaGameFactory(open_game(path), call_seconds))


def started(factory):
    game = factory()
    game.human_players = set()
    game.initialize_game(botbattle.GameType.BOT_VS_BOT)
    return game


def line_of(text):
    """Where the obedient game has this text, as a Java trace writes it."""
    lines = (OBEDIENT / "Game.java").read_text().splitlines()
    return f"Game.java:{next(n for n, line in enumerate(lines, 1) if text in line)})"
