"""A teacher's link for matches from the Arena, and the projector that it follows."""

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from botbattle.errors import UserError
from botbattle.match.stream.messages import MatchStart, encode_lines
from botbattle.match.stream.replay import decompress
from botbattle.match.stream.visibility import without_any_log
from botbattle.web.accounts.models import User
from botbattle.web.arena.shares import shared_replay
from botbattle.web.audience import projectors
from botbattle.web.audience.models import LiveLink, idle_deadline, open_links, remove_ended_links
from botbattle.web.common.refusals import ForbiddenError
from botbattle.web.contests.models import Role
from botbattle.web.contests.requests import ContestRequest
from botbattle.web.games.versions import keep_game


def may_present(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User):
        return False
    return user.makes_contests or user.posts.filter(role=Role.TEACHER).exists()


def require_presenter(user: User, _: object) -> None:
    if not may_present(user):
        raise ForbiddenError("Only a teacher can present a match with a live link.")


@require_POST
def start(request: ContestRequest) -> HttpResponse:
    """A link that is open goes on to this match, so that nobody has to type a new one."""
    if not (key := request.POST.get("share")):
        raise UserError("Choose a match in the Arena, and press Share.")
    share = shared_replay(key)
    played = next(each for each in decompress(share.data) if isinstance(each, MatchStart)).game
    game = keep_game(request.games.as_played(played.id, played.version))
    shown = {"share": share, "game": game.id, "game_version": game.version, "screen": ""}
    remove_ended_links()
    LiveLink.objects.update_or_create(shown | {"ends": idle_deadline()}, presenter=request.user)
    return redirect("match_projector")


@require_POST
def end(request: ContestRequest) -> HttpResponse:
    LiveLink.objects.filter(presenter=request.user).delete()
    messages.success(request, "The audience's link has ended.")
    return redirect("contests")


@require_safe
def projector(request: ContestRequest) -> HttpResponse:
    link = open_links().filter(presenter=request.user).select_related("share").first()
    if not (link and link.share):
        return render(request, "audience/no_match.html")
    context = projectors.context_of(request, link, reverse("show_match"))
    context["stream"] = encode_lines(without_any_log(decompress(link.share.data))).decode()
    return render(request, "audience/match_projector.html", context)


@require_POST
def show(request: ContestRequest) -> HttpResponse:
    """A tab that still has the match before leads nobody."""
    screen = projectors.screen_in(request)
    links = open_links().filter(presenter=request.user, share=screen.stamp)
    return projectors.show(request, links, screen)
