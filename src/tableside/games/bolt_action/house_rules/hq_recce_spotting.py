"""Headquarters and Recce units may spot for mortars."""

from tableside.engine import HouseRule, Options, Table, UnitId
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.house_rules.shaken_morale import SHAKEN
from tableside.games.bolt_action.indirect import able_to_spot
from tableside.games.bolt_action.weapons import Kind, Weapon

hq_recce_spotting = HouseRule(
    "hq-recce-spotting",
    title="HQ and Recce spotting",
    summary="Officers and Recce units may spot for mortars.",
    options=Options,
)


@hq_recce_spotting.adjusts(able_to_spot)
def lend_eyes(table: Table, able: bool, battle: Battle, spotter: UnitId, weapon: Weapon) -> bool:
    """An officer or a Recce unit that sees the target may spot for one mortar a turn, unless it is
    Down or Shaken. It costs no order."""
    unit = battle[spotter]
    steady = unit.order is not Order.DOWN and not SHAKEN.of(unit)
    return able or (
        weapon.kind is Kind.MORTAR and steady and (unit.is_officer or unit.has("recce"))
    )
