"""What a map says of two units. Where there is no map, each answer is None, and players say."""

from tableside.engine import Table, query
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.positions import Position
from tableside.games.alpha_strike.terrain import point_of, sight_line
from tableside.games.alpha_strike.units import Unit
from tableside.geometry.hexes import angle_between
from tableside.geometry.plane import bearing

_REAR = 150  # degrees off its facing, past which lies the rear side of a hex base


def _cover_at(table: Table, battle: Battle, eyes: Unit, at: Position | None, aloft: bool) -> str:
    """The cover of a point from a unit, or "" if it is out of sight."""
    if not (battle.ground and (here := point_of(eyes)) and isinstance(at, tuple)):
        return ""
    line = sight_line(table, battle.ground, here, at, aloft or eyes.card.flies)
    return line[0] if line else ""


@query
def has_sight(table: Table, battle: Battle, eyes: Unit, target: Unit) -> bool:
    """On a map, a unit sees another unless terrain blocks the line between them."""
    return bool(_cover_at(table, battle, eyes, target.at, target.card.flies))


def sees(table: Table, battle: Battle, eyes: Unit, aim: str, at: Position | None) -> bool | None:
    """Whether a unit sees the unit that `aim` names, or else the point `at`."""
    if not (battle.ground and at):
        return None
    if target := battle.units.get(aim):
        return has_sight(table, battle, eyes, target)
    return bool(_cover_at(table, battle, eyes, at, aloft=False))


def cover_from(table: Table, battle: Battle, eyes: Unit, target: Unit) -> str | None:
    """A unit's cover from another. A flier has none, and only a 'Mech has partial cover."""
    if not battle.ground:
        return None
    cover = "" if target.card.flies else _cover_at(table, battle, eyes, target.at, aloft=False)
    return cover if cover and target.card.is_mech else "woods" if "woods" in cover else "open"


def woods_before(table: Table, battle: Battle, eyes: Unit, at: Position | None) -> bool | None:
    """Whether woods hinder a shot from a unit at a point."""
    return "woods" in _cover_at(table, battle, eyes, at, False) if battle.ground and at else None


def has_behind(unit: Unit, at: Position | None) -> bool | None:
    """Whether a point lies to a unit's rear, which is also outside its arc."""
    if unit.faces is None or not ((here := point_of(unit)) and isinstance(at, tuple)):
        return None
    return here != at and angle_between(unit.faces, bearing(here, at)) > _REAR


def side_struck(attacker: Unit, target: Unit) -> str | None:
    """Whether an attack comes from the "rear" or the "front"."""
    behind = has_behind(target, attacker.at)
    return None if behind is None else "rear" if behind else "front"
