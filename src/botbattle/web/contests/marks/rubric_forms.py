"""The form in which a teacher says how a contest is marked."""

import math
import re
from collections.abc import Mapping
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from botbattle.errors import UserError
from botbattle.match.spec import MAX_SEED
from botbattle.tournament.marks.rubric import MAX_GAMES, MAX_PARTS, MAX_POINTS, Part, Rubric
from botbattle.web.common.forms import SiteForm
from botbattle.web.contests.models import Contest, Scheme

_MAX_LATE_DAYS = 60
_MAX_RANKS = 100
_SPARE_ROWS = 1


class _PartForm(SiteForm):
    """Its thresholds are percentages, or in a game for one, scores. With no points it is unused."""

    bot = forms.ChoiceField(label="Opponent", required=False)
    points = forms.FloatField(label="Points", required=False, min_value=0, max_value=MAX_POINTS)
    none_at = forms.FloatField(label="Nothing at", required=False)
    full_at = forms.FloatField(label="All at", required=False)

    def __init__(self, *arguments: Any, choices: Mapping[str, str] | None, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._scale = _scale(is_solo=choices is None)
        if choices is None:
            del self.fields["bot"]
        else:
            self.fields["bot"] = forms.ChoiceField(
                label="Opponent", required=False, choices=[("", "None"), *choices.items()]
            )
            for name, usual in (("none_at", 0), ("full_at", 100)):
                widget = forms.NumberInput({"placeholder": usual})
                label = f"{self.fields[name].label} (%)"
                self.fields[name] = forms.FloatField(
                    label=label, required=False, min_value=0, max_value=100, widget=widget
                )

    def clean(self) -> dict[str, Any]:
        given, is_solo = self.cleaned_data, "bot" not in self.fields
        is_used = given.get("points") is not None if is_solo else given.get("bot")
        if self.errors or not is_used:
            return {}
        if given["points"] is None:
            raise forms.ValidationError("Give it points, or choose no opponent.")
        low, high = given["none_at"] or 0, given["full_at"]
        if is_solo and high is None:
            raise forms.ValidationError("Give the mean score that earns all the points.")
        if low >= (high := 100 if high is None else high):
            raise forms.ValidationError(
                f"“All at” ({high:g}) must be above “Nothing at” ({low:g})."
            )
        low, high = round(low / self._scale, 10), round(high / self._scale, 10)
        return {
            "part": Part(bot=given.get("bot"), points=given["points"], none_at=low, full_at=high)
        }


class _SettingsForm(SiteForm):
    games = forms.IntegerField(
        label="Games for each row",
        min_value=1,
        max_value=MAX_GAMES,
        help_text="More games leave less to luck.",
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=MAX_SEED,
        help_text="It deals the same games to everyone. Keep it long and random, since a bot can "
        "guess a short one. A released receipt shows it.",
    )
    rank_points = forms.CharField(
        label="Points for ranks in the finals",
        required=False,
        max_length=1000,
        help_text="From first place down, as in: 10 7 5",
    )
    late_days = forms.IntegerField(
        label="Late days",
        required=False,
        min_value=0,
        max_value=_MAX_LATE_DAYS,
        help_text="Students can submit for this long after their deadline.",
    )
    late_penalty = forms.FloatField(
        label="Penalty for each late day (%)",
        required=False,
        min_value=0,
        max_value=100,
        help_text="Of the mark, for each day begun when the marked version arrived.",
    )

    def clean_rank_points(self) -> list[float]:
        text = self.cleaned_data["rank_points"]
        if re.search(r"\d,\d", text) and not re.fullmatch(r"[\d.]+(,[\d.]+){2,}", text):
            raise forms.ValidationError(
                "A comma between digits could be a decimal or a list. Write: 10 7 2.5"
            )
        try:
            points = [round(float(word), 2) for word in re.split(r"[\s,;]+", text) if word]
        except ValueError:
            raise forms.ValidationError("Give numbers, as in: 10 7 5 2.5") from None
        if len(points) > _MAX_RANKS or not all(
            math.isfinite(n) and 0 <= n <= MAX_POINTS for n in points
        ):
            raise forms.ValidationError(
                f"Give up to {_MAX_RANKS} numbers, from 0 to {MAX_POINTS:,}."
            )
        if points != sorted(points, reverse=True):
            raise forms.ValidationError("Begin with first place, which earns the most.")
        return points


class SchemeForm:
    def __init__(
        self,
        sent: QueryDict | None,
        contest: Contest,
        scheme: Scheme,
        rubric: Rubric,
        choices: Mapping[str, str],
    ) -> None:
        self._contest, scale = contest, _scale(is_solo=contest.is_solo)
        rows = [
            {
                "bot": part.bot,
                "points": _plain(part.points),
                "none_at": _plain(part.none_at * scale),
                "full_at": _plain(part.top * scale),
            }
            for part in rubric.parts
            if (part.bot is None) == contest.is_solo  # Else its seats have changed.
        ]
        spare = _SPARE_ROWS + (not contest.is_solo)
        row_forms = forms.formset_factory(
            _PartForm, extra=spare, max_num=MAX_PARTS, absolute_max=MAX_PARTS, validate_max=True
        )
        offered = {"choices": None if contest.is_solo else choices}
        # Django would skip a spare row that equals its `initial`, as one that is sent twice does.
        self.parts = row_forms(
            sent, initial=None if sent else rows, prefix="part", form_kwargs=offered
        )
        initial = {
            "games": rubric.games,
            "seed": rubric.seed,
            "rank_points": " ".join(f"{each:g}" for each in scheme.rank_points),
            "late_days": contest.late_days or None,
            "late_penalty": _plain(scheme.late_penalty) or None,
        }
        self.settings = _SettingsForm(sent, initial=initial)

    def is_valid(self) -> bool:
        if not all([self.parts.is_valid(), self.settings.is_valid()]):
            return False
        try:
            if not self.rubric.parts:
                raise UserError("Fill in at least one row.")
            self.rubric.check(self._contest.seats)
        except UserError as error:
            self.settings.add_error(None, str(error))
        return self.settings.is_valid()

    @property
    def rubric(self) -> Rubric:
        given = self.settings.cleaned_data
        parts = [row["part"] for row in self.parts.cleaned_data if row]
        return Rubric(seed=given["seed"], games=given["games"], parts=parts)

    @property
    def scheme(self) -> Scheme:
        """Not yet saved."""
        given = self.settings.cleaned_data
        return Scheme(
            contest=self._contest,
            rubric=msgspec.to_builtins(self.rubric),
            rank_points=given["rank_points"],
            late_penalty=given["late_penalty"] or 0,
        )

    @property
    def late_days(self) -> int:
        return self.settings.cleaned_data["late_days"] or 0


def _scale(*, is_solo: bool) -> int:
    return 1 if is_solo else 100


def _plain(number: float) -> float:
    rounded = round(number, 8)
    return int(rounded) if rounded == int(rounded) else rounded
