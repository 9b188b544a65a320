import pytest

from tableside.engine import Refused
from tests.games.assault.field import blanks, do, field, gun, infantry, pool, tank

RAIDER = infantry("Raider", "Red", "J8", attack="0: RY")


def holder(**keys):
    return infantry("Holder", "Blue", "J9", **{"attack": "0: YG"} | keys)


def fight(script, attacker=RAIDER, defender=None, terrain=None, **keys):
    """A round's rolls: attack, defence, counter-attack, defence."""
    start = field(attacker, defender or holder(), terrain=terrain)
    return do(start, "close-combat", script, unit="Raider", target="Holder", **keys)


def one_round(*units, terrain=None, **keys):
    start = field(*units, terrain=terrain)
    return blanks(start, "close-combat", unit="Raider", target="Holder", withdraw=True, **keys)


def test_both_sides_strike_at_once_and_the_winner_takes_the_hex():
    played = fight("HH HH | - - | H - | - -")
    assert played.battle["Holder"].gone
    assert (played.battle["Raider"].strength, played.battle["Raider"].at) == (3, "J9")


def test_a_critical_comes_last_and_flips_a_unit_or_kills_a_flipped_one():
    assert fight("CH - | - - | - - | - -", withdraw=True).battle["Holder"].strength == 2
    assert fight("CH H | - - | - - | - -").battle["Holder"].gone


def test_the_first_suppress_is_ignored_in_round_one_only():
    played = fight("S - | - - | - - | - - | S - | - - | - - | - -")
    assert (played.battle["Holder"].morale, played.battle["Raider"].at) == ("fallback", "J9")


def test_withdrawing_is_a_fast_move_away():
    raider = one_round(RAIDER, holder()).battle["Raider"]
    assert (raider.marker, raider.at.row < 8) == ("fast", True)


@pytest.mark.parametrize(
    ("terrain", "keys", "attack", "defence", "cover"),
    [
        ({"J9": "heavy-forest"}, {}, "RY", "YB", "YY"),
        ({"J9": "bunker"}, {}, "RY", "YB", "RRYY"),
        ({"J9": "wire"}, {}, "R", "YB", "YG"),
        ({"J9": "wall-1"}, {}, "R", "YB", "YG"),
        ({}, {"fast": True}, "RY", "Y", "YG"),
    ],
)
def test_round_one_has_its_own_dice(terrain, keys, attack, defence, cover):
    played = one_round(RAIDER, holder(), terrain=terrain, **keys)
    pools = [
        pool(played, each) for each in ("Raider: attack", "Raider: defence", "Holder: defence")
    ]
    assert pools == [attack, defence, cover]


def test_later_rounds_give_both_the_single_best_die_of_cover():
    played = fight("- - | - - - - | - - | - - | HH HH | - - | - - | - -", terrain={"J9": "bunker"})
    assert [len(prompt.dice.pool) for prompt in played.prompts if prompt.dice][4:] == [2, 2, 2, 2]


def test_the_defenders_state_tells_in_round_one():
    assert not one_round(RAIDER, holder(morale="suppressed")).asked("Holder: attack")
    assert pool(one_round(RAIDER, holder(concealed="ambush")), "Holder: attack") == "YGG"
    assert pool(one_round(RAIDER, holder(marker="firing", remaining=2)), "Holder: attack") == "Y"
    tired = fight("- - | - - | HH - | - -", defender=holder(marker="firing"), withdraw=True)
    assert tired.battle["Raider"].strength == 3


def test_a_supporter_gives_re_rolls_as_does_coming_from_outside_the_arc():
    played = one_round(RAIDER, holder(), infantry("Friend", "Blue", "J10"), supporter="Friend")
    assert played.asked("Holder: attack in close combat, re-roll")
    assert played.asked("Holder: defence in close combat, re-roll")
    behind = one_round(RAIDER, gun("Holder", "Blue", "J9", faces=3))
    assert pool(behind, "Raider: attack in close combat, re-roll") == "R"


def test_a_vehicle_meets_infantry_with_its_above_dice_and_single_successes():
    raider, armour = RAIDER | {"anti_armour": "0: Y"}, tank("Holder", "Blue", "J9")
    played = fight("- | - | HH | - -", raider, armour, {"J9": "brush"}, withdraw=True)
    assert (pool(played, "Holder: defence"), played.battle["Raider"].strength) == ("G", 3)


@pytest.mark.parametrize(
    ("roll", "end"),
    [("CH", (3, True, "steady")), ("H", (4, True, "steady")), ("S", (4, False, "fallback"))],
)
def test_infantry_can_go_for_the_running_gear(roll, end):
    played = fight(f"{roll} | - | - | - -", defender=tank("Holder", "Blue", "J9"), withdraw=True)
    armour = played.battle["Holder"]
    assert (armour.strength, armour.immobilised, armour.morale) == end


def test_a_tank_overruns_a_gun_unless_its_last_shot_stops_it():
    armour, piece = tank("Raider", "Red", "J8"), gun("Holder", "Blue", "J9")
    through = fight("H | - -", armour, piece).battle
    assert (through["Holder"].gone, through["Raider"].at, through["Raider"].strength) == (
        True,
        "J9",
        3,
    )
    stopped = fight("HS | - -", armour, piece).battle
    assert (stopped["Holder"].gone, stopped["Raider"].at) == (False, "J8")
    assert fight("", armour, piece | {"morale": "suppressed"}).battle["Holder"].gone


def test_entering_the_hex_of_a_unit_in_fallback_eliminates_it():
    assert fight("", defender=holder(morale="fallback")).battle["Holder"].gone


def test_guns_and_loaded_vehicles_cannot_start_close_combat():
    with pytest.raises(Refused, match="cannot start"):
        one_round(gun("Raider", "Red", "J8"), holder())
    with pytest.raises(Refused, match="cannot start"):
        one_round(tank("Raider", "Red", "J8"), infantry("Riders", "Red", riding="Raider"), holder())
