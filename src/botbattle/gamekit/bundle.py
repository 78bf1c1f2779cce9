"""The `botbattle` package that a bot is given: the simulator, and one game's rules."""

from pathlib import Path

from botbattle import filetree
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.loading import BUNDLED_GAME, BUNDLED_ID
from botbattle.gamekit.openspiel import is_openspiel

_PACKAGE = Path(__file__).resolve().parent.parent
_MODULES = [
    "__init__",
    "errors",
    *(f"gamekit/{name}" for name in ("__init__", "interface", "loading", "options")),
    *(f"gamekit/{name}" for name in ("quoting", "seats", "state")),
    *(f"match/{name}" for name in ("__init__", "general_rules", "interface_rules", "rules")),
    *(f"simulation/{name}" for name in ("__init__", "cloning", "finding", "importing")),
    *(f"simulation/{name}" for name in ("direct_rules", "learning", "simulator")),
]
"""They import only one another and the standard library."""
_NOT_RULES = ("bots", "preloaded_bots", "viewer", "game.js", "resources", "resources.zip")


def can_bundle(game: GameFolder) -> bool:
    return not (game.is_java or is_openspiel(game.id))


def bundle(game: GameFolder) -> filetree.Files:
    """Files for a folder on a bot's `sys.path`. The game's opponents are not among them."""
    files = {f"{name}.py": (_PACKAGE / f"{name}.py").read_bytes() for name in _MODULES}
    files[BUNDLED_ID] = game.id.encode()
    for path, data in filetree.read_folder(game.path).items():
        if path.partition("/")[0].lower() not in _NOT_RULES:
            files[f"{BUNDLED_GAME}/{'game.py' if path == game.code.name else path}"] = data
    return {f"botbattle/{path}": data for path, data in files.items()}
