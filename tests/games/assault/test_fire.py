from fractions import Fraction as F

import pytest

from tableside.engine import Refused
from tableside.engine.play.replay import Speed
from tableside.errors import BadInput
from tests.games.assault.support import blanks, do, gun, infantry, on_map, place, pool, tank, truck
from tests.support import chances, scene

FIRER = infantry("Firer", "Red", "J5", attack="1-3: RY; 4-6: YG", anti_armour="1-6: B")
MORTAR = infantry("Firer", "Red", "J5", indirect="2-8: YG", smoke="GGB")


def shot(target, firer=FIRER, *others, terrain=None, smoke=None, action="fire", **keys):
    start = on_map(firer, target, *others, terrain=terrain, smoke=smoke)
    return blanks(start, action, unit="Firer", target="It", **keys)


def squad(at="J9", **keys):
    return infantry("It", "Blue", at, **keys)


def test_the_attack_dice_come_from_the_band_and_the_targets_armour():
    assert pool(shot(squad("J8")), "Fire from") == "RY"
    assert pool(shot(squad()), "Fire from") == "YG"
    assert pool(shot(truck("It", "Blue", "J9")), "Fire from") == "YG"
    assert pool(shot(tank("It", "Blue", "J9")), "Fire from") == "B"
    with pytest.raises(Refused, match=r"Firer.*range"):
        shot(squad("J12"))


@pytest.mark.parametrize(
    ("keys", "terrain", "dice"),
    [
        ({}, {}, "YG"),
        ({}, {"J9": "heavy-forest"}, "YYYG"),
        ({}, {"J9": "bunker"}, "RRYY"),
        ({}, {"J9": "bunker front-3"}, "RRY"),
        ({}, {"J9": "heavy-forest trench"}, "YYYG"),
        ({}, {"J7": "brush", "J8": "brush"}, "YGGG"),
        ({}, {"J9": "wall-1"}, "YYG"),
        ({}, {"J8": "wall-4"}, "YYG"),
        ({}, {"J9": "wall-4"}, "YG"),
        ({}, {"J9": "barricade"}, "YGB"),
        ({"morale": "suppressed"}, {}, "YGG"),
        ({"dug_in": True}, {}, "YGG"),
        ({"concealed": "hidden"}, {}, "YGB"),
        ({"experience": "hardened"}, {}, "YGB"),
        ({"experience": "elite"}, {}, "YGB"),
        ({"marker": "fast"}, {}, "Y"),
        ({"marker": "digging"}, {}, "Y"),
        ({"type": "gun", "marker": "fast"}, {}, "Y"),
        ({"type": "gun"}, {"J9": "gun-position"}, "YYG"),
        ({"type": "gun"}, {"J9": "trench"}, "Y"),
        ({"type": "vehicle", "morale": "suppressed"}, {"J9": "bunker"}, "Y"),
        ({"type": "vehicle"}, {"J9": "wall-1"}, "YG"),
    ],
)
def test_the_defence_pool_adds_up_card_cover_hindrances_and_status(keys, terrain, dice):
    assert pool(shot(squad(**keys), terrain=terrain), "It: defence") == dice


@pytest.mark.parametrize(
    ("faces", "at", "dice"), [(1, "J5", "RY"), (2, "J5", "Y"), (3, "J5", "B"), (1, "L9", "Y")]
)
def test_a_vehicle_uses_the_armour_that_faces_the_firer_or_the_weaker_on_the_line(faces, at, dice):
    assert pool(shot(tank("It", "Blue", "J9", faces=faces), FIRER | {"at": at}), "It: def") == dice


@pytest.mark.parametrize(
    ("keys", "dice"),
    [({"experience": "veteran"}, "YGB"), ({"winded": True}, "Y"), ({"concealed": "hidden"}, "Y")],
)
def test_the_firers_state_changes_its_dice(keys, dice):
    played = shot(squad(), FIRER | keys)
    assert pool(played, "Fire from") == dice
    assert (played.battle["Firer"].marker, played.battle["Firer"].concealed) == ("firing", None)


def test_half_strength_scores_single_successes():
    start = on_map(FIRER | {"remaining": 2}, squad())
    assert do(start, "fire", "HH H | - -", unit="Firer", target="It").battle["It"].strength == 2


def test_an_ambush_gains_a_suppress_and_strips_the_weakest_terrain_die():
    played = shot(squad(), FIRER | {"concealed": "ambush"}, terrain={"J9": "light-forest"})
    assert (pool(played, "It: defence"), played.battle["It"].morale) == ("YY", "suppressed")


def test_only_a_turret_fires_outside_its_arc_and_that_gives_the_target_blue():
    with pytest.raises(Refused, match="arc"):
        shot(squad(), gun("Firer", "Red", "J5", faces=1))
    assert (
        pool(shot(squad(), tank("Firer", "Red", "J5", faces=1, traits=["turret"])), "It: d")
        == "YGB"
    )


def test_firing_on_the_move_gives_the_target_green_and_is_not_for_guns():
    assert pool(shot(squad(), moving=True), "It: defence") == "YGG"
    with pytest.raises(Refused, match="move and fire"):
        shot(squad(), gun("Firer", "Red", "J5"), moving=True)


@pytest.mark.parametrize(
    ("target", "terrain", "need"),
    [
        (squad(), {}, None),
        (squad(), {"J9": "brush"}, 3),
        (squad(), {"J9": "brush", "J7": "brush"}, 4),
        (squad("J6"), {"J6": "brush"}, None),
        (squad("J6", marker="hide"), {}, 4),
        (squad(concealed="ambush"), {}, 5),
        (squad(marker="firing"), {"J9": "brush"}, None),
        (squad(marker="fast"), {"J9": "brush"}, None),
    ],
)
def test_a_target_in_cover_or_hiding_must_be_spotted(target, terrain, need):
    played = shot(target, terrain=terrain)
    assert (played.prompt("spotting").dice.need if played.asked("spotting") else None) == need


def test_failing_to_spot_gives_the_target_a_die():
    start = on_map(FIRER, squad(), terrain={"J9": "brush"})
    assert (
        pool(do(start, "fire", "0 | - - | - - - -", unit="Firer", target="It"), "It: d") == "YGGB"
    )


def test_joint_fire_lends_the_helpers_best_die_a_colour_lower_if_winded():
    helper = infantry("Help", "Red", "J4", attack="1-6: RB")
    played = shot(squad(), FIRER, helper, helper="Help")
    assert (pool(played, "Fire from"), played.battle["Help"].marker) == ("RYG", "firing")
    assert (
        pool(shot(squad(), FIRER, helper | {"winded": True}, helper="Help"), "Fire from") == "YYG"
    )
    with pytest.raises(Refused, match="next to"):
        shot(squad(), FIRER, helper | {"at": "J3"}, helper="Help")


def test_players_who_have_rolled_already_pick_the_result():
    action = {"do": "fire", "unit": "Firer", "target": "It"}
    played = on_map(FIRER, squad()).then(
        action, "It lost 1 strength, suppressed", speed=Speed.RECORD
    )
    assert (played.battle["It"].strength, played.battle["It"].morale) == (3, "suppressed")


def test_with_no_map_the_keys_give_the_facts_and_the_range_is_needed():
    units = [
        infantry("Firer", "Red", attack="1-3: G"),
        tank("It", "Blue", defence="B", flank="B", above="B"),
    ]
    action = {"do": "fire", "unit": "Firer", "target": "It"}
    assert chances("assault", units, action | {"range": 2})["It"]["strength"]["4"] == F(11, 18)
    with pytest.raises(BadInput, match="`range`"):
        chances("assault", units, action)
    with pytest.raises(BadInput, match=r"Firer.*line of sight"):
        chances("assault", units, action | {"range": 2, "line_of_sight": False})


def test_indirect_fire_meets_above_dice_and_no_hindrances():
    played = shot(squad(above="B"), MORTAR, terrain={"J7": "brush"}, action="indirect-fire")
    assert pool(played, "It: defence") == "GB"


def test_indirect_fire_needs_an_observer_and_open_sky():
    wood = {"J6": "heavy-forest"}
    with pytest.raises(Refused, match="observer"):
        shot(squad(), MORTAR, terrain=wood, action="indirect-fire")
    eye = infantry("Eye", "Red", "J6")
    assert shot(squad(), MORTAR, eye, terrain=wood, action="indirect-fire").asked("Indirect fire")
    with pytest.raises(Refused, match="from heavy forest"):
        shot(squad(), MORTAR, terrain={"J5": "heavy-forest"}, action="indirect-fire")


@pytest.mark.parametrize(("second", "armour"), [("H | - -", "YG"), ("CH | - - | - | -", "GG")])
def test_indirect_fire_at_a_vehicle_filters_the_dice_and_a_critical_finds_the_top(second, armour):
    start = on_map(MORTAR, tank("It", "Blue", "J9"))
    played = do(start, "indirect-fire", f"H | S | {second}", unit="Firer", target="It")
    assert [die.colour for die in played.prompts[2].dice.pool] == ["yellow"]
    assert pool(played, "It: defence") == armour


def test_indirect_fire_with_no_die_left_does_nothing_even_to_a_recruit():
    start = on_map(MORTAR, tank("It", "Blue", "J9", experience="recruit"))
    assert do(start, "indirect-fire", "S | -", unit="Firer", target="It").battle["It"].fresh


def test_smoke_dice_that_made_none_go_on_to_a_second_hex_and_a_third_up_to_four_markers():
    start = on_map(MORTAR, smoke={"J9": 3})
    played = do(start, "fire-smoke", "CH - | - | H | S | -", unit="Firer", hex="J9", next_hex="J10")
    assert (place(played, "J9").smoke, place(played, "J10").smoke) == (4, 1)


def test_a_vehicle_is_spotted_like_any_target_and_the_die_for_failing_is_flagged():
    start = on_map(FIRER, tank("It", "Blue", "J9"), terrain={"J9": "light-forest"})
    played = do(start, "fire", "0 | - | - - - -", unit="Firer", target="It")
    assert pool(played, "It: defence") == "RYGG"
    assert any("vehicle not spotted" in each for line in played.lines for each in line.assumed)
    assert not shot(tank("It", "Blue", "J9")).asked("spotting")


def test_with_no_map_a_target_in_the_next_hex_needs_no_spotting():
    start = scene("assault", [infantry("Firer", "Red"), infantry("It", "Blue")])
    aim = {"unit": "Firer", "target": "It", "range": 8, "cover": "brush"}
    assert blanks(start, "fire", **aim).asked("spotting")
    assert not blanks(start, "fire", adjacent=True, **aim).asked("spotting")


def test_the_firers_mode_gives_one_die_and_a_fast_vehicles_takes_its_place():
    turret = tank("Firer", "Red", "J5", faces=1, traits=["turret"], anti_armour="1-6: B")
    assert pool(shot(squad(), turret, moving=True), "It: defence") == "YGG"
    fast = tank("It", "Blue", "J9", marker="fast")
    assert len(pool(shot(fast, turret, moving=True), "It: defence")) == 3


def test_a_helpers_blue_die_stays_blue_when_hindered():
    helper = infantry("Help", "Red", "J4", attack="1-6: B")
    played = shot(squad(), FIRER, helper, terrain={"J7": "brush"}, helper="Help")
    assert pool(played, "Fire from") == "YGB"


def test_only_the_die_of_a_helper_at_half_strength_scores_single_successes():
    helper = infantry("Help", "Red", "J4", attack="1-6: R", remaining=2)
    start = on_map(FIRER, squad(strength=8), helper)
    played = do(start, "fire", "HH - | HH | - -", unit="Firer", target="It", helper="Help")
    assert played.battle["It"].strength == 5


@pytest.mark.parametrize("terrain", [{"J5": "steep-4"}, {"J6": "hill-2"}])
def test_guns_and_vehicles_cannot_fire_at_a_neighbour_across_a_steep_slope(terrain):
    assert shot(squad("J6"), terrain=terrain).asked("Fire from")
    for make in (gun, tank):
        with pytest.raises(Refused, match="steep slope"):
            shot(squad("J6"), make("Firer", "Red", "J5"), terrain=terrain)
