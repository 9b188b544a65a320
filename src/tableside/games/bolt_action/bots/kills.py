"""The map as a bot sees it in a mission that scores the same for each unit destroyed."""

from functools import lru_cache
from statistics import fmean

from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.bots.battlefield import (
    ATTENTION,
    Battlefield,
    Piece,
    points_of,
)
from tableside.games.bolt_action.bots.evaluation import (
    Target,
    View,
    band_and_cover,
    stand_in_target,
    state_of,
)
from tableside.games.bolt_action.volleys import Cover
from tableside.geometry.reach import Reach
from tableside.open_table.rules import home_edge
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE
from tableside.simulation.lattice import Lattice, Spot

KILL = 0.35  # the share of an average unit's worth that lies in the kill, and not in its weapons
FEW = 3  # men, whom one volley may destroy
MOST_LOST = 0.8  # the share of its worth that a unit expects to lose under any weight of fire
HALF_LOST = 0.6  # the fire, as a share of its worth, under which it expects half of that
EXPOSED = 1.4  # the share of his worth that a lone man gives up to stand in view of the whole table
EXPOSED_DOWN = 1.05  # the same, if he is Down
THROUGH_COVER = 0.6  # how much a view of him counts if he has cover from it
OWN_GROUND = 9  # inches from its own edge, where it expects no enemy
DRIVE = 9  # inches that an enemy vehicle is expected to Advance
SAMPLED = 5  # every so many spots are looked from
SPOTS_TRIED = 30  # for each move, besides those on the way to its goal


def is_fragile(unit: Unit) -> bool:
    """Whether a unit has so few men that one volley may destroy it."""
    return not unit.is_vehicle and unit.models <= FEW


class KillField(Battlefield):
    """One side's own battlefield. `scored` holds the sides whose lost units score for the enemy."""

    def __init__(self, appraiser: Appraiser, battle: Battle, side: str, scored: set[str]) -> None:
        super().__init__(appraiser, battle)
        self._side, self._scored, self._home = side, scored, home_edge(battle, side)
        self._threats: list[Piece] = []

    def follow(self, battle: Battle) -> None:
        if battle is self.battle:
            return
        before = self.battle
        super().follow(battle)
        for unit in battle.units.changed_from(before.units):
            if unit.models:
                self._set_targets(self.pieces[unit.name])
        pieces = self.pieces.values()
        kill = KILL * fmean(points_of(piece.unit) for piece in pieces)
        for piece in pieces:
            weapons = (1 - KILL) * points_of(piece.unit) * piece.strength
            piece.points = weapons + kill * (piece.side in self._scored)
        self._threats = [
            p for p in pieces if p.side != self._side and p.unit.models and not p.unit.aboard
        ]

    def _set_targets(self, piece: Piece) -> None:
        """A few men are shot at as few. An enemy with no order yet is expected to go Down."""
        unit, once = piece.unit, self._appraiser.once
        state = state_of(self._appraiser, unit)
        if is_fragile(unit) and unit.models < unit.card.models:
            state = state.set("models", unit.models)
        piece.upright = once(stand_in_target, unit.card, False, state)
        piece.prone = once(stand_in_target, unit.card, not unit.is_vehicle, state)
        is_down = unit.order is Order.DOWN or (unit.order is None and unit.side != self._side)
        piece.as_target = piece.prone if is_down else piece.upright

    def danger(self, piece: Piece, spot: Spot[View], as_target: Target) -> float:
        """It counts enemies yet to come on, and for a piece that `hides`, those that may move."""
        share = ATTENTION * sum(
            foe.shares[as_target][line.out] * foe.strength
            for foe in self._threats
            if (line := foe.spot.lines[spot])
        )
        share *= MOST_LOST / (share + HALF_LOST)
        if self.hides(piece):
            exposed = EXPOSED_DOWN if as_target is piece.prone else EXPOSED
            share += exposed * self._in_view(spot) / piece.unit.models
            share += ATTENTION * sum(
                foe.as_firer.shares[Order.ADVANCE][as_target][view]
                for foe in self._threats
                if foe.unit.is_vehicle and not foe.spot.lines[spot]
                if (view := _view_after_driving(self.lattice, foe.spot, spot))
            )
        return share * piece.points

    def hides(self, piece: Piece) -> bool:
        """Whether a piece would give away an easy kill, and so should keep out of sight."""
        return piece.side in self._scored and is_fragile(piece.unit)

    def other_spots(self, piece: Piece, reach: Reach) -> list[Spot[View]]:
        """A spread of the spots in reach, and the best hidden if the piece `hides`."""
        near = self.lattice.reached(reach)
        spread = near[:: len(near) // SPOTS_TRIED + 1]
        if self.hides(piece):
            return sorted(near, key=self._in_view)[:SPOTS_TRIED] + spread[::3]
        return spread

    def _in_view(self, spot: Spot[View]) -> float:
        return _in_view(self.lattice, spot, self._home)


@lru_cache(maxsize=4_000)
def _in_view(lattice: Lattice[View], spot: Spot[View], home: float) -> float:
    """The share of the table that sees a spot, leaving out the strip along the `home` edge."""
    lookouts = [s for s in lattice.spots[::SAMPLED] if abs(s.point[1] - home) > OWN_GROUND]
    covers = (band_and_cover(line.back)[1] for s in lookouts if (line := spot.lines[s]))
    return sum(1 if each is Cover.OPEN else THROUGH_COVER for each in covers) / (len(lookouts) or 1)


@lru_cache(maxsize=CACHE_SIZE)
def _view_after_driving(lattice: Lattice[View], start: Spot[View], spot: Spot[View]) -> View:
    """The closest view of a spot that a vehicle could get by an Advance, whatever the terrain."""
    lines = (end.lines[spot] for end in lattice.around(start, DRIVE))
    return min((line.out for line in lines if line), default=0)
