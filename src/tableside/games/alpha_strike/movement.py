"""Moving, and withdrawing."""

from itertools import pairwise
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.games.alpha_strike.battle import Battle, Phase, record, refuse
from tableside.games.alpha_strike.equipment.mines import cross_mines
from tableside.games.alpha_strike.positions import Position, distance
from tableside.games.alpha_strike.profiles import damaged, effective_card, fitted_card
from tableside.games.alpha_strike.terrain import (
    OPEN_TABLE,
    going,
    point_of,
    terrain_at,
    with_riders_along,
)
from tableside.games.alpha_strike.turns import why_not_now, why_not_while_moving
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.plane import Polygon, length, off_line
from tableside.geometry.reach import Reach
from tableside.open_table.rules import Bearing, home_edge

MINIMUM_MOVE = 2
_SHORTEST = 1  # inch, below which a unit has stood still

_TOLD = {
    Mode.STANDSTILL: "{0} stood still.",
    Mode.GROUND: "{0} moved {1}.",
    Mode.JUMP: "{0} jumped {1}.",
    Mode.SPRINT: "{0} sprinted {1}.",
    Mode.MINIMUM: "{0} made the minimum move of {2}.",
}


class ByUnit(Value):
    """The parameters of an action that names only its unit."""

    unit: UnitId


class Moving(Value):
    """The parameters of a move."""

    unit: UnitId
    mode: Literal["standstill", "ground", "jump", "sprint", "minimum"] = "ground"
    target: str = ""  # of the charge, or the death from above, that this move declares
    to: Position | None = None
    inches: Annotated[float, Field(ge=0)] | None = None  # how far, where a rule may ask
    faces: Bearing = None  # on a map; by default, the nearest enemy


@query
def allowance(table: Table, unit: Unit, mode: Mode) -> int:
    """A sprint is half as far again as the ground move, rounded up. Any mobile unit may go 2″."""
    profile = effective_card(table, unit)
    match mode:
        case Mode.GROUND:
            return profile.ground
        case Mode.JUMP:
            return profile.jump
        case Mode.SPRINT:
            return profile.sprint
    return MINIMUM_MOVE if mode is Mode.MINIMUM else 0


@query
def why_not_move(table: Table, battle: Battle, unit: Unit, mode: Mode) -> str | None:
    """A unit moves once a turn."""
    if unit.helpless:
        return unit.helpless
    if unit.riding:
        return f"{unit.name} is riding {unit.riding}, and goes where it goes."
    if unit.turn.mode:
        return f"{unit.name} has already moved this turn."
    if mode is Mode.STANDSTILL:
        if must_withdraw(table, battle, unit) and not effective_card(table, unit).immobile:
            return f"{unit.name} is crippled, and must withdraw at full speed."
    elif effective_card(table, unit).immobile:
        return f"{unit.name} is immobile."
    elif not allowance(table, unit, mode):
        return f"{unit.name} has no {mode} move."
    if (unit.turn.attack or unit.turn.fired) and mode is not Mode.GROUND:
        return f"{unit.name} has attacked, so it is too late for a {mode} move."
    if unit.token:
        return why_not_while_moving(battle, unit)
    return why_not_now(battle, Phase.MOVEMENT, unit)


@query
def why_not_ram(table: Table, battle: Battle, unit: Unit, target: Unit, mode: Mode) -> str | None:
    """A charge or a death from above is declared while moving, against a unit that has already
    moved, and each unit can be the target of one a turn."""
    if mode is Mode.JUMP and not unit.card.is_mech:
        return f"{unit.name} is no 'Mech, so it cannot make a death from above."
    if unit.token or not (unit.card.is_mech or unit.card.is_vehicle):
        return f"{unit.name} cannot charge: only 'Mechs and vehicles do."
    if mode not in (Mode.GROUND, Mode.JUMP):
        return f"{unit.name} must move on the ground to charge, or jump for a death from above."
    if target not in battle.enemies(unit):
        return f"{unit.name} cannot ram {target.name}, which is not an enemy on the table."
    moving = not (target.turn.mode or target.helpless or effective_card(table, target).immobile)
    if battle.order and moving:
        return f"{unit.name} cannot ram {target.name}, which has yet to move."
    if any(u.turn.charging == target.name and u.name != unit.name for u in battle.living()):
        return f"{unit.name} cannot ram {target.name}: another unit already does."
    return None


@action
def move(table: Table, battle: Battle, moving: Moving) -> Battle:
    """A unit stands still, moves on the ground, jumps or sprints. Its TMM does not depend on how
    far it goes."""
    unit, mode = battle[moving.unit], Mode(moving.mode)
    refuse(why_not_move(table, battle, unit, mode))
    inches = allowance(table, unit, mode)
    path = _path(table, battle, unit, mode, moving) if battle.ground else ()
    gone = round(length(path), 6) if path else moving.inches
    gone = distance(unit.at, moving.to) if gone is None else gone
    if (gone or 0) > inches:
        refuse(f"{unit.name} can go only {battle.length(inches)} with a {mode} move.")
    most = battle.length(inches)
    table.note(_TOLD[mode], unit.name, f"{gone:.3g}″" if path else f"up to {most}", most)
    if moving.target:
        refuse(why_not_ram(table, battle, unit, battle[moving.target], mode))
        table.note(f"{unit.name} ended the move in contact with {moving.target}, to ram.")
    if mode is not Mode.STANDSTILL:
        table.moved(unit.name)
    unit = unit.doing(mode=mode, charging=moving.target or None, inches=gone)
    if path:
        return _along(table, slot_taken(battle, unit), unit, path, moving.faces)
    return record(table, slot_taken(battle, unit), unit.but(at=moving.to or unit.at))


@query
def reach_of(table: Table, battle: Battle, unit: Unit, mode: Mode) -> Reach:
    """Where on a map a unit could get to. It cannot jump out of water."""
    assert battle.ground
    inches = 0 if mode is Mode.JUMP and unit.wading else allowance(table, unit, mode)
    return Reach(battle.ground, going(table, unit, mode), inches, point_of(unit))


def _path(table: Table, battle: Battle, unit: Unit, mode: Mode, moving: Moving) -> Polygon:
    """The way that a unit takes over the map. On the ground, it cannot pass through an enemy."""
    here, to = point_of(unit), moving.to
    if here is None or mode is Mode.STANDSTILL:
        return (here,) if here else ()
    reach = reach_of(table, battle, unit, mode)
    if moving.target and to is None:
        path = OPEN_TABLE.path_to_contact(battle, unit, reach, battle[moving.target])
    elif isinstance(to, tuple):
        OPEN_TABLE.check_room(table, battle, unit, to)
        path = reach.path_to(to)
    else:
        raise Refused(f"{unit.name} needs somewhere to go. Pick a place on the map.")
    if path is None:
        raise Refused(f"{unit.name} cannot get there in {reach.inches:g}″, over that ground.")
    if length(path) < _SHORTEST and mode is not Mode.MINIMUM and not moving.target:
        raise Refused(f"{unit.name} must go {_SHORTEST}″ at least, or else stand still.")
    if mode is not Mode.JUMP and not unit.card.flies:
        refuse(_why_barred(battle, unit, path, reach.inches))
    return path


def _why_barred(battle: Battle, unit: Unit, path: Polygon, inches: float) -> str | None:
    for enemy in battle.enemies(unit):
        at = point_of(enemy)
        near = at and dist(at, path[0]) < inches and not (enemy.token or enemy.card.flies)
        if at and near and any(off_line(at, *leg) < OPEN_TABLE.radius for leg in pairwise(path)):
            return f"{unit.name} cannot pass through {enemy.name}."
    return None


def _along(table: Table, battle: Battle, unit: Unit, path: Polygon, faces: int | None) -> Battle:
    """The battle once a unit has gone along a path, through whatever mines lie on it."""
    assert battle.ground
    end, terrain = path[-1], terrain_at(table, battle.ground, path[-1])
    if faces is None:
        faces = OPEN_TABLE.facing_the_enemy(battle, unit.side, end)
    unit = unit.but(at=end, faces=faces, wading=terrain is not None and terrain.costs == "water")
    battle = with_riders_along(record(table, battle, unit), unit)
    return cross_mines(table, battle, unit, path)


def slot_taken(battle: Battle, unit: Unit) -> Battle:
    """The battle once a unit has used its side's go in the Movement Phase."""
    if battle.order is None or unit.token:
        return battle
    return battle.but(order=battle.order.but(due=battle.order.due[1:], mover=unit.name))


@query
def crippled(table: Table, unit: Unit) -> bool:
    """A unit is crippled with no armour and half its structure, with its medium and long damage
    shot away, or when damage has immobilised it."""
    card, fitted = unit.card, fitted_card(table, unit)
    reach = card.damage[1:3]
    return (
        (not unit.armour and unit.structure <= (card.structure + 1) // 2)
        or (any(reach) and not any(map(unit.weakened, reach)))
        or (damaged(fitted, unit.hits, card.is_vehicle).immobile and not fitted.immobile)
    )


def must_withdraw(table: Table, battle: Battle, unit: Unit) -> bool:
    """Whether a unit is crippled in a scenario with forced withdrawal."""
    return battle.scenario.forced_withdrawal and not unit.token and crippled(table, unit)


@action
def withdraw(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """A unit that leaves by its home edge counts as defeated, with any that it carries."""
    unit = battle[by.unit]
    refuse(why_not_move(table, battle, unit, Mode.MINIMUM))
    if battle.ground and (at := point_of(unit)):
        farthest = max(allowance(table, unit, mode) for mode in Mode)
        if abs(at[1] - home_edge(battle, unit.side)) > farthest:
            refuse(f"{unit.name} is more than a move from its home edge.")
    battle = slot_taken(battle, unit)
    for leaving in (unit, *battle.aboard(unit.name)):
        table.note(f"{leaving.name} left the table.")
        battle = record(table, battle, leaving.removed("withdrawn"))
    return battle
