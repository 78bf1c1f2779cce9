from django.urls import path

from botbattle.web.accounts.access import guarded_urls
from botbattle.web.audience import finals_views, follower_views, match_views
from botbattle.web.contests.courses.guards import staff_urls
from botbattle.web.contests.models import Role

_LINK = "runs/<int:run_id>/audience"

urlpatterns = [
    path("live/<str:code>", follower_views.follow, name="follow"),
    path("live/<str:code>/player", follower_views.player, name="followers_player"),
    # It shows unpublished results, so it is for those who may publish them.
    *staff_urls(
        Role.TEACHER,
        [
            (f"{_LINK}/start", finals_views.start, "start_audience"),
            (f"{_LINK}/projector/", finals_views.projector, "projector"),
            (f"{_LINK}/projector/<path:path>", finals_views.projector, "projector"),
            (f"{_LINK}/show", finals_views.show, "show_audience"),
            (f"{_LINK}/end", finals_views.end, "end_audience"),
        ],
    ),
    *guarded_urls(
        match_views.require_presenter,
        [
            ("audience", match_views.projector, "match_projector"),
            ("audience/start", match_views.start, "present_match"),
            ("audience/show", match_views.show, "show_match"),
            ("audience/end", match_views.end, "end_match_audience"),
        ],
    ),
]
