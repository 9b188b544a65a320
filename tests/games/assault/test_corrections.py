"""Corrections by hand, and attacks that wait for their dice."""

import pytest

from tableside.engine import Refused
from tableside.engine.play.replay import Answer, Speed, play
from tableside.engine.rulebook.steps import read_step
from tests.games.assault.support import (
    battle,
    board,
    dice,
    do,
    infantry,
    next_turn,
    offers,
    tank,
    to_action,
)
from tests.support import Played

RIFLES, FOE = infantry("Rifles", "Red", "J5"), infantry("Foe", "Blue", "J7")
FAR = infantry("Far", "Blue", "A1", attack="")


def correct(played, unit=None, **values):
    game, now = played.rulebook.game, played.battle
    for dial in game.dials(played.table, now, unit):
        if dial.field.name in values:
            now = dial.set(played.table, now, values[dial.field.name])
    now = game.adapt(played.table, now)
    assert list(game.faults(played.table, now)) == []
    return Played(played.rulebook, now, (), [])


def test_a_unit_that_was_eliminated_comes_back_as_it_was():
    foe = tank("Foe", "Blue", "J7", faces=2, remaining=1, immobilised=True, winded=True)
    start = to_action(battle(RIFLES | {"anti_armour": "1-8: R"}, foe, FAR))
    shot = do(start, "fire", "H | -", unit="Rifles", target="Foe")
    assert shot.battle["Foe"].gone
    assert correct(shot, "Foe", strength=1).battle["Foe"] == start.battle["Foe"]


def test_if_its_hex_is_taken_it_comes_back_next_to_it():
    gone = correct(to_action(battle(RIFLES, FOE, FAR)), "Foe", strength=0)
    back = correct(do(gone, "move", unit="Rifles", to="J7"), "Foe", strength=2).battle
    assert back["Foe"].at.distance(back["Rifles"].at) == 1


def test_riders_of_a_tank_that_is_taken_off_get_down_beside_it():
    start = to_action(battle(RIFLES, tank("Tank", "Red", "J4"), FAR))
    played = correct(do(start, "mount", unit="Rifles", carrier="Tank"), "Tank", strength=0)
    back = correct(played, "Tank", strength=4).battle
    assert (back["Tank"].at, back["Rifles"].at.distance(back["Tank"].at)) == ("J4", 1)


def test_the_result_follows_a_correction_both_ways():
    start = to_action(battle(RIFLES, FOE))
    over = correct(start, "Foe", strength=0)
    assert board(over).result == "Victory for Red: the enemy has no units left"
    assert correct(over, "Foe", strength=4).battle == start.battle


def test_a_battle_that_ended_with_the_turn_goes_on_with_the_next():
    start = to_action(battle(RIFLES, FOE | {"remaining": 1}))
    over = next_turn(do(start, "fire", "H - | - -", unit="Rifles", target="Foe"))
    turn = correct(over, "Foe", strength=1).battle.turn
    assert (turn.result, turn.number, turn.phase) == (None, 2, "initiative")


def test_a_later_last_turn_or_an_objective_changes_the_result():
    over = next_turn(to_action(battle(RIFLES, FOE, terrain={"J5": "objective"}, turns=1)))
    assert do(over, "correct-hex", hex="J5", held_by="Blue").battle.result.winner == "Blue"
    turn = correct(over, turns=2).battle.turn
    assert (turn.result, turn.number, turn.phase) == (None, 2, "initiative")


def test_a_morale_marker_and_an_action_marker_are_never_on_together():
    fired = do(to_action(battle(RIFLES, FOE)), "fire", "- - | - -", unit="Rifles", target="Foe")
    pinned = correct(fired, "Rifles", morale="suppressed")
    assert pinned.battle["Rifles"].marker is None
    with pytest.raises(Refused, match="Steady"):
        correct(pinned, "Rifles", marker="fast")


def test_correcting_a_moving_unit_keeps_its_move_and_unmarking_it_takes_the_move_back():
    moving = do(to_action(battle(RIFLES, FOE)), "move", unit="Rifles", to="J3")
    assert correct(moving, "Rifles", strength=3).battle.turn == moving.battle.turn
    turn = correct(moving, "Rifles", marker="").battle.turn
    assert (turn.active, turn.march, turn.to_act) == (None, None, "Red")


def test_a_unit_unmarked_after_all_had_acted_gets_its_move():
    spent = to_action(battle(RIFLES, FOE))
    for name in ("Rifles", "Foe"):
        spent = correct(spent, name, marker="normal")
    assert spent.battle.turn.phase == "organisation"
    turn = correct(spent, "Foe", marker="").battle.turn
    assert (turn.phase, turn.to_act) == ("action", "Blue")


class Open:
    """An action that waits for its first dice."""

    def __init__(self, start, **action):
        self.rulebook, self.step = start.rulebook, read_step(start.rulebook, start.battle, action)
        self.progress = play(self.rulebook, start.battle, self.step, {}, Speed.GUIDED, "")
        self.meanwhile = Played(self.rulebook, self.progress.battle, (), [])

    def resumed(self, played, *faces):
        given = {}
        for each in (*faces, None):
            args = given, Speed.GUIDED, "", self.progress.earlier
            now = play(self.rulebook, played.battle, self.step, *args)
            if each:
                given[now.prompts[0].field.name] = Answer(dice(each))
        assert not now.prompts
        return now


@pytest.fixture
def firing():
    start = to_action(battle(RIFLES, infantry("Other", "Red", "A9"), FOE, FAR))
    return Open(start, do="fire", unit="Rifles", target="Foe")


def test_declared_fire_is_spent_and_nobody_acts_until_it_is_rolled(firing):
    waiting = firing.meanwhile
    assert waiting.battle["Rifles"].marker == "firing"
    for name in ("Other", "Foe"):
        with pytest.raises(Refused, match="fire from Rifles"):
            do(waiting, "dig-in", unit=name)
    assert [offer.do for offer in offers(waiting)] == ["go-on", "correct-hex"]
    assert do(do(waiting, "go-on"), "dig-in", unit="Foe").battle["Foe"].marker == "digging"


def test_declared_fire_meets_the_target_as_corrected(firing):
    after = firing.resumed(
        correct(firing.meanwhile, "Foe", strength=3, dug_in=True), "H -", "- - -"
    )
    assert (after.battle["Foe"].strength, after.battle.turn.to_act) == (2, "Blue")


def test_declared_fire_is_lost_with_its_target_and_play_goes_on(firing):
    after = firing.resumed(correct(firing.meanwhile, "Foe", strength=0)).battle
    assert (after["Rifles"].marker, after.turn.resolving) == ("firing", None)


def test_a_mover_cannot_go_on_while_a_reaction_waits_for_its_dice():
    moving = do(to_action(battle(RIFLES, FOE)), "move", unit="Rifles", to="J3")
    with pytest.raises(Refused, match="fire from Foe"):
        do(Open(moving, do="react", unit="Foe", target="Rifles").meanwhile, "move-on")


def test_the_move_into_a_close_combat_stands_while_it_is_fought():
    start = to_action(battle(RIFLES, FOE | {"attack": "0: Y"}))
    rifles = Open(start, do="close-combat", unit="Rifles", target="Foe").meanwhile.battle["Rifles"]
    assert (rifles.at, rifles.marker) == ("J6", "normal")
