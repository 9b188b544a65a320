"""The ways to lay a strafing run's strip on a map."""

from collections.abc import Iterable
from itertools import product
from math import cos, dist, hypot, radians, sin

from tableside.games.alpha_strike.terrain import OPEN_TABLE, point_of
from tableside.games.alpha_strike.units import Unit

_HALF_LENGTH, _HALF_WIDTH = 5, 1  # inches
_TURN = 5  # degrees between the headings that are tried


def groups_in_strip(target: Unit, others: Iterable[Unit]) -> list[tuple[Unit, ...]]:
    """Each group of other units whose bases one strip over the target's centre can touch.

    Those with the most enemies of the attacker, less its friends, come first.
    """
    centre, radius = point_of(target) or (0, 0), OPEN_TABLE.radius
    reach = 2 * hypot(_HALF_LENGTH, _HALF_WIDTH) + radius
    near = [
        (unit, at[0] - centre[0], at[1] - centre[1])
        for unit in others
        if (at := point_of(unit)) and dist(at, centre) <= reach
    ]
    shifts = [*product(*(range(-half, half + 1) for half in (_HALF_LENGTH, _HALF_WIDTH)))]
    groups: dict[tuple[str, ...], tuple[Unit, ...]] = {}
    for angle in map(radians, range(0, 180, _TURN)):
        c, s = cos(angle), sin(angle)
        turned = [(unit, x * c + y * s, y * c - x * s) for unit, x, y in near]
        for along, across in shifts:
            group = tuple(u for u, x, y in turned if _off_strip(x - along, y - across) < radius)
            groups[tuple(unit.name for unit in group)] = group

    def rank(group: tuple[Unit, ...]) -> tuple[int, int]:
        return sum(-1 if unit.side == target.side else 1 for unit in group), len(group)

    return sorted(groups.values(), key=rank)


def _off_strip(along: float, across: float) -> float:
    """The inches from a strip to a point, which is measured from the strip's centre."""
    return round(hypot(max(abs(along) - _HALF_LENGTH, 0), max(abs(across) - _HALF_WIDTH, 0)), 6)
