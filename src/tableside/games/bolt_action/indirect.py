"""Indirect fire: spotters and ranging in."""

from dataclasses import replace

from tableside.engine import Choice, Refused, Score, Table, UnitId, query
from tableside.games.bolt_action.battle import Battle, Ranging, Unit
from tableside.games.bolt_action.cards import Quality
from tableside.games.bolt_action.sighting import sees_point
from tableside.games.bolt_action.volleys import SHOOTING
from tableside.games.bolt_action.weapons import Weapon
from tableside.geometry.plane import Point

SPOTTER = Choice("spotter", "Who spots for {0}?", UnitId, "", aimed=True)
NEW_SPOTTER = replace(SPOTTER, minor=True)


@query
def cannot_spot(table: Table, battle: Battle, spotter: UnitId, weapon: Weapon) -> str | None:
    """Besides a weapon's own spotter, a forward observer may spot for it."""
    return None if battle[spotter].is_observer else "not a forward observer"


@query
def cannot_spot_for(
    table: Table, battle: Battle, firer: UnitId, spotter: UnitId, weapon: Weapon
) -> str | None:
    """A friend that can spot at all can spot for any unit."""
    return cannot_spot(table, battle, spotter, weapon)


def choose_spotter(table: Table, battle: Battle, unit: UnitId, target: str, weapon: Weapon) -> str:
    """Who lends the unit sight of its target: the unit itself stands for its own spotter."""
    firer = battle[unit]
    options, barred = table.quietly(spotters, battle, firer, weapon)
    if battle.ground:
        point = battle[target].at if target in battle.units else firer.aim
        eyes = {name: spots_from(battle, unit, name) for name in options}
        options = {n: options[n] for n in options if sees_point(table, battle, eyes[n], point)}
    usual = firer.ranging.spotter if firer.ranging else None
    spotter = table.choose(
        SPOTTER, firer.side, unit, target, options=options, default=usual, barred=barred
    )
    if spotter not in options:
        raise Refused(f"There is no line of sight from {unit} to {target}, and nobody can spot.")
    if spotter != unit:
        # So that a rule which allows it is credited.
        cannot_spot_for(table, battle, unit, spotter, weapon)
    return spotter


def spots_from(battle: Battle, unit: UnitId, spotter: UnitId) -> Point | None:
    """Where on the map one of a unit's spotters stands."""
    return (spotter == unit and battle[unit].spotter_at) or battle[spotter].at


def keep_spotter(
    table: Table, battle: Battle, unit: UnitId, target: str, weapon: Weapon, spotter: UnitId
) -> str:
    """A weapon that has the range needs no sight, but loses the range if its spotter changes."""
    options, barred = table.quietly(spotters, battle, battle[unit], weapon)
    barred.pop(spotter, None)
    options[spotter] = f"{spotter}, keeping the range"
    side = battle[unit].side
    return table.choose(
        NEW_SPOTTER, side, unit, target, options=options, default=spotter, barred=barred
    )


def spotters(
    table: Table, battle: Battle, firer: Unit, weapon: Weapon
) -> tuple[dict[str, str], dict[str, str]]:
    """Those who may spot for a weapon, and why each other unit may not."""
    options, barred = {}, {}
    for unit in (firer, *(unit for unit in battle.units.values() if unit is not firer)):
        if reason := _objection(table, battle, firer, unit, weapon):
            barred[unit.name] = f"{unit.name} cannot spot for {firer.name}: {reason}."
        else:
            options[unit.name] = "Its own spotter" if unit is firer else unit.name
    return options, barred


def _objection(table: Table, battle: Battle, firer: Unit, unit: Unit, weapon: Weapon) -> str | None:
    if firer.card.quality is Quality.INEXPERIENCED:
        return "an Inexperienced crew needs its own line of sight"
    if unit is firer and not unit.has("spotter"):
        return "it takes a spotter, and the card has none"
    if unit is not firer and (unit.side != firer.side or not unit.on_table):
        return "not a friend on the table"
    if unit.has_spotted:
        return "a spotter serves one weapon a turn"
    return None if unit is firer else cannot_spot_for(table, battle, firer.name, unit.name, weapon)


def ranging_on(firer: Unit, target: str | None, spotter: str | None) -> Ranging:
    """Ranging in starts again when the target or the spotter changes."""
    so_far = firer.ranging
    if so_far and so_far.target == target and so_far.spotter == spotter:
        return so_far
    return Ranging(target, spotter)


@query
def ranging_in(table: Table, ranging: Ranging) -> Score:
    """Indirect fire takes no modifiers, and hits on {shooting.ranging-in}+, one better each turn
    after. Once it has hit, it needs {shooting.ranged-in}+."""
    best = SHOOTING(table, "ranged-in")
    if ranging.found:
        return Score(best, "ranged in", on_die=True)
    score = Score(SHOOTING(table, "ranging-in"), "indirect fire", on_die=True)
    return score.plus(min(ranging.misses, score.base - best), "ranging in")


def name_spotter(table: Table, unit: UnitId, ranging: Ranging) -> None:
    """Log who lent the unit sight, unless it has the range and needs none."""
    if ranging.spotter == unit and not ranging.found:
        table.note(f"The spotter of {unit} directed the fire.")
    elif ranging.spotter and not ranging.found:
        table.note(f"{ranging.spotter} spotted for {unit}.")


def after_shell(battle: Battle, unit: UnitId, ranging: Ranging, hit: bool) -> Battle:
    """Record a shell's hit or miss in the firer's ranging in, and use up its spotter."""
    spotter = None if ranging.found else ranging.spotter
    if spotter and battle[spotter].alive:
        battle = battle.change(spotter, has_spotted=True)
    found = ranging.found or hit
    ranging = ranging.but(found=found, misses=0 if found else ranging.misses + 1)
    return battle.change(unit, ranging=ranging) if battle[unit].alive else battle
