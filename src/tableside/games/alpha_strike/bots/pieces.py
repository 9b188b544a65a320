"""A unit on the map, with what a player sees of it at a glance."""

from math import dist

from tableside.games.alpha_strike.bots.battlefield import Battlefield, SightLine, SightLines
from tableside.games.alpha_strike.bots.stand_ins import StandIns, coarse_state
from tableside.games.alpha_strike.bots.terrain import mobility_of
from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.units import Unit

REAR = -0.866  # the cosine at the edge of the rear hex side, which is also outside the arc
TOKEN = 1.5  # points that a drone or a sensor is worth


class Piece:
    """The arena keeps it up to date."""

    def __init__(self, unit: Unit, stand_ins: StandIns, field: Battlefield) -> None:
        self._stand_ins, self._field, self._points = stand_ins, field, unit.card.points or 1
        self.name, self.aloft, self.mobility = unit.name, unit.card.flies, mobility_of(unit.card)
        self.point: Point = (0, 0)
        self.unit, self._state, self.stand_in = unit, coarse_state(unit), stand_ins.of(unit)
        self._place(unit)
        self._price(unit)
        self.faces: Point = self.point

    def update(self, unit: Unit) -> None:
        was, self.unit = self.unit, unit
        if (state := coarse_state(unit)) != self._state:
            self._state, self.stand_in = state, self._stand_ins.in_state(*state)
        if unit.at is not was.at:
            self._place(unit)
        if unit.armour != was.armour or unit.structure != was.structure:
            self._price(unit)

    def _place(self, unit: Unit) -> None:
        """One that has gone keeps its last spot."""
        if isinstance(unit.at, tuple):
            self.spot = self._field.spot(unit.at)
            self.point = self.spot.point

    def _price(self, unit: Unit) -> None:
        #: What a pip of it is worth in points: more near its end, so that kills get finished.
        self.pip = TOKEN * unit.structure / 2
        if unit.structure and not unit.token:
            left = max(unit.armour + unit.structure, 2)
            self.pip = 2 * self._points / (unit.card.armour + unit.card.structure + left)

    def sights(self, other: "Piece") -> SightLines:
        """Its lines to wherever the other might be."""
        return self.spot.lines_aloft if self.aloft or other.aloft else self.spot.lines

    def line_to(self, far: "Piece") -> SightLine | None:
        return (self.spot.lines_aloft if self.aloft or far.aloft else self.spot.lines)[far.spot]

    def has_behind(self, point: Point) -> bool:
        (x, y), (ahead_x, ahead_y) = self.point, self.faces
        along = (ahead_x - x) * (point[0] - x) + (ahead_y - y) * (point[1] - y)
        return along < 0 and along < REAR * dist((x, y), self.faces) * dist((x, y), point)
