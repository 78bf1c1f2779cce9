"""The form of a contest's settings."""

import functools
import zoneinfo
from typing import Any

from django import forms

from botbattle.bots.languages import BY_ID
from botbattle.bots.packages.folder import packages_folder
from botbattle.bots.packages.installed import Package, offerable_packages
from botbattle.errors import UserError
from botbattle.filetree import HIGHEST_UPLOAD_MB, UPLOAD_MB
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.seats import players_in_words
from botbattle.tournament.settings import Format, whole_games
from botbattle.web.common.forms import LineField, SiteForm
from botbattle.web.contests.fields import (
    SOLO_GAMES,
    ClockField,
    GamesField,
    PackagesField,
    check_games,
    in_zone,
    set_choices,
)

_OPTION = "option-"
_TABLE_GAMES = 12
"""It suits two, three, four or six seats."""
_FORMATS = [
    (Format.ROUND_ROBIN.value, "Round robin: everyone plays everyone"),
    (Format.SWISS.value, "Swiss: a few rounds, for a large class"),
    (Format.KNOCKOUT.value, "Knockout: a bracket"),
    (Format.GAUNTLET.value, "Gauntlet: all against a built-in"),
]


@functools.cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(zoneinfo.available_timezones() - {"localtime"})]


class ContestForm(SiteForm):
    title = LineField(max_length=100)
    course_title = LineField(label="Title of the whole course", max_length=100, required=False)
    deadline = ClockField()
    carries_over = forms.BooleanField(
        label="When the last round of this game closes, its bots carry over to this one",
        required=False,
    )
    time_zone = forms.ChoiceField(choices=_zones, initial="UTC")
    languages = forms.MultipleChoiceField(
        choices=[(key, each.title[0].upper() + each.title[1:]) for key, each in BY_ID.items()],
        widget=forms.CheckboxSelectMultiple,
    )
    has_ladder = forms.BooleanField(
        label="Run a practice ladder until the deadline", required=False, initial=True
    )
    seats = forms.TypedChoiceField(label="Bots in each game", coerce=int, required=False)
    format = forms.ChoiceField(choices=_FORMATS)
    challenger = forms.ChoiceField(label="The built-in to take on", required=False)
    games = GamesField(label="Games for each pairing", initial=10)
    rounds = forms.IntegerField(
        label="Swiss rounds",
        min_value=1,
        max_value=50,
        required=False,
        help_text="Leave it empty for enough to find a winner.",
    )
    timeout_ms = forms.IntegerField(
        label="Time per move (ms)",
        min_value=1,
        max_value=60_000,
        required=False,
        help_text="Leave it empty for the game's own.",
    )
    startup_ms = forms.IntegerField(label="Extra to start up (ms)", min_value=0, max_value=60_000)
    memory_mb = forms.IntegerField(label="Memory (MiB)", min_value=16, max_value=65_536)
    bank_ms = forms.IntegerField(
        label="Time bank (ms)",
        min_value=0,
        max_value=3_600_000,
        required=False,
        help_text="A move that passes its time draws on this, which lasts a whole game. "
        "Leave it empty for the game's own. 0 is none.",
    )
    packages = PackagesField(
        label="Packages that Python bots may import",
        max_length=1000,
        required=False,
        help_text="Their names, as in: numpy, scipy. Each must be installed on the server.",
    )
    upload_mb = forms.IntegerField(
        label="Largest upload (MiB)",
        min_value=UPLOAD_MB,
        max_value=HIGHEST_UPLOAD_MB,
        required=False,
        help_text=f"From {UPLOAD_MB} to {HIGHEST_UPLOAD_MB}. Every version is kept on disk.",
    )
    shares_game = forms.BooleanField(
        label="Share the game: students may download its code, and Python bots import its rules",
        help_text="The download includes the source of its built-in opponents.",
        required=False,
    )

    def __init__(
        self,
        *arguments: Any,
        options: dict[str, OptionValue],
        players: tuple[int, int],
        built_ins: list[str],
        can_carry_over: bool,
        **named: Any,
    ) -> None:
        """`players` are the fewest and most that the game takes."""
        super().__init__(*arguments, **named)
        if "course_title" not in self.initial:
            del self.fields["course_title"]
        if not can_carry_over:
            del self.fields["carries_over"]
        self._offer_built_ins(built_ins)
        self._offer_seats(*players)
        self._option_names = list(options)
        for name, value in options.items():
            field = _OPTION_FIELDS[type(value)]
            self.fields[_OPTION + name] = field(label=name.replace("_", " "), initial=value)

    def _offer_built_ins(self, built_ins: list[str]) -> None:
        set_choices(self.fields["challenger"], [(name, name) for name in built_ins])
        if not built_ins:
            del self.fields["challenger"]
            set_choices(self.fields["format"], [f for f in _FORMATS if f[0] != Format.GAUNTLET])

    def _offer_seats(self, fewest: int, most: int) -> None:
        """Asks only for what there is to choose in a game for so many."""
        seats, games = self.fields["seats"], self.fields["games"]
        counts = range(fewest, most + 1)
        set_choices(seats, [(n, str(n) if n > 1 else "1: each alone, for a score") for n in counts])
        allowed = players_in_words((fewest, most))
        seats.error_messages["invalid_choice"] = f"This game is for {allowed}."
        if fewest == most:
            del self.fields["seats"]
        if most == 1:
            for name in ("format", "challenger", "rounds"):
                self.fields.pop(name, None)
            games.label, games.initial = "Games for each bot", SOLO_GAMES
            games.help_text = "All play the same secret seeds, and the best mean score wins."
        elif most > 2:
            games.label, games.initial = "Games at each table", whole_games(_TABLE_GAMES, fewest)
            games.help_text = "A multiple of the bots in each game, who take every seat in turn."

    def option_fields(self) -> list[forms.BoundField]:
        return [self[_OPTION + name] for name in self._option_names]

    def allows_more(self) -> bool:
        """Than most contests do, so that its part of the form is not folded away."""
        is_raised = str(self["upload_mb"].value() or UPLOAD_MB) != str(UPLOAD_MB)
        return bool(is_raised or self["packages"].value() or self["shares_game"].value())

    def installed_packages(self) -> list[Package]:
        return offerable_packages()

    def clean_packages(self) -> list[str]:
        """They are made ready now, so that no student finds out that one cannot be offered."""
        names: list[str] = self.cleaned_data["packages"]
        try:
            if names:
                packages_folder(tuple(names))
        except UserError as error:
            raise forms.ValidationError(str(error)) from None
        return names

    def clean_upload_mb(self) -> int:
        return self.cleaned_data["upload_mb"] or UPLOAD_MB

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        given["seats"] = given.get("seats") or self.initial["seats"]
        if "seats" not in self.errors:
            check_games(self, given["seats"])
        given["options"] = {name: given.pop(_OPTION + name, None) for name in self._option_names}
        if "deadline" in given and "time_zone" in given:
            try:
                given["deadline"] = in_zone(given["deadline"], given["time_zone"])
            except forms.ValidationError as error:
                self.add_error("deadline", error)
        return given


_OPTION_FIELDS: dict[type, Any] = {
    bool: functools.partial(forms.BooleanField, required=False),
    int: functools.partial(forms.IntegerField, min_value=-(2**53), max_value=2**53),
    float: forms.FloatField,
    str: functools.partial(forms.CharField, required=False, max_length=300),
}
