from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.large_class import enrol_many
from tests.support.school import bot, four_entries


def test_results_are_counted_once_for_a_crowd_and_again_when_the_database_changes(
    school, monkeypatch
):
    from botbattle.tournament.statistics import recount
    from botbattle.web.contests.models import Entry, Finalist

    contest, (ada, ben, *_) = four_entries(school, format="swiss")
    contest.finals(publish=2)
    counts, counted = [], recount.recount
    monkeypatch.setattr(recount, "recount", lambda *a, **k: counts.append(1) or counted(*a, **k))
    site = f"{contest.page}/results/"
    paths = [contest.page, f"{contest.api}/standings", site, f"{contest.api}/matches"]

    def read():
        with ThreadPoolExecutor(len(paths)) as threads:
            return list(threads.map(lambda path: school.stranger().get(path).text, paths))

    assert all("Ada B." in text for text in read() + read())
    mine = r'<tr class="mine"><td>\d</td><th scope="row">(.*?)<'
    assert [person.find(contest.page, mine) for person in (ada, ben)] == ["Ada B.", "Ben O."]
    assert len(counts) == 1

    # As another process would, which can tell this one nothing.
    school.in_thread(lambda: Finalist.objects.filter(name="Ada B.").update(name="<Zed>"))
    assert all("Zed" in text and "Ada B." not in text for text in read())
    assert "&lt;Zed&gt;" in ben.get(contest.page).text
    assert "&lt;Zed&gt;" in contest.teacher.get(f"{contest.manage}/finals").text
    school.in_thread(lambda: Entry.objects.filter(name="Ben O.").update(disqualified=True))
    assert "Ben O. (disqualified)" in ada.read(contest.page)
    assert (len(contest.standings()), len(counts)) == (3, 3)


def test_finalists_are_chosen_with_no_query_for_each(school):
    from botbattle.web.contests.models import Contest, Run
    from botbattle.web.contests.runs.finalists import _add_finalists

    def choose(number):
        contest = Contest.objects.get(pk=number)
        run = contest.runs.create(
            number=1, seed=1, game_version=contest.game_version, terms={}, state=Run.State.CANCELLED
        )
        with CaptureQueriesContext(connection) as made:
            _add_finalists(run, contest.entries.all())
        return len(made), run.finalists.filter(members__isnull=False).count()

    figures = []
    for size in (2, 20):
        contest = school.contest(title=f"With {size}")
        school.in_thread(enrol_many, contest.number, size, bot(1))
        figures.append(school.in_thread(choose, contest.number))
    assert figures == [(figures[0][0], 2), (figures[0][0], 20)]
