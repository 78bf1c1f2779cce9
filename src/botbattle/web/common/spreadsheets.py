"""A table as CSV or as a workbook. Text stays text, and never becomes a formula."""

import csv
import io
from collections.abc import Callable, Sequence

Cell = str | int | float | None
Rows = Sequence[Sequence[Cell]]


def as_csv(rows: Rows, encoding: str = "utf-8-sig") -> bytes:
    """Without the byte order mark, Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows: Rows) -> bytes:
    # Slow to load.
    import openpyxl
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(list(row))
    for column in sheet.iter_cols():
        for cell in (cell for cell in column if isinstance(cell.value, str)):
            cell.data_type = "s"
        letter = get_column_letter(column[0].column or 1)
        sheet.column_dimensions[letter].width = 2 + max(len(str(cell.value)) for cell in column)
    sheet.freeze_panes = "A2"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SHEETS: dict[str, Callable[[Rows], bytes]] = {"csv": as_csv, "xlsx": as_workbook}


def _inert(cell: Cell) -> Cell:
    """Only formulas are marked, so that an id such as 00123 reaches a grade book as it was."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
