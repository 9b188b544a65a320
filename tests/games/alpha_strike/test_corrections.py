"""A correction by hand leaves a legal battle, with a way on."""

import pytest

from tests.games.alpha_strike.duel import (
    BOLT_ONS,
    END,
    act,
    blue,
    blue_first,
    board,
    correct,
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
    assert board(state).result == "Victory for Red, 20 points to 0."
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
