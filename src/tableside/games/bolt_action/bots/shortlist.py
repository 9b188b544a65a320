"""The few ends of a move that are worth a closer look."""

from functools import lru_cache
from math import dist

from tableside.games.bolt_action.bots.evaluation import View
from tableside.geometry.plane import Point
from tableside.geometry.reach import Reach
from tableside.simulation.lattice import Lattice, Spot

SHELTER = 4.5  # inches of progress that it would give up for cover
LISTED = 7
LISTED_ARRIVING = 70  # for a unit that comes on, since its friends want the same spots


@lru_cache(maxsize=10_000)
def shortlist(lattice: Lattice[View], reach: Reach, goal: Point) -> list[Spot[View]]:
    """The spot in reach that is nearest a goal, then the best for cover and sight of it."""
    near, seen = lattice.reached(reach), lattice.at[goal].lines
    inches = {spot: dist(spot.point, goal) for spot in near}
    direct = [min(near, key=inches.__getitem__)] if near else []
    sheltered = sorted(near, key=lambda s: inches[s] - SHELTER * bool(s.kind) - bool(seen[s]))
    return list(dict.fromkeys((*direct, *sheltered[: LISTED if reach.start else LISTED_ARRIVING])))
