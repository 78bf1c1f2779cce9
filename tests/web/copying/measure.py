"""How often each check flags a copy, and how often two bots that were written apart.

PYTHONHASHSEED=0 python -m tests.web.copying.measure [held-out | tuning]
"""

import itertools
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.service import Execution
from botbattle.gamekit.folder import find_game
from botbattle.match.spec import Limits
from botbattle.web.copying.behaviour.agreement import Agreement
from botbattle.web.copying.behaviour.asking import ask, ask_public_bots
from botbattle.web.copying.behaviour.positions import gather
from botbattle.web.copying.source.reading import code_of, public_code
from botbattle.web.copying.source.similarity import compare
from tests.web.copying import bots

SEATS = {"connect-four": 2, "light-cycles": 2, "othello": 2, "tile-merge": 1}
CLASSES = {
    "held-out": ["held-out/othello", "held-out/connect-four"],
    "tuning": ["connect-four", "light-cycles", "tile-merge"],
}
SEED = 2027


class Game:
    """Makes reports as the server does, but asks each bot only once."""

    def __init__(self, execution, name):
        self.name, self._job = name, execution.job()
        self._cores = execution.capacity.cores
        self._settings = BatchSettings(find_game(name), {}, Limits())
        info = execution.set_up(self._settings.game, {})
        self._positions = gather(self._job, self._settings, info, SEATS[name], SEED, [])
        self._public = ask_public_bots(self._job, self._settings, self._positions)
        self._answers = {}

    def ask_all(self, entries):
        with ThreadPoolExecutor(self._cores) as threads:
            self._answers |= zip(entries, threads.map(self._ask, entries), strict=True)

    def leads(self, entries):
        """By source, and by answers. Each is a set of pairs of places among the entries."""
        codes = [code_of(each.source) for each in entries]
        similar = compare(public_code(self._settings.game), codes)
        agreement = Agreement([self._answers[each] for each in entries], self._public)
        return {(one, other) for one, other, _ in similar.pairs}, set(agreement.pairs())

    def _ask(self, bot):
        return ask(self._job, bot.source, self._settings, self._positions)


class Tally:
    def __init__(self):
        self._rows = defaultdict(Counter)

    def add(self, kind, game, entries, pairs, *, are_copies):
        """It names each pair that a check gets wrong."""
        by_source, by_answers = game.leads(entries)
        for pair in pairs:
            flags = {"source": pair in by_source, "answers": pair in by_answers}
            self._rows[kind].update(flags | {"either": any(flags.values()), "pairs": True})
            if wrong := [check for check, flag in flags.items() if flag != are_copies]:
                names = " and ".join(entries[each].name for each in pair)
                verb = "missed" if are_copies else "flagged"
                print(f"{game.name}, {kind}: {names} {verb} by {', '.join(wrong)}", flush=True)

    def show(self):
        print("\n| Pairs | How many | Flagged by source | By answers | By either |")
        print("|---|---|---|---|---|")
        for kind, row in self._rows.items():
            counts = (
                f"{row[key]:d} ({row[key] / row['pairs']:.1%})"
                for key in ("source", "answers", "either")
            )
            print(f"| {kind} | {row['pairs']:d} | {' | '.join(counts)} |")


def copies_of(original, corpus):
    yield "Renamed", bots.renamed(original)
    if original.tweak:
        yield "Renamed, and plays a little differently", bots.tweaked(original)
    yield "Renamed, and padded with dead code", bots.padded(original)
    for bot in corpus.values():
        if bot.translates == original.name:
            yield "Translated into another language", bot


def every_pair(count):
    return itertools.combinations(range(count), 2)


def measure(execution, name, tally):
    game = Game(execution, name.rpartition("/")[2])
    corpus = bots.read(name, game.name)
    originals = [bot for bot in corpus.values() if not bot.translates]
    game.ask_all([*originals, *(copy for bot in originals for _, copy in copies_of(bot, corpus))])
    for place, original in enumerate(originals):
        for kind, copy in copies_of(original, corpus):
            tally.add(kind, game, [*originals, copy], [(place, len(originals))], are_copies=True)
    tally.add("Written apart", game, originals, every_pair(len(originals)), are_copies=False)
    if name == "connect-four":
        alike = list(bots.read("one-recipe", game.name).values())
        game.ask_all(alike)
        for kind, entries in [("the whole class", alike), ("in a varied class", alike + originals)]:
            kind = f"Written apart to one recipe, {kind}"
            tally.add(kind, game, entries, every_pair(len(alike)), are_copies=False)


def main(bots_to_use="held-out"):
    tally = Tally()
    with Execution(sandboxed=True) as execution:
        for name in CLASSES[bots_to_use]:
            measure(execution, name, tally)
    tally.show()


if __name__ == "__main__":
    main(*sys.argv[1:])
