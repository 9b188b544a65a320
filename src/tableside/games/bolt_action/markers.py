"""Every change to a unit's pins, order die and position goes through here."""

from math import dist

from tableside.engine import YES_NO, Fact, Table, UnitId, query
from tableside.games.bolt_action.armament import movement
from tableside.games.bolt_action.battle import MOVING, Battle, Order, Place, Unit
from tableside.games.bolt_action.hiding import reveal
from tableside.games.bolt_action.manoeuvres import flight, nearest_enemy
from tableside.games.bolt_action.terrain import OPEN_TABLE, set_down
from tableside.games.bolt_action.volleys import SHOOTING
from tableside.geometry.plane import Point

SHIFTED = Fact(
    "shifted", "{last}: moved far enough to spoil ranging in?", bool, True, YES_NO, ahead=False
)


@query
def acts_together(table: Table, battle: Battle, unit: UnitId) -> tuple[UnitId, ...]:
    """Each unit has an order die of its own. Where units share one, the first takes their tests."""
    return (unit,) if battle.units[unit].models else ()


def members(table: Table, battle: Battle, unit: UnitId) -> list[Unit]:
    """The living units on a unit's die, itself included."""
    return [battle[name] for name in acts_together(table, battle, unit)]


def carrying_out(table: Table, battle: Battle, unit: UnitId, order: Order) -> list[UnitId]:
    """Those on a unit's die that are still alive and still hold this order."""
    return [name for name in acts_together(table, battle, unit) if battle[name].order is order]


@query
def set_pins(table: Table, battle: Battle, unit: UnitId, pins: int) -> Battle:
    """Make a unit's pins this many."""
    return battle.change(unit, pins=max(pins, 0)) if battle[unit].alive else battle


@query
def set_order(table: Table, battle: Battle, unit: UnitId, order: Order | None) -> Battle:
    """Put an order die beside a unit, or turn it. Any order but Fire undoes ranging in."""
    before = battle[unit]
    if not before.alive:
        return battle
    ranging = before.ranging if order in (Order.FIRE, None) else None
    loaded = before.loaded if order is Order.AMBUSH else None
    if before.hidden and (order is Order.FIRE or order in MOVING):
        battle = reveal(table, battle, unit)
    return battle.change(
        unit, order=order, snapped_by=None, banzai=False, ranging=ranging, loaded=loaded
    )


@query
def set_place(table: Table, battle: Battle, unit: UnitId, place: Place) -> Battle:
    """Put a unit on the table or off it, with its passengers."""
    for each in (battle[unit], *battle.passengers(unit)):
        battle = battle.change(each.name, place=place)
    return battle


@query
def relocate(table: Table, battle: Battle, unit: UnitId, surely: bool = False) -> Battle:
    """A unit moves. If it shifts {shooting.shift}″ or more, guns ranging in on it start again."""
    table.moved(unit)
    guns, start = _ranging_in_on(battle, unit), battle[unit].at
    if battle.ground:
        battle = _arrived(table, battle, battle[unit])
        end = battle[unit].at
        surely = surely or not (start and end) or dist(start, end) >= SHOOTING(table, "shift")
    if guns and (surely or (not battle.ground and _shifted(table, battle[unit]))):
        for gun in guns:
            battle = battle.change(gun.name, ranging=None)
    return battle


def _arrived(table: Table, battle: Battle, unit: Unit) -> Battle:
    """The battle with a unit where it was bound, or beside that if it has no room there."""
    if unit.aboard:
        return battle.put(unit.but(at=battle[unit.aboard].at, bound_for=None))
    end = unit.bound_for or unit.at
    return set_down(battle, unit, OPEN_TABLE.free_near(table, battle, unit, end)) if end else battle


def give_ground(
    table: Table, battle: Battle, unit: UnitId, surely: bool = False, to: Point | None = None
) -> Battle:
    """A retreat, a reverse or a panic move. In a situation, which has no map, it changes nothing
    unless the file says that the unit has shifted.

    On a map it ends at `to`. Given none, men Run from the nearest enemy, and a vehicle reverses.
    """
    mover = battle[unit]
    if battle.ground and mover.on_table:
        rate, enemy = movement(table, mover), nearest_enemy(battle, unit)
        if to is None and (threat := enemy and battle[enemy].at):
            inches = rate.advance / 2 if mover.is_vehicle else rate.run
            to = flight(table, battle, mover, threat, inches)
        battle = battle.change(unit, bound_for=to)
    matters = battle.scenario is None and _ranging_in_on(battle, unit)
    if matters and not _ask_shifted(table, unit, usually=False):
        return battle
    return relocate(table, battle, unit, surely)


def _ranging_in_on(battle: Battle, unit: UnitId) -> list[Unit]:
    guns = (gun for gun in battle.units.values() if gun.ranging)
    return [gun for gun in guns if gun.alive and gun.ranging and gun.ranging.target == unit]


def _shifted(table: Table, unit: Unit) -> bool:
    only_turns = unit.order is Order.ADVANCE and not movement(table, unit).advance
    return not only_turns and _ask_shifted(table, unit.name, usually=True)


def _ask_shifted(table: Table, unit: UnitId, usually: bool) -> bool:
    wording = f"{unit}: moved {SHOOTING(table, 'shift')}″ or more?"
    return table.measure(SHIFTED, unit, default=usually, wording=wording)
