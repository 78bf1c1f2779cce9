"""Who plays whom. A format sees only the settings and the totals, never the order of arrival."""

from botbattle.tournament.formats.base import Schedule
from botbattle.tournament.formats.knockout import Knockout
from botbattle.tournament.formats.league import Gauntlet, RoundRobin
from botbattle.tournament.formats.swiss import Swiss
from botbattle.tournament.settings import Format

SCHEDULES: dict[Format, type[Schedule]] = {
    Format.ROUND_ROBIN: RoundRobin,
    Format.SWISS: Swiss,
    Format.KNOCKOUT: Knockout,
    Format.GAUNTLET: Gauntlet,
}
