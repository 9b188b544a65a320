"""Attacks with beacons and tasers."""

from tableside.engine import TWO_D6, Refused, Score, Successes, Table, UnitId, Value, action, query
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.combat import shots, weapons
from tableside.games.alpha_strike.combat.extra_weapons import (
    EXTRA_WEAPONS,
    ExtraWeapon,
    unfired_extras,
)
from tableside.games.alpha_strike.combat.shots import RANGES, Kind, Shot, party
from tableside.games.alpha_strike.combat.target_numbers import target_number
from tableside.games.alpha_strike.turns import commit
from tableside.games.alpha_strike.units import Jolt, Unit


class ExtraAttack(Value):
    """The parameters of an attack with a beacon or a taser."""

    unit: UnitId
    target: str
    weapon: str = ""  # its code, if the unit has more than one kind


def why_not_extra(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Why a unit may not make an extra attack. Having made its attack is no reason."""
    return shots.why_not_attack(table, battle, unit.doing(attack=None))


def aim_extra(
    table: Table, battle: Battle, unit: Unit, target: Unit, code: str, reach: float
) -> Shot:
    """The shot of a weapon that deals no damage."""
    limits = shots.bands(table, battle, reach)
    band = shots.measure_band(table, battle, unit, target, limits, weapon=(code,))
    shots.check_sight(table, battle, unit, target.name, target.at)
    if not any(code in special.inner for special in unit.card.specials.values()):
        weapons.check_arc(table, unit, target)
    shot = Shot(Kind.WEAPON, party(table, unit), party(table, target), band, band)
    return shots.survey(table, battle, shot)


def hits(table: Table, need: Score, unit: Unit, label: str, target: Unit) -> bool:
    """Roll to hit with a weapon that deals no damage."""
    what = f"{unit.name}'s {label} to hit {target.name}"
    return bool(table.stream(unit.name).attempt(Successes(1, need.value, TWO_D6), what, need))


@action
def extra_attack(table: Table, battle: Battle, fire: ExtraAttack) -> Battle:
    """Each beacon or taser is an extra weapon attack, which deals no damage."""
    unit = battle[fire.unit]
    refuse(why_not_extra(table, battle, unit))
    codes = unfired_extras(table, unit)
    code = fire.weapon.upper() or next(iter(codes), "beacon or taser")
    if code not in codes:
        raise Refused(f"{unit.name} has no {code} left to fire.")
    weapon, target = (
        EXTRA_WEAPONS.row(table, code),
        shots.target_of(table, battle, unit, fire.target),
    )
    refuse(why_immune(target, weapon))
    shot = aim_extra(table, battle, unit, target, code, RANGES.row(table, weapon.reach).up_to)
    shot, need = weapons.load(table, battle, shot.but(weapons=code)), target_number(table, shot)
    fired = unit.but(spent=(*unit.spent, code)) if weapon.once else unit.working(code)
    done = bool(unit.turn.attack) and not weapons.has_more_to_fire(table, fired)
    battle = commit(table, record(table, battle, fired.doing(fired=True, finished=done)))
    if not hits(table, need, unit, weapon.label, target):
        return battle
    if weapon.need is None:
        return record(table, battle, attach_pod(table, battle[target.name], shot))
    return record(table, battle, taser_hit(table, battle[target.name], weapon))


def why_immune(target: Unit, weapon: ExtraWeapon) -> str | None:
    """Why a weapon can do nothing to a unit."""
    immune = any(kind in weapon.immune for kind in _kinds(target))
    return f"{target.name} is immune to the {weapon.label}." if immune else None


def _kinds(unit: Unit) -> tuple[str, ...]:
    return unit.card.type, *unit.card.specials


@query
def attach_pod(table: Table, unit: Unit, shot: Shot) -> Unit:
    """A beacon stays on its target for the rest of the game."""
    table.note(f"{unit.name} now carries a beacon.")
    return unit.but(beacon=True)


@query
def taser_hit(table: Table, unit: Unit, weapon: ExtraWeapon) -> Unit:
    """After a hit with a taser or TSEMP, roll 2D6. On its number the target is shut down for the
    next turn. On less, its attacks are at {to-hit.interference:+} in that turn."""
    need = Score(weapon.need or 0, weapon.label, on_die=True)
    for kind in _kinds(unit):
        need = need.plus(weapon.modifiers.get(kind, 0), kind)
    stops = table.attempt(Successes(1, need.value, TWO_D6), f"Does {unit.name} shut down", need)
    return disrupt(table, unit, Jolt.SHUTDOWN if stops else Jolt.INTERFERENCE)


@query
def disrupt(table: Table, unit: Unit, jolt: Jolt) -> Unit:
    """A unit's electronics suffer throughout the next turn. Two of a kind do not stack."""
    table.note(f"{unit.name}, next turn: {jolt.replace('-', ' ')}.")
    return unit.doing(jolts=tuple(sorted({*unit.turn.jolts, jolt})))
