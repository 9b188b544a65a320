import gzip
from contextlib import closing
from io import BytesIO

import pytest

from tableside.errors import BadInput
from tableside.store.backup import restore
from tableside.store.club_store import ClubStore
from tableside.store.database import FILE, Database
from tableside.store.games import Header, SavedGames, StoredEntry
from tests.match.save_fixtures import SAVED

HEADER = Header("a", "The ford", ("North", "South"), "secret")


@pytest.fixture
def club(tmp_path):
    with closing(Database(tmp_path / "club")) as database:
        store = ClubStore(database)
        store.update("rules", store.add("a", "rules", "Ours", {"n": 1}), lambda _: {"n": 2})
        store.add("a", "force", "Patrol", {"name": "Patrol", "men": 5})
        SavedGames(database).create(
            HEADER, [("key", "host", None)], {}, [StoredEntry(0, "begun", {})]
        )
        yield database


@pytest.fixture
def empty(tmp_path):
    with closing(Database(tmp_path / "empty")) as database:
        yield database


def restored(database, data):
    return dict(restore(database, BytesIO(data), "backup.sqlite3"))


def documents(database, kind):
    store = ClubStore(database)
    return [[v.document for v in store.history(kind, e.id)] for e in store.listed("a", kind)]


def test_a_backup_brings_everything_to_another_computer_once(club, empty):
    assert restored(empty, club.backup()) == {"rules": 1, "force": 1, "game": 1}
    assert restored(empty, club.backup()) == {}
    assert documents(empty, "rules") == [[{"n": 2}, {"n": 1}]]
    assert documents(empty, "force") == [[{"name": "Patrol", "men": 5}]]
    games = SavedGames(empty)
    assert games.entries(games.game_of("key")) == [StoredEntry(0, "begun", {})]


def test_a_backup_is_a_database_by_itself(club, tmp_path):
    (tmp_path / FILE).write_bytes(club.backup())
    with closing(Database(tmp_path)) as copy:
        assert documents(copy, "rules") == [[{"n": 2}, {"n": 1}]]


def test_restoring_loses_nothing_done_since(club):
    backup, store, games = club.backup(), ClubStore(club), SavedGames(club)
    store.update("rules", 1, lambda _: {"n": 3})
    store.update("force", 2, lambda force: force | {"men": 9})
    games.append(1, [StoredEntry(1, "fired", {})], {})
    assert restored(club, backup) == {"rules": 1, "force": 1}
    assert restored(club, backup) == {}
    assert documents(club, "rules") == [[{"n": 2}, {"n": 3}, {"n": 2}, {"n": 1}]]
    assert [versions[0] for versions in documents(club, "force")] == [
        {"name": "Patrol", "men": 9},
        {"name": "Patrol (restored)", "men": 5},
    ]
    assert games.bodies(1, 5) == ["fired", "begun"]


def test_the_version_before_a_restored_rulebook_is_the_one_that_was_in_force(club, empty):
    ClubStore(empty).add("a", "rules", "Ours", {"n": 9})
    assert restored(empty, club.backup())["rules"] == 1
    assert restored(empty, club.backup()) == {}
    assert documents(empty, "rules") == [[{"n": 2}, {"n": 9}, {"n": 1}, {"n": 9}]]
    assert ClubStore(empty).version("rules", 1).note == "Restored from a backup"


def test_a_game_that_went_on_differently_elsewhere_comes_back_beside_this_one(club, empty):
    restored(empty, club.backup())
    SavedGames(club).append(1, [StoredEntry(1, "fired", {})], {})
    SavedGames(empty).append(1, [StoredEntry(1, "ran", {})], {})
    assert restored(club, empty.backup()) == {"game": 1}
    games = SavedGames(club)
    assert [games.bodies(id, 1) for id in games.headers()] == [["fired"], ["ran"]]
    assert games.game_of("key") == 1


def test_a_released_database_can_be_restored(empty):
    data = gzip.decompress((SAVED / "0.1.0" / f"{FILE}.gz").read_bytes())
    assert restored(empty, data) == {"rules": 3, "force": 3, "game": 3}


@pytest.mark.parametrize(("data", "problem"), [(b"", "empty"), (b"A letter. " * 99, "damaged")])
def test_another_file_is_refused_by_its_own_name(club, data, problem):
    with pytest.raises(BadInput, match=f"^backup.sqlite3: .*{problem}"):
        restored(club, data)
