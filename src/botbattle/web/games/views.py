"""A game's player, its starter bots and its kit."""

from django.http import FileResponse, HttpResponse
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from botbattle import filetree
from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.gamekit.samples import starters
from botbattle.gamekit.scaffold import general_starter
from botbattle.viewer.document import player_document
from botbattle.web.common.downloads import download
from botbattle.web.common.policies import player_response
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.games.catalog import GamesRequest
from botbattle.web.games.kit import download_kit


@require_safe
@xframe_options_sameorigin
def player(request: GamesRequest, game_id: str) -> HttpResponse:
    game = request.games.as_played(game_id, request.GET.get("version", ""))
    return player_response(player_document(game))


@require_safe
def starter(request: GamesRequest, game_id: str, language: str) -> HttpResponse:
    known = {each.id: each for each in SOURCE_LANGUAGES}
    if language not in known:
        raise NotFoundError(f"There are starters in: {filetree.listing(known)}.")
    file = starters(request.games.folder(game_id)).get(language)
    file = file or general_starter(known[language])
    return download(file.name, filetree.read_upload(file))


@require_safe
def kit(request: GamesRequest, game_id: str) -> FileResponse:
    game = request.games.folder(game_id)
    return download_kit(request, game, seats=request.games.info(game).players[0])
