"""The rows of the published results, which are drawn once for all their readers."""

from django import template
from django.template.loader import get_template
from django.utils.safestring import SafeString

from botbattle.web.contests.finals.results import Results
from botbattle.web.contests.models import Entry

register = template.Library()


@register.simple_tag
def result_rows(results: Results, own: Entry | None) -> SafeString:
    rows, own_id = results.count.once("rows", lambda: _rows(results)), own.pk if own else 0
    drawn = (
        f'<tr class="mine">{cells}</tr>' if entry_id == own_id else f"<tr>{cells}</tr>"
        for entry_id, cells in rows
    )
    return SafeString("\n".join(drawn))


@register.filter
def disqualified_names(results: Results) -> list[str]:
    return [name for name, row in results.count.finalists.items() if row.is_disqualified]


def _rows(results: Results) -> list[tuple[int | None, str]]:
    cells, stages = get_template("contests/result_cells.html"), results.stages()
    is_solo = results.tournament.seats == 1
    return [
        (
            results.count.finalists[row.name].entry_id,
            cells.render({"row": row, "stage": stages.get(row.name), "is_solo": is_solo}),
        )
        for row in results.tournament.standings
    ]
