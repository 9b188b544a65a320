"""The web application, in this process."""

import pytest
from fastapi.testclient import TestClient

from tableside.store.database import Database
from tableside.web.app import create_app
from tableside.web.server.site import Website
from tests.match import skirmish
from tests.web.seat import Seat


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(skirmish.install(tmp_path / "packages"))
    database = Database(tmp_path / "data")
    yield Website.of(database)
    database.close()


@pytest.fixture
def client(site):
    """The host's own computer."""
    return TestClient(create_app(site), "http://127.0.0.1", client=("127.0.0.1", 1))


@pytest.fixture
def guest(client):
    """A phone in the room. Its address is only a label: no socket is opened."""
    return TestClient(client.app, "http://127.0.0.1", client=("a-phone", 1))


@pytest.fixture
def match(site):
    return site.matches.seated(site.matches.begin(skirmish.SETUP).token)[0]


@pytest.fixture
def seats(guest, match):
    """The seats of a game of Skirmish by name: North, South, Spectator and Host."""
    return {seat.name: Seat(guest, seat.token) for seat in match.seats}
