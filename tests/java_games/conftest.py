import contextlib

import pytest

from tests.java_games.games import OBEDIENT, factory_of, started


@pytest.fixture(scope="package")
def obedient_factory():
    with factory_of(OBEDIENT) as factory:
        yield factory


@pytest.fixture
def obedient(obedient_factory):
    """An initialised instance of the game that does as its moves say."""
    with contextlib.closing(started(obedient_factory)) as game:
        yield game
