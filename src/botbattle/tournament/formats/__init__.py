"""Who plays whom. A format sees only the settings and the totals, never the order of arrival."""

from botbattle.tournament.formats.base import Schedule
from botbattle.tournament.formats.extended import Extended
from botbattle.tournament.formats.knockout import Bracket, TableKnockout
from botbattle.tournament.formats.league import Gauntlet, RoundRobin
from botbattle.tournament.formats.same_seeds import Baseline, Leaderboard
from botbattle.tournament.formats.swiss import PairedSwiss, TableSwiss
from botbattle.tournament.settings import Format, Settings
from botbattle.tournament.statistics.tally import Tally
from botbattle.tournament.storage.rounds import SavedRounds


def schedule_for(settings: Settings, tally: Tally, saved: SavedRounds | None = None) -> Schedule:
    """Pairs can be matched exactly and drawn as a tree, which larger tables cannot."""
    if settings.earlier:
        return Extended(settings, schedule_for(settings.at_first(), tally))
    plan = settings.plan
    if plan.seats == 1 or plan.baseline:
        return (Leaderboard if plan.seats == 1 else Baseline)(settings, tally)
    if plan.format == Format.SWISS:
        return (PairedSwiss if plan.seats == 2 else TableSwiss)(settings, tally, saved)
    kinds: dict[Format, type[Schedule]] = {
        Format.ROUND_ROBIN: RoundRobin,
        Format.KNOCKOUT: Bracket if plan.seats == 2 else TableKnockout,
        Format.GAUNTLET: Gauntlet,
    }
    return kinds[plan.format](settings, tally)
