"""Which row of a roster has its headings, and a first guess at which column is which."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

import msgspec
from anyascii import anyascii

from botbattle.errors import UserError
from botbattle.filetree import listing
from botbattle.web.contests.roster.tables import Table

# For each field, groups of headings. One from an earlier group is preferred. The teacher can
# choose any column in the preview, so only the common ones belong here.
_HEADINGS = {
    "name": ["fullname studentname pupilname studentfullname", "name nom naam", "student pupil"],
    "surname_first": ["lastfirst surnameforename lastnamefirstname"],
    "first_name": [
        "firstname firstnames givenname givennames forename forenames first studentfirstname "
        "prenom vorname voornaam nombre",
        "legalfirstname legalforename",
    ],
    "last_name": [
        "lastname surname familyname last studentlastname nomdefamille nachname familienname "
        "achternaam apellido apellidos",
        "legallastname legalsurname",
    ],
    "student_id": [
        "sisuserid sisid studentid studentnumber studentno studentnr studentnum studentcode "
        "pupilid pupilnumber idnumber matriculationnumber matrikelnummer admissionnumber adno "
        "rollnumber rollno permid localid orgdefinedid schuelerid numeroetudiant",
        "id userid sid upn",
    ],
    "email": ["studentemail schoolemail", "email emailaddress emailadresse"],
    "username": ["username login loginname sisloginid benutzername"],
    "display_name": ["displayname nickname alias"],
    "team": ["team teamname"],
    "role": ["role roles"],
}
_MEANINGS = {
    heading: (field, preference)
    for field, groups in _HEADINGS.items()
    for preference, group in enumerate(groups)
    for heading in group.split()
}
LABELS = {field: field.replace("_", " ") for field in _HEADINGS} | {
    "name": "full name",
    "surname_first": "full name, surname first",
}
NAME_FIELDS = ("name", "surname_first", "first_name", "last_name")
IDENTIFIERS = ("student_id", "email", "username")
_ALSO_IN_GRADEBOOKS = ("section", "integrationid", "identifier")
_MOST_TITLE_ROWS = 40


class Layout(msgspec.Struct):
    header: int
    """The number of the row with the headings, or 0 if there is none."""
    columns: dict[str, int]
    """By field."""


def guess_layout(name: str, tables: list[Table]) -> tuple[Table, Layout]:
    tables = [table for table in tables if table.rows]
    if not tables:
        raise UserError(f"{name} is empty.")
    found = [
        (table, number, fields)
        for table in tables
        for number in itertools.islice(table.rows, _MOST_TITLE_ROWS)
        if len(fields := _claims(table, number).keys()) > 1 or fields & set(NAME_FIELDS)
    ]
    if not found:
        table = max(tables, key=lambda table: _usual_width(table) * len(table.rows))
        return table, _layout(table, _first_row_of_words(table))
    table, header, best = max(found, key=lambda each: len(each[2]))
    alike = {other.sheet or "" for other, _, fields in found if fields == best}
    if len(alike) > 1:
        raise UserError(
            f"{name} has students on more than one sheet: {listing(alike)}. "
            "Save the one that you want as a file of its own."
        )
    return table, _layout(table, header)


def candidates(table: Table, header: int) -> dict[str, list[int]]:
    """For each field, the columns with the best claim to it. An empty one has none."""
    below = [cells for number, cells in table.rows.items() if number > header]
    best = {}
    for field, claims in _claims(table, header).items():
        for _, places in sorted(claims.items(), reverse=True):
            filled = [at for at in places if any(at < len(row) and row[at] for row in below)]
            if filled or field not in best:
                best[field] = filled or places[:1]
    return best


def identifying_columns(table: Table, layout: Layout) -> dict[str, int]:
    """By heading, those that a gradebook may need in order to take marks back."""
    chosen = {layout.columns.get(field) for field in IDENTIFIERS}
    return {
        heading: place
        for place, heading in enumerate(table.cells(layout.header))
        if place in chosen
        or heading_key(heading) in _ALSO_IN_GRADEBOOKS
        or _MEANINGS.get(heading_key(heading), [""])[0] in IDENTIFIERS
    }


def identifier_of(identifiers: Mapping[str, str], field: str) -> str:
    """Of the cells that a roster brought, by heading, the one with the best claim to be `field`."""
    claims = [
        (meaning[1], value)
        for heading, value in identifiers.items()
        if value and (meaning := _MEANINGS.get(heading_key(heading))) and meaning[0] == field
    ]
    return min(claims, key=lambda claim: claim[0])[1] if claims else ""


def is_from_canvas(identifiers: Mapping[str, str]) -> bool:
    """Then their ID is Canvas's own number."""
    return not {"sisloginid", "sisuserid"}.isdisjoint(map(heading_key, identifiers))


def merged(known: Mapping[str, str], brought: Mapping[str, str]) -> dict[str, str]:
    """Identifiers. Canvas would take another list's ID for that of some other student."""
    if is_from_canvas(known) and not is_from_canvas(brought):
        brought = {each: cell for each, cell in brought.items() if heading_key(each) != "id"}
    replaced = set(map(heading_key, brought))
    return {each: cell for each, cell in known.items() if heading_key(each) not in replaced} | {
        **brought
    }


def _layout(table: Table, header: int) -> Layout:
    found = candidates(table, header).items()
    return Layout(header, {field: places[0] for field, places in found if len(places) == 1})


def _claims(table: Table, row: int) -> dict[str, dict[int, list[int]]]:
    """By field and preference, the columns whose cell in this row is a heading of it."""
    cells = table.rows.get(row, [])
    all_have_colons = all(cell.endswith(":") for cell in cells if cell)
    claims: defaultdict[str, dict[int, list[int]]] = defaultdict(dict)
    for place, cell in enumerate(cells):
        is_label = cell.endswith(":") and not all_have_colons  # As in "Name:", "Period 3".
        if cell and not is_label and (meaning := _MEANINGS.get(heading_key(cell))):
            claims[meaning[0]].setdefault(meaning[1], []).append(place)
    return claims


def heading_key(heading: str) -> str:
    plain = anyascii(heading.partition("(")[0].strip()[:40]).lower().replace("#", "number")
    return re.sub("[^a-z0-9]+", "", plain)


def _usual_width(table: Table) -> int:
    return Counter(map(_width, table.rows.values())).most_common(1)[0][0]


def _width(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _first_row_of_words(table: Table) -> int:
    """The first full row, unless it is already a student's."""
    usual = _usual_width(table)
    number = next(number for number, cells in table.rows.items() if _width(cells) >= usual)
    has_data = any(cell.isdigit() or "@" in cell for cell in table.cells(number))
    return number - 1 if has_data or usual == 1 else number
