"""Jump packs, and the rest of what an item does to a move."""

from collections.abc import Callable

from tableside.engine import Stage, Table
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons, items
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.carrying import JETTISON, drop
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import ItemEffect
from tableside.games.alpha_strike.movement import Moving, move, why_not_move
from tableside.games.alpha_strike.profiles import Profile, effective_card, fitted_card
from tableside.games.alpha_strike.units import Mode, Unit


def _pack_is_lit(table: Table, unit: Unit) -> bool:
    item = items.fitted(table, unit) if items.WEAR.of(unit).used else None
    return item is not None and item.effect is ItemEffect.JUMP


def why_no_pack_jump(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Why a unit may not jump with its pack now."""
    return items.why_not_use(table, unit) or why_not_move(table, battle, unit, Mode.MINIMUM)


def light_pack(table: Table, battle: Battle, unit: Unit) -> Battle:
    """Spend one use of a jump pack, which lets the unit jump this turn."""
    refuse(why_no_pack_jump(table, battle, unit))
    table.note(f"{unit.name} fired the jump pack.")
    return record(table, battle, items.spend_use(unit))


@bolt_ons.intercepts(move)
def move_with_item(
    table: Table, proceed: Callable[[Battle, Moving], Battle], battle: Battle, moving: Moving
) -> Battle:
    """A unit may jettison its item in the Movement Phase, free and for good. Its TMM is restored
    at once, and its move if it has not yet moved."""
    name, unit = moving.unit, battle[moving.unit]
    item = items.carried(table, unit)
    if item is None:
        if not items.fitted(table, unit):
            barred = {True: f"{name} has no bolt-on to jettison."}
            table.choose(JETTISON, unit.side, name, options={False: "No"}, barred=barred)
        return proceed(battle, moving)
    dropping = not unit.helpless and table.choose(JETTISON, unit.side, name)
    needs_pack = moving.mode == "jump" and not effective_card(table, unit).jump
    if needs_pack and item.effect is ItemEffect.JUMP:
        battle = light_pack(table, battle, unit)
    return proceed(drop(table, battle, name) if dropping else battle, moving)


@bolt_ons.adjusts(why_not_move)
def _grounded(
    table: Table, reason: str | None, battle: Battle, unit: Unit, mode: Mode
) -> str | None:
    if mode is Mode.JUMP and (item := items.carried(table, unit)) and item.grounds:
        return f"{unit.name} cannot jump while it carries a {item.label.lower()}."
    return reason


@bolt_ons.adjusts(fitted_card, Stage.LATE)
def _pack_tmm(table: Table, profile: Profile, unit: Unit) -> Profile:
    if not _pack_is_lit(table, unit):
        return profile
    waived = bolt_ons.options(table).pack_keeps_tmm
    return profile.but(jump_tmm=unit.card.printed_tmm if waived else profile.tmm, jets=0)


@bolt_ons.adjusts(effective_card)
def pack_distance(table: Table, profile: Profile, unit: Unit) -> Profile:
    """A jump pack jumps the printed ground move, whatever weight, heat and damage have taken, but
    not while immobile. It is never added to built-in jets."""
    return profile.but(jump=unit.card.move.ground) if _pack_is_lit(table, unit) else profile
