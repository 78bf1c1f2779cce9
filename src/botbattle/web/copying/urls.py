from botbattle.web.contests.courses.guards import staff_urls
from botbattle.web.contests.models import Role
from botbattle.web.copying import views

_REPORT = "contests/<int:contest_id>/copying"

urlpatterns = staff_urls(
    Role.TEACHER,
    [
        (_REPORT, views.report_page, "copying"),
        (f"{_REPORT}/start", views.start, "start_copying"),
        (f"{_REPORT}/stop", views.stop, "stop_copying"),
        (f"{_REPORT}/<int:one_id>/<int:other_id>", views.pair_page, "copying_pair"),
    ],
)
