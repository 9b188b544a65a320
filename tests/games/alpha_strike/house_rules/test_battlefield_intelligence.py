"""Battlefield intelligence."""

import pytest

from tableside.games.alpha_strike.battle import Phase
from tableside.games.alpha_strike.house_rules.battlefield_intelligence import intelligence_score
from tableside.games.alpha_strike.turns import initiative_bonus
from tests.games.alpha_strike.on_a_map import WEST, at_phase, facing_off
from tests.games.alpha_strike.support import (
    act,
    blue,
    correct,
    game,
    need,
    offers,
    one_on_one,
    red,
    refusal,
    take,
)
from tests.support import Played

RULE = "battlefield-intelligence"
INITIATIVE = {"do": "initiative"}


def forces(*specials, enemy="", **first):
    blues = [blue(f"Blue {n}", specials=each) for n, each in enumerate(specials, 1)]
    blues[0] |= first
    return game(blues, [red("Quarry", specials=enemy)], [RULE, "hidden-units"])


def bonus(state):
    return initiative_bonus(state.table, state.battle, "Blue").value


def test_the_score_is_two_a_scout_and_one_a_point_of_mhq():
    state = forces("RCN, PRB", "WAT", "MHQ5", "")
    assert intelligence_score(state.table, state.battle, "Blue") == 2 + 2 + 5


@pytest.mark.parametrize(
    ("specials", "expected"),
    [
        (("", "", "", ""), 0),
        (("RCN", "", "", ""), 1),
        (("RCN", "", "", "", ""), 0),
        (("MHQ3", "", "", ""), 1),
        (("MHQ4", "", "", "", ""), 1),
        (("MHQ4", "PRB", "", ""), 3),
    ],
)
def test_each_bonus_adds_one(specials, expected):
    assert bonus(forces(*specials)) == expected


def test_a_bonus_turns_a_tie_into_a_win_and_a_loss_by_one_into_a_tie():
    assert forces("RCN").then(INITIATIVE, 7, 7).battle.order.loser == "Red"
    assert forces("RCN").then(INITIATIVE, 6, 7, 2, 12).battle.order.loser == "Blue"


def test_a_bonus_lapses_in_enemy_ecm():
    state = forces("RCN", enemy="ECM")
    assert state.then(INITIATIVE | {"in_ecm": True}, 7, 7, 2, 12).battle.order.loser == "Blue"


def test_a_bonus_dies_with_its_holder_who_is_the_toughest_unless_another_is_named():
    state = forces("RCN", "RCN", armour=11)
    assert bonus(correct(state, "Blue 1", "structure", 0)) == 0
    state = take(state, None, "Who holds the RCN bonus", holder="Blue 2")
    assert bonus(correct(state, "Blue 1", "structure", 0)) == 1


def test_only_its_own_side_is_asked_about_a_hidden_holder():
    state = forces("RCN", "", enemy="ECM", hidden=True).then(INITIATIVE, 7, 7)
    assert state.prompt("Blue 1").side == "Blue"
    assert "Blue 1" not in state.log


def test_the_higher_side_hides_a_unit_for_each_scout_up_to_half_its_force():
    state = forces("RCN", "RCN", "RCN", "", "", enemy="RCN")
    state = state.then(act("hide", "Blue 4")).then(act("hide", "Blue 5"))
    assert "only 2" in refusal(state, act("hide", "Blue 1"))
    assert "none" in refusal(state, act("hide", "Quarry"))


def test_a_list_that_hides_too_many_must_reveal_them_before_play():
    state = forces("", "", hidden=True)
    assert "Reveal" in offers(state)["Initiative"].blocked
    assert not offers(state.then(act("reveal", "Blue 1")))["Initiative"].blocked


def test_each_point_of_lead_plots_a_point_that_cannot_be_missed():
    guns = blue("Guns", specials="ARTS-1")
    state = one_on_one({"specials": "ARTS-1, MHQ1"}, {}, guns, rules=[RULE]).then(act("plot"))
    assert "no lead" in refusal(state, act("plot", "Guns"))
    shell = act("artillery", target="Quarry", range=30)
    assert (need(state, shell), need(state, shell | {"at_plotted_point": True})) == (9, 2)


def plotted_on_a_map():
    arena = facing_off(hunter={"specials": "ARTS-1, MHQ1"}, club=f'house_rules = ["{RULE}"]')
    game = Played(arena.rulebook, arena.battle, (), [])
    assert "Pick one on the map" in refusal(game, act("plot"))
    gun = game.then(act("plot", at=[31, 30])).battle["Hunter"]
    arena.battle = arena.battle.put(gun.but(at=WEST, faces=90))  # again outside its zone
    return arena


@pytest.mark.parametrize(("at", "expected"), [([31, 30], 2), ([31, 31], 2), ([31, 31.1], 9)])
def test_a_map_knows_whether_a_shell_is_aimed_at_the_plotted_point(at, expected):
    game = at_phase(plotted_on_a_map(), Phase.COMBAT)
    assert need(game, act("artillery", at=at)) == expected


def test_a_plotted_point_is_drawn_only_for_its_side():
    game = at_phase(plotted_on_a_map(), Phase.COMBAT)
    boards = (game.rulebook.game.board(game.table, game.battle, (s,)) for s in game.battle.sides)
    assert [[pin.at for pin in board.map.pins] for board in boards] == [[(31, 30)], []]
