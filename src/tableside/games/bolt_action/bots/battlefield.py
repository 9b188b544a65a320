"""The models on the table: where each stands, and what it can see and reach."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from math import atan2, degrees
from typing import Any

from tableside.engine.core.rules import Action
from tableside.games.bolt_action.actions import Given
from tableside.games.bolt_action.armament import can_move, carried, movement
from tableside.games.bolt_action.assaults import Charge
from tableside.games.bolt_action.battle import MOVING, Battle, Order, Unit
from tableside.games.bolt_action.bots.evaluation import (
    Firer,
    Shares,
    Target,
    stand_in_firer,
    stand_in_target,
    state_of,
)
from tableside.games.bolt_action.bots.terrain import (
    Barriers,
    Lattice,
    Spot,
    View,
    band_and_cover,
    barriers,
    view_of,
)
from tableside.games.bolt_action.leaders import rank_of
from tableside.games.bolt_action.selectors import SMALLEST_SQUAD
from tableside.games.bolt_action.sighting import USUAL_RANGE
from tableside.games.bolt_action.support import Call
from tableside.games.bolt_action.volleys import Cover, Facing
from tableside.games.bolt_action.weapons import Weapon
from tableside.geometry.hexes import angle_between
from tableside.geometry.open_table import Point, off_line
from tableside.simulation.appraiser import Appraiser

Paces = dict[Order, tuple[int, Barriers]]  # how far each order moves a unit, and what stops it

UNPRICED = 10  # points a man, where a list gives none; a vehicle counts as ten men


class Piece:
    """A unit's place on the map, with what a player sees of it at a glance."""

    def __init__(self, appraiser: Appraiser, unit: Unit) -> None:
        self.appraiser = appraiser
        points = unit.card.points or UNPRICED * (10 if unit.is_vehicle else unit.card.models)
        self.name, self.side, self.points = unit.name, unit.side, points
        self.is_squad = unit.is_infantry and unit.card.models >= SMALLEST_SQUAD
        self.spot: Spot = -1  # of its transport, while it rides
        self.facing = 0.0
        self.goal: Spot | None = None  # the objective that it is making for
        self.lookout: Spot | None = None  # where its own spotter stands
        self.shot_from: tuple[Piece, View] = self, 0  # who last took aim at it
        self.leads = rank_of(unit) is not None
        self.unit, self._state = unit, state_of(appraiser, unit)
        self._find_stand_ins()
        self.update(unit)

    def update(self, unit: Unit) -> None:
        """Take a later state of the unit."""
        before, self.unit = self.unit, unit
        state = state_of(self.appraiser, unit) if unit.alive else self._state
        if unit.card is not before.card or unit.spent is not before.spent or state != self._state:
            self._state = state
            self._find_stand_ins()
        self._paces: Paces | None = None
        self.as_target = self.prone if unit.order is Order.DOWN else self.upright
        scaled = self.is_squad and "models" not in state  # its stand-in is at full strength
        self.strength = unit.models / unit.card.models if scaled else 1

    def _find_stand_ins(self) -> None:
        once, unit, state = self.appraiser.once, self.unit, self._state
        self.as_firer: Firer = once(stand_in_firer, unit.card, unit.spent, state)
        self.upright: Target = once(stand_in_target, unit.card, False, state)
        self.prone: Target = once(stand_in_target, unit.card, not unit.is_vehicle, state)
        self.shares: Shares = self.as_firer.shares[Order.FIRE]
        self.indirect_weapon, self.fair_view = once(_armament, self.as_firer.unit)
        self._barriers = barriers(unit, running=False), barriers(unit, running=True)

    @property
    def paces(self) -> Paces:
        """Asked of the unit as it is now, since a club's rule may slow it for any reason."""
        if self._paces is None:
            table, (walking, running) = self.appraiser.table, self._barriers
            rate, able = movement(table, self.unit), can_move(table, self.unit)
            self._paces = {
                Order.ADVANCE: (rate.advance * able, walking),
                Order.RUN: (rate.run * able, running),
            }
        return self._paces


def _armament(appraiser: Appraiser, unit: Unit) -> tuple[Weapon | None, View]:
    """Any indirect weapon, and the view that gives it a fair shot."""
    weapons = [arm.weapon for arm in carried(appraiser.table, unit)]
    indirect_weapon = next((weapon for weapon in weapons if weapon.indirect), None)
    reach = max((weapon.range for weapon in weapons), default=0)
    return indirect_weapon, view_of(min(reach, USUAL_RANGE), Cover.OPEN)


@dataclass(slots=True)
class Plan:
    """An order, with all that its player would do by hand in giving it."""

    action: Action[Battle, Any]
    params: Given | Charge | Call
    moves: Mapping[str, Spot] = field(default_factory=dict)
    choices: dict[str, dict[str, Any]] = field(default_factory=dict)  # unit: question: answer
    aim: Spot | None = None  # of smoke or a barrage


class Battlefield:
    """Every unit's piece, the smoke and the objectives, on a lattice of spots."""

    def __init__(self, appraiser: Appraiser, lattice: Lattice, battle: Battle) -> None:
        self.lattice = lattice
        self.views, self.inches = lattice.views, lattice.inches
        self.battle = battle
        # Each is set on the nearest spot, so that as many units can stand round one as another.
        self.goals = [lattice.nearest(point) for point in lattice.ground.objectives]
        self.objectives = [lattice.points[goal] for goal in self.goals]
        self.pieces = {name: Piece(appraiser, unit) for name, unit in battle.units.items()}
        self.clouds: dict[str, tuple[Point, float]] = {}  # centre and radius
        self.taken: set[Spot] = set()
        self.friends: dict[str, list[Piece]] = {side: [] for side in battle.sides}  # on the table
        first, second = battle.sides
        self.enemies = {first: self.friends[second], second: self.friends[first]}

    def update(self, battle: Battle) -> None:
        """Bring the pieces into line with a later state of the battle."""
        if battle.units is not self.battle.units:
            recount = False
            for piece, unit in zip(self.pieces.values(), battle.units.values(), strict=True):
                if unit is not piece.unit:
                    recount = recount or unit.on_table != piece.unit.on_table
                    piece.update(unit)
            if recount:
                self.recount()
        self.battle = battle

    def recount(self) -> None:
        """List afresh the pieces that are on the table, and the spots that they take."""
        present = [piece for piece in self.pieces.values() if piece.unit.on_table]
        self.taken = {piece.spot for piece in present}
        for side, friends in self.friends.items():
            friends[:] = [piece for piece in present if piece.side == side]

    def put(self, battle: Battle, piece: Piece, spot: Spot) -> Battle:
        """Move a unit to a spot, or beside it if that is taken, with whoever rides in it."""
        if piece.unit.on_table:
            self.taken.discard(piece.spot)
        if spot in self.taken:
            spot = self.free_near(spot)
        self.taken.add(spot)
        piece.spot = spot
        if piece.unit.card.transport:
            for rider in battle.passengers(piece.name):
                self.pieces[rider.name].spot = spot
        if foe := self.nearest_enemy(piece.side, spot):
            piece.facing = self.bearing(spot, foe.spot)
        return battle.change(piece.name, at=self.lattice.points[spot])

    def free_near(self, spot: Spot) -> Spot:
        """The nearest spot that nobody stands on."""
        beside = self.lattice.around(spot)
        return next(each for each in beside if each not in self.taken)

    def reach(self, piece: Piece, order: Order) -> Collection[Spot]:
        """The spots that an order could take it to, free or not."""
        return self.lattice.reach(piece.spot, *piece.paces[order]) if order in MOVING else ()

    def nearest_enemy(self, side: str, spot: Spot) -> Piece | None:
        """The side's enemy that is nearest a spot, if any is on the table."""
        inches = self.inches[spot]
        return min(self.enemies[side], key=lambda foe: inches[foe.spot], default=None)

    def in_sight(self, side: str, spot: Spot) -> list[Piece]:
        """The enemies that can be seen from a spot."""
        views = self.views[spot]
        return [foe for foe in self.enemies[side] if views[foe.spot]]

    def bearing(self, start: Spot, end: Spot) -> float:
        """The direction from one spot to another, in degrees clockwise from the top edge."""
        (x, y), (to_x, to_y) = self.lattice.points[start], self.lattice.points[end]
        return degrees(atan2(to_x - x, y - to_y))

    def cover(self, firer: Spot, target: Spot) -> Cover:
        """Smoke on the line of fire is soft cover."""
        view: View = self.views[firer][target]
        cover, points = band_and_cover(view)[1], self.lattice.points
        in_smoke = cover is Cover.OPEN and any(
            off_line(centre, points[firer], points[target]) <= radius
            for centre, radius in self.clouds.values()
        )
        return Cover.SOFT if in_smoke else cover

    def side_shown(self, firer: Spot, target: Piece) -> Facing:
        """Which side of a piece faces a firer's spot."""
        off = angle_between(target.facing, self.bearing(target.spot, firer))
        return Facing.FRONT if off <= 45 else Facing.SIDE if off < 135 else Facing.REAR
