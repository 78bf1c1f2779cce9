"""Whether something stored with one version of a game can go on with another."""

from botbattle.gamekit.folder import find_game

# A version is a hash of a whole folder, so new drawing code changes it too. These released versions
# have the rules of today's built-in games. Remove a game's lines when its rules change.
_RELEASED_BUILT_INS = {
    "f3b7a11fc184502422988cec583f3510": "connect-four",
    "caa4e7e981de0c3c418289bdd48b7b38": "save-the-island",
    "c3a014191ec822521fce75368554aef1": "tic-tac-toe",
    "d9110b89ac14e11824f1e824e40fa770": "connect-four",
    "116989db0f0a045be628e05376849699": "light-cycles",
    "20905d7cc5d5bf59dec775d8364fc111": "othello",
    "d3ad0e800ebe09922feef8cb358e38c4": "save-the-island",
    "7793936dfd40f1005b382715074200e3": "tic-tac-toe",
    "724ac5b9ecc0f430a4827ae6515f07a8": "tile-merge",
}


def has_same_rules(stored_version: str, version: str) -> bool:
    if stored_version == version:
        return True
    built_in = _RELEASED_BUILT_INS.get(stored_version)
    return built_in is not None and find_game(built_in).version == version
