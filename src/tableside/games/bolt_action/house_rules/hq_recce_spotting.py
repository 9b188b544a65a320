"""Headquarters and Recce units may spot for mortars."""

from tableside.engine import HouseRule, Options, Table, UnitId
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.house_rules.shaken_morale import SHAKEN
from tableside.games.bolt_action.indirect import cannot_spot
from tableside.games.bolt_action.weapons import Kind, Weapon

hq_recce_spotting = HouseRule(
    "hq-recce-spotting",
    title="HQ and Recce spotting",
    summary="Officers and Recce units may spot for mortars.",
    options=Options,
)


@hq_recce_spotting.adjusts(cannot_spot)
def lend_eyes(
    table: Table, reason: str | None, battle: Battle, spotter: UnitId, weapon: Weapon
) -> str | None:
    """An officer, an observer or a Recce unit that sees the target may spot for one mortar a turn,
    unless it is Down or Shaken. It costs no order."""
    unit = battle[spotter]
    if weapon.kind is not Kind.MORTAR:
        return reason and f"{reason}, and HQ and Recce units spot only for mortars"
    if reason and not (unit.is_officer or unit.has("recce")):
        return f"{reason}, an officer or a Recce unit"
    if SHAKEN.of(unit):
        return "Shaken units cannot spot"
    return "units that are Down cannot spot" if unit.order is Order.DOWN else None
