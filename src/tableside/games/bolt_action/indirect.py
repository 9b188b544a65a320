"""Indirect fire: spotters and ranging in."""

from tableside.engine import Choice, Refused, Score, Table, UnitId, query
from tableside.games.bolt_action.battle import Battle, Ranging, Unit
from tableside.games.bolt_action.cards import Quality
from tableside.games.bolt_action.volleys import SHOOTING
from tableside.games.bolt_action.weapons import Weapon

SPOTTER = Choice("spotter", "Who spots for {0}?", UnitId, "", aimed=True)


@query
def able_to_spot(table: Table, battle: Battle, spotter: UnitId, weapon: Weapon) -> bool:
    """Besides a weapon's own spotter, a forward observer may spot for it."""
    return battle[spotter].is_observer


def choose_spotter(table: Table, battle: Battle, unit: UnitId, target: str, weapon: Weapon) -> str:
    """Who lends the unit sight of its target: the unit itself stands for its own spotter."""
    firer = battle[unit]
    if firer.card.quality is Quality.INEXPERIENCED:
        raise Refused(
            f"{unit} has no line of sight, and nobody may spot for an Inexperienced crew."
        )
    options = {unit: "Its own spotter"} if firer.has("spotter") else {}
    barred = {
        name: f"{name} cannot spot for {unit}." for name in battle.units if name not in options
    }
    for friend in battle.friends(unit):
        if friend.has_spotted:
            barred[friend.name] = f"{friend.name} cannot spot for {unit}: one weapon a turn."
        elif able_to_spot(table, battle, friend.name, weapon):
            options[friend.name] = friend.name
            del barred[friend.name]
    usual = firer.ranging.spotter if firer.ranging else None
    spotter = table.choose(
        SPOTTER, firer.side, unit, target, options=options, default=usual, barred=barred
    )
    if spotter not in options:
        raise Refused(f"{unit} has no line of sight, and nobody can spot for it.")
    return spotter


def ranging_on(firer: Unit, target: str | None, spotter: str | None) -> Ranging:
    """Ranging in starts again when the target or the spotter changes."""
    so_far = firer.ranging
    if so_far and so_far.target == target and so_far.spotter == spotter:
        return so_far
    return Ranging(target, spotter)


@query
def ranging_in(table: Table, ranging: Ranging) -> Score:
    """Indirect fire takes no modifiers, but gets easier each turn until it has found the range."""
    best = SHOOTING(table, "ranged-in")
    if ranging.found:
        return Score(best, "ranged in", on_die=True)
    score = Score(SHOOTING(table, "ranging-in"), "indirect fire", on_die=True)
    return score.plus(min(ranging.misses, score.base - best), "ranging in")


def after_shell(battle: Battle, unit: UnitId, ranging: Ranging, hit: bool) -> Battle:
    if ranging.spotter and ranging.spotter != unit and battle[ranging.spotter].alive:
        battle = battle.change(ranging.spotter, has_spotted=True)
    found = ranging.found or hit
    ranging = ranging.but(found=found, misses=0 if found else ranging.misses + 1)
    return battle.change(unit, ranging=ranging) if battle[unit].alive else battle
