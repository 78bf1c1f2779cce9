import pytest

from tests.support.school import School
from tests.web.logins.lti_platform import Platform
from tests.web.logins.openid_provider import OpenIdProvider
from tests.web.logins.people import connect
from tests.web.logins.serving import serving


@pytest.fixture(scope="session")
def own_school(tmp_path_factory):
    with School(tmp_path_factory.mktemp("logins")) as running:
        yield running


@pytest.fixture
def school(own_school):
    """With nobody but its administrator, since a namesake changes what a first login does."""
    own_school.resume().in_thread(_empty)
    return own_school


def _empty():
    from botbattle.web.accounts.models import User
    from botbattle.web.contests.models import Course
    from botbattle.web.logins.models import Provider

    for rows in (Provider.objects, Course.objects, User.objects.exclude(username="teacher")):
        rows.all().delete()


def _served(system):
    with serving(system.app) as system.url:
        yield system


@pytest.fixture(scope="session")
def running_provider():
    yield from _served(OpenIdProvider())


@pytest.fixture(scope="session")
def running_platform():
    yield from _served(Platform())


@pytest.fixture
def provider(running_provider, school):
    running_provider.fields = running_provider.register(school)
    return running_provider


@pytest.fixture
def platform(running_platform, school):
    running_platform.register(school)
    return running_platform


@pytest.fixture
def link(platform, contest):
    """The teacher's page of a link that opens `contest`."""
    return connect(platform, contest)
