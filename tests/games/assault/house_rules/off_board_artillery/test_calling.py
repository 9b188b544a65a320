from fractions import Fraction as F

import pytest

from tableside.engine import Refused
from tableside.engine.odds.solver import Solver
from tableside.errors import BadInput
from tableside.games.assault.house_rules.off_board_artillery.cards import BATTERIES
from tableside.games.assault.house_rules.off_board_artillery.drift import Drift, drift
from tests.games.assault.house_rules.off_board_artillery.barrage import (
    CARD,
    OBSERVER,
    scene,
    spot,
    state,
    strike,
    target,
)
from tests.games.assault.support import (
    RULE,
    battle,
    board,
    do,
    gun,
    infantry,
    next_turn,
    offers,
    on_map,
    passes,
    tank,
    to_support,
)


def game(*units, **scenario):
    card = CARD | {"type": "off-board"}
    return battle(OBSERVER, card, *(units or [target()]), rules=[RULE], **scenario)


def laid(*units, **scenario):
    return do(game(*units, **scenario), "lay-card", card="Battery")


def spotted(*units, **scenario):
    """In the Action Phase, with Red to move and its marker on J9."""
    return passes(spot(to_support(laid(*units, **scenario))), 2)


def battery(played):
    return BATTERIES.of(played.battle)["Battery"]


def points(played):
    command = played.battle.turn.commands["Red"]
    return command.spare + command.reserve + sum(command.allotted.values())


def test_the_card_and_the_spotter_cost_a_point_each_and_the_strike_none():
    assert points(laid(first_points=5)) == 4
    called = do(do(laid(first_points=5), "plan", side="Red", infantry=1), "plan", side="Blue")
    called = passes(spot(called), 2)
    assert points(called) == points(strike(called)) == 3


def test_the_cards_point_comes_from_the_reserve_only_for_a_side_with_three():
    assert points(laid(first_points=3)) == 2
    second = CARD | {"type": "off-board", "name": "Second"}
    with pytest.raises(Refused, match="reserve"):
        do(laid(target(), second, first_points=4), "lay-card", card="Second")


def test_a_card_is_laid_in_the_planning_phase_and_spotted_for_in_the_support_phase():
    with pytest.raises(Refused, match="Planning Phase"):
        do(to_support(game()), "lay-card", card="Battery")
    with pytest.raises(Refused, match="not laid"):
        spot(to_support(game()))
    with pytest.raises(Refused, match="Support Phase"):
        spot(passes(to_support(laid()), 2))
    with pytest.raises(Refused, match="Action Phase"):
        strike(spot(to_support(laid())))


def test_a_card_laid_face_down_changes_nothing_that_the_other_side_sees():
    before, after = game(first_points=5), laid(first_points=5)
    assert board(after, "Blue") == board(before, "Blue")
    assert "Battery: face down" in repr(board(after, "Red"))
    assert [line.secret for line in after.lines] == ["Red"]


def test_spotting_shows_the_marker_and_not_the_card():
    played = spot(to_support(laid()))
    assert "aimed at J9" in repr(board(played, "Blue"))
    assert "Battery" not in repr(board(played, "Blue")) + played.log


@pytest.mark.parametrize(
    "observer",
    [OBSERVER, gun("Observer", "Red", "J2"), tank("Observer", "Red", "J2", traits=["scout"])],
)
def test_infantry_guns_and_scout_vehicles_spot_and_are_marked_normal(observer):
    roll = "H | -" if "traits" in observer else "H"
    assert spot(scene(observer=observer), roll).battle["Observer"].marker == "normal"


@pytest.mark.parametrize(
    ("observer", "why"),
    [
        (tank("Observer", "Red", "J2"), "Scout"),
        (OBSERVER | {"marker": "firing"}, "activated"),
        (OBSERVER | {"morale": "suppressed"}, "Suppressed"),
        (OBSERVER | {"side": "Blue"}, "other side"),
    ],
)
def test_others_cannot_spot(observer, why):
    with pytest.raises(Refused, match=f"Observer.*{why}"):
        spot(scene(observer=observer))


def test_hindered_sight_is_enough_to_spot_and_blocked_is_not():
    assert battery(spot(scene(smoke={"J5": 2}))).mission.marker == "J9"
    with pytest.raises(Refused, match=r"Observer.*sight"):
        spot(scene(smoke={"J5": 3}))
    with pytest.raises(Refused, match=r"Observer.*sight"):
        spot(scene(), line_of_sight=False)


@pytest.mark.parametrize(
    ("die", "scout", "row"),
    [
        ("G", False, (F(1, 6), F(1, 3), F(1, 6), F(1, 3))),
        ("G", True, (F(1, 6), F(1, 2), F(1, 9), F(2, 9))),
        ("Y", False, (F(1, 6), F(1, 2), F(1, 6), F(1, 6))),
        ("Y", True, (F(1, 6), F(11, 18), F(1, 9), F(1, 9))),
    ],
)
def test_the_drift_table_has_its_odds(die, scout, row):
    falls = Solver(scene().rulebook, budget=1000).solve(drift, die, scout, "").chances()
    astray = (6 * falls[Drift(hexes, 4)] for hexes in (1, 2))
    assert (falls[Drift(bonus=True)], falls[Drift()], *astray) == row


@pytest.mark.parametrize(
    ("roll", "marker", "bonus"),
    [("CH", "J9", 1), ("H", "J9", 0), ("S | 1", "J8", 0), ("- | 2", "L8", 0)],
)
def test_exploratory_shells_drift_in_a_straight_line_and_harm_nobody(roll, marker, bonus):
    played = spot(scene(target()), roll)
    assert (battery(played).mission.marker, battery(played).mission.bonus) == (marker, bonus)
    assert (state(played), played.battle.changed) == ((4, "steady"), {})
    assert played.lines[-1].picture.cells[marker].ring == "aim"


@pytest.mark.parametrize(
    ("roll", "marker", "bonus"), [("- | H", "J9", 0), ("- | S | 4", "J11", 0), ("CH | H", "J9", 1)]
)
def test_only_a_hit_counts_on_the_scouts_die(roll, marker, bonus):
    mission = battery(spot(scene(observer=OBSERVER | {"traits": ["scout"]}), roll)).mission
    assert (mission.marker, mission.bonus) == (marker, bonus)


def test_a_card_not_played_goes_back_to_the_hand_and_a_played_one_is_discarded():
    unplayed = next_turn(spotted())
    assert (battery(unplayed).laid, battery(unplayed).mission) == (False, None)
    assert "lay-card" in [offer.do for offer in offers(do(unplayed, "initiative"))]
    with pytest.raises(Refused, match="discarded"):
        do(do(next_turn(strike(spotted())), "initiative"), "lay-card", card="Battery")


def test_the_card_goes_back_when_its_spotter_dies():
    played = passes(spotted(target(attack="1-8: RR"), infantry("Other", "Red", "A1")))
    played = do(played, "fire", "HH HH | - -", unit="It", target="Observer")
    assert (battery(played).laid, battery(played).mission) == (False, None)


def test_the_strike_takes_the_sides_move_and_activates_nobody():
    played = strike(spotted(target(), infantry("Other", "Red", "A1")))
    assert (played.battle.turn.to_act, played.battle["Other"].fresh) == ("Blue", True)


def test_the_strike_can_interrupt_an_enemys_move():
    start = passes(spotted(target("J10")))
    with pytest.raises(Refused, match="Blue's move"):
        strike(start)
    moving = do(start, "move", unit="It", to="J8")
    assert "Strike with Battery as a reaction" in [offer.label for offer in offers(moving)]
    played = strike(moving, script={"Shells on J9": "H - - -"})
    assert do(played, "move-on").battle["It"].at == "J8"
    assert state(played) == (3, "steady")


def test_switching_the_rule_off_calls_its_strikes_off():
    played, plain = spotted(), on_map()
    adapted = plain.rulebook.game.adapt(plain.table, played.battle)
    assert BATTERIES.of(adapted)["Battery"].mission is None


def test_with_the_rule_off_spotting_says_how_to_switch_it_on():
    with pytest.raises(BadInput, match="house_rules"):
        spot(on_map(OBSERVER, cards=[CARD]))


def test_a_misspelt_card_is_caught():
    with pytest.raises(BadInput, match='Did you mean "Battery"'):
        spot(scene(), card="Batery")


def test_a_cards_name_is_respelt_as_the_step_is_read():
    played = do(game(), "lay-card", card="BATTERY")
    assert "laid Battery face down" in played.log
    assert "called Battery:" in strike(spot(scene(), card="battery"), card="battery").log
    with pytest.raises(BadInput, match="Battery"):
        do(game(), "lay-card", card="Batery")
