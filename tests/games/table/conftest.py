import pytest

from games.services.groups import create_group
from tests.games.table.cast import NAMES, start


@pytest.fixture
def group(db):
    return create_group("Kitchen", NAMES, "Europe/London")


@pytest.fixture
def championship(group):
    """Three rounds, fewest losses."""
    return start(group)
