import pytest

from tests.games.assault.support import do, gun, infantry, on_map, place, pool, tank

FIRER = infantry("Firer", "Red", "J8", attack="1: RY", anti_armour="1: RY")


def shot(target, script, firer=FIRER, terrain=None):
    start = on_map(firer, target, terrain=terrain)
    return do(start, "fire", script, unit="Firer", target="It")


def state(played):
    unit = played.battle["It"]
    return "gone" if unit.gone else (unit.strength, unit.morale, *["stuck"] * unit.immobilised)


def squad(**keys):
    return infantry("It", "Blue", "J9", **keys)


def test_each_hit_costs_a_strength_and_half_of_it_flips_the_counter():
    played = shot(squad(), "HH - | - -")
    assert state(played) == (2, "steady")
    assert "It lost 2 strength, flipped." in played.log
    assert state(shot(squad(), "HH HH | - -")) == "gone"


def test_several_suppresses_count_once_and_replace_the_action_marker():
    played = shot(squad(marker="normal"), "HS S | - -")
    assert state(played) == (3, "suppressed")
    assert played.battle["It"].marker is None


@pytest.mark.parametrize(
    ("keys", "defence", "end"),
    [
        ({"morale": "suppressed"}, "- - -", (4, "fallback")),
        ({"marker": "delayed"}, "- -", (4, "fallback")),
        ({"morale": "fallback"}, "- -", "gone"),
        ({"experience": "elite"}, "- - -", (4, "steady")),
    ],
)
def test_what_a_suppress_does_depends_on_the_unit(keys, defence, end):
    assert state(shot(squad(**keys), f"S - | {defence}")) == end


def test_attacks_on_a_recruit_gain_a_suppress_that_can_be_cancelled():
    assert state(shot(squad(experience="recruit"), "- - | - -")) == (4, "suppressed")
    assert state(shot(squad(experience="recruit"), "- - | S -")) == (4, "steady")


@pytest.mark.parametrize(
    ("follow_up", "soft", "vehicle"),
    [
        ("CH | -", (2, "fallback"), (2, "steady", "stuck")),
        ("H | -", (2, "suppressed"), (2, "fallback")),
        ("S | -", (2, "suppressed"), (2, "suppressed")),
        ("H | H", (2, "steady"), (2, "steady")),
    ],
)
def test_only_the_best_survivor_of_the_follow_up_counts(follow_up, soft, vehicle):
    script = f"CH - | - - | {follow_up}"
    assert state(shot(squad(), script)) == soft
    assert state(shot(tank("It", "Blue", "J9"), script)) == vehicle


def test_the_follow_up_has_a_die_a_side_for_each_critical():
    played = shot(squad(strength=6), "CH CH | - - | - - | - -")
    assert (pool(played, "Critical follow-up"), pool(played, "against the follow")) == ("GG", "BB")


def test_suppression_from_the_same_attack_counts_as_already_in_the_follow_up():
    assert state(shot(squad(), "CH S | - - | S | -")) == (2, "fallback")


def test_falling_back_eliminates_a_gun_and_an_immobilised_vehicle():
    assert state(shot(gun("It", "Blue", "J9", morale="suppressed"), "S - | - -")) == "gone"
    stuck = tank("It", "Blue", "J9", immobilised=True)
    assert state(shot(stuck, "CH - | - - | H | -")) == "gone"
    assert state(shot(stuck, "CH - | - - | CH | -")) == "gone"


def test_a_fallback_is_a_fast_move_away_from_the_attack():
    played = shot(squad(morale="suppressed", dug_in=True), "S - | - - - -")
    assert played.battle["It"].at.distance(played.battle["Firer"].at) == 4
    assert not played.battle["It"].dug_in


def test_a_retreat_that_cannot_go_on_stops_and_costs_a_strength():
    lake = dict.fromkeys(("K10", "I10", "J11", "K11", "I11"), "water")
    played = shot(squad(morale="suppressed"), "S - | - - -", terrain=lake)
    assert (state(played), played.battle["It"].at) == ((3, "fallback"), "J10")


@pytest.mark.parametrize(
    ("roll", "terrain", "end"),
    [
        ("CH | -", "ruins", "gone"),
        ("CH | H", "ruins", (2, "steady")),
        ("HH | -", "ruins", (3, "steady")),
        ("HS | -", "low-building", (4, "fallback")),
        ("S | -", "low-building", (4, "suppressed")),
        ("H | H", "low-building", (4, "steady")),
    ],
)
def test_a_critical_with_a_blast_die_tests_the_building(roll, terrain, end):
    firer = FIRER | {"blast": "R" if "HS" in roll else "Y"}
    script = f"CH - | H - - - | - | - | {roll}"
    played = shot(squad(strength=5, half=2), script, firer, {"J9": "low-building"})
    assert (place(played, "J9").terrain, state(played)) == (terrain, end)
    assert pool(played, "The low building") == "Y"


@pytest.mark.parametrize(
    ("works", "defence", "left"),
    [("bunker", "- - - -", "trench"), ("pillbox", "- - -", "trench"), ("sandbags", "- -", "")],
)
def test_a_fortification_collapses_once_however_many_criticals(works, defence, left):
    script = f"CH CH | {defence} | - - | - - | HH | -"
    played = shot(squad(strength=8), script, FIRER | {"blast": "Y"}, {"J9": works})
    assert place(played, "J9").fortification == left


def test_riders_flip_and_get_off_when_their_tank_takes_a_critical():
    start = on_map(FIRER, tank("It", "Blue", "J9"), infantry("Riders", "Blue", riding="It"))
    riders = do(start, "fire", "CH - | - - | - | -", unit="Firer", target="It").battle["Riders"]
    assert (riders.strength, riders.riding, riders.at.distance(start.battle["It"].at)) == (
        2,
        None,
        1,
    )


def test_riders_have_only_their_card_dice_and_any_symbol_makes_them_get_off():
    units = FIRER, tank("It", "Blue", "J9"), infantry("Riders", "Blue", riding="It")
    played = do(
        on_map(*units, terrain={"J9": "brush"}), "fire", "H - | -", unit="Firer", target="Riders"
    )
    assert (played.battle["Riders"].strength, played.battle["Riders"].riding) == (3, None)


@pytest.mark.parametrize(
    ("roll", "keys", "end"),
    [
        ("H - | - -", {}, (4, None, "fast")),
        ("S - | - -", {}, (4, None, "fast")),
        ("H - | H -", {}, (4, "It", None)),
        ("S - | - - -", {"experience": "elite"}, (4, "It", None)),
        ("HH HH | - -", {}, (2, None, "fast")),
    ],
)
def test_riders_get_off_whenever_their_tank_is_harmed_and_flip_if_it_is_lost(roll, keys, end):
    start = on_map(FIRER, tank("It", "Blue", "J9", **keys), infantry("Riders", "Blue", riding="It"))
    riders = do(start, "fire", roll, unit="Firer", target="It").battle["Riders"]
    assert (riders.strength, riders.riding, riders.marker) == end
