from collections import Counter

import pytest

from tableside.club.files import gallery
from tableside.engine import Force
from tableside.engine.game.registry import find_game
from tableside.errors import BadInput
from tableside.games.assault.ground import OPEN_GROUND, TERRAIN
from tableside.games.assault.house_rules.off_board_artillery.cards import Mode
from tableside.games.assault.turns import objectives_held
from tableside.simulation.player import PlayerKind
from tests.games.assault.support import gun, truck
from tests.games.bot_battles import deeds, opening, played, scenario_of, wins_against, with_setup

pytestmark = pytest.mark.slow

GAME = "assault"

WEARY = """
[[own_rules]]
title = "Weary"
[[own_rules.clauses]]
at = "move"
then = [{ do = "set", amount = 1 }]
"""


@pytest.fixture(scope="module")
def battles():
    return [played(scenario_of(GAME), seed) for seed in range(4)]


@pytest.mark.parametrize("mode", Mode)
def test_it_calls_each_mode_of_strike(mode):
    assert any(d.do == "strike" and d.params.mode is mode for d in deeds(scenario_of(GAME), 15))


@pytest.mark.parametrize("do", ["fire-smoke", "close-combat", "dig-in"])
def test_it_sometimes_finds_a_use_for_the_rarer_orders(do):
    assert any(deed.do == do for deed in deeds(scenario_of(GAME), 15))


def test_it_spots_lobs_and_reacts_in_every_battle(battles):
    for arena in battles:
        assert {"spot", "indirect-fire", "react", "fire"} <= {deed.do for deed in arena.deeds}


def test_it_takes_the_objectives(battles):
    for arena in battles:
        assert sum(objectives_held(arena.battle, side) for side in arena.battle.sides) >= 4


def test_its_infantry_seeks_cover(battles):
    # Four battles are too few: their share swings from 0.3 to 0.6 about a mean of 0.44.
    more = [played(scenario_of(GAME), seed) for seed in range(len(battles), 16)]
    places = [
        arena.battle.place(unit.at)
        for arena in (*battles, *more)
        for unit in arena.battle.standing().values()
        if unit.infantry
    ]
    covered = [place.fortification or not TERRAIN.printed[place.terrain].open for place in places]
    assert sum(map(bool, covered)) / len(places) > 1 / 3  # where under a quarter of the hexes are


@pytest.mark.parametrize(("rival", "wins"), [(PlayerKind.RANDOM, 8), (PlayerKind.NEAREST, 6)])
def test_it_beats_a_simple_player(rival, wins):
    assert wins_against(scenario_of(GAME), rival, 8) >= wins


@pytest.mark.parametrize("player", PlayerKind)
def test_every_player_keeps_to_a_clubs_rule_that_it_has_never_seen(player):
    arena = played(scenario_of(GAME, WEARY, turns=2), players=(player, player))
    moves = [deed for deed in arena.deeds if deed.do == "move"]
    assert len(moves) > 10
    assert all(d.before[d.params.unit].at.distance(d.params.to) <= 1 for d in moves)


def with_trucks_and_mines():
    scenario = scenario_of(GAME, turns=4)
    keys = scenario.setup.scenario
    kinds = ("anti-personnel-mines", "anti-tank-mines", "dummy-mines")
    belt = {f"{column}6": kinds[n % 3] for n, column in enumerate("ABCDEFGHIJKLMNOPQRST")}
    mined = keys["map"] | {"terrain": keys["map"]["terrain"] | belt}
    extra = [truck("Lorry", "", movement=5, attack=""), gun("Heavy gun", "", movement=0)]
    force = Force(game=GAME, name="Train", units=extra)
    sides = [it.model_copy(update={"forces": [force, *it.forces]}) for it in scenario.setup.sides]
    return with_setup(scenario, sides=sides, scenario=keys | {"map": mined})


def test_it_brings_up_guns_by_truck_and_crosses_a_belt_of_mines():
    arena = played(with_trucks_and_mines())
    assert {"deploy-aboard", "unhitch", "dismount"} <= {deed.do for deed in arena.deeds}
    assert any(place.face_up for place in arena.battle.minefields().values())


def test_it_plays_under_the_gallerys_pinned_down():
    club = gallery(find_game(GAME))["pinned-down"].read_text(encoding="utf-8")
    assert "pinned-down" in played(scenario_of(GAME, club, turns=4)).fired


def test_a_battle_does_not_depend_on_what_the_bot_has_worked_out_before(battles):
    fresh = played(scenario_of(GAME, 'club = "With a cache of its own"'), 3)
    assert [deed.params for deed in fresh.deeds] == [deed.params for deed in battles[3].deeds]


def test_the_bundled_battle_has_ten_units_a_side_and_a_quarter_in_terrain():
    battle = opening(scenario_of(GAME)).battle
    assert Counter(unit.side for unit in battle.units.values()) == {"Soviet": 10, "German": 10}
    printed = battle.map
    terrain = [p for p in printed.places.values() if p != OPEN_GROUND and p.terrain != "road"]
    assert 0.22 < len(terrain) / (printed.columns * printed.rows) < 0.28


def test_a_side_takes_its_points_and_its_initiative_to_the_other_edge():
    scenario = scenario_of(GAME, first_points=7, second_points=4, initiative="first")
    for seed, top in enumerate(("Soviet", "German")):
        battle = opening(scenario, seed).battle
        pools = {side: command.pool for side, command in battle.turn.commands.items()}
        assert (battle.sides[0], battle.turn.first) == (top, "Soviet")
        assert pools == {"Soviet": 7, "German": 4}


def test_a_scenario_with_no_map_is_refused():
    with pytest.raises(BadInput, match="needs a map"):
        opening(scenario_of(GAME, map={}))
