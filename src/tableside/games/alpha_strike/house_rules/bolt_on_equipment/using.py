"""The action that works whichever item a unit carries."""

from tableside.engine import Refused, Table, UnitId, Value, action
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.combat.artillery import Barrage
from tableside.games.alpha_strike.equipment import cargo, mines, sensors
from tableside.games.alpha_strike.equipment.cargo import Tons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import (
    bolt_ons,
    drones,
    items,
    jump_packs,
    launchers,
)
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Item, ItemEffect
from tableside.games.alpha_strike.movement import ByUnit, Moving, move
from tableside.games.alpha_strike.positions import Position
from tableside.games.alpha_strike.turns import why_not_own_move
from tableside.games.alpha_strike.units import Unit

FIRED = (ItemEffect.GUN, ItemEffect.MORTAR, ItemEffect.SMOKE)


class Use(Value):
    """The parameters of using an item. Each item reads those that concern it."""

    unit: UnitId
    target: str = ""
    at: Position | None = None  # where it aims, jumps to or drops something
    spotter: str = ""
    heading: float | None = None  # of a line of smoke, in degrees from north
    minefield: str = ""
    cargo: str = "Cargo"
    tons: Tons = 1


def why_not_work(table: Table, battle: Battle, unit: Unit, item: Item) -> str | None:
    """Why a unit may not take the `use` action with this item now."""
    if item.effect in FIRED:
        return launchers.why_not_fire(table, battle, unit)
    if item.effect is ItemEffect.JUMP:
        return jump_packs.why_no_pack_jump(table, battle, unit)
    return items.why_not_use(table, unit) or why_not_own_move(table, battle, unit)


@action
def use(table: Table, battle: Battle, using: Use) -> Battle:
    """Work a unit's bolt-on."""
    unit = battle[using.unit]
    refuse(items.why_not_use(table, unit))
    item = items.carried(table, unit)
    assert item
    bolt_ons.mark_fired(table)
    return bolt_ons.run(table, _work, battle, unit, item, using)


def _work(table: Table, battle: Battle, unit: Unit, item: Item, using: Use) -> Battle:
    fire = Barrage(unit.name, using.target, using.at, using.spotter)
    match item.effect:
        case ItemEffect.GUN:
            return launchers.shoot(table, battle, unit, item, using.target)
        case ItemEffect.MORTAR:
            return launchers.lob(table, battle, unit, item, fire)
        case ItemEffect.SMOKE:
            return launchers.lay_smoke(table, battle, unit, item, fire, using.heading)
        case ItemEffect.JUMP:
            battle = jump_packs.light_pack(table, battle, unit)
            return move(table, battle, Moving(unit.name, "jump", using.target, using.at))
        case ItemEffect.DRONE:
            refuse(why_not_work(table, battle, unit, item))
            return drones.launch(table, battle, items.spend_use(unit), item)
        case ItemEffect.MINES:
            refuse(why_not_work(table, battle, unit, item))
            return mines.sow(
                table, record(table, battle, items.spend_use(unit)), unit, using.minefield
            )
        case _:
            return _work_special(table, battle, unit, item, using)


def _work_special(table: Table, battle: Battle, unit: Unit, item: Item, using: Use) -> Battle:
    """An item that grants a special is worked by that special's own rule."""
    if item.cargo_percent:
        return cargo.load(table, battle, cargo.Loading(unit.name, using.cargo, using.tons))
    if "MSW" in item.grants:
        return mines.sweep(table, battle, mines.AtMinefield(unit.name, using.minefield))
    if "RSD" in item.grants:
        return sensors.drop_sensor(table, battle, sensors.Dropping(unit.name, using.at))
    if "SRCH" in item.grants:
        return sensors.switch_light(table, battle, ByUnit(unit.name))
    raise Refused(f"{unit.name}'s {item.label.lower()} works by itself, and needs no `use`.")
