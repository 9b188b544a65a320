import pytest

from tableside.errors import BadInput
from tableside.store.club_store import ClubStore
from tableside.store.database import Database
from tests.waiting import at_once


@pytest.fixture
def store(tmp_path):
    database = Database(tmp_path)
    yield ClubStore(database)
    database.close()


def test_documents_are_listed_by_game_and_kind_in_order_of_name(store):
    for game, kind, name in [("a", "force", "Z"), ("a", "force", "y"), ("a", "map", "X")]:
        store.add(game, kind, name, {})
    store.add("b", "force", "W", {})
    assert [each.name for each in store.listed("a", "force")] == ["y", "Z"]


def test_adding_never_overwrites(store):
    first = store.add("a", "force", "Same", 1)
    assert store.add("a", "force", "Same", 2) != first
    assert store.get("force", first) == 1


def test_an_edit_adds_a_version_and_lists_the_document_under_its_new_name(store):
    id = store.add("a", "map", "Old", {"name": "Old"}, "Drawn")
    store.update("map", id, lambda old: old | {"name": "New"}, "Renamed")
    assert [(v.number, v.note, v.document) for v in store.history("map", id)] == [
        (2, "Renamed", {"name": "New"}),
        (1, "Drawn", {"name": "Old"}),
    ]
    assert store.version("map", id, 1).document == {"name": "Old"}
    assert [each.name for each in store.listed("a", "map")] == ["New"]
    with pytest.raises(BadInput, match="version of the map is no longer saved"):
        store.version("map", id, 3)


def test_edits_made_at_once_all_count(store):
    id = store.add("a", "rules", "Ours", [])
    at_once(lambda n: store.update("rules", id, lambda old: [*old, n]), range(8))
    assert sorted(store.get("rules", id)) == list(range(8))


def test_a_tap_sent_twice_counts_once(store):
    assert store.add("a", "force", "F", 0, tap="add") == store.add("a", "force", "F", 0, tap="add")
    for _ in range(2):
        store.update("force", 1, lambda old: old + 1, tap="edit")
    assert store.get("force", 1) == 1


def test_a_transaction_that_fails_leaves_nothing(store):
    with pytest.raises(BadInput), store.transaction():
        store.add("a", "force", "F", 0)
        raise BadInput("No.")
    assert store.listed("a", "force") == []


def test_only_a_rulebook_keeps_every_version(store, monkeypatch):
    monkeypatch.setattr("tableside.store.club_store.VERSIONS_KEPT", 2)
    for kind, kept in (("force", [5, 4]), ("rules", [5, 4, 3, 2, 1])):
        id = store.add("a", kind, "Ours", 1)
        for _ in range(4):
            store.update(kind, id, lambda old: old + 1)
        assert [version.document for version in store.history(kind, id)] == kept


def test_an_old_link_never_leads_to_another_document(store):
    gone = store.add("a", "force", "Old", 1)
    store.remove("force", gone)
    store.add("a", "force", "New", 2)
    for id in (gone, 10**30):
        with pytest.raises(BadInput, match="no longer saved"):
            store.get("force", id)
