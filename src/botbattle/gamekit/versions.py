"""Whether something stored with one version of a game or a bot can go on with another."""

from botbattle.bots.source import read_bot
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.samples import starters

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
# Released starters, one for each language, which move as today's do and only log differently.
_RELEASED_STARTERS = {
    "connect-four": """
        2a530361dbb34bcd931612fcc2c8d92b 99b545021c451c9fd98ada1ea902024b
        6e219485a421ecd5a908da4929478152 5944333cecc95dfaf9c74dfb972f8f33
        1589ec6e2972bf05df15416a11e10c1e 14215c39a5aba26c6cb2a5ff7c0199d5""",
    "light-cycles": """
        7c10b7347094a1f5287ed321a977c161 9f5561ffa13a8bb4245ba044e6795d0a
        7d0a9f533e5e8bf290c05ebe6a649931 a1d3e7a35d259fc8392e9fb59558d71c
        8de31a279d7daee9d1c966039f60059f 61997e818e02c663a3f46e2885454feb""",
    "othello": """
        d33b68d4ab0b634131898842b14590e4 0c87e9ef7bb6fcb07c61fbdbd96416e4
        b90cad5e09d8e72dfacb1a2cdfe6d8da f6320671076058f259a5c22ec8dc2573
        0e0ee11ea9761a27aa80b8c4db3ecaa6 83219f369e83d1c181b486b550e83134""",
    "save-the-island": """
        60982524f03176cc03e1ac87cb6aa8fc 90c6289969aad5f0f174b69b30a4dfb5
        bdc702879cb7d86141774ed831d57b8a ae8ac4967e38c00bdbc99aca578c44ca
        929d96edbbd6f515338a3aa9de89f690 65e8102dd55e22620c53f107562b9f2e""",
    "tic-tac-toe": """
        180c2bf86069a220427d5558c2ded45f d243c52a82a4b1be4b3e41d96fbd7e66
        32d3afb29b9c794b57a14335f92e0a52 f285727ce2bbcc72ee147cae9ebc1236
        4d538d185b1ea17ca3e41c9a7197ec22 49a70639962057e069f8bd7a6e99cc99""",
    "tile-merge": """
        2b528ce41cd4a603c61a5202818159c4 d6089a93504348da1fdb7335fc9c4f45
        175fd030f2871540cb79e32ee652ba1e 334923a8bde11856c54b06d02d6c8fd4
        e876c562572f164f6345f6bb6e40b39d 2f6f84279d25f36ff2f7b42bf451afff""",
}


def has_same_rules(stored_version: str, version: str) -> bool:
    if stored_version == version:
        return True
    built_in = _RELEASED_BUILT_INS.get(stored_version)
    return built_in is not None and find_game(built_in).version == version


def is_same_bot(stored_version: str | None, version: str | None) -> bool:
    return stored_version == version or any(
        read_bot(starter).version == version
        for game, released in _RELEASED_STARTERS.items()
        if stored_version in released.split()
        for starter in starters(find_game(game)).values()
    )
