import pytest

from tableside.store.database import Database
from tests.match import skirmish
from tests.match.referee import Referee


@pytest.fixture
def referee(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(skirmish.install(tmp_path / "packages"))
    referee = Referee(Database(tmp_path / "data"), skirmish.SETUP)
    yield referee
    referee.database.close()
