"""Line of sight, arcs and walls: what positions say, and the facts that stand in for them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tableside.engine import YES_NO, Fact, Table, Value, query
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Aspect
from tableside.games.assault.ground import NUMBERS, OPEN_GROUND, TERRAIN, Place
from tableside.games.assault.units import Unit, bearing_of
from tableside.geometry.hexes import DIRECTIONS, Hex, angle_between
from tableside.geometry.lines import between

IN_SIGHT = Fact(
    "line_of_sight", "Can {0} see {1}?", bool, True, YES_NO, aimed=True, widget="toggle"
)
HINDRANCES = Fact(
    "hindrances",
    "Hindering hexes and smoke markers between {0} and {1}",
    Annotated[int, Field(ge=0, le=9)],
    0,
    aimed=True,
)
FACING = Fact(
    "facing",
    "Which side of {1} does {0} see?",
    Annotated[
        Literal["front", "flank", "rear"], BeforeValidator(lambda w: "flank" if w == "side" else w)
    ],
    Aspect.FRONT,
    {aspect: aspect.title() for aspect in Aspect if aspect is not Aspect.ABOVE},
    aimed=True,
)

_BLOCKS = 99


class Sight(Value):
    """What lies on a line of sight."""

    hindrances: int = 0
    blocked: bool = False


@query
def eye_level(table: Table, place: Place, unit: Unit | None) -> int:
    """Hills raise a unit, and infantry in a tall building stands
    {terrain.tall-building.upstairs:level/levels} up."""
    upstairs = TERRAIN.of(table, place.terrain).upstairs if unit and unit.infantry else 0
    return place.level + upstairs


@query
def sight(table: Table, battle: Battle, viewer: Unit, end: Hex, target: Unit | None) -> Sight:
    """Trace centre to centre; units never obstruct, and along an edge the milder side counts.
    Hindering hexes and smoke markers hinder; {numbers.hindrances-that-block} of them, or one
    blocking hex, block. Smoke in the hex at either end
    {numbers.smoke-in-end-hexes?counts/does not count}."""
    start = viewer.at or end
    here, there = battle.place(start), battle.place(end)
    low, high = sorted((eye_level(table, here, viewer), eye_level(table, there, target)))
    count, changed, printed = 0, battle.changed, battle.map.places
    for stretch in between(start, end):
        if stretch[0] not in printed and stretch[0] not in changed:
            continue  # open ground
        obscured = _obscures(table, battle.place(stretch[0]), low, high)
        if obscured and stretch[1:]:
            obscured = min(obscured, _obscures(table, battle.place(stretch[1]), low, high))
        count += obscured
        if count >= _BLOCKS:
            break
    if (here.smoke or there.smoke) and NUMBERS(table, "smoke-in-end-hexes"):
        count += here.smoke + (there.smoke if end != start else 0)
    if count >= NUMBERS(table, "hindrances-that-block"):
        return Sight(blocked=True)
    return Sight(count)


def _obscures(table: Table, place: Place, low: int, high: int) -> int:
    """The higher end sees over what is lower than itself, but not over what is level with it."""
    if place is OPEN_GROUND:
        return 0
    if place.level >= high and place.level > low:
        return _BLOCKS
    terrain = TERRAIN.of(table, place.terrain)
    if terrain.sight == "clear" or place.level + terrain.height < high:
        return place.smoke
    return place.smoke + (_BLOCKS if TERRAIN.cell(table, place.terrain, "sight") == "blocks" else 1)


def sees_hex(table: Table, battle: Battle, viewer: Unit, hex: Hex) -> bool:
    """Whether a unit has a line of sight to a hex: by the map, or else as the players say."""
    known = None
    if viewer.at:
        known = not sight(table, battle, viewer, hex, battle.standing().get(hex)).blocked
    return table.measure(IN_SIGHT, viewer.name, hex, known=known)


def sight_of(table: Table, battle: Battle, viewer: Unit, target: Unit) -> Sight:
    """The sight between two units: by the map if both are on it, or else as the players say."""
    traced = sight(table, battle, viewer, target.at, target) if viewer.at and target.at else None
    names = viewer.name, target.name
    if not table.measure(IN_SIGHT, *names, known=not traced.blocked if traced else None):
        return Sight(blocked=True)
    counts = {n: str(n or "None") for n in range(NUMBERS(table, "hindrances-that-block"))}
    known = traced.hindrances if traced else None
    return Sight(table.measure(HINDRANCES, *names, options=counts, known=known))


@query
def aspect(table: Table, at: Hex | None, faces: int | None, seen_from: Hex | None) -> Aspect:
    """The front arc spans {numbers.front-arc} degrees, and the rear arc {numbers.rear-arc}. A line
    exactly between two arcs meets the weaker."""
    if not (at and faces and seen_from):
        return Aspect.FRONT
    angle = 2 * angle_between(bearing_of(faces), at.bearing(seen_from))
    if angle < NUMBERS(table, "front-arc"):
        return Aspect.FRONT
    return Aspect.FLANK if angle < 360 - NUMBERS(table, "rear-arc") else Aspect.REAR


def in_arc(table: Table, unit: Unit, hex: Hex | None) -> bool:
    """Whether a hex is in a unit's front arc. With no facing or position, it is."""
    if not (unit.at and unit.faces and hex):
        return True
    angle = angle_between(bearing_of(unit.faces), unit.at.bearing(hex))
    return 2 * angle <= NUMBERS(table, "front-arc")


def _marked_between(one: Hex, near: tuple[int, ...], other: Hex, far: tuple[int, ...]) -> bool:
    """Whether two hexes share a side that is among the `near` sides of one or the `far` ones."""
    if not (near or far) or other not in one.neighbours:
        return False
    side = one.neighbours.index(other) + 1
    return side in near or (side + 2) % len(DIRECTIONS) + 1 in far


def wall_between(battle: Battle, one: Hex, other: Hex) -> bool:
    """Whether either of two neighbours has a wall on the side they share."""
    return _marked_between(one, battle.place(one).walls, other, battle.place(other).walls)


@query
def steep_between(table: Table, battle: Battle, one: Hex, other: Hex) -> bool:
    """Steep slopes are marked hex sides. On a map that marks none, a step of
    {numbers.steep:level/levels} is steep."""
    here, there = battle.place(one), battle.place(other)
    if _marked_between(one, here.steep, other, there.steep):
        return True
    step = abs(here.level - there.level)
    if not step or other not in one.neighbours or step < NUMBERS(table, "steep"):
        return False
    return not any(place.steep for place in battle.map.places.values())


def behind_wall(battle: Battle, target: Hex, firer: Hex) -> bool:
    """Whether fire crosses a wall on a side of the target's hex."""
    line = between(target, firer)
    return all(wall_between(battle, target, hex) for hex in (line[0] if line else (firer,)))
