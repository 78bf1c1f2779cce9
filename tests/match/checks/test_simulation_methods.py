from tests.support.matches import STEADY, run, variant_of_say_ok, write

WRONG = """
def validate_move(self, move, player):
    return None if (move or "").startswith("ok") else "Say ok."
def get_legal_moves(self, player):
    return ["ok", "fine"]
def set_board(self, board):
    self.turn = int(board) % 2
"""


def test_the_checker_notes_methods_that_disagree_with_the_rules(tmp_path):
    game = variant_of_say_ok(tmp_path, WRONG)
    write(game, {"bots/random.py": STEADY.read_bytes()})
    done = run("check", game)
    assert (done.returncode, done.stdout.count("Simulations will go wrong")) == (0, 2), done.stdout
    assert "get_legal_moves(1) lists 'fine', which validate_move refuses. Say ok." in done.stdout
    assert "At turn 3, after set_board('2') the board is '0'." in done.stdout


def test_a_person_can_still_play_an_older_game_with_a_helper_of_that_name(tmp_path):
    game = variant_of_say_ok(tmp_path, "def get_legal_moves(self): return {1, 2}")
    told = run("play", game, "human", STEADY, input="ok\n" * 3).stdout
    assert "Player 1 (You) wins" in told and "Legal moves" not in told
