import pytest

from tests.games.alpha_strike.support import (
    RIFLES,
    SUITS,
    TANK,
    blue,
    chances,
    fire,
    in_36,
    move,
    need,
    one_on_one,
    refusal,
    score,
)


def test_hit_chances_from_2_to_13_are_the_published_ones():
    def hits(number):
        skill = min(number, 8)
        state = one_on_one({"skill": skill}, RIFLES | {"tmm": number - skill})
        return chances(state, fire(range=3))["armour"].get("3", 0)

    assert list(map(hits, range(2, 14))) == list(
        map(in_36, (36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0))
    )


def test_the_books_worked_examples():
    veteran = {"skill": 3}
    assert need(one_on_one(veteran, {"tmm": 0})) == 5
    assert need(one_on_one(veteran, {"tmm": 1})) == 6
    assert need(one_on_one(veteran, {"specials": "LG"}), fire(range=30)) == 8
    jumped = one_on_one(veteran, {"move": '6"j'}).then(move("Quarry", "jump"))
    assert need(jumped, fire(range=4, cover="partial")) == 6


def test_a_target_number_gives_every_reason():
    why = score(one_on_one({"heat": 1}).then(move("Hunter", "standstill")), fire(cover="woods"))
    reasons = [
        "+2 Medium range",
        "−1 Attacker stood still",
        "+2 Target's TMM",
        "+1 Heat",
        "+1 Woods",
    ]
    assert (why.base, list(map(str, why.modifiers))) == (4, reasons)


@pytest.mark.parametrize(("inches", "number"), [(6, 6), (6.1, 8), (24, 8), (24.1, 10), (42, 10)])
def test_range_bands_include_their_limits(inches, number):
    assert need(one_on_one(), fire(range=inches)) == number


@pytest.mark.parametrize(
    ("unit", "mode", "change"),
    [
        ("Hunter", "standstill", -1),
        ("Hunter", "jump", 2),
        ("Hunter", "minimum", 0),
        ("Quarry", "standstill", -2),
        ("Quarry", "minimum", -2),
        ("Quarry", "sprint", 0),
        ("Quarry", "jump", 1),
    ],
)
def test_movement_modifies_the_shot(unit, mode, change):
    jets = {"move": '10"j'}
    assert need(one_on_one(jets, jets).then(move(unit, mode))) == 8 + change


@pytest.mark.parametrize("mode", ["standstill", "jump"])
def test_infantry_take_no_modifier_for_their_own_movement(mode):
    assert need(one_on_one(SUITS | {"move": '6"j'}).then(move("Hunter", mode))) == 8


@pytest.mark.parametrize(
    ("hunter", "change"),
    [
        ({"heat": 2}, 2),
        ({"hits": ["fire-control"] * 2}, 4),
        ({"move": '0"'}, -1),
        ({"type": "IM"}, 1),
        ({"type": "IM", "specials": "AFC"}, 0),
        ({"type": "SV"}, 2),
        ({"type": "SV", "specials": "BFC"}, 1),
        ({"type": "SV", "specials": "AFC"}, 0),
        ({"specials": "SHLD"}, 1),
    ],
)
def test_the_attackers_state_modifies_the_shot(hunter, change):
    assert need(one_on_one(hunter)) == 8 + change


@pytest.mark.parametrize(
    ("quarry", "facts", "change"),
    [
        ({"move": '0"'}, {}, -6),
        ({"type": "BA"}, {}, 1),
        ({"type": "PM"}, {}, 1),
        (TANK | {"move": '10"v'}, {}, 1),
        (TANK | {"move": '10"g'}, {"airborne": False}, 0),
        ({"specials": "VLG"}, {}, -1),
        ({"specials": "STL"}, {"range": 3}, -2),
        ({"specials": "STL"}, {}, 1),
        ({"specials": "STL"}, {"range": 30}, 4),
        ({"type": "BA", "specials": "STL"}, {"range": 3}, 0),
        ({"specials": "MAS"}, {}, 0),
        (TANK, {"stance": "hull-down"}, -1),
        (TANK, {"stance": "hull-down", "facing": "rear"}, -2),
        ({"type": "CI"}, {"stance": "dug-in"}, 0),
        ({"type": "CI"}, {"stance": "prone"}, -1),
        ({}, {"cover": "partial-woods"}, 2),
        (TANK, {"cover": "partial"}, 0),
        (TANK, {"cover": "partial-woods"}, 1),
        ({}, {"cover": "ultra-woods"}, 3),
        ({}, {"smoke": "light"}, 1),
        ({}, {"smoke": "heavy", "cover": "woods"}, 2),
        ({}, {"underwater": True, "range": 4}, 1),
    ],
)
def test_the_target_and_the_terrain_modify_the_shot(quarry, facts, change):
    assert need(one_on_one(None, quarry), fire(**facts)) == 8 + change


@pytest.mark.parametrize(("special", "number"), [("MAS", 9), ("LMAS", 8)])
def test_mimetic_armour_hides_a_unit_that_stands_still(special, number):
    assert (
        need(one_on_one(None, {"specials": special}).then(move("Quarry", "standstill"))) == number
    )


@pytest.mark.parametrize(
    ("light", "change"), [("dusk", 1), ("night", 2), ("moonless", 3), ("pitch-black", 4)]
)
def test_darkness_hinders_all_but_battlemechs(light, change):
    assert need(one_on_one(TANK, light=light)) == 8 + change
    assert need(one_on_one(light=light)) == 8


def test_c3_lends_its_range_modifier_but_not_its_damage():
    linked = {"specials": "C3S"}
    state = one_on_one(linked, None, blue("Friend", specials="C3M"))
    shot = fire(range=30, c3_range=5)
    assert need(state, shot) == 6
    assert state.then(shot, 6).battle["Quarry"].armour == 9
    assert need(one_on_one(linked), shot) == 10


@pytest.mark.parametrize(
    ("hunter", "facts", "words"),
    [
        ({}, {"range": 43}, "42″"),
        ({}, {"range": 0}, "base contact"),
        ({"damage": "3/3/0"}, {"range": 30}, "no damage value at long range"),
        ({}, {"line_of_sight": False}, "no line of sight"),
        ({}, {"in_arc": False}, "arc"),
        ({}, {"smoke": "thick"}, "smoke"),
        ({}, {"weapons": "rear"}, "no rear weapons"),
        ({}, {"target": "Hunter"}, "own side"),
    ],
)
def test_an_impossible_shot_names_the_unit_and_the_rule(hunter, facts, words):
    reason = refusal(one_on_one(hunter), fire(**facts))
    assert "Hunter" in reason
    assert words in reason


def test_mimetic_armour_hides_an_immobile_unit_unless_it_is_shut_down():
    assert (
        need(one_on_one(None, TANK | {"specials": "MAS", "hits": ["immobilised"]})) == 4 + 2 - 4 + 3
    )
    assert need(one_on_one(None, {"specials": "MAS", "heat": 4})) == 4 + 2 - 4
