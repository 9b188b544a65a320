"""What damage does to a vehicle."""

from tableside.engine import Table, UnitId, query, rule
from tableside.games.bolt_action.armament import carried
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.gunnery import VEHICLES, Effect
from tableside.games.bolt_action.hits import Harm, Mark, Result, strike_armour
from tableside.games.bolt_action.losses import PINS, add_pins, destroy, go_down
from tableside.games.bolt_action.morale import morale_check


def damage_vehicle(
    table: Table,
    battle: Battle,
    unit: UnitId,
    results: tuple[Result, ...],
    waiting: tuple[Effect, ...] = (),
) -> Battle:
    """Apply damage results in order, then any hits that were `waiting`, then roll for a jam."""
    steps = [(suffer, result, unit) for result in results]
    later = [(_take_hit, effect, unit) for effect in waiting]
    damaged: Battle = table.through(battle, *steps, *later, (turret_jam, unit))
    return damaged


@rule
def _take_hit(table: Table, battle: Battle, effect: Effect, unit: UnitId) -> Battle:
    if not battle[unit].alive:
        return battle
    harm = strike_armour(table, Harm(), effect, Mark(unit, 1, vehicle=True, armoured=True))
    return table.fold(suffer, battle, harm.results, unit)


def can_jam(table: Table, vehicle: Unit) -> bool:
    """Whether a vehicle has a main gun in a turret."""
    arms = carried(table, vehicle)
    return not vehicle.has("casemate") and any(arm.weapon.main_gun for arm in arms)


@rule
def suffer(table: Table, battle: Battle, result: Result, unit: UnitId) -> Battle:
    if not battle[unit].alive:
        return battle
    if result is Result.KNOCKED_OUT:
        return destroy(table, battle, unit, "knocked out")
    table.note(f"{unit} {result}.")
    effects = {Result.STUNNED: stun, Result.IMMOBILISED: immobilise, Result.ON_FIRE: catch_fire}
    return effects[result](table, battle, unit)


@query
def stun(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """The vehicle takes {pins.damaged:pin/pins} and goes Down."""
    return go_down(table, _pinned(table, battle, unit, "damaged"), unit)


@query
def immobilise(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """It takes {pins.damaged:pin/pins}, never moves again, and goes Down if it has acted. A second
    time destroys it."""
    if battle[unit].immobilised:
        return destroy(table, battle, unit, "abandoned: immobilised a second time")
    battle = _pinned(table, battle.change(unit, immobilised=True), unit, "damaged")
    return go_down(table, battle, unit) if battle[unit].order else battle


@query
def catch_fire(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """It takes {pins.on-fire:pin/pins} and checks morale: it goes Down with the fire out, or is
    abandoned."""
    easily = battle[unit].has("easily-catches-fire")
    battle = _pinned(table, battle, unit, "easily-on-fire" if easily else "on-fire")
    if not battle[unit].alive or morale_check(table, battle, unit):
        return go_down(table, battle, unit)
    return destroy(table, battle, unit, "abandoned to the flames")


@query
def turret_jam(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """A vehicle that survives damage has its turret jammed on a {vehicles.turret-jam}+, facing
    the shot."""
    vehicle = battle[unit]
    if not vehicle.alive or vehicle.turret_jammed or not can_jam(table, vehicle):
        return battle
    if not table.passes(VEHICLES(table, "turret-jam"), f"Turret jam on {unit}"):
        return battle
    table.note(f"The turret of {unit} jammed, facing the shot.")
    return battle.change(unit, turret_jammed=True)


def _pinned(table: Table, battle: Battle, unit: UnitId, cause: str) -> Battle:
    return add_pins(table, battle, unit, PINS.roll(table, cause, f"Pins on {unit} for the damage"))
