import pytest

from tableside.engine import Refused
from tests.games.assault.house_rules.off_board_artillery.barrage import (
    OBSERVER,
    RING,
    scene,
    shelled,
    smoke,
    spot,
    state,
    strike,
    target,
)
from tests.games.assault.support import infantry, pool


def impact(played):
    return next(line.text for line in played.lines if "impact is" in line.text).split()[-1][:-1]


def test_a_card_cannot_strike_before_a_unit_has_spotted_for_it():
    with pytest.raises(Refused, match=r"Battery.*spotted"):
        strike(scene())


def test_the_final_drift_is_yellow_with_a_new_direction_from_the_shifted_marker():
    played = strike(spot(scene(), "- | 4"), drift="S | 2", shift=1, shift_toward="J9")
    assert (pool(played, "Final drift"), impact(played)) == ("Y", "K10")


def test_a_scout_helps_the_final_drift_too():
    start = spot(scene(observer=OBSERVER | {"traits": ["scout"]}), "H | -")
    assert impact(strike(start, drift="- | H")) == "J9"


@pytest.mark.parametrize(("first", "lost"), [("S | 4", 2), ("- | 4", 1)])
def test_shifting_two_hexes_really_moved_costs_the_double_successes(first, lost):
    start = spot(scene(target()), first)
    played = strike(start, script={"Shells on J9": "HH - - -"}, shift=3, shift_toward="J9")
    assert state(played) == (4 - lost, "steady")


def test_single_successes_are_one_a_die_and_hold_for_smoke_but_not_for_demolition():
    far = {"shift_toward": "J9"}
    start = spot(scene(target(), terrain={"J9": "low-building"}, card={"blast": "Y"}), hex="J7")
    played = strike(start, script={"Shells on J9": "CH H - -", "Demolition": "HH"}, **far)
    assert state(played) == (1, "steady")
    assert smoke(strike(start, "smoke", {"Shells on J9": "CH - -"}, **far))["J9"] == 3


def test_the_aim_shifts_three_hexes_at_most_and_never_off_the_map():
    with pytest.raises(Refused, match=r"Observer.*shift.*limit is 3"):
        strike(spot(scene()), shift=4, shift_toward="J1")
    with pytest.raises(Refused, match="off the map"):
        strike(spot(scene(), hex="J17"), shift_toward="J18")


def test_drift_may_leave_the_map_and_only_hexes_on_it_are_hit():
    assert smoke(strike(spot(scene(), hex="J17"), drift="S | 4")) == {"J17": 1}


def test_each_critical_on_a_drift_roll_adds_blue_to_the_primary_dice_only():
    played = strike(spot(scene(), "CH"), drift="CH")
    assert (pool(played, "Shells on J9"), pool(played, "Shells on J8")) == ("YYGBBB", "GB")
    assert pool(strike(spot(scene(), "CH"), "smoke"), "Shells on J9") == "GGBB"
    capped = spot(scene(options={"bonus_dice": 1}), "CH")
    assert pool(strike(capped, drift="CH"), "Shells on J9") == "YYGBB"


@pytest.mark.parametrize(
    ("must_see", "first", "shift", "allowed"),
    [
        ("marker", "- | 4", "J9", False),
        ("marker", "H", "J11", True),
        ("spotted", "- | 4", "J11", True),
        ("shifted", "H", "J11", False),
    ],
)
def test_the_spotter_must_still_see_the_marker(must_see, first, shift, allowed):
    start = spot(scene(terrain={"J10": "heavy-forest"}, options={"must_see": must_see}), first)
    if allowed:
        assert impact(strike(start, shift_toward=shift)) == shift
    else:
        with pytest.raises(Refused, match=r"Observer.*sight"):
            strike(start, shift_toward=shift)


def test_a_suppressed_spotter_may_still_call_unless_the_club_says_not():
    def shaken(**options):
        start = spot(scene(options=options))
        start.battle = start.battle.put(start.battle["Observer"].but(morale="suppressed"))
        return strike(start)

    assert impact(shaken()) == "J9"
    with pytest.raises(Refused, match="morale marker"):
        shaken(shaken_spotter=False)


def test_fire_for_effect_rolls_for_each_of_seven_hexes_and_leaves_a_smoke_in_each():
    played = shelled()
    assert [pool(played, f"Shells on {hex}") for hex in ("J9", *RING)] == ["YYGB", *["GB"] * 6]
    assert smoke(played) == dict.fromkeys(("J9", *RING), 1)


def test_a_card_may_have_patterns_of_its_own():
    card = {"pattern": "1 11", "smoke_pattern": "4"}
    assert set(smoke(shelled(card=card))) == {"J9", "J8", "J7"}
    assert set(smoke(shelled(card=card, mode="smoke"))) == {"J9", "J10"}


def test_a_smoke_screen_gives_the_impact_two_and_the_others_one_before_the_dice():
    played = shelled(
        target(), mode="smoke", script={"Shells on J9": "H S -", "Shells on J8": "CH - H"}
    )
    assert smoke(played) == dict.fromkeys(RING, 1) | {"J9": 3, "J8": 4}
    assert state(played) == (4, "steady")
    assert {place.terrain for place in played.battle.changed.values()} == {"clear"}
    assert smoke(shelled(mode="smoke", options={"screen_adds_marker": False})) == {"J9": 1}


def test_a_strike_fills_a_hex_to_five_smoke():
    assert smoke(shelled(mode="smoke", script={"Shells on J9": "CH CH H"}))["J9"] == 5
    assert smoke(shelled(smoke={"J9": 4}))["J9"] == smoke(shelled(smoke={"J9": 5}))["J9"] == 5


def test_other_smoke_stops_at_four_and_removes_none():
    start = scene(infantry("Mortar", "Red", "J5", smoke="G"), smoke={"J9": 5})
    assert smoke(start.then({"do": "fire-smoke", "unit": "Mortar", "hex": "J9"}, ["H"])) == {
        "J9": 5
    }


def test_a_club_can_hand_on_only_the_smoke_dice_that_made_none():
    script = {"Smoke on J9": "H - | H", "Smoke on J8": "H"}
    played = shelled(mode="smoke", script=script, options={"smoke_dice": "handed-on"})
    assert pool(played, "Smoke on J8") == "G"
    assert smoke(played) == dict.fromkeys(RING, 1) | {"J9": 4, "J8": 2}


@pytest.mark.parametrize(
    ("card", "first", "groups"),
    [
        ({}, "H", ["YGB", "YBB"]),
        ({"blast": "R"}, "H", ["RYG", "RYB"]),
        ({"blast": "R"}, "CH", ["RYGB", "RYB"]),
    ],
)
def test_suppressive_fire_deals_the_primary_dice_in_two_and_adds_the_blast_die(card, first, groups):
    played = strike(spot(scene(card=card), first), "suppressive", secondary="K9")
    assert [pool(played, f"Shells on {hex}") for hex in ("J9", "K9")] == groups
    assert smoke(played) == {"J9": 1, "K9": 1}


def test_the_firer_may_choose_the_colours_and_the_second_hex_after_the_drift():
    played = shelled(
        mode="suppressive", keys={"split": "choose", "first_group": "YY", "second_hex": "I9"}
    )
    assert [pool(played, f"Shells on {hex}") for hex in ("J9", "I9")] == ["YYB", "GBB"]
    asked = shelled(target("K10"), mode="suppressive")
    assert asked.prompts[1].field.value == "K10"


def test_a_second_hex_that_is_not_next_to_the_impact_is_not_taken():
    played = shelled(target("K10"), mode="suppressive", keys={"secondary": "A1"})
    assert len(smoke(played)) == 2
    assert not {"A1", "K10"} & set(smoke(played))


def test_a_club_can_have_suppressive_fire_smoke_all_seven_hexes():
    assert len(smoke(shelled(mode="suppressive", options={"suppressive_smoke": "all"}))) == 7
