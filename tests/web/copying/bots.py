"""The model-written bots in corpus/, and the ways that a student might disguise one."""

import builtins
import keyword
import re
from pathlib import Path
from typing import NamedTuple

from botbattle.bots.source import bot_from_upload
from botbattle.gamekit import samples
from botbattle.gamekit.folder import find_game

_LIBRARY_WORDS = """
    Array ArrayDeque ArrayList Arrays Character Date Double EOF Err Exception FILE Infinity
    Integer List Long Map Math NULL None Number Object Ok Option PrintStream RegExp STDERR_FILENO
    STDOUT_FILENO Scanner Set Some String System Vec VecDeque _IONBF abs as atoi auto bool boolean
    break case char cin class close console const constexpr continue cout default do double dup
    dup2 else end endl enum exp f32 f64 false fdopen fflush fgets file fill final float flush fn
    for fprintf function getenv getline globalThis i32 i64 if in include inline int isdigit isize
    istringstream key let log log2 long loop main make_pair match memcpy memset mut namespace new
    null nullptr of pair parseInt printf private process public puts queue rand repeat require
    return reverse scanf self setvbuf short signed size_t sizeof sqrt srand sscanf start static std
    stderr stdin stdout stoi strchr strcmp strcspn string stringstream strlen strncpy strstr
    strtok strtol struct swap switch this throws time true typedef typeof u32 u64 u8 uint64_t
    undefined unsigned use using usize var vector void while
"""
_KEPT = {*_LIBRARY_WORDS.split(), *keyword.kwlist, *dir(builtins)}
_STRING = r"""(?<=\()/.*?/g|b?'.'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`"""
_WORD = r"\b[A-Za-z_]\w*"
_STATEMENT = re.compile(r"(\s+)(?:if|for|while|return)\b")
_JUNK = {"py": "if 0: pass", "java": "if (false) {}", "rs": "if false {}"}


class Bot(NamedTuple):
    name: str
    text: str
    tweak: tuple[str, str] | None = None
    translates: str | None = None

    @property
    def suffix(self):
        return self.name.rpartition(".")[2]

    @property
    def source(self):
        return bot_from_upload(self.name, self.text.encode())


def read(name, game=None):
    """By file name."""
    starters = {each.suffix: each for each in samples.starters(find_game(game or name)).values()}
    bots = {}
    for part in (
        Path(__file__).with_name("corpus").joinpath(f"{name}.txt").read_text().split("\n=== ")[1:]
    ):
        heading, _, text = part.partition("\n")
        file, _, note = heading.partition(" ")
        starter = starters[Path(file).suffix].read_text()
        ending = starter[re.search(r"(#|//) The rest talks", starter).start() :]
        text = text.replace("@starter", ending.replace("Starter", Path(file).stem)) + "\n"
        tweak = tuple(note[7:].split(" => ")) if note.startswith("tweak: ") else None
        bots[file] = Bot(file, text, tweak, note[11:] if note.startswith("translates ") else None)
    return bots


def renamed(bot, prefix="my"):
    """New names, other indents, and new comments and blank lines. It uses no lexer."""
    comment = "#" if bot.suffix == "py" else "//"
    text = re.sub(rf"({_STRING})|{comment} .*", lambda found: found[1] or "", bot.text)
    # Whatever may be a library's name, or is named inside a string, stays.
    fixed = re.findall(r"(?m)^\s*(?:import|from|use|#).*", text)
    fixed += re.findall(r"\{\w[^{}\n]*\}", " ".join(re.findall(_STRING, text)))
    fixed += re.findall(r"(?:(?<!\.)\.|::|->)\w+|\w+(?=::|!(?!=))|\b__\w+|class \w+", text)
    kept, names = _KEPT | set(re.findall(_WORD, " ".join(fixed))), {}

    def new_name(found):
        if found[1] or found[0] in kept:
            return found[0]
        return names.setdefault(found[0], f"{prefix}_thing{len(names)}")

    lines = [f"{comment} All my own work."]
    for number, line in enumerate(
        re.sub(rf"(f?(?:{_STRING}))|{_WORD}", new_name, text).splitlines()
    ):
        lines += [re.sub(r"^ +", lambda indent: indent[0] * 2, line)]
        lines += ["", f"{comment} Step {number}"] if number % 5 == 0 else []
    return bot._replace(text="\n".join(lines) + "\n")


def tweaked(bot):
    """Renamed, and changed a little in how it plays."""
    old, new = bot.tweak
    assert old in bot.text, bot.name
    return renamed(bot._replace(text=bot.text.replace(old, new)))


def padded(bot):
    """Renamed, with a statement that does nothing before each if, for, while and return."""
    lines, before = [], ""
    for line in bot.text.splitlines():
        may_start = bot.suffix == "py" or before.rstrip().endswith((";", "{", "}"))
        if may_start and (found := _STATEMENT.match(line)) and _is_statement(bot, line):
            lines.append(found[1] + _JUNK.get(bot.suffix, "if (0) {}"))
        lines.append(before := line)
    return renamed(bot._replace(text="\n".join(lines)))


def _is_statement(bot, line):
    """And not a line of a comprehension."""
    return bot.suffix != "py" or line.endswith(":") or line.strip().startswith("return")
