"""Battlefield support on a map. Hunter is at (11, 21), and Quarry at (31, 21)."""

from contextlib import closing
from dataclasses import replace

import pytest

from tableside.engine import Refused
from tableside.games.alpha_strike.battle import Phase
from tableside.games.alpha_strike.house_rules.battlefield_support.strips import groups_in_strip
from tableside.match.drafts import draft
from tableside.match.plans import plan
from tableside.store.database import Database
from tests.games.alpha_strike.on_a_map import at_phase, facing_off
from tests.games.alpha_strike.support import GAME, MECH, move
from tests.games.bot_battles import scenario_of
from tests.match.referee import Referee
from tests.support import Played

CLUB = 'house_rules = ["battlefield-support"]'
CALL = {"do": "call-support", "side": "Hunters"}


def before_play(arena, action):
    """Take an action, and leave the units where they were, outside their zones."""
    after = Played(arena.rulebook, arena.battle, (), []).then(action).battle
    arena.battle = after.but(units=arena.battle.units)
    return arena


def holding(card, side="Hunters", **places):
    friends = [(MECH | {"name": name}, at) for name, at in places.items()]
    arena = facing_off(friends=friends, club=CLUB, hunter={"move": '10"j'})
    return before_play(arena, {"do": "buy-support", "side": side, "cards": {card: 2}})


def mined(at, **keys):
    arena = holding("heavy-mines", "Quarrys")
    laying = {"do": "place-mines", "side": "Quarrys", "card": "heavy-mines", "at": at, **keys}
    return before_play(arena, laying)


@pytest.mark.parametrize(
    ("places", "groups"),
    [
        # From the target's centre, 10″ of strip reach a base of radius 1″ inside 11″.
        ({"A": (41.9, 21)}, ["", "A"]),
        ({"A": (42.3, 21)}, [""]),
        ({"A": (26, 21), "B": (36, 21)}, ["", "A", "B", "AB"]),
        ({"A": (24, 21), "B": (38, 21)}, ["", "A", "B"]),  # 12″ between their bases
        ({"A": (40, 21), "B": (31, 30)}, ["", "A", "B"]),  # at right angles
    ],
)
def test_whom_one_strip_can_cover(places, groups):
    battle = holding("strafing", **places).battle
    found = groups_in_strip(battle["Quarry"], [battle[name] for name in places])
    assert sorted("".join(unit.name for unit in group) for group in found) == sorted(groups)


def test_the_attacker_lays_the_strip_and_usually_spares_friends():
    game = at_phase(holding("strafing", A=(36, 21)), Phase.COMBAT)
    strafe = CALL | {"card": "strafing", "target": "Quarry"}
    assert not game.then(strafe, 0).asked("Who else")
    both = game.then(strafe | {"strip": "Quarry, A (yours)"}, 0, 1)
    assert (both.battle["Quarry"].armour, both.battle["A"].armour) == (10, 10 - 2)


def test_the_usual_strip_takes_in_another_enemy():
    battle = holding("strafing", A=(36, 21)).battle
    other = battle["A"].but(side="Quarrys")
    assert groups_in_strip(battle["Quarry"], [other]) == [(other,), ()]


def test_shells_at_open_ground_need_a_point_and_ask_nobody_who_is_caught():
    game = at_phase(holding("sniper"), Phase.COMBAT)
    offers = game.rulebook.game.offers(game.table, game.battle, None)
    steps = [[field.name for field in each.fields] for each in offers if each.do == "call-support"]
    assert steps == [["card", "target"], ["card", "at"]]
    with pytest.raises(Refused, match="Pick one on the map"):
        game.then(CALL | {"card": "sniper"})
    shelled = game.then(CALL | {"card": "sniper", "at": [31.5, 21]}, 8)
    assert (len(shelled.prompts), shelled.battle["Quarry"].armour) == (1, 10 - 2)


@pytest.mark.parametrize(
    ("at", "mode", "rolls"),
    [
        ([16, 25], "ground", [1]),  # 3″ of template and 1″ of base
        ([16, 25.1], "ground", []),
        ([16, 21], "jump", []),
        ([18, 21], "jump", [1]),
    ],
)
def test_a_move_rolls_for_the_mines_that_it_enters(at, mode, rolls):
    moved = at_phase(mined(at), Phase.MOVEMENT).then(move("Hunter", mode, to=[21, 21]), *rolls)
    assert moved.battle["Hunter"].armour == 10 - 3 * len(rolls)


def test_a_move_comes_upon_hidden_mines_and_their_owner_is_not_asked():
    game = at_phase(mined([16, 22.9], hidden=True), Phase.MOVEMENT)  # 1″ of template, 1″ of base
    offers = game.rulebook.game.offers(game.table, game.battle, "Hunter")
    assert "enter-mines" not in [each.do for each in offers]
    assert game.then(move("Hunter", to=[21, 21]), 1).battle["Hunter"].armour == 10 - 3


@pytest.mark.parametrize("hidden", [False, True])
def test_a_moves_form_and_plan_show_a_roll_only_for_mines_that_its_side_knows_of(hidden, tmp_path):
    battle = at_phase(mined([16, 21], hidden=hidden), Phase.MOVEMENT).battle
    with closing(Database(tmp_path)) as database:
        referee = Referee(database, scenario_of(GAME, CLUB).setup)
        position = replace(referee.position, battle=battle)
    offers = position.game.offers(position.table, battle, "Hunter")
    walk = next(each for each in offers if each.params.get("mode") == "ground" and each.moves)
    drafted = draft(position, walk, {"to": (21, 21)})
    assert (drafted.problem, drafted.rolls) == (None, not hidden)
    planned = plan(position, referee.host, "Hunter", [21, 21]).moves
    assert [each.ready for each in planned if each.offer == walk] == [hidden]


def test_looking_at_a_move_through_mines_rolls_nothing():
    game = at_phase(mined([16, 21]), Phase.MOVEMENT)
    look = game.rulebook.game.look(game.table, game.battle, "Hunter", move("Hunter", to=[21, 21]))
    assert look.battle["Hunter"].at == (21, 21)


@pytest.mark.parametrize(("hidden", "seen"), [(False, [[3], [3]]), (True, [[], [1]])])
def test_mines_are_drawn_for_those_who_know_of_them(hidden, seen):
    game = at_phase(mined([16, 21], hidden=hidden), Phase.MOVEMENT)
    boards = (game.rulebook.game.board(game.table, game.battle, (s,)) for s in game.battle.sides)
    assert [[pin.radius for pin in board.map.pins] for board in boards] == seen


def test_mines_may_not_overlap():
    arena = mined([16, 21])
    game = Played(arena.rulebook, arena.battle, (), [])
    laying = {"do": "place-mines", "side": "Quarrys", "card": "heavy-mines"}
    game.then(laying | {"at": [22, 21]})
    with pytest.raises(Refused, match="would overlap"):
        game.then(laying | {"at": [21.9, 21]})
