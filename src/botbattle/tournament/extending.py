"""What `--extend` lets differ from a folder's settings, and knowing its bots again."""

import itertools
import re
from collections.abc import Sequence

from msgspec.structs import replace

from botbattle.errors import UserError
from botbattle.tournament.entrants import Entrant
from botbattle.tournament.settings import Format, Settings, swiss_rounds


def without_additions(settings: Settings, saved: Settings) -> Settings:
    """What is left must be the same as `saved`. A bot that never played may change, or go."""
    plan, then = settings.plan, saved.plan
    excused = saved.errors if can_grow(saved) else ()
    bots = {name: settings.bots[name] for name in saved.bots if name in settings.bots}
    bots |= {name: saved.bots[name] for name in excused}
    plan = replace(plan, games=min(plan.games, then.games))
    if swiss_rounds(plan, len(saved.players)) >= swiss_rounds(then, len(saved.players)):
        plan = replace(plan, rounds=then.rounds)
    return replace(settings, bots=bots, plan=plan)


def is_extension(settings: Settings, saved: Settings) -> bool:
    is_possible = can_grow(saved) or not _is_larger(settings, saved)
    return is_possible and not without_additions(settings, saved).changes_since(saved)


def require_extendable(settings: Settings, saved: Settings) -> None:
    kind = saved.plan.format
    if kind != settings.plan.format or can_grow(saved):
        return
    if _is_larger(settings, saved):
        takes = "only more --rounds" if kind == Format.SWISS else "nothing more"
        raise UserError(
            f"In a {kind} tournament, more bots or games would change who met whom, so it takes "
            f"{takes}. Its games are kept. A round-robin or a gauntlet can grow. "
            "To start again, choose another --out."
        )
    asked, had = (swiss_rounds(each.plan, len(saved.players)) for each in (settings, saved))
    if asked < had:
        raise UserError(
            f"It has {had} rounds already, so give --rounds more than that, not {asked}."
        )


def continuing(settings: Settings, saved: Settings) -> Settings:
    """With the sizes that it had before, from which its schedule follows."""
    has_grown = settings.size != saved.size
    return replace(settings, earlier=[*saved.earlier, *[saved.size] * has_grown])


def can_grow(settings: Settings) -> bool:
    """In the other formats, who meets whom rests on the results so far."""
    return settings.plan.format in (Format.ROUND_ROBIN, Format.GAUNTLET)


def under_saved_names(entrants: Sequence[Entrant], saved: Settings) -> list[Entrant]:
    """A newcomer with an old bot's name is the one that is numbered, wherever its path sorts."""
    unclaimed, names = dict(saved.bots), {}
    for place, entrant in enumerate(entrants):
        version = entrant.source.version if entrant.source else None
        alike = re.compile(re.escape(_own_name(entrant)) + r"(-\d+)?" * bool(entrant.numbered_from))
        for name in sorted(filter(alike.fullmatch, unclaimed), key=lambda n: n != entrant.name):
            if unclaimed[name] == version:
                names[place] = name
                del unclaimed[name]
                break
    taken = {*names.values(), *(each.name for each in entrants if not each.numbered_from)}
    for place, entrant in enumerate(entrants):
        if place not in names and entrant.numbered_from:
            own = _own_name(entrant)
            numbered = (f"{own}-{n}" for n in itertools.count(2 if own in taken else 1))
            names[place] = next(name for name in numbered if name not in taken)
            taken.add(names[place])
    return [each.renamed(names.get(place, each.name)) for place, each in enumerate(entrants)]


def _is_larger(settings: Settings, saved: Settings) -> bool:
    return bool(settings.bots.keys() - saved.bots.keys()) or settings.plan.games > saved.plan.games


def _own_name(entrant: Entrant) -> str:
    return entrant.name.rpartition("-")[0] if entrant.numbered_from else entrant.name
