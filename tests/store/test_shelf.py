from concurrent.futures import ThreadPoolExecutor

import pytest

from tableside.errors import BadInput
from tableside.store.database import Database
from tableside.store.shelf import Shelf


@pytest.fixture
def shelf(tmp_path):
    database = Database(tmp_path)
    yield Shelf(database)
    database.close()


def test_documents_are_listed_by_game_and_kind_in_order_of_name(shelf):
    for game, kind, name in [("a", "force", "Z"), ("a", "force", "y"), ("a", "map", "X")]:
        shelf.add(game, kind, name, {})
    shelf.add("b", "force", "W", {})
    assert [each.name for each in shelf.listed("a", "force")] == ["y", "Z"]


def test_adding_never_overwrites(shelf):
    first = shelf.add("a", "force", "Same", 1)
    assert shelf.add("a", "force", "Same", 2) != first
    assert shelf.get("force", first) == 1


def test_an_edit_adds_a_version_and_lists_the_document_under_its_new_name(shelf):
    id = shelf.add("a", "map", "Old", {"name": "Old"}, "Drawn")
    shelf.update("map", id, lambda old: old | {"name": "New"}, "Renamed")
    assert [(v.number, v.note, v.document) for v in shelf.history("map", id)] == [
        (2, "Renamed", {"name": "New"}),
        (1, "Drawn", {"name": "Old"}),
    ]
    assert shelf.version("map", id, 1).document == {"name": "Old"}
    assert [each.name for each in shelf.listed("a", "map")] == ["New"]
    with pytest.raises(BadInput, match="version of the map is no longer saved"):
        shelf.version("map", id, 3)


def test_edits_made_at_once_all_count(shelf):
    id = shelf.add("a", "rules", "Ours", [])
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: shelf.update("rules", id, lambda old: [*old, n]), range(8)))
    assert sorted(shelf.get("rules", id)) == list(range(8))


def test_a_tap_sent_twice_counts_once(shelf):
    assert shelf.add("a", "force", "F", 0, tap="add") == shelf.add("a", "force", "F", 0, tap="add")
    for _ in range(2):
        shelf.update("force", 1, lambda old: old + 1, tap="edit")
    assert shelf.get("force", 1) == 1


def test_a_transaction_that_fails_leaves_nothing(shelf):
    with pytest.raises(BadInput), shelf.transaction():
        shelf.add("a", "force", "F", 0)
        raise BadInput("No.")
    assert shelf.listed("a", "force") == []


def test_only_a_rulebook_keeps_every_version(shelf, monkeypatch):
    monkeypatch.setattr("tableside.store.shelf.VERSIONS_KEPT", 2)
    for kind, kept in (("force", [5, 4]), ("rules", [5, 4, 3, 2, 1])):
        id = shelf.add("a", kind, "Ours", 1)
        for _ in range(4):
            shelf.update(kind, id, lambda old: old + 1)
        assert [version.document for version in shelf.history(kind, id)] == kept


def test_an_old_link_never_leads_to_another_document(shelf):
    gone = shelf.add("a", "force", "Old", 1)
    shelf.remove("force", gone)
    shelf.add("a", "force", "New", 2)
    for id in (gone, 10**30):
        with pytest.raises(BadInput, match="no longer saved"):
            shelf.get("force", id)
