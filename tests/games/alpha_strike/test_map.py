"""The rules of a battle on a map."""

import pytest

from tableside.engine import D6, Refused
from tableside.errors import BadInput
from tableside.games.alpha_strike import sight
from tableside.games.alpha_strike.battle import Phase
from tableside.games.alpha_strike.club.words import UNIT
from tableside.games.alpha_strike.objectives import holder
from tableside.games.alpha_strike.terrain import going
from tableside.games.alpha_strike.turns import initiative_bonus
from tableside.games.alpha_strike.units import Mode
from tableside.geometry.reach import Reach
from tests.games.alpha_strike.on_a_map import WEST, at_phase, facing_off, strip
from tests.games.alpha_strike.support import GAME, MECH, MISS, RIFLES, TANK
from tests.games.bot_battles import opening, scenario_of, share_in_terrain, with_setup
from tests.support import Played

ATTACK = {"do": "attack", "unit": "Hunter", "target": "Quarry"}
HOVER, WHEELED, FLIER = (TANK | {"move": f'10"{kind}'} for kind in "hwv")


def both_ways(rule, arena):
    hunter, quarry = arena.battle["Hunter"], arena.battle["Quarry"]
    return rule(arena, arena.battle, hunter, quarry), rule(arena, arena.battle, quarry, hunter)


def move(arena, to, *rolls, **keys):
    action = {"do": "move", "unit": "Hunter", "to": to, **keys}
    return at_phase(arena, Phase.MOVEMENT).then(action, *rolls)


@pytest.mark.parametrize(
    ("terrain", "covers"),
    [
        ([], ("open", "open")),
        ([strip("rough", 14, 10)], ("open", "open")),
        ([strip("woods", 20, 4)], ("woods", "woods")),
        ([strip("woods", 30, 4)], ("woods", "open")),  # whoever stands at their edge sees out
        ([strip("woods", 26, 8)], ("woods", "woods")),  # but not from 5″ in
        ([strip("ruins", 30, 4)], ("partial", "open")),
        ([strip("hill", 26, 4)], ("partial", "open")),
        ([strip("water", 30, 4), strip("woods", 20, 2)], ("partial-woods", "woods")),
    ],
)
def test_cover_both_ways(terrain, covers):
    assert both_ways(sight.cover_from, facing_off(*terrain)) == covers


@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        ([strip("woods", 16, 5.9)], True),
        ([strip("woods", 16, 6)], False),
        ([strip("woods", 14, 3), strip("woods", 24, 3)], False),
        ([strip("building", 20, 1)], False),
        ([strip("building", 34, 4)], True),
        ([strip("ruins", 14, 12)], True),
        ([strip("bluff", 20, 2)], False),
        ([strip("bluff", 20, 2), strip("hill", 10, 2)], True),
    ],
)
def test_buildings_high_ground_and_six_inches_of_woods_block_sight(terrain, seen):
    assert both_ways(sight.has_sight, facing_off(*terrain)) == (seen, seen)


def test_a_club_can_say_how_much_wood_blocks_sight():
    arena = facing_off(strip("woods", 16, 4), club="[charts.map-terrain.woods]\nscreens = 3")
    assert both_ways(sight.has_sight, arena) == (False, False)


def test_a_flier_is_seen_over_a_building_and_has_no_cover():
    arena = facing_off(strip("building", 20, 2), strip("woods", 30, 4), quarry=FLIER)
    assert both_ways(sight.has_sight, arena)[0]
    assert both_ways(sight.cover_from, arena)[0] == "open"


@pytest.mark.parametrize(("faces", "side"), [(270, "front"), (59, "front"), (61, "rear")])
def test_the_rear_is_thirty_degrees_either_way(faces, side):
    battle = facing_off().battle
    assert sight.side_struck(battle["Hunter"], battle["Quarry"].but(faces=faces)) == side


def test_an_attack_asks_nothing_that_the_map_knows():
    shot = at_phase(facing_off(strip("woods", 30, 4)), Phase.COMBAT).then(ATTACK, MISS)
    assert [prompt.kind for prompt in shot.prompts] == ["roll"]
    assert shot.prompts[0].why.value == 4 + 2 + 2 + 1  # skill, range, TMM and woods


def test_the_rules_refuse_a_shot_that_the_map_blocks():
    with pytest.raises(Refused, match="no line of sight"):
        at_phase(facing_off(strip("building", 20, 2)), Phase.COMBAT).then(ATTACK)


@pytest.mark.parametrize(
    ("kind", "card", "club", "inches"),
    [
        ("woods", None, "", 14),
        ("woods", None, "[charts.terrain.woods]\nvalue = 2", 18),
        ("woods", RIFLES, "", 10),
        ("woods", HOVER, "", None),
        ("water", HOVER, "", 10),
        ("water", TANK, "", None),
        ("deep-water", None, "", 22),
        ("rough", WHEELED, "", None),
        ("building", None, "", None),
        ("building", FLIER, "", 10),
        ("hill", None, "", 14),  # 2″ more up, and 2″ more down
        ("hill", TANK, "", 18),
        ("bluff", None, "", 18),
        ("bluff", TANK, "", None),
    ],
)
def test_what_ten_inches_cost_with_four_of_them_in_terrain(kind, card, club, inches):
    arena = facing_off(strip(kind, 14, 4), hunter=card, club=club)
    costs = going(arena, arena.battle["Hunter"], Mode.GROUND)
    reaches = (Reach(arena.battle.ground, costs, n, WEST) for n in range(30))
    assert next((each.inches for each in reaches if each.straight_to((21, 21))), None) == inches


def test_a_move_ends_facing_the_nearest_enemy_unless_it_says_otherwise():
    assert move(facing_off(east=(19.0, 41.0)), [19, 21]).battle["Hunter"].faces == 180
    assert move(facing_off(), [19, 21], faces=45).battle["Hunter"].faces == 45


def test_a_mech_that_stops_in_water_is_wading():
    assert move(facing_off(strip("water", 14, 4)), [15, 21]).battle["Hunter"].wading


@pytest.mark.parametrize(
    ("to", "problem"),
    [
        ([19, 21], "cannot pass through Quarry"),
        ([16, 21], "Quarry is in the way"),
        ([11, 32], "cannot get there in 10″"),
        ([-1, 21], "off the table"),
    ],
)
def test_a_move_that_the_map_forbids_is_refused(to, problem):
    with pytest.raises(Refused, match=problem):
        move(facing_off(east=(15.0, 21.0)), to)


@pytest.mark.parametrize(("to", "rolls"), [([19, 21], [MISS]), ([11, 25], [])])
def test_a_move_sets_off_the_mines_on_its_way(to, rolls):
    moved = move(facing_off(minefields=[{"at": (15, 21), "density": 5}]), to, *rolls)
    assert len(moved.prompts) == len(rolls)


@pytest.mark.parametrize(("radius", "side"), [(2, None), (4, "Hunters"), (17, None)])
def test_an_objective_is_held_by_the_only_side_near_it(radius, side):
    arena = facing_off(objectives=[{"at": (14, 21), "radius": radius}])
    assert holder(arena, arena.battle, arena.battle.ground.objectives[0]) == side


@pytest.mark.parametrize("name", ["alpha-strike", "alpha-strike-night-raid"])
def test_the_bundled_tables_are_full_size_with_about_a_quarter_in_terrain(name):
    ground = opening(scenario_of(name)).battle.ground
    assert (ground.width, ground.depth) == (72, 48)
    assert 0.22 < share_in_terrain(ground) < 0.3


@pytest.mark.parametrize(
    ("ground", "settings", "problem"),
    [
        ({}, {"turns": 0}, "needs a turn limit"),
        ({"crates": [{"at": (80, 10)}]}, {}, "off the table"),
        ({"terrain": [strip("wods", 0, 4)]}, {}, "woods"),
        ({"terrain": [{"kind": "building", "at": (0, 0), "size": (70, 4)}]}, {}, "no room to"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(ground, settings, problem):
    with pytest.raises(BadInput, match=problem):
        opening(with_setup(scenario_of(GAME, **settings), ground=ground))


def test_a_streams_dice_do_not_depend_on_prompts_or_on_other_rolls():
    plain, busy = facing_off(), facing_off()
    for _ in range(20):
        busy.roll(D6, "Hunter to hit")
        busy.stream("Quarry").roll(D6, "Hunter to hit")
        reworded = busy.stream("Hunter").roll(D6, "To hit, for Hunter")
        assert reworded == plain.stream("Hunter").roll(D6, "Hunter to hit")


def test_a_unit_that_has_yet_to_move_has_gone_no_inches():
    game = at_phase(facing_off(), Phase.MOVEMENT)
    assert UNIT.compile("inches-moved = 0")(game.table, game.battle["Hunter"])


@pytest.mark.parametrize(("apart", "bonus"), [(12, 0), (12.1, 1)])
def test_the_map_says_whether_a_hidden_scout_is_within_twelve_inches_of_ecm(apart, bonus):
    club = 'house_rules = ["battlefield-intelligence", "hidden-units"]'
    friends = [(MECH | {"name": "Wing"}, (41.0, 3.0))]
    arena = facing_off(
        hunter={"specials": "RCN"}, quarry={"specials": "ECM"}, friends=friends, club=club
    )
    game = Played(arena.rulebook, arena.battle, (), []).then({"do": "hide", "unit": "Hunter"})
    scout = game.battle.concealed["Hunter"]
    battle = game.battle.put(game.battle["Quarry"].but(at=(scout.at[0] + apart, scout.at[1])))
    assert initiative_bonus(table := game.table, battle, "Hunters").value == bonus
    assert not table.observed.answers
