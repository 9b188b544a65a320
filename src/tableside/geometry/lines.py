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
    offsets = _crossed(end.column - start.column, end.slant - start.slant)
    column, slant = start.column, start.slant
    return tuple(
        tuple([Hex.axial(column + across, slant + down) for across, down in stretch])
        for stretch in offsets
    )


@cache
def _crossed(across: int, down: int) -> tuple[tuple[tuple[int, int], ...], ...]:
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
    stretches = groupby(sorted(crossed), key=lambda each: each[0])
    return tuple(tuple(offset for _, offset in stretch) for _, stretch in stretches)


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
