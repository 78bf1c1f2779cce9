"""Installing, updating and retiring games."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.gamekit.seats import players_in_words
from botbattle.web.common.refusals import ConflictError, NotFoundError
from botbattle.web.common.uploads import sent_file
from botbattle.web.contests.models import Contest
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.submissions.versions import try_the_untried
from botbattle.web.games import installing


@require_safe
def games_page(request: ContestRequest) -> HttpResponse:
    games = request.games
    loaded = games.loaded()
    rows = [
        {
            "id": game_id,
            "name": loaded[game_id].name if game_id in loaded else game_id,
            "players": players_in_words(loaded[game_id].players) if game_id in loaded else "",
            "is_retired": game_id in games.retired,
            "is_operators": game_id in games.operators,
            "is_uploaded": game_id in games.uploaded,
            "is_installed": games.has_original(game_id),
        }
        for game_id in games.ids()
    ]
    context = {"games": rows, "openspiel": installing.openspiel_choices(games).items()}
    return render(request, "administration/games.html", context)


@action
def add_openspiel(request: ContestRequest) -> str:
    installing.add_openspiel(request.games, game_id := request.POST.get("game", ""))
    return f"{game_id} is on offer, in the Arena and for new contests."


@action
def install(request: ContestRequest) -> str | HttpResponse:
    if "trusted" not in request.POST:
        raise UserError("A game runs with all the server's rights. Tick that you trust this one.")
    name, data = sent_file(request)
    if game_id := request.POST.get("game"):
        game_id = _known(request, game_id)
        if "renamed" not in request.POST:
            installing.require_same_game(request.execution, request.games, game_id, name, data)
    elif (game_id := installing.id_from(name)) in request.games.ids():
        raise ConflictError(
            f"There is already a game {game_id}. Choose to update it, or rename the zip."
        )
    report = installing.install(request.execution, request.games, game_id, name, data)
    if report.problems:
        context = {"name": name, "problems": report.problems.values()}
        return render(
            request, "administration/game_problems.html", context, status=HTTPStatus.BAD_REQUEST
        )
    try_the_untried(Contest.objects.filter(game=game_id))
    return " ".join(
        [f"{game_id} passed its check, and is installed with the zip's rules.", *report.notes]
    )


@action
def replace_rules(request: ContestRequest, game_id: str) -> str:
    installing.replace_rules(request.games, _known(request, game_id), *sent_file(request))
    return f"The rules of {game_id} are replaced."


@action
def retire(request: ContestRequest, game_id: str) -> str:
    retired = "undo" not in request.POST
    contests = Contest.objects.filter(game=_known(request, game_id), deadline__gt=timezone.now())
    if retired and (contest := contests.first()):
        raise ConflictError(f"Students of {contest.title} need this game until their deadline.")
    installing.set_retired(request.games, game_id, retired=retired)
    return f"{game_id} is {'retired' if retired else 'on offer again'}."


@action
def discard_upload(request: ContestRequest, game_id: str) -> str:
    installing.discard_upload(request.games, _known(request, game_id))
    return f"{game_id} is as it was installed."


def _known(request: ContestRequest, game_id: str) -> str:
    if game_id not in request.games.ids():
        raise NotFoundError("There is no such game.")
    return game_id
