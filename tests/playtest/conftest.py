import os
from pathlib import Path

import pytest

from tableside.playtest.scenario import find_scenario
from tests.playtest import toss


@pytest.fixture
def toss_file(tmp_path, monkeypatch):
    """A scenario of Toss, which this process and those it starts can all play."""
    folder = toss.install(tmp_path / "packages")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, Path(__file__).parents[2]))))
    return str(folder / "toss.toml")


@pytest.fixture
def scenario(toss_file):
    return find_scenario(toss_file)
