import shutil

import pytest

from tests.saves.saved import MATCHMAKING, started


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.tavern"


@pytest.fixture(scope="session")
def _matchmaking(tmp_path_factory):
    made = tmp_path_factory.mktemp("saved") / "game.tavern"
    started(made, *MATCHMAKING)
    return made


@pytest.fixture
def game(_matchmaking, path):
    """A copy of the game in which Ann wins Bo with a pie."""
    shutil.copy(_matchmaking, path)
    return path
