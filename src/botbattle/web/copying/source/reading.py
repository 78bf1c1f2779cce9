"""The code to compare: an entry's, and what a game gives to everyone."""

import contextlib

from markdown_it import MarkdownIt

from botbattle.bots.languages import SOURCE_LANGUAGES, language_named
from botbattle.bots.projects import layout
from botbattle.bots.source import BotSource, read_bot
from botbattle.errors import UserError
from botbattle.filetree import as_text
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.scaffold import general_starter
from botbattle.web.copying.source.shapes import Code

LANGUAGES = [language.id for language in SOURCE_LANGUAGES]
_MOST_CHARACTERS = 200_000


def text_of(bot: BotSource) -> dict[str, str]:
    """By path. Only a newline ends a line, here and on the page."""
    sources = bot.sources() if bot.language in LANGUAGES else {}
    return {path: text.replace("\r", "\n") for path, text in sources.items()}


def code_of(bot: BotSource) -> Code:
    """Of a very large project, the start file and the smaller files, since tables are large."""
    sources, files, left = text_of(bot), {}, _MOST_CHARACTERS

    def order(path: str) -> tuple[bool, bool, int]:
        return path != bot.entry, layout.is_spare(path, sources), len(sources[path])

    for path in sorted(sources, key=order):
        if left > 0:
            files[path] = sources[path][:left]
        left -= len(sources[path])
    return Code(bot.language, files, is_whole=left >= 0)


def public_code(game: GameFolder) -> list[Code]:
    """Its own code, its starters and built-ins, the general starters, and its rules' examples."""
    found = []
    for path in [game.code, *game.sample_bots(), *map(general_starter, SOURCE_LANGUAGES)]:
        with contextlib.suppress(UserError):  # Not every file there is a bot.
            found.append(code_of(read_bot(path)))
    if (rules := game.rules_page) and rules.suffix.lower() == ".md":
        for token in MarkdownIt().parse(as_text(rules.read_bytes())):
            if token.type == "fence":
                with contextlib.suppress(UserError):
                    found.append(Code(language_named(token.info).id, {"": token.content}))
    return found
