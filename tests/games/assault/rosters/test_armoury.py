import pytest

from tableside.club.forces import force_toml, read_force
from tableside.engine import Force, Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput
from tableside.reading.document import Document

GAME = find_game("assault")
TABLE = Unattended(Rulebook(GAME))
BOX = b"""
game = "assault"
name = "My box"

[[units]]
name = "Rifles"
type = "infantry"
strength = 4
defence = "Y"
attack = "0: RRG; 1-3: RRY"
points = 20

[[units]]
name = "Howitzers"
type = "off-board"
primary = "RYG"
secondary = "G"
points = 15
"""


def test_a_file_holds_unit_cards_and_artillery_cards():
    force = read_force(Document("box.toml", BOX))
    review = GAME.armoury.review(TABLE, force)
    assert (review.points, review.warnings) == (35, ())
    assert "Primary RYG" in GAME.armoury.summary(TABLE, force.units[1])
    assert read_force(Document("again.toml", force_toml(force).encode())) == force


def test_a_faulty_artillery_card_names_its_key():
    with pytest.raises(BadInput, match="units #2 primary"):
        read_force(Document("box.toml", BOX.replace(b'"RYG"', b'"3D6"')))


@pytest.mark.parametrize("typed", [{"type": "gun"}, {"type": "off-board", "primary": "yy"}])
def test_the_one_form_makes_either_kind_of_card(typed):
    form = {field.name: field.value for field in GAME.armoury.unit_fields(TABLE)}
    summary = GAME.armoury.summary(TABLE, form | typed | {"name": "Mine"})
    assert summary.startswith("Gun" if typed["type"] == "gun" else "Off-board artillery")


def test_a_deck_holds_five_support_cards():
    cards = [{"name": f"Card {n}", "type": "off-board", "primary": "Y"} for n in range(6)]
    force = Force(game="assault", name="Greedy", units=cards)
    assert "5 support cards" in GAME.armoury.review(TABLE, force).warnings[0]


def test_our_own_cards_say_that_they_are_invented():
    for force in (GAME.armoury.catalogue(), *GAME.armoury.bundled()):
        assert "invented" in GAME.armoury.review(TABLE, force).warnings[-1]
