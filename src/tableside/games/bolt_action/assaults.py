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
from tableside.games.bolt_action.actions import move_along
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.aiming import (
    Shot,
    is_armed,
    lay,
    may_aim_at,
    may_shoot,
    still_ordered,
)
from tableside.games.bolt_action.armament import has_fixed_weapon, movement
from tableside.games.bolt_action.bag import commit
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.close_quarters import CLOSE_QUARTERS, melee
from tableside.games.bolt_action.gunnery import result_bonus
from tableside.games.bolt_action.hits import Result, damage_results
from tableside.games.bolt_action.manoeuvres import flight, path_to_contact
from tableside.games.bolt_action.markers import set_order
from tableside.games.bolt_action.morale import Purpose
from tableside.games.bolt_action.orders import check_order
from tableside.games.bolt_action.reactions import (
    ESCAPES,
    NEW_RANGE,
    REACTION,
    Reaction,
    escape,
    may_react,
    reactions,
)
from tableside.games.bolt_action.shooting import shoot
from tableside.games.bolt_action.sighting import FAR, RANGE, bands, measure_cover
from tableside.games.bolt_action.terrain import set_down
from tableside.games.bolt_action.vehicles import damage_vehicle
from tableside.games.bolt_action.views.text import missing
from tableside.games.bolt_action.volleys import Cover
from tableside.geometry.plane import Point, length

CHARGE = replace(RANGE, required=False)
CHASE = replace(NEW_RANGE, prompt="Range from where {0} started to {1} now")
EVADE = replace(REACTION, prompt="A charge is coming at {last}. Escape?")
DEFENSIVE_FIRE = Choice(
    "defensive_fire",
    "A charge is coming at {last}. Shoot?",
    bool,
    False,
    YES_NO,
    ahead=False,
    aimed=True,
)


class Charge(Value):
    """The parameters of an assault."""

    unit: UnitId
    target: UnitId


@query
def cannot_assault(table: Table, unit: Unit, target: Unit | None) -> str | None:
    """Only infantry without a fixed weapon may assault, and not a vehicle that is at a Run.
    Motorcycles cannot assault, nor cavalry into a building."""
    if unit.has("motorcycles"):
        return f"{unit.name} cannot assault on motorcycles. Dismount first."
    if not unit.is_infantry or (has_fixed_weapon(table, unit) and not unit.banzai):
        return f"{unit.name} cannot assault: only infantry without a fixed weapon can."
    if target and (target.side == unit.side or not target.on_table):
        return f"{unit.name} cannot assault {target.name}: not an enemy on the table."
    if target and target.is_vehicle and target.order is Order.RUN and not target.immobilised:
        return f"{unit.name} cannot assault {target.name}: the vehicle is at a Run."
    return None


@action
def assault(table: Table, battle: Battle, charge: Charge) -> Battle:
    """Run into contact and fight."""
    unit, target = charge.unit, charge.target
    check_order(table, battle, unit, Order.RUN)
    if reason := cannot_assault(table, battle[unit], battle[target]):
        raise Refused(reason)
    if battle[unit].is_mounted and measure_cover(table, battle, unit, target) is Cover.BUILDING:
        raise Refused(f"{unit} cannot assault a building while mounted. Dismount first.")
    reach, surprise = movement(table, battle[unit]).run, CLOSE_QUARTERS(table, "defensive-fire")
    known, start, paths = battle.distance(unit, target), battle[unit].at, {}
    if battle.ground:
        if not (path := path_to_contact(table, battle, battle[unit], battle[target])):
            raise Refused(f"{unit} cannot reach {target} at a Run.")
        known, paths = length(path), {unit: path}
    gap = table.measure(
        CHARGE, unit, target, options=bands([surprise, reach]), default=reach, known=known
    )
    afraid = battle[target].is_enclosed and not battle[unit].has("tank-hunters")
    purpose = Purpose.TANK_ASSAULT if afraid else Purpose.ORDER
    activation = activate(table, battle, unit, Order.RUN, purpose)
    if not activation.obeyed:
        return activation.battle
    battle = move_along(table, activation.battle, unit, paths)
    if gap > surprise and _charging(battle, charge):
        battle, gap = _meet_charge(table, battle, charge, gap, reach, start)
    if not _charging(battle, charge):
        absent = [missing(battle[name]) for name in (unit, target) if not battle[name].on_table]
        table.note(f"No assault: {absent[0] if absent else f'{unit} was no longer at a Run'}.")
        return battle
    if gap > reach:
        table.note(f"{unit} fell short of {target}.")
        return battle
    table.note(f"{unit} assaulted {target}.")
    return (assault_vehicle if battle[target].is_vehicle else melee)(table, battle, unit, target)


def _charging(battle: Battle, charge: Charge) -> bool:
    return battle[charge.unit].order is Order.RUN and battle[charge.target].on_table


def _meet_charge(
    table: Table, battle: Battle, charge: Charge, gap: float, reach: int, start: Point | None
) -> tuple[Battle, float]:
    """The target escapes or shoots, if it may. Also gives the distance to be charged after that."""
    unit, target = charge.unit, charge.target
    ways = {way: ESCAPES[way] for way in reactions(table, battle, target) if way in ESCAPES}
    way = table.choose(EVADE, battle[target].side, target, options={Reaction.NONE: "Stay", **ways})
    if way is Reaction.NONE:
        return commit(table, defensive_fire(table, battle, target, unit, gap)), gap
    rate = movement(table, battle[target])
    battle = escape(table, battle, target, Order(way), f"away from {unit}", flight, start)
    if battle[target].order is not Order(way):  # it was stopped on the way
        return battle, gap
    if battle.ground:
        path = path_to_contact(table, battle, battle[unit].but(at=start), battle[target])
        return (set_down(battle, battle[unit], path[-1]), length(path)) if path else (battle, FAR)
    farthest = gap + (rate.run if way is Reaction.RUN else rate.advance)
    return battle, table.measure(CHASE, unit, target, options=bands([reach]), default=farthest)


@rule
def defensive_fire(
    table: Table, battle: Battle, unit: UnitId, charger: UnitId, gap: float
) -> Battle:
    """A unit that has yet to act may shoot at a charge from over {close-quarters.defensive-fire}″.
    Recce vehicles, cavalry and motorcycles may escape instead."""
    order = battle[unit].order or Order.FIRE
    # It is direct fire only, as from Ambush.
    able = (
        may_react(table, battle, unit)
        and may_shoot(table, battle, unit, order)
        and is_armed(table, battle[unit], Order.AMBUSH)
        and may_aim_at(table, battle, unit, charger)
    )
    if not (able and table.choose(DEFENSIVE_FIRE, battle[unit].side, unit)):
        return battle
    table.note(f"{unit} fired at the charge.")
    laid = lay(table, battle, unit, Order.AMBUSH, (Shot(charger, unit),), inches=gap)
    volleys = tuple(volley.but(order=order) for volley in laid)
    battle = commit(table, set_order(table, battle, unit, Order.FIRE))
    return shoot(table, battle, still_ordered(table, battle, volleys))


@rule
def assault_vehicle(table: Table, battle: Battle, unit: UnitId, target: UnitId) -> Battle:
    """Each man hits on {close-quarters.hit-vehicle}+, or {close-quarters.hit-moving-vehicle}+ if
    the vehicle Advanced or escaped. A D6 plus the hits must then reach its damage value.

    Any damage wrecks an open or soft vehicle. Otherwise only tank hunters do more than superficial.
    """
    vehicle = battle[target]
    need = CLOSE_QUARTERS.row(table, "hit-moving-vehicle" if vehicle.has_moved else "hit-vehicle")
    dice = Successes(battle[unit].models, need.value)
    hits = table.roll(dice, f"{unit} to hit {target}", Score(need.value, need.label.lower()))
    damage = Score(vehicle.card.armour or 0, "damage value", on_die=True).plus(hits, "hits")
    margin = table.roll(D6, f"Damage to {target}", damage) - damage.value if hits else -1
    if margin < 0:
        table.note(f"No damage to {target}.")
        return battle
    if not vehicle.is_enclosed:
        return damage_vehicle(table, battle, target, (Result.KNOCKED_OUT,))
    margin = margin if battle[unit].has("tank-hunters") else 0
    bonus = result_bonus(table, vehicle, from_above=False)
    return damage_vehicle(table, battle, target, damage_results(table, target, margin, bonus))
