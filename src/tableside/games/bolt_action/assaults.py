"""Assaults: the charge, defensive fire, and infantry against a vehicle."""

from dataclasses import replace

from tableside.engine import (
    D6,
    YES_NO,
    Choice,
    Refused,
    Score,
    Successes,
    Table,
    UnitId,
    Value,
    action,
    query,
    rule,
)
from tableside.games.bolt_action.actions import move
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.aiming import Shot, lay, shooters
from tableside.games.bolt_action.armament import has_fixed_weapon, movement
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.close_quarters import CLOSE_QUARTERS, melee
from tableside.games.bolt_action.gunnery import result_bonus
from tableside.games.bolt_action.hits import Result, damage_results
from tableside.games.bolt_action.markers import set_order
from tableside.games.bolt_action.morale import Purpose
from tableside.games.bolt_action.orders import check_order
from tableside.games.bolt_action.reactions import may_react
from tableside.games.bolt_action.shooting import shoot
from tableside.games.bolt_action.sighting import RANGE, bands
from tableside.games.bolt_action.vehicles import damage_vehicle

CHARGE = replace(RANGE, required=False)
DEFENSIVE_FIRE = Choice(
    "defensive_fire",
    "{last} is being charged. Shoot?",
    bool,
    False,
    YES_NO,
    ahead=False,
    aimed=True,
)


class Charge(Value):
    unit: UnitId
    target: UnitId


@query
def cannot_assault(table: Table, unit: Unit, target: Unit | None) -> str | None:
    """Only infantry without a fixed weapon may assault, and not a vehicle that is at a Run."""
    if not unit.is_infantry or has_fixed_weapon(table, unit):
        return f"{unit.name} cannot assault: only infantry without a fixed weapon can."
    if target and (target.side == unit.side or not target.on_table):
        return f"{unit.name} cannot assault {target.name}, which is not an enemy on the table."
    if target and target.is_vehicle and target.order is Order.RUN and not target.immobilised:
        return f"{unit.name} cannot assault {target.name}, which is at a Run."
    return None


@action
def assault(table: Table, battle: Battle, charge: Charge) -> Battle:
    """Run into contact and fight."""
    unit, target = charge.unit, charge.target
    check_order(table, battle, unit, Order.RUN)
    if reason := cannot_assault(table, battle[unit], battle[target]):
        raise Refused(reason)
    reach, surprise = movement(table, battle[unit]).run, CLOSE_QUARTERS(table, "defensive-fire")
    known = battle.distance(unit, target)
    gap = table.measure(
        CHARGE, unit, target, options=bands([surprise, reach]), default=reach, known=known
    )
    afraid = battle[target].is_enclosed and not battle[unit].has("tank-hunters")
    purpose = Purpose.TANK_ASSAULT if afraid else Purpose.ORDER
    activation = activate(table, battle, unit, Order.RUN, purpose)
    if not activation.obeyed:
        return activation.battle
    battle = move(table, activation.battle, unit)
    if gap > surprise:
        battle = defensive_fire(table, battle, target, unit, gap)
    if battle[unit].order is not Order.RUN or not battle[target].alive:
        return battle
    if gap > reach:
        table.note(f"{unit} falls short of {target}.")
        return battle
    table.note(f"{unit} assaults {target}.")
    return (assault_vehicle if battle[target].is_vehicle else melee)(table, battle, unit, target)


@rule
def defensive_fire(
    table: Table, battle: Battle, unit: UnitId, charger: UnitId, gap: float
) -> Battle:
    """A unit that has yet to act may shoot at a charge that starts far enough away."""
    able = may_react(table, battle, unit) and unit in shooters(table, battle, unit, Order.AMBUSH)
    if not (able and table.choose(DEFENSIVE_FIRE, battle[unit].side, unit)):
        return battle
    table.note(f"{unit} fires at the charge.")
    shots = (Shot(charger, unit),)
    volleys = tuple(lay(table, battle, unit, Order.AMBUSH, shots, inches=gap))
    return shoot(table, set_order(table, battle, unit, Order.FIRE), volleys)


@rule
def assault_vehicle(table: Table, battle: Battle, unit: UnitId, target: UnitId) -> Battle:
    """Each man rolls to hit; then a D6 plus the hits must reach the vehicle's damage value.

    Any damage wrecks an open or soft vehicle. Otherwise only tank hunters do more than superficial.
    """
    vehicle = battle[target]
    moving = vehicle.order is Order.ADVANCE and not vehicle.immobilised
    need = CLOSE_QUARTERS.row(table, "hit-moving-vehicle" if moving else "hit-vehicle")
    dice = Successes(battle[unit].models, need.value)
    hits = table.roll(dice, f"{unit} to hit {target}", Score(need.value, need.label.lower()))
    damage = Score(vehicle.card.armour or 0, "damage value", on_die=True).plus(hits, "hits")
    margin = table.roll(D6, f"Damage to {target}", damage) - damage.value if hits else -1
    if margin < 0:
        table.note(f"{target} is unharmed.")
        return battle
    if not vehicle.is_enclosed:
        return damage_vehicle(table, battle, target, (Result.KNOCKED_OUT,))
    margin = margin if battle[unit].has("tank-hunters") else 0
    bonus = result_bonus(table, vehicle, from_above=False)
    return damage_vehicle(table, battle, target, damage_results(table, target, margin, bonus))
