"""What a pair's page shows: passages, positions, and innocent reasons that the server knows of."""

from typing import NamedTuple

from botbattle.web.contests.models import Contest, Entry, Submission
from botbattle.web.copying.behaviour.agreement import Example
from botbattle.web.copying.models import Pair, Questions
from botbattle.web.copying.source.reading import text_of
from botbattle.web.copying.source.shapes import Lines

_MOST_LINES = 150
_LONGEST_LINE = 300
_LONGEST_BOARD = 2000


class Excerpt(NamedTuple):
    version: Submission
    place: Lines
    lines: list[tuple[int, str]]
    """Each with its number."""
    left_out: int


def passages_of(pair: Pair) -> list[tuple[Excerpt, Excerpt]]:
    """Read from the uploads each time, so that the report keeps no copy of them."""
    if (similar := pair.source) is None:
        return []
    ours = _excerpts(pair.one.submission, [places[0] for places in similar.passages])
    theirs = _excerpts(pair.other.submission, [places[1] for places in similar.passages])
    return list(zip(ours, theirs, strict=True))


def _excerpts(version: Submission, places: list[Lines]) -> list[Excerpt]:
    texts = text_of(version.source())
    files = {path: texts.get(path, "").split("\n") for path in {place.path for place in places}}
    excerpts = []
    for place in places:
        lines = files[place.path][place.first - 1 : place.last]
        shown = [_cut(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]]
        numbered = list(enumerate(shown, place.first))
        excerpts.append(Excerpt(version, place, numbered, len(lines) - len(shown)))
    return excerpts


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def examples_of(pair: Pair) -> list[tuple[str, Example]]:
    """Each with its board."""
    similar, questions = pair.answers, Questions.objects.filter(report=pair.report_id).first()
    if not (similar and questions):
        return []
    boards = questions.positions.boards
    return [(_cut(boards[each.position], _LONGEST_BOARD), each) for each in similar.examples]


def shared_rounds(one: Submission, other: Submission) -> list[Contest]:
    """The course's rounds in which a member of one was in a team with a member of the other."""
    ours, theirs = (each.entry.enrolments.values("member") for each in (one, other))
    teams = Entry.objects.filter(enrolments__member__in=ours).filter(enrolments__member__in=theirs)
    return list(Contest.objects.filter(pk__in=teams.values("contest")))
