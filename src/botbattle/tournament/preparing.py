"""From a command's arguments to what a run needs."""

from botbattle.tournament.api import NameOrPath
from botbattle.tournament.api import _entrants as entrants
from botbattle.tournament.api import _execution as execution
from botbattle.tournament.api import _names as bot_names
from botbattle.tournament.api import _path as out_path
from botbattle.tournament.api import _seats as seats

__all__ = ["NameOrPath", "bot_names", "entrants", "execution", "out_path", "seats"]
