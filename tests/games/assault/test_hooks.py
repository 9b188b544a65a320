"""Rules without code: each event and figure means what its words say."""

import pytest

from tableside.engine.play.replay import Speed, play
from tableside.engine.rulebook.steps import read_step
from tests.games.assault.house_rules.off_board_artillery import barrage
from tests.games.assault.support import (
    battle,
    blanks,
    do,
    infantry,
    next_turn,
    on_map,
    pool,
    to_action,
)
from tests.support import Played, scene

FIRER, IT = infantry("Firer", "Red", "J5"), infantry("It", "Blue", "J6")
AIM = {"unit": "Firer", "target": "It"}
REMIND = {"do": "remind", "text": "Noted."}


def ours(at, effect, when=""):
    clause = {"at": at, "then": [effect], **({"when": when} if when else {})}
    return {"own_rules": [{"title": "Ours", "clauses": [clause]}]}


def under(rules, played):
    """The same battle, under a club's rule."""
    return Played(scene("assault", [], **rules).rulebook, played.battle, (), [])


def test_a_suppressed_defender_does_not_attack_with_a_die_that_a_club_adds():
    rules = ours("close-attack", {"do": "add-die", "amount": "red"})
    start = on_map(FIRER, IT | {"morale": "suppressed"}, **rules)
    played = blanks(start, "close-combat", withdraw=True, **AIM)
    assert (pool(played, "Firer: attack"), played.asked("Firer: defence")) == ("RY", False)


def test_a_re_roll_for_any_attack_holds_in_the_first_round_of_close_combat():
    start = on_map(FIRER, IT, **ours("attack-dice", {"do": "re-roll", "amount": 1}))
    assert blanks(start, "close-combat", withdraw=True, **AIM).asked("re-roll")


def test_a_unit_that_joins_in_has_fired_too():
    start = on_map(FIRER, IT, infantry("Help", "Red", "J4"), **ours("fired", REMIND))
    assert "Help: Noted." in blanks(start, "fire", helper="Help", **AIM).log


@pytest.mark.parametrize(
    ("when", "applies"), [("", True), ("suppresses > 0", True), ("damage > 0", False)]
)
def test_suppressive_fire_is_fire_that_costs_no_strength(when, applies):
    script, rules = {"Shells on J9": "H - -"}, ours("under-fire", REMIND, when)
    played = barrage.shelled(barrage.target(), mode="suppressive", script=script, **rules)
    assert ("It: Noted." in played.log) is applies


def test_a_unit_that_has_not_arrived_ends_no_turn():
    start = to_action(battle(FIRER, IT, infantry("Late", "Red", arrives=3)))
    log = next_turn(under(ours("turn-ends", REMIND), start)).log
    assert ("Firer: Noted." in log, "Late" in log) == (True, False)


def test_turns_are_counted_where_there_are_no_phases():
    first = do(on_map(FIRER, **ours("turn-over", REMIND, "turn = 2")), "end-turn")
    assert ["Noted." in each.log for each in (first, do(first, "end-turn"))] == [False, True]


def test_a_move_earns_no_badge_for_a_shot_that_nobody_took():
    start = under(ours("direct-fire", {"do": "lose-die"}), to_action(battle(FIRER, IT)))
    step = read_step(start.rulebook, start.battle, {"do": "move", "unit": "Firer", "to": "J3"})
    moved = play(start.rulebook, start.battle, step, {}, Speed.APP, "")
    assert moved.battle.turn.march and moved.house_rules == ()
