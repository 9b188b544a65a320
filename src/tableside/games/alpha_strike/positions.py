"""Where things are, when a situation or a map says so. A real table never does."""

from functools import lru_cache
from math import atan2, cos, degrees, dist, radians, sin, sqrt
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from tableside.geometry.hexes import Hex

HEX = 2  # inches
_VAST = 1e6
_PLACES = 6  # that distances are rounded to, so that a limit is met exactly

Point = tuple[float, float]  # inches east and north; on screen, north is down the map


def _read(at: object) -> Point | Hex:
    match at:
        case str():
            return Hex.named(at)
        case [int() | float() as east, int() | float() as north] if abs(east) + abs(north) < _VAST:
            return float(east), float(north)
    raise ValueError('this is not a position. Write inches like [12, 30], or a hex like "C4".')


Position = Annotated[Point | Hex, PlainValidator(_read), PlainSerializer(lambda at: at)]


@lru_cache(maxsize=256)
def length(inches: float, on_hexes: bool) -> str:
    """A distance as players read it, in inches or in whole hexes."""
    if not on_hexes:
        return f"{inches:g}″"
    hexes = int(inches // HEX)
    return f"{hexes} hex{'es' * (hexes != 1)}"


def point(at: Position) -> Point:
    """A position in inches. A hex gives its centre."""
    if not isinstance(at, Hex):
        return at
    right, down = at.centre
    return right * HEX / sqrt(3), -down * HEX / sqrt(3)


def distance(one: Position | None, other: Position | None) -> float | None:
    """The inches between two positions; None unless both are known."""
    if one is None or other is None:
        return None
    if isinstance(one, Hex) and isinstance(other, Hex):
        return HEX * one.distance(other)
    return round(dist(point(one), point(other)), _PLACES)


def within(one: Position | None, other: Position | None, inches: float) -> bool | None:
    """Whether two positions are at most so far apart; None unless both are known."""
    apart = distance(one, other)
    return None if apart is None else apart <= inches


def distance_to_line(
    at: Position | None, start: Position | None, end: Position | None
) -> float | None:
    """To the nearest point between two ends, if all three are known."""
    if at is None or start is None or end is None:
        return None
    ahead = dist(point(start), point(at)) * cos(radians(bearing(start, at) - bearing(start, end)))
    if 0 < ahead < dist(point(start), point(end)):
        return distance(at, along(start, bearing(start, end), ahead))
    return distance(at, start if ahead <= 0 else end)


def is_hex(at: Position | None) -> bool:
    """Whether a position is a hex."""
    return isinstance(at, Hex)


def bearing(start: Position, end: Position) -> float:
    """Degrees clockwise from north."""
    (x, y), (to_x, to_y) = point(start), point(end)
    return degrees(atan2(to_x - x, to_y - y))


def along(at: Position, heading: float, inches: float) -> Point:
    """The point so many inches from a position, on a heading in degrees from north."""
    x, y = point(at)
    return x + inches * sin(radians(heading)), y + inches * cos(radians(heading))


def scattered(at: Position, direction: int, inches: int) -> Position:
    """Where a shell lands after scattering. Direction 1 is north; on hexes, an odd inch is lost."""
    if isinstance(at, Hex):
        return at.step(direction, inches // HEX)
    return along(at, 60 * (direction - 1), inches)


def depth_in_strip(
    start: Position, end: Position, centre: Position, heading: float, length: float
) -> float:
    """How many inches of a line lie in a strip one hex wide."""
    (x, y), (from_x, from_y), (to_x, to_y) = point(centre), point(start), point(end)
    east, north = sin(radians(heading)), cos(radians(heading))
    enters, leaves = 0.0, 1.0
    for across, up, half in ((north, -east, HEX / 2), (east, north, length / 2)):
        first = (from_x - x) * across + (from_y - y) * up
        last = (to_x - x) * across + (to_y - y) * up
        if abs(last - first) > 1e-9:
            near, far = sorted(((-half - first) / (last - first), (half - first) / (last - first)))
            if near >= leaves or far <= enters:
                return 0
            enters, leaves = max(enters, near), min(leaves, far)
        elif abs(first) > half:
            return 0
    return round((leaves - enters) * dist((from_x, from_y), (to_x, to_y)), _PLACES)
