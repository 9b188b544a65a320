"""A unit on the map, with what a player sees of it at a glance."""

from math import dist

from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.tactics.forms import Form
from tableside.games.alpha_strike.tactics.ground import Line, Spot
from tableside.games.alpha_strike.units import Unit

REAR = -0.866  # the cosine at the edge of the rear hex side, which is also outside the arc
TOKEN = 1.5  # points that a drone or a sensor is worth


class Piece:
    """The arena keeps it up to date."""

    __slots__ = ("_points", "aloft", "faces", "form", "name", "pip", "point", "spot", "unit")

    def __init__(self, unit: Unit, form: Form, spot: Spot) -> None:
        self.name, self.aloft, self._points = unit.name, unit.card.flies, unit.card.points or 1
        self.faces: Point = spot.point
        self.become(unit, form, spot)

    def become(self, unit: Unit, form: Form, spot: Spot) -> None:
        self.unit, self.form, self.spot, self.point = unit, form, spot, spot.point
        #: What a pip of it is worth in points: more near its end, so that kills get finished.
        self.pip = TOKEN * unit.structure / 2
        if unit.structure and not unit.token:
            left = max(unit.armour + unit.structure, 2)
            self.pip = 2 * self._points / (unit.card.armour + unit.card.structure + left)

    def line_to(self, far: "Piece") -> Line | None:
        return (self.spot.lines_aloft if self.aloft or far.aloft else self.spot.lines)[far.spot]

    def has_behind(self, point: Point) -> bool:
        (x, y), (ahead_x, ahead_y) = self.point, self.faces
        along = (ahead_x - x) * (point[0] - x) + (ahead_y - y) * (point[1] - y)
        return along < 0 and along < REAR * dist((x, y), self.faces) * dist((x, y), point)
