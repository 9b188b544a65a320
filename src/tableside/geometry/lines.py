"""Straight lines from the centre of one hex to the centre of another."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby

from tableside.geometry.hexes import Hex


@lru_cache(maxsize=16384)
def between(start: Hex, end: Hex) -> tuple[tuple[Hex, ...], ...]:
    """The hexes that the line crosses, in order and without its ends.

    Where it runs along an edge, the two hexes of that edge come as a pair. A hex whose corner
    it only touches is not crossed.
    """
    column, slant = start.column, start.slant
    stretches = _crossed(end.column - column, end.slant - slant)
    return tuple([_stretch(column + q, slant + r, side) for q, r, side in stretches])


@cache
def _stretch(column: int, slant: int, side: int) -> tuple[Hex, ...]:
    hex = Hex.axial(column, slant)
    return (hex, hex.step(side)) if side else (hex,)


@cache
def _crossed(across: int, down: int) -> tuple[tuple[int, int, int], ...]:
    """The offset of each stretch's first hex, and the direction of its second, or 0."""
    # Scaled so that corners are whole numbers: a centre is (3q, 2r + q), with corners at
    # (±2, 0) and (±1, ±1) from it. `reach` is how far off the line its farthest corner lies.
    x, y = 3 * across, 2 * down + across
    reach = max(abs(2 * y), abs(x + y), abs(x - y))
    along_edges = y == 0 or abs(x) == abs(y)
    crossed = []
    for q in range(min(0, across) - 1, max(0, across) + 2):
        # In each column, only the rows near where the line passes.
        ends = [(q + side) * down // across for side in (-1, 1)] if across else [0, down]
        for r in range(max(min(ends), min(0, down)) - 1, min(max(ends), max(0, down)) + 2):
            off = abs(3 * q * y - (2 * r + q) * x)
            along = 3 * q * x + 3 * (2 * r + q) * y
            if 0 < along < x * x + 3 * y * y and (off < reach or (off == reach and along_edges)):
                crossed.append((along, (q, r)))
    stretches = []
    for _, stretch in groupby(sorted(crossed), key=lambda each: each[0]):
        first, *second = (Hex.axial(*offset) for _, offset in stretch)
        side = first.neighbours.index(second[0]) + 1 if second else 0
        stretches.append((first.column, first.slant, side))
    return tuple(stretches)


def toward(start: Hex, goal: Hex, hexes: int, prefer: Callable[[Hex], bool]) -> Hex:
    """Where at most so many steps toward `goal` end: as straight as `prefer` allows."""
    here = start
    for _ in range(min(hexes, start.distance(goal))):
        nearer = [each for each in here.neighbours if each.distance(goal) < here.distance(goal)]
        here = min(nearer, key=lambda each: (not prefer(each), _off_line(start, goal, each)))
    return here


def _off_line(start: Hex, goal: Hex, other: Hex) -> int:
    across, down = goal.column - start.column, goal.slant - start.slant
    return abs((other.column - start.column) * down - (other.slant - start.slant) * across)
