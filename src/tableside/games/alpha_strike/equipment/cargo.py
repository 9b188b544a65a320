"""Bulk cargo."""

from typing import Annotated

from pydantic import Field

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.engine.core.values import unused_name
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.positions import within
from tableside.games.alpha_strike.profiles import effective_card, printed
from tableside.games.alpha_strike.terrain import point_of
from tableside.games.alpha_strike.turns import why_not_own_move
from tableside.games.alpha_strike.units import Load, Unit

BESIDE = 3  # inches from a crate on a map, within which it can be picked up

Tons = Annotated[float, Field(gt=0)]


class Loading(Value):
    """The parameters of picking up cargo."""

    unit: UnitId
    cargo: str = "Cargo"
    tons: Tons = 1


class Unloading(Value):
    """The parameters of setting cargo down."""

    unit: UnitId
    cargo: str


def room(table: Table, unit: Unit) -> float:
    """The tons that it can still take on; less than none once it has lost its hold."""
    hold = effective_card(table, unit).number("CT")
    if unit.troop_hold:
        hold -= printed(unit.card).number("CT")
    return round(hold - sum(each.tons for each in unit.loads), 6)


@action
def load(table: Table, battle: Battle, loading: Loading) -> Battle:
    """During its move, a unit picks up cargo within its CT value."""
    unit = battle[loading.unit]
    refuse(why_not_own_move(table, battle, unit))
    if battle.ground:
        if not within(unit.at, battle.crates.get(loading.cargo), BESIDE):
            raise Refused(f'{unit.name} must be beside "{loading.cargo}" to pick it up.')
        loading = loading.but(tons=battle.ground.named_crates[loading.cargo].tons)
        battle = battle.but(crates=battle.crates.without(loading.cargo))
    if loading.tons > (free := room(table, unit)):
        raise Refused(f"{unit.name} has room for {free:g} tons of cargo, not {loading.tons:g}.")
    name = unused_name(loading.cargo.strip() or "Cargo", {each.name: each for each in unit.loads})
    table.note(f"{unit.name} picked up {name} ({loading.tons:g} t).")
    return record(table, battle, unit.but(loads=(*unit.loads, Load(name, loading.tons))))


@action
def unload(table: Table, battle: Battle, unloading: Unloading) -> Battle:
    """During its move, a unit sets cargo down."""
    unit = battle[unloading.unit]
    refuse(why_not_own_move(table, battle, unit))
    kept = tuple(each for each in unit.loads if each.name != unloading.cargo)
    refuse(f'{unit.name} carries no "{unloading.cargo}".' if kept == unit.loads else None)
    table.note(f"{unit.name} set down {unloading.cargo}.")
    if battle.ground and unloading.cargo in battle.ground.named_crates and (at := point_of(unit)):
        battle = battle.but(crates=battle.crates.set(unloading.cargo, at))
    return record(table, battle, unit.but(loads=kept))


@query
def shed_cargo(table: Table, unit: Unit) -> Unit:
    """Cargo that no longer has a hold is lost, the latest first."""
    while unit.loads and room(table, unit) < 0:
        table.note(f"{unit.name} lost {unit.loads[-1].name}.")
        unit = unit.but(loads=unit.loads[:-1])
    return unit
