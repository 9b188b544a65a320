"""What terrain does to movement and sight."""

from collections.abc import Mapping
from functools import lru_cache
from math import dist, inf
from typing import Literal

from tableside.engine import Chart, FrozenMap, Numbers, Row, Table, query
from tableside.engine.declarations.charts import Number
from tableside.games.alpha_strike import charts
from tableside.games.alpha_strike.battle import Battle, Ground
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.positions import HEX, Position
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.plane import Point
from tableside.geometry.reach import Cost, Going
from tableside.open_table.rules import OpenTableRules, Scenery


class Terrain(Row):
    """A kind of terrain on a map."""

    costs: Literal["open", "woods", "rough", "water", "deep-water"] = "open"
    cover: Literal["open", "woods", "partial"] = "open"
    screens: int = 0
    height: int = 0
    solid: bool = False

    def __str__(self) -> str:
        parts = {
            "slow going": self.costs != "open",
            {"woods": "cover", "partial": "partial cover for a 'Mech"}.get(self.cover): True,
            f"{self.screens}″ of it block sight": self.screens,
            f"{self.height}″ high": self.height,
            "blocks sight and movement": self.solid,
        }
        return ", ".join(text for text, holds in parts.items() if text and holds) or "open"


TERRAIN = Numbers(charts.MOVEMENT, "terrain")
CLIMBING = Numbers(charts.MOVEMENT, "climbing")
MAP_TERRAIN = Chart(charts.MOVEMENT, "map-terrain", Terrain)

#: The rows of `TERRAIN` that bar each way of moving.
BARRED = {
    "wheeled": ("woods", "rough"),
    **dict.fromkeys(("hover", "wige", "vtol", "naval"), ("woods",)),
}
_WATERS = ("water", "deep-water")
_AFLOAT = ("hover", "wige", "naval")
_IMPASSABLE = Cost(enter=inf, stands=False)
_BESIDE = HEX  # inches from a unit, within which woods hide nothing and a hill shelters it
_MECH_HEIGHT = 2  # inches


def climbing(table: Table, card: Card) -> tuple[int, int]:
    """What each inch of height costs a unit, and the biggest step that it can take."""
    rows = CLIMBING.rows(table)
    climb = rows["others" if card.is_infantry or card.is_vehicle else "legs"]
    return climb.value, rows["mech-step" if card.is_mech else "step"].value


@query
def going(table: Table, unit: Unit, mode: Mode) -> Going:
    """Terrain slows or bars a move on the ground. A jump or a flier passes over it, and the
    minimum move pays nothing for it. On screen, nothing stops in deep water but what floats."""
    card = unit.card
    charted = MAP_TERRAIN.rows(table), TERRAIN.rows(table), climbing(table, card)
    return _going(*charted, card.move.motive, card.is_infantry, card.is_vehicle, card.flies, mode)


@lru_cache(maxsize=512)
def _going(
    kinds: Mapping[str, Terrain],
    costs: Mapping[str, Number],
    climbs: tuple[int, int],
    motive: str,
    infantry: bool,
    vehicle: bool,
    flies: bool,
    mode: Mode,
) -> Going:
    def on_the_ground(kind: Terrain) -> Cost:
        wet, floats = kind.costs in _WATERS, motive in _AFLOAT
        sinks = wet and (infantry or vehicle) and not floats
        if kind.solid or sinks or kind.costs in BARRED.get(motive, ()):
            return _IMPASSABLE
        free = (wet and floats) or (infantry and kind.costs == "woods") or mode is Mode.MINIMUM
        extra = 0 if free or kind.costs == "open" else costs[kind.costs].value
        climb = inf if kind.height > climbs[1] else kind.height * climbs[0] * (not free)
        return Cost(extra, climb, climb, stands=floats or kind.costs != "deep-water")

    if flies:
        return FrozenMap((key, Cost(stands=False)) for key, kind in kinds.items() if kind.solid)
    found = {key: on_the_ground(kind) for key, kind in kinds.items()}
    if mode is Mode.JUMP:
        found = {key: Cost(stands=cost.stands) for key, cost in found.items()}
    return FrozenMap((key, cost) for key, cost in found.items() if cost != Cost())


def terrain_at(table: Table, ground: Ground, point: Point) -> Terrain | None:
    """The terrain that a point lies in, if any."""
    area = ground.under(point)
    return MAP_TERRAIN.rows(table).get(area.kind) if area else None


def clear_ground(table: Table, battle: Battle, point: Point) -> Point:
    """A point; or, if it lies in a building or deep water, the nearest that does not."""
    ground = battle.ground
    assert ground

    def is_clear(at: Point) -> bool:
        terrain = terrain_at(table, ground, at)
        return not (terrain and (terrain.solid or terrain.costs == "deep-water"))

    nearby = () if is_clear(point) else ground.around(point, 12, HEX)
    return next(filter(is_clear, nearby), point)


@query
def sight_line(
    table: Table, ground: Ground, near: Point, far: Point, aloft: bool
) -> tuple[str, str] | None:
    """The cover of the far end of a line, and of the near end; None if terrain blocks it.

    Woods count past the 2″ next to the attacker. Ground 2″ higher than both ends blocks sight, and
    lower ground is partial cover just behind it. With an end `aloft`, nothing between counts.
    """
    if not (crossed := ground.crossed(near, far)):
        return "open", "open"
    rows, level, screened = MAP_TERRAIN.rows(table), 0, 0.0
    for area, enters, leaves in crossed:
        if (kind := rows.get(area.kind)) is None:
            continue
        screened += (leaves - enters) / kind.screens if kind.screens else 0
        if (kind.solid or screened >= 1 - 1e-9) and not aloft:
            return None
        if kind.height > level and (area.holds(near) or area.holds(far)):
            level = kind.height
    length = dist(near, far)
    woods, partial = [False, False], [False, False]  # of the far end, and the near
    for area, enters, leaves in crossed:
        if (kind := rows.get(area.kind)) is None:
            continue
        if kind.height - level >= _MECH_HEIGHT and not aloft:
            return None
        holds = area.holds(far), area.holds(near)
        for end, past, short in ((0, leaves, length - leaves), (1, length - enters, enters)):
            if kind.cover == "woods":
                woods[end] |= holds[end] or (past > _BESIDE and not aloft)
            elif kind.cover == "partial":
                partial[end] |= holds[end]
            partial[end] |= not aloft and kind.height > level and short <= _BESIDE
    return _COVERS[partial[0], woods[0]], _COVERS[partial[1], woods[1]]


_COVERS = {
    (False, False): "open",
    (False, True): "woods",
    (True, False): "partial",
    (True, True): "partial-woods",
}


def point_of(unit: Unit) -> Point | None:
    """Where a unit is, if that is given in inches."""
    return unit.at if isinstance(unit.at, tuple) else None


def set_down(battle: Battle, unit: Unit, point: Point) -> Battle:
    """The battle with a unit, concealed or not, at a point and facing the nearest enemy."""
    unit = battle[unit.name].but(
        at=point, faces=OPEN_TABLE.facing_the_enemy(battle, unit.side, point)
    )
    if unit.name in battle.concealed:
        return battle.but(concealed=battle.concealed.set(unit.name, unit))
    return with_riders_along(battle.put(unit), unit)


def with_riders_along(battle: Battle, carrier: Unit) -> Battle:
    """The battle with those aboard a unit where it now is."""
    for rider in battle.aboard(carrier.name):
        battle = battle.put(rider.but(at=carrier.at))
    return battle


OPEN_TABLE = OpenTableRules(
    Ground,
    MAP_TERRAIN,
    {
        "building": Scenery("#9d9792", ((6, 4), (4, 8), (6, 6)), 2.5),
        "woods": Scenery("#8fbb77", ((8, 6), (6, 6), (10, 8), (4, 4)), 4),
        "hill": Scenery("#dcc59a", ((8, 6), (10, 6)), 1),
        "bluff": Scenery("#bf9f6f", ((6, 4),), 0.5),
        "ruins": Scenery("#bcaca4", ((6, 4), (4, 4)), 1.5),
        "rough": Scenery("#d3c8ad", ((10, 6), (6, 4)), 1),
        "water": Scenery("#a5cbe4", ((8, 6),), 0.7),
        "deep-water": Scenery("#6fa3c9", ((8, 2),), 0.3),
    },
    radius=1,
    pitch=HEX,
    going=lambda table, unit: going(table, unit, Mode.GROUND),
    stands=lambda unit: not (unit.gone or unit.riding or unit.token),
    set_down=set_down,
)


def why_no_point(battle: Battle, side: str, at: Position | None) -> str | None:
    """Why a side may not pick a point. Only a map needs one."""
    if battle.ground and not (isinstance(at, tuple) and battle.ground.holds(at)):
        return f"{side} needs a point on the table. Pick one on the map."
    return None
