import pytest

from tableside.playtest.scenario import find_scenario


@pytest.fixture
def scenario(toss_file):
    return find_scenario(toss_file)
