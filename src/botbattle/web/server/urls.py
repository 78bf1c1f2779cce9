from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.http import require_safe

from botbattle.web.arena import views
from botbattle.web.common import refusals
from botbattle.web.server.api import api


@require_safe
def health(_: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("", views.arena_page),
    path("replays/<str:token>", views.arena_page, name="shared_replay"),
    path("healthz", health),
    path("api/", api.urls),
    path("accounts/", include("botbattle.web.accounts.views")),
    path("", include("botbattle.web.contests.urls")),
    path("", include("botbattle.web.administration.urls")),
    path("", include("botbattle.web.audience.urls")),
    path("", include("botbattle.web.copying.urls")),
    path("", include("botbattle.web.logins.urls")),
    path("games/", include("botbattle.web.games.urls")),
]

handler400 = refusals.bad_request
handler404 = refusals.not_found
handler500 = refusals.server_error
