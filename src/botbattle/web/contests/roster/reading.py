"""From a roster's file to its students, and to a reason for each row that is not clear."""

from collections.abc import Set
from typing import NamedTuple

from botbattle.errors import UserError
from botbattle.filetree import listing
from botbattle.web.contests.roster import columns
from botbattle.web.contests.roster.columns import IDENTIFIERS, LABELS, NAME_FIELDS, Layout
from botbattle.web.contests.roster.names import name_key
from botbattle.web.contests.roster.non_students import doubt_about
from botbattle.web.contests.roster.rows import Row, is_blank, row_of
from botbattle.web.contests.roster.tables import Table, tables_in

_MOST_IDENTIFIERS = 10


class Roster(NamedTuple):
    table: Table
    layout: Layout
    vouched_for: Set[int] = frozenset()
    """The numbers of doubtful rows that the teacher says are students."""

    @property
    def has_names(self) -> bool:
        return any(field in self.layout.columns for field in NAME_FIELDS)

    def rows(self) -> list[Row]:
        if not self.has_names:
            return []
        rows = self._each_alone()
        for row in rows:
            if row.doubt and row.number not in self.vouched_for:
                row.problem = row.doubt
        _compare([row for row in rows if not row.problem])
        return rows

    def questions(self) -> list[str]:
        """What only the teacher can say about the columns."""
        headings, chosen = self.table.cells(self.layout.header), self.layout.columns
        asked = [
            f"{headings[places[0]]} and {headings[places[1]]} could both be the {LABELS[field]}. "
            "Choose one."
            for field, places in columns.candidates(self.table, self.layout.header).items()
            if len(places) > 1 and field not in chosen
        ]
        if not self.has_names:
            return asked or ["Choose the column, or the two columns, with the students' names."]
        if len(halves := chosen.keys() & set(NAME_FIELDS)) == 1 and halves <= set(NAME_FIELDS[2:]):
            asked.append(f"Only the {LABELS[halves.pop()]} was found. Choose the other half too.")
        return asked

    def notes(self) -> list[str]:
        """What the teacher should check."""
        headings = enumerate(self.table.cells(self.layout.header))
        used = self.layout.columns.values()
        others = {heading for place, heading in headings if heading and place not in used}
        kept = others & self._identifying().keys()
        notes = [
            f"{label}: {listing(heading[:40] for heading in some)}."
            for label, some in [
                ("Columns that are not used", others - kept),
                ("Kept only for your gradebook", kept),
            ]
            if some
        ]
        if not self.table.accents_are_sure:
            notes.append(
                "The file does not say which alphabet it uses, so it was read as western European. "
                "If an accent below is wrong, save it as CSV UTF-8 or as .xlsx."
            )
        return notes

    def _identifying(self) -> dict[str, int]:
        found = columns.identifying_columns(self.table, self.layout)
        return dict([*found.items()][:_MOST_IDENTIFIERS])

    def _each_alone(self) -> list[Row]:
        table, header = self.table, self.layout.header
        identifying = self._identifying().items()
        headings = table.rows.get(header, [])
        # A title is not a header, and a workbook's cells cannot slip sideways.
        has_fixed_width = table.sheet is None and len(headings) > max(self.layout.columns.values())
        given = {
            number: {field: table.cell(number, at) for field, at in self.layout.columns.items()}
            for number, cells in table.rows.items()
            if number > header and cells != headings  # A printed list repeats them on each page.
        }
        first_known = next((n for n, cells in given.items() if any(map(cells.get, IDENTIFIERS))), 0)
        rows = []
        for number, cells in given.items():
            if number < first_known and not any(cells.values()):
                continue  # More headings, over other columns.
            rows.append(row := row_of(number, cells))
            kept = ((heading, table.cell(number, at)) for heading, at in identifying)
            row.identifiers = {heading: cell for heading, cell in kept if not is_blank(cell)}
            if has_fixed_width and "".join(table.rows[number][len(headings) :]).strip():
                row.problem = (
                    "It has more cells than the header. Put quotes around a name with a comma."
                )
            elif not row.problem:
                # In any language, Google Classroom's Date and Points rows have this shape.
                is_half = "" in (cells.get("first_name"), cells.get("last_name"))
                has_more = sum(map(bool, table.rows[number])) > sum(map(bool, cells.values()))
                is_like = is_half and has_more and number < first_known
                row.doubt = doubt_about(row, cells.get("role", ""), is_like_a_heading=is_like)
        return rows


def read_roster(name: str, data: bytes) -> Roster:
    table, layout = columns.guess_layout(name, tables_in(name, data))
    if max(table.rows) <= layout.header:
        raise UserError(f"{name} has no students below its header, in row {layout.header}.")
    return Roster(table, layout)


def _compare(rows: list[Row]) -> None:
    """Find what is unclear only beside the other rows."""
    earlier: dict[tuple[str, object], Row] = {}
    # Of two rows for one student, the one that says more is kept.
    for row in sorted(rows, key=lambda row: (not row.student_id, not row.username, not row.email)):
        name = name_key(row.name)
        unique = [(field, getattr(row, field)) for field in ("student_id", "username")]
        unique = [key for key in unique if key[1]]
        # Brothers and sisters may share an email, so it tells only namesakes apart.
        shared = [("email", (name, row.email))] * bool(row.email) + [("name", name)]
        if clash := next((key for key in unique or shared[:1] if key in earlier), None):
            _note_clash(row, earlier[clash], clash[0])
        else:
            earlier |= {key: earlier.get(key, row) for key in [*unique, *shared]}


def _note_clash(row: Row, other: Row, field: str) -> None:
    if field == "name":
        row.problem = (
            f"Row {other.number} has the same name. If they are two people, give each a student "
            "id, an email or a username."
        )
    elif name_key(row.name) == name_key(other.name) and row.student_id in ("", other.student_id):
        row.problem = f"It repeats row {other.number}."
    else:
        row.problem = f"Row {other.number} has the same {LABELS[field]}, for someone else."
        other.problem = f"Row {row.number} has the same {LABELS[field]}, for someone else."
