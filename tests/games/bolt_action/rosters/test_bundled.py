import pytest

from tableside.club.forces import force_toml, read_force
from tableside.engine import ClubRules, Force, Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.unattended import Unattended
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.catalogue import bundled_forces, catalogue, generic_cards
from tableside.games.bolt_action.weapons import WEAPONS
from tableside.reading.document import Document


def review(force, every_rule=False):
    game = find_game("bolt-action")
    rules = ClubRules(house_rules=[each.name for each in game.house_rules if every_rule])
    return game.armoury.review(Unattended(Rulebook(game, rules)), force)


@pytest.mark.parametrize("every_rule", [False, True])
@pytest.mark.parametrize("name", bundled_forces())
def test_a_bundled_force_is_legal_and_fills_its_points(name, every_rule):
    limit = int(name.rpartition("-")[2])
    checked = review(bundled_forces()[name], every_rule)
    assert checked.warnings == ()
    assert limit - 10 <= checked.points <= limit


def test_every_generic_unit_can_be_fielded_and_has_only_known_rules():
    assert review(catalogue()).warnings == ()


@pytest.mark.parametrize("key", WEAPONS.printed)
def test_every_weapon_is_known_by_its_label(key):
    assert wording.weapons_in(WEAPONS.printed[key].label) == [key]


@pytest.mark.parametrize(
    ("name", "points"),
    [("Platoon commander", 30), ("Medic", 23), ("Heavy AT gun", 100), ("Heavy tank", 330)],
)
def test_generic_units_cost_what_list_builders_charge(name, points):
    assert generic_cards()[name].points == points


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"models": 3, "weapons": {"rifle": 8, "smg": 1}}, "3 men cannot carry 9 weapons."),
        ({"weapons": {"rifle": 1, "panzerfaust": 2}}, "1 man cannot carry 2 one-shot weapons."),
        ({"models": 3, "weapons": {"light-at-gun": 1}}, "is a weapon for artillery or a vehicle."),
        ({"models": 3, "weapons": {"coaxial-mmg": 1}}, "is a vehicle's weapon."),
        ({"type": "vehicle", "armour": 9, "weapons": {"rifle": 5}}, "that a vehicle mounts."),
    ],
)
def test_a_unit_whose_weapons_do_not_fit_still_opens_and_is_warned_of(keys, warning):
    force = Force(game="bolt-action", name="Odd", units=[{"name": "Odd lot", **keys}])
    (found,) = review(read_force(Document("odd.toml", force_toml(force).encode()))).warnings
    assert found.startswith("Odd lot: ")
    assert warning in found


def test_a_quadruple_gun_and_one_shot_weapons_need_no_more_men():
    gun = {"name": "Quad", "type": "artillery", "models": 3, "weapons": {"light-autocannon": 4}}
    hunters = {"name": "Hunters", "models": 2, "weapons": {"rifle": 2, "panzerfaust": 2}}
    assert review(Force(game="bolt-action", name="Fit", units=[gun, hunters])).warnings == ()
