"""Running for the far edge, where a mission scores the units that leave by it."""

from tableside.games.bolt_action.actions import reach_on_order
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.battlefield import Battlefield, Piece
from tableside.games.bolt_action.bots.evaluation import View
from tableside.simulation.goals import Goal
from tableside.simulation.lattice import Spot

SPOTS_TRIED = 48  # of those that a Run reaches, the nearest to the edge


def run_for_edge(field: Battlefield, piece: Piece, edge: Goal) -> Spot[View] | None:
    """The safest end of a Run, of those that leave the least to do. None if no Run helps."""
    run = reach_on_order(piece.appraiser.table, field.battle, piece.name, Order.RUN)
    lattice, taken = field.lattice, field.taken_but_by(piece)

    def short(spot: Spot[View]) -> float:
        return max(abs(spot.point[1] - edge.at[1]) - edge.radius, 0)

    def to_go(spot: Spot[View]) -> tuple[bool, float]:
        """Whether it needs another Run, and how far short the terrain would leave that one."""
        if not short(spot):
            return False, 0
        onward = lattice.reached(run._replace(start=spot.point, edges=()))
        return True, min(map(short, (spot, *onward)))

    ends = sorted((spot for spot in lattice.reached(run) if spot not in taken), key=short)
    best = min(
        ends[:SPOTS_TRIED],
        key=lambda spot: (to_go(spot), field.danger(piece, spot, piece.upright)),
        default=None,
    )
    return best if best and (not run.start or to_go(best) < to_go(piece.spot)) else None
