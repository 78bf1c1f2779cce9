"""What an administrator can do to a game: install or update it, replace its rules, retire it."""

from functools import partial
from pathlib import PurePosixPath

from django.utils.text import slugify

from botbattle import filetree
from botbattle.errors import GameError, UserError
from botbattle.execution.service import Execution
from botbattle.gamekit import openspiel
from botbattle.gamekit.folder import find_game, unpacked_game
from botbattle.match.checks.game_check import Fault, GameReport, check_game
from botbattle.viewer.load_check import check_viewer
from botbattle.web.common.refusals import ConflictError
from botbattle.web.games.catalog import Catalog
from botbattle.web.games.models import GameChoice
from botbattle.web.games.versions import keep_files

_RULES_SUFFIXES = (".md", ".html", ".htm", ".pdf")


def id_from(file_name: str) -> str:
    if game_id := slugify(PurePosixPath(file_name).stem, allow_unicode=True)[:60]:
        return game_id
    raise UserError(
        f"A game is named after its zip, and {file_name} has no letter or digit. Rename it."
    )


def install(
    execution: Execution, games: Catalog, game_id: str, file_name: str, data: bytes
) -> GameReport:
    """Check the game, and install it if it passes."""
    _require_ours(games, game_id)
    files = filetree.read_zip(file_name, data)
    game = unpacked_game(file_name, game_id, files)
    try:
        report = execution.check(partial(check_game, first_seed=1), game, {}, games.limits)
    except GameError as error:
        report = GameReport(problems={Fault.GAME_ERROR: str(error)})
    check_viewer(game, report)
    if not report.problems:
        game.resources()  # Refuses a damaged resources.zip, which the checker does not open.
        _choose(games, game_id, uploaded_id=keep_files(files))
    return report


def openspiel_choices(games: Catalog) -> dict[str, str]:
    """The titles of those that could be added, by id. None without the extra."""
    if not openspiel.is_installed():
        return {}
    from botbattle.gamekit.openspiel.registry import titles

    present = games.ids()
    by_title = sorted(titles().items(), key=lambda each: each[1].casefold())
    return {game_id: title for game_id, title in by_title if game_id not in present}


def add_openspiel(games: Catalog, game_id: str) -> None:
    if not openspiel.is_openspiel(game_id):
        raise UserError("Choose one of OpenSpiel's games from the list.")
    _choose(games, find_game(game_id).id, retired=False)


def require_same_game(
    execution: Execution, games: Catalog, game_id: str, file_name: str, data: bytes
) -> None:
    """Raises ConflictError if an update looks like the zip of another game."""
    try:
        old = games.info(games.folder(game_id, even_if_retired=True)).name
        update = unpacked_game(file_name, game_id, filetree.read_zip(file_name, data))
        new = execution.set_up(update, {}).name
    except GameError:
        return  # A broken game has no name to go by, and the checker says what is wrong with it.
    # A game with no name of its own goes by its id, so then the zip's name must tell.
    zip_id = slugify(PurePosixPath(file_name).stem, allow_unicode=True)
    if new == old == game_id and not zip_id.startswith(game_id):
        new = PurePosixPath(file_name).stem
    if new.casefold() != old.casefold():
        raise ConflictError(
            f"{file_name} holds {new}, not {old}, so nothing was changed. If it really is to "
            f"replace {old}, in its contests too, tick that the game has been renamed."
        )


def replace_rules(games: Catalog, game_id: str, file_name: str, data: bytes) -> None:
    _require_ours(games, game_id)
    suffix = PurePosixPath(file_name).suffix.lower()
    if suffix not in _RULES_SUFFIXES:
        raise UserError(f"Rules are Markdown (.md), HTML or a PDF, and {file_name} is not.")
    filetree.check_upload_size(file_name, len(data))
    old_names = [f"rules{each}" for each in _RULES_SUFFIXES]
    files = filetree.read_folder(games.folder(game_id, even_if_retired=True).path)
    files = {path: content for path, content in files.items() if path.lower() not in old_names}
    _choose(games, game_id, uploaded_id=keep_files(files | {f"rules{suffix}": data}))


def discard_upload(games: Catalog, game_id: str) -> None:
    if not games.has_original(game_id):
        raise UserError(f"{game_id} was only ever uploaded. Retire it instead.")
    _choose(games, game_id, uploaded_id=None)


def set_retired(games: Catalog, game_id: str, *, retired: bool) -> None:
    if retired and games.offered() == [game_id]:
        raise UserError("The Arena needs at least one game, so the last cannot be retired.")
    _choose(games, game_id, retired=retired)


def _require_ours(games: Catalog, game_id: str) -> None:
    if game_id in games.operators:
        raise UserError(f"{game_id} was given to the server with --game. Change it in its folder.")


def _choose(games: Catalog, game_id: str, **choice: object) -> None:
    GameChoice.objects.update_or_create(id=game_id, defaults=choice)
    games.announce_change()
