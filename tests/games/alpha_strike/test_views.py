import pytest

from tableside.engine import Track
from tests.games.alpha_strike.duel import (
    END,
    HIT,
    RIFLES,
    blue,
    blue_first,
    board,
    card,
    correct,
    duel,
    fire,
    game,
    move,
    offers,
    pips,
    profile,
    red,
    take,
)


def in_combat(**quarry):
    state = blue_first(game([blue("Hunter")], [red("Quarry", **quarry)]))
    return state.then(move("Hunter")).then(move("Quarry"))


def badges(state, name="Quarry"):
    return [badge.text for badge in card(state, name).badges]


def test_damage_shows_as_pending_until_the_end_phase():
    state = in_combat().then(fire(), 12, 6)
    assert card(state, "Quarry").tracks[0] == Track("Armour", 10, 10, pending=3)
    assert "Weapon hit (pending)" in badges(state)
    state = take(state, "Quarry", "Hold fire").then(END)
    assert card(state, "Quarry").tracks[0] == Track("Armour", 7, 10)
    assert badges(state) == ["Weapon hit"]
    assert "2/2/0*" in card(state, "Quarry").summary


def test_a_special_that_is_not_automated_stays_on_the_card_marked_as_such():
    details = card(duel(None, {"specials": "CASE, MHQ5, TSM"}), "Quarry").details
    assert [each.text for each in details if each.manual] == ["MHQ5"]
    assert "CASE, TSM" in [each.text for each in details if not each.manual]


def test_a_hex_table_is_told_distances_in_hexes_and_a_leftover_inch_buys_nothing():
    state = blue_first(game([blue("Hunter")], [red("Quarry")], scale="hexes"))
    assert {"Move 5 hexes", "Sprint 7 hexes"} <= offers(state, "Hunter").keys()


def test_a_unit_with_two_of_a_name_gets_one_of_its_own():
    assert list(game([blue("Kiln"), blue("Kiln")], [red("Kiln")]).battle.units) == [
        "Kiln",
        "Kiln 2",
        "Kiln 3",
    ]


def test_hits_can_be_given_and_taken_back_by_hand():
    state = correct(duel(), "Quarry", "mp", 2)
    assert profile(state).ground == 2
    assert profile(correct(state, "Quarry", "mp", 1)).ground == 5


def test_a_wreck_brought_back_by_hand_reopens_the_battle():
    state = in_combat(armour=1, structure=2).then(fire(), HIT)
    state = take(state, "Quarry", "Hold fire").then(END)
    assert board(state).result
    state = correct(state, "Quarry", "structure", 1)
    assert (board(state).result, pips(state)) == (None, (0, 1))


def test_taking_back_an_attack_by_hand_gives_the_side_its_turn_again():
    state = in_combat().then(fire(), HIT)
    state = take(state, "Quarry", "Hold fire")
    assert board(correct(state, "Hunter", "attacked", False)).to_move == ("Blue",)


@pytest.mark.parametrize(
    ("keys", "told", "untold"),
    [
        ({}, "woods +1, rough or rubble +1, water 1″ deep +1, deeper water +3, height +2", "road"),
        (RIFLES, "height +4 (steps of 1″ at most)", "woods"),
        ({"type": "CV", "move": '8"w'}, "No woods or rough.", "rubble +1"),
    ],
)
def test_a_card_says_what_terrain_costs_its_unit(keys, told, untold):
    text = next(d.text for d in card(duel(None, keys), "Quarry").details if d.label == "Terrain")
    assert told in text
    assert untold not in text
