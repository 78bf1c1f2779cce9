from django.urls import path

from botbattle.web.audience import follower_views, teacher_views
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
            (f"{_LINK}/start", teacher_views.start, "start_audience"),
            (f"{_LINK}/projector/", teacher_views.projector, "projector"),
            (f"{_LINK}/projector/<path:path>", teacher_views.projector, "projector"),
            (f"{_LINK}/show", teacher_views.show, "show_audience"),
            (f"{_LINK}/end", teacher_views.end, "end_audience"),
        ],
    ),
]
