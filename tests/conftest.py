"""Fixtures that the tests of several packages share."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.playtest import toss

# How long an example takes depends on the machine, so it fails no test.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


@pytest.fixture
def own_modules(monkeypatch):
    """Modules that the test adds are forgotten when it ends."""
    monkeypatch.setenv("TABLESIDE_MODULES", "")


@pytest.fixture
def toss_file(tmp_path, monkeypatch, pytestconfig):
    """A scenario of Toss, which this process and those it starts can all play."""
    folder, root = toss.install(tmp_path / "packages"), pytestconfig.rootpath
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, root / "src", root))))
    return str(folder / "toss.toml")
