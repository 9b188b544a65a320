from dataclasses import replace

import pytest

from tableside.engine import Refused, Result
from tableside.engine.play.saving import Codec
from tableside.games.assault.battle import Battle
from tableside.games.assault.turns import result_of, verdict
from tests.games.assault.support import (
    battle,
    board,
    do,
    gun,
    infantry,
    next_turn,
    on_map,
    passes,
    place,
    to_action,
    to_support,
    truck,
)

RED, BLUE = infantry("Rifles", "Red", "A1"), infantry("Guards", "Blue", "S17")


def squads(count, **keys):
    return [infantry(f"Squad {n}", "Red", f"C{n}", **keys) for n in range(1, count + 1)]


def test_the_initiative_is_rolled_again_on_a_tie_and_the_winner_acts_first():
    played = do(battle(RED, BLUE, initiative="roll"), "initiative", "3 | 3 | 2 | 5")
    assert to_support(played).battle.turn.to_act == to_action(played).battle.turn.to_act == "Blue"


def test_an_action_keeps_to_its_phase_and_its_sides_move():
    with pytest.raises(Refused, match="Action Phase"):
        do(to_support(battle(RED, BLUE)), "dig-in", unit="Rifles")
    with pytest.raises(Refused, match="Red's move"):
        do(to_action(battle(RED, BLUE)), "dig-in", unit="Guards")


def test_a_pass_is_final_in_the_support_phase_and_a_pivot_is_free():
    played = passes(to_support(battle(RED, gun("Gun", "Blue", "S17"))))
    played = do(played, "pivot", unit="Gun", faces=2)
    assert (played.battle.turn.to_act, played.battle["Gun"].faces) == ("Blue", 2)
    assert played.battle["Gun"].fresh


def test_three_passes_in_a_row_end_the_action_phase():
    start = to_action(battle(*squads(2), BLUE))
    broken = passes(do(passes(start, 2), "dig-in", unit="Squad 1"), 2)
    assert broken.battle.turn.phase == "action"
    assert passes(broken).battle.turn.phase == "organisation"


def test_the_action_phase_ends_when_every_unit_has_had_its_one_activation():
    played = do(to_action(battle(*squads(2), BLUE)), "dig-in", unit="Squad 1")
    played = do(played, "dig-in", unit="Guards")
    with pytest.raises(Refused, match="already been activated"):
        do(played, "move", unit="Squad 1", to="D1")
    assert do(played, "dig-in", unit="Squad 2").battle.turn.phase == "organisation"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"marker": "firing"}, {"marker": None}),
        ({"marker": "delayed"}, {"marker": "normal"}),
        ({"marker": "digging"}, {"marker": None, "dug_in": True}),
        ({"marker": "hide"}, {"concealed": "hidden"}),
        ({"concealed": "hidden"}, {"concealed": "ambush"}),
        ({"marker": "fast"}, {"winded": True}),
        ({"winded": True}, {"winded": False}),
        ({"morale": "fallback"}, {"morale": "suppressed"}),
        ({"morale": "suppressed"}, {"morale": "steady"}),
    ],
)
def test_markers_flip_or_come_off_at_the_end_of_the_turn(before, after):
    assert after.items() <= vars(do(on_map(RED | before), "end-turn").battle["Rifles"]).items()


def test_one_smoke_comes_off_every_hex():
    played = do(on_map(RED, smoke={"B2": 3, "C3": 1}), "end-turn")
    assert (place(played, "B2").smoke, place(played, "C3").smoke) == (2, 0)


@pytest.mark.parametrize(
    ("unit", "holder"),
    [(RED, "Red"), (RED | {"morale": "suppressed"}, None), (truck("Lorry", "Red", "A1"), None)],
)
def test_an_objective_is_taken_by_a_steady_unit_that_is_no_soft_vehicle(unit, holder):
    assert place(do(on_map(unit, terrain={"A1": "objective"}), "end-turn"), "A1").held_by == holder


def test_an_objective_stays_taken_and_wins_after_the_last_turn():
    played = next_turn(to_action(battle(RED, BLUE, terrain={"A1": "objective"}, turns=2)))
    assert board(played).result is None
    played = do(to_action(do(played, "initiative")), "move", unit="Rifles", to="A2")
    over = next_turn(played)
    assert board(over).result == "Victory for Red, by 1 to 0 on objectives"
    assert (over.battle.result.winner, over.battle.result.scores) == ("Red", {"Red": 1, "Blue": 0})


def test_reinforcements_arrive_at_their_own_edge_in_their_turn():
    played = battle(RED, BLUE, infantry("Late", "Blue", arrives=2))
    assert played.battle["Late"].at is None
    second = next_turn(to_action(played))
    assert do(second, "initiative").battle["Late"].at == "J17"
    assert do(second, "deploy", unit="Late", hex="B9").battle["Late"].at == "B9"


def test_an_activation_costs_its_types_point_and_then_one_from_the_reserve():
    start = battle(
        *squads(5), BLUE | {"morale": "suppressed"}, gun("Gun", "Red", "E1"), first_points=5
    )
    with pytest.raises(Refused, match="only 2"):
        do(start, "plan", side="Red", infantry=3)
    played = passes(do(do(start, "plan", side="Red", infantry=1, gun=1), "plan", side="Blue"), 2)
    for number in range(1, 5):
        played = do(played, "dig-in", unit=f"Squad {number}")
    with pytest.raises(Refused, match="command point"):
        do(played, "dig-in", unit="Squad 5")
    assert do(played, "move", unit="Gun", to="E2").battle.turn.phase == "organisation"


def test_how_points_were_allotted_is_secret():
    played = do(battle(RED, BLUE, first_points=5), "plan", side="Red", infantry=2)
    assert [line.secret for line in played.lines if "2 infantry" in line.text] == ["Red"]
    assert "2 infantry" in repr(board(played, "Red"))
    assert board(played, "Blue").stats == ()


@pytest.mark.parametrize(("pool", "left"), [(8, 6), (5, 4), (3, 3)])
def test_each_loss_but_a_truck_takes_a_point_down_to_four(pool, left):
    played = battle(*squads(3), truck("Lorry", "Red", "E1"), BLUE, first_points=pool)
    for name in ("Squad 1", "Squad 2", "Lorry"):
        played.battle = played.battle.put(played.battle[name].eliminated())
    command = do(next_turn(to_action(played)), "initiative").battle.turn.commands["Red"]
    assert command.spare + command.reserve == left


def test_a_hex_can_be_corrected_by_hand():
    played = do(
        on_map(RED, terrain={"B2": "brush wire"}), "correct-hex", hex="B2", smoke=2, obstacle=""
    )
    assert (place(played, "B2").words(), place(played, "B2").smoke) == (("brush",), 2)


def test_a_finished_game_that_saved_only_a_sentence_opens_and_shows_it():
    over = next_turn(to_action(battle(RED, BLUE, terrain={"A1": "objective"}, turns=1)))
    codec, game = Codec(Battle), over.rulebook.game
    saved = codec.dump(over.battle)
    assert codec.load(saved) == over.battle
    saved["turn"]["result"] = "Red wins by 1 to 0 on objectives"
    opened = replace(over, battle=codec.load(saved))
    assert board(opened).result == "Red wins by 1 to 0 on objectives"
    assert list(game.faults(opened.table, opened.battle)) == []


@pytest.mark.parametrize(("text", "winner"), [("Blue wins on morale", "Blue"), ("A truce", None)])
def test_a_house_rule_may_give_its_verdict_as_text(text, winner):
    last = to_action(battle(RED, BLUE, turns=1))
    table = last.table
    table.use_bodies({verdict: lambda table, battle: text})
    assert result_of(table, last.battle) == Result(winner, text)
