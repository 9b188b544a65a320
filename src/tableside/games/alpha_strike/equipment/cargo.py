"""Bulk cargo, and battle armour that rides on other units."""

from typing import Annotated

from pydantic import Field

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.engine.values import unused_name
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.combat.weapons import AtTarget
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.turns import why_not_own_move, why_not_while_moving
from tableside.games.alpha_strike.units import Load, Mode, Unit

Tons = Annotated[float, Field(gt=0)]


class Loading(Value):
    unit: UnitId
    cargo: str = "Cargo"
    tons: Tons = 1


class Unloading(Value):
    unit: UnitId
    cargo: str


def room(table: Table, unit: Unit) -> float:
    """The tons that it can still take on; less than none once it has lost its hold."""
    return round(effective_card(table, unit).number("CT") - sum(x.tons for x in unit.loads), 6)


@action
def load(table: Table, battle: Battle, loading: Loading) -> Battle:
    """During its move, a unit picks up cargo within its CT value."""
    unit = battle[loading.unit]
    refuse(why_not_own_move(table, battle, unit))
    if loading.tons > (free := room(table, unit)):
        raise Refused(f"{unit.name} has room for {free:g} tons of cargo, not {loading.tons:g}.")
    name = unused_name(loading.cargo.strip() or "Cargo", {each.name: each for each in unit.loads})
    table.note(f"{unit.name} picks up {name} ({loading.tons:g} t).")
    return record(table, battle, unit.but(loads=(*unit.loads, Load(name, loading.tons))))


@action
def unload(table: Table, battle: Battle, unloading: Unloading) -> Battle:
    """During its move, a unit sets cargo down."""
    unit = battle[unloading.unit]
    refuse(why_not_own_move(table, battle, unit))
    kept = tuple(each for each in unit.loads if each.name != unloading.cargo)
    refuse(f'{unit.name} carries no "{unloading.cargo}".' if kept == unit.loads else None)
    table.note(f"{unit.name} sets down {unloading.cargo}.")
    return record(table, battle, unit.but(loads=kept))


@query
def shed_cargo(table: Table, unit: Unit) -> Unit:
    """Cargo that no longer has a hold is lost, the latest first."""
    while unit.loads and room(table, unit) < 0:
        table.note(f"{unit.name} loses {unit.loads[-1].name}.")
        unit = unit.but(loads=unit.loads[:-1])
    return unit


def carriers(battle: Battle, unit: Unit) -> list[Unit]:
    """MEC battle armour rides OMNI units, and XMEC any 'Mech or vehicle, one squad to each."""
    specials = unit.card.specials
    return [
        other
        for other in battle.standing(unit.side)
        if ("XMEC" in specials or ("MEC" in specials and "OMNI" in other.card.specials))
        and (other.card.is_mech or other.card.is_vehicle)
        and not (other.token or battle.rider(other.name))
    ]


@action
def mount(table: Table, battle: Battle, onto: AtTarget) -> Battle:
    """Battle armour that has not moved climbs onto a friend in contact with it."""
    unit = battle[onto.unit]
    refuse(unit.helpless or why_not_while_moving(battle, unit))
    if unit.turn.mode or unit.riding or battle[onto.target] not in carriers(battle, unit):
        raise Refused(f"{unit.name} cannot mount {onto.target} now.")
    table.note(f"{unit.name} mounts {onto.target}.")
    return record(table, battle, unit.but(riding=onto.target))


@action
def dismount(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """Riders get down beside their carrier, which is their move."""
    unit = battle[by.unit]
    refuse(why_not_while_moving(battle, unit) if unit.riding else f"{unit.name} is not riding.")
    table.note(f"{unit.name} dismounts.")
    table.moved(unit.name)
    at = battle[unit.riding or unit.name].at
    return record(table, battle, unit.but(riding=None, at=at).doing(mode=Mode.GROUND))
