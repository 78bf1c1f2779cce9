import sys

import pytest

from tests.support.school import SchoolPeople, write_games
from tests.support.site import Site
from tests.web.copying.scene import write_game


class NumbersSchool(SchoolPeople, Site):
    def __init__(self, folder):
        super().__init__(folder, write_game(folder), *write_games(folder))
        self.open()


@pytest.fixture(scope="module")
def short_questions():
    """One match's worth."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("botbattle.web.copying.behaviour.positions.WANTED", 30)
        yield


@pytest.fixture(scope="module")
def numbers_school(tmp_path_factory, short_questions):
    with NumbersSchool(tmp_path_factory.mktemp("copying")) as school:
        yield school


@pytest.fixture
def school(numbers_school):
    return numbers_school.resume()


@pytest.fixture
def without_copydetect(monkeypatch):
    monkeypatch.setitem(sys.modules, "copydetect", None)
