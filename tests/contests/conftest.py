import pytest

from tests.contests.school import School


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school")) as running:
        yield running


@pytest.fixture
def contest(school):
    return school.contest()
