"""A correction by hand leaves a legal battle, with a way on."""

import pytest
from pydantic import TypeAdapter

from tableside.engine import FrozenMap, Result
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.units import Hit
from tests.games.alpha_strike.support import (
    BOLT_ONS,
    END,
    HIT,
    act,
    blue,
    blue_first,
    board,
    correct,
    fire,
    game,
    move,
    offers,
    pips,
    red,
)


def turn_played(state):
    for side in ("Blue", "Red"):
        if board(state).to_move == (side,):
            state = state.then({"do": "cease-fire", "side": side})
    return state.then(END)


def all_moved(**scenario):
    state = game([blue("Hunter")], [red("Quarry", bolt_on="mortar")], [BOLT_ONS], **scenario)
    return blue_first(state).then(move("Hunter")).then(move("Quarry"))


def test_a_wreck_comes_back_as_it_was_and_the_next_turn_begins():
    state = all_moved()
    for dial, value in (("armour", 4), ("weapon", 1), ("uses", 1)):
        state = correct(state, "Quarry", dial, value)
    expected = turn_played(state).battle
    over = turn_played(correct(state, "Quarry", "structure", 0))
    assert board(over).result == "Victory for Blue."
    assert correct(over, "Quarry", "structure", 5).battle == expected


WEAPON_HIT, HEAD_BLOWN_OFF = 6, 12  # on the 'Mech critical table


def killed_by(last_shot, *rolls):
    """Quarry, with 10 armour, takes 3 damage, 1 heat and a weapon hit, and then a last shot."""
    blues = [blue("Hunter", specials="HT1/1/1"), blue("Second", damage=last_shot)]
    state = blue_first(game(blues, [red("Quarry"), red("Other")]))
    for name in ("Hunter", "Quarry", "Second", "Other"):
        state = state.then(move(name))
    state = state.then(fire(), 12, WEAPON_HIT).then(fire("Second"), *rolls)
    assert pips(state) == (0, 0)
    return state


@pytest.mark.parametrize(
    ("last_shot", "armour"), [(("3/3/1", 12, HEAD_BLOWN_OFF), 4), (("12/12/1", HIT), 0)]
)
def test_a_unit_killed_in_error_keeps_its_armour_and_what_was_pending(last_shot, armour):
    state = killed_by(*last_shot)
    at_once = turn_played(correct(state, "Quarry", "structure", 5)).battle["Quarry"]
    next_turn = correct(turn_played(state), "Quarry", "structure", 5).battle["Quarry"]
    assert (at_once.armour, at_once.hits, at_once.heat) == (armour, (Hit.WEAPON,), 1)
    assert next_turn == at_once


def test_a_game_that_was_saved_with_only_its_last_sentence_is_still_over():
    over, battles = correct(turn_played(all_moved()), "Quarry", "structure", 0), TypeAdapter(Battle)
    assert over.battle.result == Result("Blue", "Victory for Blue.")
    saved = battles.dump_python(over.battle, mode="json")
    assert battles.validate_python(saved) == over.battle
    saved["result"] = "Victory for Blue."
    assert str(battles.validate_python(saved).result) == "Victory for Blue."


def test_a_unit_that_withdrew_comes_back_as_it_was():
    state = blue_first(game([blue("Hunter"), blue("Second")], [red("Quarry")]))
    state = correct(state, "Hunter", "heat", 2)
    back = correct(state.then(act("withdraw")), "Hunter", "structure", 5)
    assert back.battle["Hunter"] == state.battle["Hunter"]


def test_between_turns_the_result_follows_a_correction_both_ways():
    state = turn_played(all_moved(turns=2))
    over = correct(state, "Quarry", "structure", 0)
    assert board(over).result == "Victory for Blue."
    assert correct(over, "Quarry", "structure", 5).battle == state.battle


def test_a_result_on_points_is_counted_again():
    blues, reds = [blue("Hunter", pv=30), blue("Second", pv=20)], [red("Quarry")]
    state = blue_first(game(blues, reds, turns=1))
    state = turn_played(state.then(move("Hunter")).then(move("Second")).then(move("Quarry")))
    assert board(state).result == "A draw on points."
    state = correct(state, "Second", "structure", 0)
    scores = FrozenMap({"Blue": 0, "Red": 20})
    assert state.battle.result == Result("Red", "Victory for Red, 20 points to 0.", scores)
    state = correct(state, "Second", "structure", 2)
    assert (board(state).result, pips(state, "Second")) == ("A draw on points.", (10, 2))


def test_a_move_set_by_hand_takes_its_sides_slot_and_gives_it_back():
    state = blue_first(game([blue("Hunter"), blue("Second")], [red("Quarry"), red("Other")]))
    moved = correct(state, "Hunter", "moved", "ground")
    assert board(moved).to_move == ("Red",)
    assert correct(moved, "Hunter", "moved", "").battle == state.battle


@pytest.mark.parametrize("name", ["Hunter", "Quarry"])
def test_a_move_taken_back_before_any_attack_can_be_made_again(name):
    assert not offers(correct(all_moved(), name, "moved", ""), name)["Stand still"].blocked
