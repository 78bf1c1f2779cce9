"""Fields that a contest's forms share."""

import re
import zoneinfo
from datetime import UTC, datetime
from typing import Any

from django import forms

from botbattle.bots.packages import package_names
from botbattle.errors import UserError
from botbattle.tournament.settings import whole_games
from botbattle.web.common.forms import SiteForm

SOLO_GAMES = 30


class ClockField(forms.DateTimeField):
    """A time as a clock on the wall shows it. `in_zone` says which wall."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            time = datetime.fromisoformat(value) if value else None
        except ValueError:
            raise forms.ValidationError("Give a date and a time, as in 2027-03-14 15:00.") from None
        if time and not 2000 <= time.year < 3000:
            raise forms.ValidationError(f"The year {time.year} cannot be right.")
        return time


def in_zone(time: datetime, zone: str) -> datetime:
    if time.tzinfo:
        return time
    early, late = (time.replace(tzinfo=zoneinfo.ZoneInfo(zone), fold=fold) for fold in (0, 1))
    if early.utcoffset() != late.utcoffset():
        raise forms.ValidationError(
            f"The clocks change in {zone} just then, so {time:%H:%M} comes twice or never. "
            "Choose another time."
        )
    return early.astimezone(UTC)


class PackagesField(forms.CharField):
    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        try:
            return list(package_names(re.findall(r"[^\s,;]+", super().clean(value))))
        except UserError as error:
            raise forms.ValidationError(str(error)) from None


class GamesField(forms.IntegerField):
    def __init__(self, **named: Any) -> None:
        super().__init__(min_value=1, max_value=1000, **named)


def check_games(form: SiteForm, seats: int) -> None:
    if (games := form.cleaned_data.get("games", 0)) % seats == 0:
        return
    form.add_error(
        "games",
        "Seats are swapped, so it must be an even number."
        if seats == 2
        else f"Each bot takes every seat in turn, so it must be a multiple of {seats}, "
        f"such as {whole_games(min(games, 1000 - seats), seats)}.",
    )


def set_choices(field: forms.Field, choices: list[tuple[Any, str]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices
