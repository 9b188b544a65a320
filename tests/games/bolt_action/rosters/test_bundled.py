import pytest

from tableside.engine import ClubRules, Rulebook
from tableside.engine.game import find_game
from tableside.engine.unattended import Unattended
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.bundled import NAMES, bundled_force
from tableside.games.bolt_action.rosters.catalogue import catalogue, likeness
from tableside.games.bolt_action.weapons import WEAPONS


def review(force, every_rule=False):
    game = find_game("bolt-action")
    rules = ClubRules(house_rules=[each.name for each in game.house_rules if every_rule])
    return game.armoury.review(Unattended(Rulebook(game, rules)), force)


@pytest.mark.parametrize("every_rule", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_a_bundled_force_is_legal_and_fills_its_points(name, every_rule):
    limit = int(name.rpartition("-")[2])
    checked = review(bundled_force(name), every_rule)
    assert checked.warnings == ()
    assert limit - 10 <= checked.points <= limit


def test_every_generic_unit_can_be_fielded_and_has_only_known_rules():
    assert review(catalogue()).warnings == ()


@pytest.mark.parametrize("key", WEAPONS.printed)
def test_every_weapon_is_known_by_its_label(key):
    assert wording.weapons_in(WEAPONS.printed[key].label) == [key]


@pytest.mark.parametrize(
    ("name", "generic", "sure"),
    [
        ("Platoon Commander (Heavy Weapons)", "Platoon commander", True),
        ("Forward Air Observer", "Air observer", True),
        ("Bazooka Anti-tank Team", "Bazooka team", True),
        ("Heavy anti-tank gun", "Heavy AT gun", True),
        ("Forward observer", "Artillery observer", False),
        ("Tank hunter squad", "Rifle squad", False),
        ("Tiger I", "Heavy tank", False),
        ("Bren carrier", "Carrier", False),
    ],
)
def test_a_name_suggests_a_generic_unit(name, generic, sure):
    found = likeness(name)
    assert (found.card.name, found.sure) == (generic, sure)
