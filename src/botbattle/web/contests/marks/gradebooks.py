"""Marks as the files that a school's gradebook imports. docs/marks.md gives the sources."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from botbattle.web.common.spreadsheets import Cell, as_csv
from botbattle.web.contests.models import Member
from botbattle.web.contests.roster.columns import heading_key, identifier_of, is_from_canvas

# Canvas drops a column whose heading has one of these in it.
_CANVAS_TOTALS = re.compile(r"\b(Current|Final|Override) (Score|Points|Grade)")


class Column(NamedTuple):
    title: str
    out_of: float
    is_exact: bool = False
    """Whether the title is a heading of the gradebook's own, to be left as it is."""


class Student(NamedTuple):
    member: Member
    marks: list[float | None]
    """For each column."""


class Export(NamedTuple):
    rows: list[list[Cell]]
    matched_by: str
    left_out: list[Member]
    """The gradebook could not tell who they are."""

    def as_file(self) -> bytes:
        # With no byte order mark, which before a quoted heading is malformed CSV.
        return as_csv(self.rows, "utf-8")


class Gradebook(NamedTuple):
    name: str
    steps: str
    export: Callable[[Sequence[Column], Sequence[Student]], Export]


def _canvas(columns: Sequence[Column], students: Sequence[Student]) -> Export:
    def cells(member: Member) -> list[Cell]:
        own = {heading_key(heading): value for heading, value in member.identifiers.items()}
        # Canvas trusts ID first, and another system's would be some other student's.
        canvas_id = own.get("id", "") if is_from_canvas(own) else ""
        student_id = "" if member.student_id == canvas_id else member.student_id
        login = identifier_of(member.identifiers, "username") or _email(member)
        # A row with these words in its first cell sets what each assignment is out of.
        name = member.user.name.replace("Points Possible", "Points possible")
        return [name, canvas_id, own.get("sisuserid") or student_id, login, own.get("section", "")]

    titles = [
        each.title if each.is_exact else _CANVAS_TOTALS.sub(r"\1-\2", _unbracketed(each.title))
        for each in columns
    ]
    rows: list[list[Cell]] = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles]]
    rows.append(["    Points Possible", "", "", "", "", *(column.out_of for column in columns)])
    rows += [[*cells(member), *marks] for member, marks in students]
    return Export(rows, "Canvas ID, then SIS ID, login and name", [])


def _moodle(columns: Sequence[Column], students: Sequence[Student]) -> Export:
    """It matches on one column, and gives a row where that is empty to the student above."""
    ways: dict[str, Callable[[Member], str]] = {"Email address": _email, "ID number": _student_id}
    heading = max(ways, key=lambda way: sum(bool(ways[way](each.member)) for each in students))
    headings = [heading, "Name", *(column.title for column in columns)]
    return _keyed(headings, students, lambda member: [ways[heading](member), member.user.name])


def _blackboard(columns: Sequence[Column], students: Sequence[Student]) -> Export:
    headings = ["Username", *(column.title for column in columns)]
    return _keyed(headings, students, lambda member: [_username(member)])


def _brightspace(columns: Sequence[Column], students: Sequence[Student]) -> Export:
    ways: dict[str, Callable[[Member], str]] = {"Username": _username, "OrgDefinedId": _student_id}
    heading = max(ways, key=lambda way: sum(bool(ways[way](each.member)) for each in students))
    titles = [
        each.title
        if each.is_exact and " Points Grade" in each.title
        else f"{each.title} Points Grade"
        for each in columns
    ]
    export = _keyed([heading, *titles], students, lambda member: [ways[heading](member)])
    ends = ["End-of-Line Indicator", *"#" * (len(export.rows) - 1)]
    return export._replace(rows=[[*row, end] for row, end in zip(export.rows, ends, strict=True)])


def _keyed(
    headings: list[str], students: Sequence[Student], cells: Callable[[Member], list[str]]
) -> Export:
    """The first of a student's `cells` is what the gradebook knows them by."""
    rows: list[list[Cell]] = [[*cells(member), *marks] for member, marks in students]
    left_out = [each.member for each, row in zip(students, rows, strict=True) if not row[0]]
    return Export([[*headings], *(row for row in rows if row[0])], headings[0], left_out)


def _unbracketed(title: str) -> str:
    """Canvas reads a number in brackets at the end as the id of an assignment."""
    return re.sub(r"\((\d+)\)$", r"\1", title)


def _email(member: Member) -> str:
    return identifier_of(member.identifiers, "email") or member.user.email


def _student_id(member: Member) -> str:
    return identifier_of(member.identifiers, "student_id") or member.student_id


def _username(member: Member) -> str:
    """Never the account's own, which this server may have made up."""
    return identifier_of(member.identifiers, "username")


GRADEBOOKS = {
    "canvas": Gradebook("Canvas", "In Grades, choose Import.", _canvas),
    "moodle": Gradebook(
        "Moodle",
        "In Grades, choose Import, then CSV file. Map the first column to the field of the same "
        "name, and each mark to a grade item.",
        _moodle,
    ),
    "blackboard": Gradebook(
        "Blackboard",
        "Upload it in the gradebook. A column that is new there has no points until you set them.",
        _blackboard,
    ),
    "brightspace": Gradebook(
        "Brightspace", "In Grades, choose Enter Grades, then Import.", _brightspace
    ),
}
