import subprocess
import sys

import pytest

from botbattle import filetree
from botbattle.gamekit.bundle import bundle
from botbattle.gamekit.folder import find_game
from tests.games.playing import GAMES

PLAY = """
from botbattle import simulate
sim = simulate(board=simulate().board(1)).copy()
while not sim.over:
    sim.step({seat: sim.legal_moves(seat)[0] for seat in sim.to_move})
"""


@pytest.mark.parametrize("game_id", GAMES)
def test_it_needs_only_the_standard_library_and_leaves_out_the_opponents(game_id, tmp_path):
    files = bundle(find_game(game_id))
    assert not [path for path in files if "/bots/" in path or path.endswith(".js")]
    filetree.write_files(tmp_path, files)
    subprocess.run([sys.executable, "-S", "-E", "-c", PLAY], cwd=tmp_path, check=True)
