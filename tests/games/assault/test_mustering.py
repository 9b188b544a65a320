import pytest

from tableside.errors import BadInput
from tests.games.assault.support import infantry, on_map


def test_a_card_has_defaults_for_movement_half_strength_and_its_other_sides():
    card = on_map(infantry("It", "Red", strength=3, defence="g y")).battle["It"].card
    assert (card.movement, card.half_strength, card.defence_from("above")) == (2, 2, "YG")


def test_defence_may_be_a_table_of_sides():
    card = on_map(infantry("It", "Red", defence={"front": "R", "above": "B"})).battle["It"].card
    assert (card.defence_from("flank"), card.defence_from("above")) == ("R", "B")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"defence": "YX"}, "units #2 defence.*R, Y, G or B"),
        ({"attack": "4-6: R; 1-3: Y"}, "attack.*near to far"),
        ({"attack": "lots"}, "attack.*range band"),
        ({"at": "Z99"}, "at.*A1 to S17"),
        ({"at": "A1"}, "at.*First is in A1"),
        ({"name": "First"}, "two units"),
        ({"traits": ["scuot"]}, 'Did you mean "scout"'),
        ({"half": 5}, "half"),
        ({"remaining": 5}, "remaining"),
        ({"riding": "First"}, "riding.*tracked armour"),
        ({"strenght": 4}, 'Did you mean "strength"'),
    ],
)
def test_a_faulty_unit_is_refused_with_its_place_and_a_remedy(keys, words):
    with pytest.raises(BadInput, match=words):
        on_map(infantry("First", "Red", "A1"), infantry("Second", "Red", "B1") | keys)


def test_a_faulty_map_is_refused_with_its_place_and_a_remedy():
    with pytest.raises(BadInput, match=r'map terrain J5.*Did you mean "heavy-forest"'):
        on_map(terrain={"J5": "heavy-forrest"})
    with pytest.raises(BadInput, match="off the map"):
        on_map(smoke={"J30": 1})


def test_terrain_is_read_in_any_case():
    assert on_map(terrain={"j5": "Heavy_Forest"}).battle.place("J5").terrain == "heavy-forest"
