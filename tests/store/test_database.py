import sqlite3
from contextlib import closing

import pytest

from tableside.errors import BadInput
from tableside.store.club_store import ClubStore
from tableside.store.database import FILE, Database, NotSaved, packed


@pytest.fixture
def saved(tmp_path):
    with closing(Database(tmp_path)) as database:
        for number in range(40):
            ClubStore(database).add("a-game", "force", f"Force {number}", "x" * 500)
    return tmp_path / FILE


def refusal(file):
    """Why the file cannot be opened; it must be left exactly as it was."""
    before = file.read_bytes()
    with pytest.raises(BadInput) as caught:
        Database(file.parent)
    assert file.read_bytes() == before
    assert caught.value.file == str(file)
    return caught.value.problem


def test_every_commit_is_flushed_through_a_write_ahead_log(tmp_path):
    with closing(Database(tmp_path)) as database:
        assert database.read("PRAGMA journal_mode") == [("wal",)]
        assert database.read("PRAGMA synchronous") == [(2,)]


def test_a_folder_is_held_by_one_server_at_a_time(saved):
    with closing(Database(saved.parent)), pytest.raises(BadInput, match="another Tableside"):
        Database(saved.parent)
    Database(saved.parent).close()


def test_a_newer_versions_file_is_left_alone(saved):
    with closing(sqlite3.connect(saved)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer Tableside" in refusal(saved)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Not a database. " * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + b"\xff" * 4096,
    ],
)
def test_a_damaged_file_is_left_alone(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert "damaged" in refusal(saved)


def test_a_changed_byte_inside_a_record_is_found_when_it_is_read(saved):
    data, record = saved.read_bytes(), packed("x" * 500)
    saved.write_bytes(data.replace(record, record[:8] + bytes([record[8] ^ 1]) + record[9:]))
    with closing(Database(saved.parent)) as database, pytest.raises(BadInput, match="damaged"):
        ClubStore(database).get("force", 1)


def test_a_changed_byte_in_a_columns_name_is_damage_too(saved):
    saved.write_bytes(saved.read_bytes().replace(b"kind TEXT", b"kine TEXT"))
    assert "damaged" in refusal(saved)


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    assert "not Tableside's" in refusal(tmp_path / FILE)


def test_a_file_in_place_of_the_folder_is_named(saved):
    with pytest.raises(BadInput, match="Name another folder"):
        Database(saved)


def test_on_a_read_only_disk_everything_can_be_read_and_nothing_saved(saved, monkeypatch):
    connect = sqlite3.connect

    def read_only_disk(file, **options):
        target = f"{file.as_uri()}?mode=ro" if file == saved else str(file)
        return connect(target, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only_disk)
    with closing(Database(saved.parent)) as database:
        assert database.read_only
        assert len(ClubStore(database).listed("a-game", "force")) == 40
        with pytest.raises(NotSaved, match="read-only"):
            ClubStore(database).add("a-game", "force", "One more", {})
