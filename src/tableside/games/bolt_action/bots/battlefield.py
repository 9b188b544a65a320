"""The units on the map as a bot sees them, and what their shots are worth in points."""

from functools import partial
from itertools import repeat
from math import dist

from tableside.engine import Table
from tableside.games.bolt_action.armament import carried
from tableside.games.bolt_action.battle import Battle, Ground, Order, Unit
from tableside.games.bolt_action.bots.evaluation import (
    Firer,
    Shares,
    Target,
    View,
    stand_in_firer,
    stand_in_target,
    state_of,
    view_of,
)
from tableside.games.bolt_action.leaders import rank_of
from tableside.games.bolt_action.manoeuvres import CONTACT
from tableside.games.bolt_action.selectors import SMALLEST_SQUAD
from tableside.games.bolt_action.sighting import USUAL_RANGE
from tableside.games.bolt_action.terrain import DISTANCES, OPEN_TABLE, TERRAIN, sight_line
from tableside.games.bolt_action.volleys import Cover
from tableside.games.bolt_action.weapons import Weapon
from tableside.geometry.plane import Point
from tableside.geometry.reach import Reach
from tableside.open_table.rules import home_edge
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.lattice import Spot, shared_lattice

UNPRICED = 10  # points a man, where a list gives none; a vehicle counts as ten men
ATTENTION = 0.3  # the share of the fire that could reach a unit which it expects to draw

Aim = tuple[float, "Piece | None", View]  # what a shot is worth, at whom, and how they are seen
NO_SHOT: Aim = (0, None, 0)


def points_of(unit: Unit) -> int:
    """A unit's cost, or a guess if its list gives none."""
    return unit.card.points or UNPRICED * (10 if unit.is_vehicle else unit.card.models)


class Piece:
    """A unit's place on the map, with what a player sees of it at a glance."""

    def __init__(self, appraiser: Appraiser, unit: Unit, spot: Spot[View]) -> None:
        self.appraiser, self.name, self.side = appraiser, unit.name, unit.side
        self.points: float = points_of(unit)
        self.is_squad = unit.is_infantry and unit.card.models >= SMALLEST_SQUAD
        self.leads = rank_of(unit) is not None
        self.unit, self.spot, self._state = unit, spot, state_of(appraiser, unit)
        self._find_stand_ins()
        self.update(unit)

    def update(self, unit: Unit) -> None:
        """Take a later state of the unit."""
        before, self.unit = self.unit, unit
        state = state_of(self.appraiser, unit) if unit.models else self._state
        if unit.card is not before.card or unit.spent is not before.spent or state != self._state:
            self._state = state
            self._find_stand_ins()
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


def _armament(appraiser: Appraiser, unit: Unit) -> tuple[Weapon | None, View]:
    """Any indirect weapon, and the view that gives it a fair shot."""
    weapons = [arm.weapon for arm in carried(appraiser.table, unit)]
    indirect_weapon = next((weapon for weapon in weapons if weapon.indirect), None)
    reach = max((weapon.range for weapon in weapons), default=0)
    return indirect_weapon, view_of(min(reach, USUAL_RANGE), Cover.OPEN)


def view_from(near: Spot[View], far: Spot[View]) -> View:
    """How one spot looks from another."""
    line = near.lines[far]
    return line.out if line else 0


def _look(
    table: Table, ground: Ground, near: Point, far: Point, _: bool
) -> tuple[View, View] | None:
    line, inches = sight_line(table, ground, near, far), dist(near, far)
    return (view_of(inches, line[0]), view_of(inches, line[1])) if line else None


class Battlefield:
    """Every unit's piece. One that has yet to come on has a spot at the middle of its edge."""

    def __init__(self, appraiser: Appraiser, battle: Battle) -> None:
        assert battle.ground
        table, self._appraiser, ground = appraiser.table, appraiser, battle.ground
        look, charts = partial(_look, table, ground), (TERRAIN, DISTANCES)
        self.lattice = shared_lattice(table, ground, OPEN_TABLE.pitch, look, sight_line, charts)
        self.shelters = {kind for kind, row in TERRAIN.rows(table).items() if row.cover != "open"}
        self.battle = Battle(battle.sides)
        self.pieces: dict[str, Piece] = {}
        self.friends: dict[str, list[Piece]] = {side: [] for side in battle.sides}  # on the table
        self.enemies = dict(zip(battle.sides, reversed(self.friends.values()), strict=True))

    def follow(self, battle: Battle) -> None:
        """Bring the pieces up to date with a battle."""
        before, self.battle, regroup = self.battle, battle, False
        for unit in battle.units.changed_from(before.units) if battle is not before else ():
            piece = self.pieces.get(unit.name)
            if piece is None:
                spot = self._spot_of(unit)
                self.pieces[unit.name], regroup = Piece(self._appraiser, unit, spot), True
                continue
            regroup = regroup or unit.on_table != piece.unit.on_table
            if unit.at != piece.unit.at:
                piece.spot = self._spot_of(unit)
            piece.update(unit)
        for side, friends in self.friends.items() if regroup else ():
            friends[:] = [p for p in self.pieces.values() if p.side == side and p.unit.on_table]

    def _spot_of(self, unit: Unit) -> Spot[View]:
        edge = self.lattice.ground.width / 2, home_edge(self.battle, unit.side)
        return self.lattice.at[unit.at] if unit.at else self.lattice.nearest(edge)

    def taken_but_by(self, piece: Piece) -> set[Spot[View]]:
        """The spots of the lattice where the other pieces leave no room."""
        spots = [p.spot for side in self.friends.values() for p in side if p is not piece]
        return set(spots).union(*map(self.lattice.around, spots, repeat(CONTACT)))

    def other_spots(self, piece: Piece, reach: Reach) -> list[Spot[View]]:
        """The ends of a move that are worth weighing, besides those on the way to a goal."""
        return []

    def best_shot(self, piece: Piece, spot: Spot[View], order: Order = Order.FIRE) -> Aim:
        """The most valuable direct shot that a piece would have from a spot."""
        shares, most, target, view = piece.as_firer.shares[order], 0.0, None, 0
        for foe in self.enemies[piece.side]:
            line = foe.spot.lines[spot]
            if line and (worth := shares[foe.as_target][line.back] * foe.points) > most:
                most, target, view = worth, foe, line.back
        return most * piece.strength, target, view

    def danger(self, piece: Piece, spot: Spot[View], as_target: Target) -> float:
        """The points that a piece expects to lose by standing on a spot."""
        share = 0.0
        for foe in self.enemies[piece.side]:
            if line := foe.spot.lines[spot]:
                share += foe.shares[as_target][line.out] * foe.strength
        return min(share * ATTENTION, 0.6) * piece.points
