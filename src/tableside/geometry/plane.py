"""Points, lines and polygons on a table. x runs rightwards and y downwards."""

from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin

Point = tuple[float, float]
Polygon = tuple[Point, ...]


def bearing(start: Point, end: Point) -> float:
    """The direction of a line, in degrees clockwise from the top."""
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def along(start: Point, heading: float, inches: float) -> Point:
    """The point so far from `start` on a `bearing`."""
    return start[0] + inches * sin(radians(heading)), start[1] - inches * cos(radians(heading))


def toward(start: Point, goal: Point, inches: float) -> Point:
    """The point so far along the line to `goal`, or past it; away from it if negative."""
    share = inches / (dist(start, goal) or 1)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def nearest_on(point: Point, start: Point, end: Point) -> Point:
    """The point of a line segment that is nearest another."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    share = ((point[0] - x) * across + (point[1] - y) * down) / (across**2 + down**2 or 1)
    share = min(max(share, 0), 1)
    return x + share * across, y + share * down


def off_line(point: Point, start: Point, end: Point) -> float:
    """The distance from a point to the line segment between two others."""
    return dist(point, nearest_on(point, start, end))


def length(path: Polygon) -> float:
    """The length of a line through some points."""
    return sum(map(dist, path, path[1:]))


def rectangle(corner: Point, opposite: Point) -> Polygon:
    """The rectangle with these opposite corners."""
    return corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])


def circle(centre: Point, radius: float) -> Polygon:
    """A polygon that stands for a circle."""
    return tuple(along(centre, heading, radius) for heading in range(0, 360, 10))


def middle(polygon: Polygon) -> Point:
    """The mean of a polygon's corners."""
    xs, ys = zip(*polygon, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


@lru_cache(maxsize=4096)
def inside(polygon: Polygon, point: Point) -> bool:
    """Whether a point lies in a convex polygon, or on its edge.

    >>> inside(rectangle((0, 0), (4, 2)), (4, 1)), inside(circle((0, 0), 2), (2, 1))
    (True, False)
    """
    x, y = point
    turns = [
        (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
        for (x1, y1), (x2, y2) in pairwise((*polygon, polygon[0]))
    ]
    return min(turns) >= 0 or max(turns) <= 0


def rounded(point: Point) -> Point:
    """A point to the nearest tenth."""
    return round(point[0], 1), round(point[1], 1)
