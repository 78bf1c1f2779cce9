"""A contest's rubric, and the private bots that it may name."""

from pathlib import PurePosixPath

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from botbattle.bots.source import AnyBot, BotSource
from botbattle.errors import UserError
from botbattle.filetree import listing
from botbattle.gamekit import samples
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import resolve_options
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.gamekit.versions import has_same_rules
from botbattle.match.spec import random_seed
from botbattle.tournament.marks.folder import folder_name
from botbattle.tournament.marks.marking import terms_of
from botbattle.tournament.marks.receipt import Terms
from botbattle.tournament.marks.rubric import MAX_PARTS, Part, Rubric
from botbattle.tournament.settings import whole_games
from botbattle.web.common.refusals import ConflictError
from botbattle.web.common.storage import pack
from botbattle.web.contests.games import game_of, options_of, seats_of
from botbattle.web.contests.models import Contest, PrivateBot, Run, Scheme, built_in_label
from botbattle.web.games.catalog import Catalog
from botbattle.web.games.versions import kept_game

PRIVATE = "opponents/"
"""Begins a private bot's name in a rubric. It is also its folder in a rubric's download."""
_USUAL_GAMES = 20
_USUAL_OPPONENTS = 2


def scheme_of(contest: Contest) -> Scheme | None:
    return Scheme.objects.filter(contest=contest).first()


def unfinished_markings(contest: Contest) -> QuerySet[Run]:
    return contest.runs.filter(kind=Run.Kind.MARKING, state__in=Run.UNFINISHED)


def rubric_of(scheme: Scheme) -> Rubric:
    """It has no seats, options or limits, which are the contest's."""
    return msgspec.convert(scheme.rubric, Rubric)


def suggested_rubric(games: Catalog, contest: Contest) -> Rubric:
    names = [*choices_of(games, contest)][:_USUAL_OPPONENTS]
    parts = [Part(bot=name, points=100 / len(names)) for name in names]
    count = whole_games(_USUAL_GAMES, seats_of(games, contest))
    return Rubric(seed=random_seed(), games=count, parts=parts)


def choices_of(games: Catalog, contest: Contest) -> dict[str, str]:
    """The opponents that a part can name, with their labels."""
    if seats_of(games, contest) == 1:
        return {}
    built_ins = samples.opponents(game_of(games, contest))
    private = contest.private_bots.order_by("name").values_list("name", flat=True)
    choices = {BUILT_IN_PREFIX + name: built_in_label(name) for name in built_ins}
    return choices | {PRIVATE + name: f"{name} (private)" for name in private}


def terms_for(games: Catalog, contest: Contest, rubric: Rubric) -> Terms:
    """Raises UserError if the rubric does not fit the game as it is now."""
    game, seats = _game_to_mark(games, contest), seats_of(games, contest)
    options = resolve_options(games.all_options(game), options_of(games, contest))
    rubric = rubric.with_terms(seats, options, contest.limits)
    rubric.check(seats)
    return terms_of(game, rubric, opponents_of(contest, game, rubric))


def opponents_of(contest: Contest, game: GameFolder, rubric: Rubric) -> list[AnyBot | None]:
    return [_opponent(contest, game, part.bot) if part.bot else None for part in rubric.parts]


def with_own_opponents(games: Catalog, contest: Contest, rubric: Rubric) -> Rubric:
    """A file's rubric, in which each path stands for the private bot that has its name."""
    choices = {choice.lower(): choice for choice in choices_of(games, contest)}

    def own(part: Part) -> Part:
        if part.bot is None or not choices:
            return part
        path = PurePosixPath(part.bot.replace("\\", "/"))
        names = [part.bot, PRIVATE + path.name, PRIVATE + path.name.partition(".")[0]]
        if found := next((choices[n.lower()] for n in names if n.lower() in choices), None):
            return msgspec.structs.replace(part, bot=found)
        raise UserError(
            f"The rubric names {part.bot}. Upload that as a private bot first, or name one of: "
            f"{listing(choices.values())}."
        )

    return Rubric(seed=rubric.seed, games=rubric.games, parts=[*map(own, rubric.parts)])


@transaction.atomic
def keep_private_bot(contest: Contest, source: BotSource) -> tuple[PrivateBot, bool]:
    """In place of any with the same name. Also says whether it is new."""
    name = folder_name(source.name)
    _require_no_marking(contest)
    if contest.private_bots.exclude(name=name).count() >= MAX_PARTS:
        raise UserError(f"A contest holds {MAX_PARTS} private bots. Delete one first.")
    stored = {"language": source.language, "start_file": source.entry, "digest": source.version}
    return PrivateBot.objects.update_or_create(
        contest=contest, name=name, defaults=stored | {"files": pack(source.files)}
    )


@transaction.atomic
def delete_private_bot(bot: PrivateBot) -> None:
    _require_no_marking(bot.contest)
    scheme = scheme_of(bot.contest)
    if scheme and any(part.bot == PRIVATE + bot.name for part in rubric_of(scheme).parts):
        raise ConflictError(f"The rubric marks against {bot.name}. Take it out of that first.")
    bot.delete()


def _require_no_marking(contest: Contest) -> None:
    locked = Contest.objects.select_for_update().get(pk=contest.pk)
    if unfinished_markings(locked).exists():
        raise ConflictError("The class is being marked just now. Wait for that, or cancel it.")


def _game_to_mark(games: Catalog, contest: Contest) -> GameFolder:
    """The version of the last marking while the rules are the same, so that its games stand."""
    game = game_of(games, contest)
    last = contest.runs.filter(kind=Run.Kind.MARKING).order_by("pk").last()
    if last and has_same_rules(last.game_version_id, game.version):
        return kept_game(contest.game, last.game_version_id)
    return game


def _opponent(contest: Contest, game: GameFolder, name: str) -> AnyBot:
    if name.startswith(BUILT_IN_PREFIX):
        return samples.sample_bot(game, name.removeprefix(BUILT_IN_PREFIX))
    if (
        private := contest.private_bots.defer("files")
        .filter(name=name.removeprefix(PRIVATE))
        .first()
    ):
        return private.stored()
    raise UserError(f"The private bot {name.removeprefix(PRIVATE)} has been deleted.")
