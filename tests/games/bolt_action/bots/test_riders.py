"""Bots lead cavalry and motorcycles by the same rules as players."""

from functools import cache

from tableside.engine import Side
from tests.games.bolt_action.troops import force, squad, tank
from tests.games.bot_battles import played, scenario_of, with_setup


@cache
def battles():
    riders = [
        squad("Horse", weapons={"cavalry-carbine": 10}, traits=["cavalry"]),
        squad("Lancers", weapons={"pistol": 10}, traits=["cavalry"]),
        squad("Bikes", traits=["motorcycles"]),
        tank("Scout", armour=7, weapons={"mmg": 1}, traits=["recce"]),
    ]
    walkers = [squad(name, models=6) for name in ("First", "Second", "Third", "Fourth")]
    sides = [Side(name="Blue", forces=[force(riders)]), Side(name="Red", forces=[force(walkers)])]
    scenario = with_setup(scenario_of("bolt-action"), sides=sides)
    return [played(scenario, seed) for seed in range(6)]


def test_they_dismount_to_use_their_rifles_and_charge_only_on_horseback():
    deeds = [deed for arena in battles() for deed in arena.deeds]
    assert any(deed.do == "dismount" for deed in deeds)
    chargers = [deed.before[deed.params.unit] for deed in deeds if deed.do == "assault"]
    assert any(unit.has("cavalry") for unit in chargers)
    assert not any(unit.has("motorcycles") for unit in chargers)


def test_they_keep_out_of_buildings():
    for deed in (deed for arena in battles() for deed in arena.deeds):
        for unit in deed.after.living():
            area = unit.is_mounted and unit.at and deed.after.ground.under(unit.at)
            assert not area or area.kind != "building"
