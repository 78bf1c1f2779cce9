"""Creating, changing and deleting a contest."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import get_text_list
from msgspec import UNSET

from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.bots.languages.base import Language
from botbattle.errors import MissingToolchainError, UserError
from botbattle.filetree import UPLOAD_MB
from botbattle.gamekit import samples
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.tournament.settings import Format, whole_games
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ForbiddenError
from botbattle.web.contests.courses import history, rounds
from botbattle.web.contests.courses.history import Kind
from botbattle.web.contests.forms import ContestForm
from botbattle.web.contests.games import game_of, seats_of
from botbattle.web.contests.ladder.bots import restart_ladder
from botbattle.web.contests.models import Contest, Course
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.roster import removal
from botbattle.web.contests.submissions import versions
from botbattle.web.games.models import GameVersion
from botbattle.web.games.versions import keep_game


def new_contest(request: ContestRequest) -> HttpResponse:
    if not request.user.makes_contests:
        raise ForbiddenError("Only a teacher can make a contest. Ask the server's administrator.")
    return _new(request, None)


def new_round(request: ContestRequest, course_id: int) -> HttpResponse:
    return _new(request, get_object_or_404(Course, pk=course_id))


def _new(request: ContestRequest, course: Course | None) -> HttpResponse:
    games = request.games
    game = games.folder(request.GET.get("game") or games.offered()[0])
    info, limits = games.info(game), games.limits
    lacking = [language for language in SOURCE_LANGUAGES if not _is_installed(language)]
    initial = {
        "seats": info.players[0],
        "languages": [language.id for language in SOURCE_LANGUAGES if language not in lacking],
        "timeout_ms": limits.timeout_ms,
        "startup_ms": limits.startup_ms,
        "memory_mb": limits.memory_mb,
        "bank_ms": None if limits.bank_ms is UNSET else limits.bank_ms,
        "packages": list(limits.package_names),
        "upload_mb": UPLOAD_MB,
    }
    options, alike = info.options, course and course.contests.filter(game=game.id).last()
    if course:
        last = course.contests.latest("pk")
        initial |= {"packages": last.packages, "upload_mb": last.upload_mb}
        if alike:
            initial, options = _as_it_stands(request, alike)
        initial |= {
            "title": f"Round {course.contests.count() + 1}",
            "deadline": None,
            "time_zone": last.time_zone,
            "carries_over": True,
            "course_title": course.name,
        }
    form = _form(request, game, initial, options, can_carry_over=bool(alike))
    if lacking:
        titles = get_text_list([language.title for language in lacking], "and")
        form.fields["languages"].help_text = f"Not installed on this machine: {titles}."
    if _is_sound(request, form, game):
        unasked = {"format": Format.ROUND_ROBIN.value}
        chosen = _as_stored(unasked | form.cleaned_data)
        contest = _create_once(request.user, course, game, info.name, chosen)
        _warn_if_closed(request, contest)
        request.wake_worker()
        return redirect("students", contest.pk)
    context = {"form": form, "game_name": info.name, "course": course}
    return render(request, "manage/settings.html", context)


def _is_installed(language: Language) -> bool:
    try:
        language.require_toolchain()
    except MissingToolchainError:
        return False
    return True


def _as_it_stands(
    request: ContestRequest, contest: Contest
) -> tuple[dict[str, Any], dict[str, OptionValue]]:
    """Its settings for a form, and its game's options."""
    info = request.games.info(game_of(request.games, contest))
    options = {name: contest.options.get(name, value) for name, value in info.options.items()}
    initial: dict[str, Any] = model_to_dict(contest) | {"seats": seats_of(request.games, contest)}
    initial["games"] = whole_games(contest.games, contest.seats)
    initial["deadline"] = contest.deadline.astimezone(contest.zone).replace(tzinfo=None)
    return initial, options


def contest_settings(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    game = game_of(request.games, contest)
    initial, options = _as_it_stands(request, contest)
    form = _form(request, game, initial, options, can_carry_over=bool(rounds.before(contest)))
    if _is_sound(request, form, game):
        earlier, deadline, imports = contest.conditions, contest.deadline, set(contest.imports)
        _save(contest, _as_stored(form.cleaned_data), request.user)
        if earlier != contest.conditions:
            restart_ladder(contest)
        versions.try_the_untried(Contest.objects.filter(pk=contest.pk))
        if set(contest.imports) - imports:
            versions.try_those_that_lacked_a_module(contest)
        request.wake_worker()
        messages.success(request, "The settings are saved.")
        _warn_of_lost_imports(request, contest, imports - set(contest.imports))
        if contest.deadline != deadline:
            _warn_if_closed(request, contest)
        return redirect("students", contest.pk)
    context: dict[str, Any] = {"form": form, "contest": contest, "game_name": contest.game_name}
    context["games"] = request.games.names().items()
    return render(request, "manage/settings.html", context)


@action
def delete_contest(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    if request.POST.get("title", "").strip() != contest.title:
        raise UserError("To delete the contest, type its title exactly.")
    course, news = contest.course, f"{contest.title} is deleted."
    has_others = course.has_rounds
    removal.delete_contest(request.execution, contest)
    if has_others:
        history.record(course, request.user, Kind.SETTINGS, news)
    messages.success(request, news)
    return redirect("contests")


def _form(
    request: ContestRequest,
    game: GameFolder,
    initial: dict[str, Any],
    options: dict[str, OptionValue],
    *,
    can_carry_over: bool,
) -> ContestForm:
    return ContestForm(
        request.POST or None,
        initial=initial,
        options=options,
        players=request.games.info(game).players,
        built_ins=samples.opponents(game),
        can_carry_over=can_carry_over,
    )


def _as_stored(chosen: dict[str, Any]) -> dict[str, Any]:
    return chosen | {"chosen_seats": chosen["seats"]}


def _create_once(
    teacher: User, course: Course | None, game: GameFolder, game_name: str, chosen: dict[str, Any]
) -> Contest:
    """The same form, sent twice, gives the same contest."""
    version, course_title = keep_game(game).version, chosen.pop("course_title", "")
    with transaction.atomic():
        GameVersion.objects.select_for_update(no_key=True).get(pk=version)
        theirs = course.contests if course else Contest.objects.filter(course__staff__user=teacher)
        if twin := theirs.filter(game=game.id, **chosen).first():
            return twin
        if course:
            Course.objects.filter(pk=course.pk).update(title=course_title or course.name)
        played = {"game": game.id, "game_name": game_name, "game_version_id": version}
        contest = rounds.add_round(course or rounds.new_course(teacher), **played, **chosen)
        news = f"{contest.title} was made, with the deadline {contest.when(contest.deadline)}."
        history.record(contest, teacher, Kind.DEADLINE, news)
        return contest


@transaction.atomic
def _save(contest: Contest, chosen: dict[str, Any], by: User) -> None:
    earlier = Contest.objects.select_for_update(no_key=True).get(pk=contest.pk)
    Contest.objects.filter(pk=contest.pk).update(**chosen)
    contest.refresh_from_db()
    if contest.deadline != earlier.deadline:
        now, then = contest.when(contest.deadline), earlier.when(earlier.deadline)
        history.record(contest, by, Kind.DEADLINE, f"The deadline is {now}. It was {then}.")
    changed = [
        f"{name.replace('_', ' ')} from {_in_words(getattr(earlier, name))} to {_in_words(value)}"
        for name, value in chosen.items()
        if name not in ("deadline", "chosen_seats") and value != getattr(earlier, name)
    ]
    if changed:
        history.record(contest, by, Kind.SETTINGS, f"Changed: {'; '.join(changed)}.")


def _in_words(value: object) -> str:
    return ", ".join(value) or "none" if isinstance(value, list) else str(value)


def _warn_of_lost_imports(request: ContestRequest, contest: Contest, lost: set[str]) -> None:
    if lost and (count := contest.entries.filter(active__language="python").count()):
        messages.warning(
            request,
            f"A bot that imports {' or '.join(sorted(lost))} will now crash, even if it passed its "
            f"trial. {count} of the entries play a Python bot, so tell the class.",
        )


def _warn_if_closed(request: ContestRequest, contest: Contest) -> None:
    if contest.is_closed:
        messages.warning(
            request,
            f"The deadline, {contest.when(contest.deadline)}, has already passed, so students "
            "cannot submit. If that is a slip, change it under Settings.",
        )


def _is_sound(request: ContestRequest, form: ContestForm, game: GameFolder) -> bool:
    """The game is set up with the options now, so that no student finds out that it refuses."""
    if form.is_valid():
        try:
            request.execution.set_up(game, form.cleaned_data["options"])
        except UserError as error:
            form.add_error(None, str(error))
    return form.is_valid()
