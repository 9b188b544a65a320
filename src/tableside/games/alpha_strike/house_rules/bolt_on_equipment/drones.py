"""Drones: small flying spotters on a tether."""

from collections.abc import Callable

from tableside.engine import YES_NO, Fact, Kept, Table
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.cards import UnitType
from tableside.games.alpha_strike.combat.electronics import is_jammed
from tableside.games.alpha_strike.combat.shots import Shot, Spotting, party, survey
from tableside.games.alpha_strike.combat.spotting import spot, stand_in_for
from tableside.games.alpha_strike.equipment.sensors import new_token
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import WEAR, Item, fitted
from tableside.games.alpha_strike.movement import Moving, move, why_not_move
from tableside.games.alpha_strike.positions import Position, within
from tableside.games.alpha_strike.turns import has_slot
from tableside.games.alpha_strike.units import Mode, Unit

CONTROLLER = Kept("drone_of", str, "")
LAUNCHED: Kept[tuple[str, ...]] = Kept("drones", tuple[str, ...], ())

ON_TETHER = Fact("on_tether", "{0} is within its tether of {1}", bool, True, YES_NO)


def launch(table: Table, battle: Battle, unit: Unit, item: Item) -> Battle:
    """Put a new drone on the table, beside the unit that controls it."""
    move = f'{item.drone_move}"v'
    drone = new_token(battle, unit, "drone", UnitType.SV, move, item.drone_tmm)
    table.note(f"{unit.name} launched {drone.name}.")
    battle = record(table, battle, CONTROLLER.set(drone, unit.name).doing(mode=Mode.GROUND))
    return record(table, battle, LAUNCHED.set(unit, (*LAUNCHED.of(unit), drone.name)))


@bolt_ons.adjusts(record)
def fall_with_launcher(table: Table, after: Battle, battle: Battle, unit: Unit) -> Battle:
    """Drones are lost at once when their launcher is destroyed or dropped, or its unit is."""
    was = battle.units.get(unit.name)
    if was and LAUNCHED.of(was) and (unit.doomed or WEAR.of(unit).lost):
        for drone in map(after.__getitem__, LAUNCHED.of(was)):
            if not drone.gone:
                table.note(f"{drone.name} fell.")
                after = record(table, after, drone.removed())
    return after


@bolt_ons.adjusts(why_not_move)
def follow_controller(
    table: Table, reason: str | None, battle: Battle, unit: Unit, mode: Mode
) -> str | None:
    """A drone is launched during its controller's move. From the next turn it moves straight after
    its controller, with no slot of its own."""
    if reason or not CONTROLLER.of(unit):
        return reason
    controller = battle[CONTROLLER.of(unit)]
    if mode is Mode.SPRINT:
        return f"{unit.name} cannot sprint."
    if battle.order and battle.order.mover != controller.name and has_slot(table, controller):
        return f"{unit.name} moves straight after {controller.name}."
    return None


def _check_tether(table: Table, battle: Battle, drone: Unit, at: Position | None) -> None:
    controller = battle[CONTROLLER.of(drone)]
    item = fitted(table, controller)
    if item is None:
        return
    where = f"within {battle.length(item.reach)} of {controller.name}"
    known, wording = within(at, controller.at, item.reach), f"{drone.name} is {where}"
    if not table.measure(ON_TETHER, drone.name, controller.name, known=known, wording=wording):
        refuse(f"{drone.name} must be {where}.")


@bolt_ons.intercepts(move)
def _stay_on_tether(
    table: Table, proceed: Callable[[Battle, Moving], Battle], battle: Battle, moving: Moving
) -> Battle:
    drone = battle[moving.unit]
    if CONTROLLER.of(drone):
        _check_tether(table, battle, drone, moving.to or drone.at)
    return proceed(battle, moving)


@bolt_ons.adjusts(stand_in_for)
def spot_as_controller(table: Table, stand_in: Unit, battle: Battle, spotter: Unit) -> Unit:
    """A drone on its tether spots as its controller would: sight and terrain are the drone's,
    movement and the spotter's attack the controller's."""
    return battle[CONTROLLER.of(spotter)] if CONTROLLER.of(spotter) else stand_in


@bolt_ons.adjusts(spot)
def _keep_in_touch(
    table: Table,
    spotted: tuple[Battle, Spotting],
    battle: Battle,
    firer: Unit,
    name: str,
    aim: str,
    at: Position | None,
) -> tuple[Battle, Spotting]:
    after, spotting = spotted
    drone, settings = spotting.eyes, bolt_ons.options(table)
    if not CONTROLLER.of(drone):
        return spotted
    _check_tether(table, battle, drone, drone.at)
    if settings.drones_jammed and is_jammed(table, battle, drone, battle[CONTROLLER.of(drone)]):
        refuse(f"{drone.name} is jammed by ECM, and cannot spot.")
    if settings.drones_own_movement:
        return after, spotting.but(stand_in=party(table, drone))
    return spotted


@bolt_ons.adjusts(survey)
def _flat_tmm(table: Table, surveyed: Shot, battle: Battle, shot: Shot) -> Shot:
    if CONTROLLER.of(shot.victim) and not bolt_ons.options(table).drones_airborne:
        return surveyed.but(airborne=False)
    return surveyed
