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


def test_adding_never_overwrites_but_keeping_does(shelf):
    first = shelf.add("a", "force", "Same", 1)
    assert shelf.add("a", "force", "Same", 2) != first
    assert shelf.keep("a", "map", "Same", 3) == shelf.keep("a", "map", "Same", 4)
    assert shelf.get("force", first) == 1
    assert [shelf.get("map", each.id) for each in shelf.listed("a", "map")] == [4]


def test_an_old_link_never_leads_to_another_document(shelf):
    gone = shelf.add("a", "force", "Old", 1)
    shelf.remove("force", gone)
    shelf.add("a", "force", "New", 2)
    for id in (gone, 10**30):
        with pytest.raises(BadInput, match="no longer saved"):
            shelf.get("force", id)
