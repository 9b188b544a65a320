"""What the terrain of a map does to sight, cover and movement."""

from collections.abc import Mapping
from functools import lru_cache
from math import dist, inf
from operator import attrgetter
from typing import Literal

from tableside.engine import Chart, FrozenMap, Numbers, Row, Table, query
from tableside.games.bolt_action.armament import has_fixed_weapon
from tableside.games.bolt_action.battle import MOUNTS, Battle, Ground, Order, Unit
from tableside.games.bolt_action.cards import Mobility
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.volleys import Cover
from tableside.geometry.plane import Point
from tableside.geometry.reach import Cost, Going
from tableside.open_table.rules import OpenTableRules, Scenery

Passage = Literal["yes", "half-rate", "no-run", "enter-at-a-run", "no"]


class Terrain(Row):
    """A kind of terrain. One that is `dense` is seen into and out of, but never through."""

    cover: Cover = Cover.OPEN
    dense: bool = False
    ground: Literal["open", "rough", "obstacle", "building"] = "open"

    def __str__(self) -> str:
        parts = [cover_in_words(self.cover), "blocks sight" * self.dense]
        return ", ".join(
            filter(None, (*parts, self.ground * (self.ground in ("rough", "obstacle"))))
        )


class Crossing(Row):
    """How a kind of unit crosses each kind of ground."""

    rough: Passage
    obstacle: Passage
    building: Passage


TERRAIN = Chart(chart_file("terrain"), "terrain", Terrain)
GOING = Chart(chart_file("terrain"), "going", Crossing)
GOING.extensible = False
DISTANCES = Numbers(chart_file("terrain"), "table-distances")

_WORTH = {cover: rank for rank, cover in enumerate(Cover)}
#: What each passage costs at an Advance, and at a Run.
_COSTS: dict[Passage, tuple[Cost, Cost]] = {
    "yes": (Cost(), Cost()),
    "half-rate": (Cost(inch=1), Cost(inch=1)),
    "no-run": (Cost(), Cost(inch=inf)),
    "enter-at-a-run": (Cost(enter=inf), Cost()),
    "no": (Cost(enter=inf, stands=False), Cost(enter=inf, stands=False)),
}


def cover_in_words(cover: Cover) -> str:
    """A cover as it reads in the middle of a line."""
    return {Cover.OPEN: "no cover", Cover.BUILDING: "building cover"}.get(cover, f"{cover} cover")


@query
def going(table: Table, unit: Unit, order: Order) -> Going:
    """What each kind of terrain costs a unit that moves at the pace of an order."""
    kind = next(filter(unit.has, MOUNTS), unit.card.type.value)
    if unit.is_vehicle:
        kind = unit.card.mobility or Mobility.TRACKED
    elif kind == "infantry" and has_fixed_weapon(table, unit):
        kind = "fixed-team"
    crossing = GOING.rows(table)[kind]
    if unit.is_infantry and unit.has("fieldcraft"):
        crossing = crossing.but(rough="yes")
    return _costs(TERRAIN.rows(table), crossing, order is Order.RUN)


@lru_cache(maxsize=256)
def _costs(terrain: Mapping[str, Terrain], crossing: Crossing, running: bool) -> Going:
    ways: dict[str, Passage] = vars(crossing) | {"open": "yes"}
    passages = ((kind, ways[row.ground]) for kind, row in terrain.items())
    return FrozenMap((kind, _COSTS[each][running]) for kind, each in passages if each != "yes")


@query
def sight_line(table: Table, ground: Ground, near: Point, far: Point) -> tuple[Cover, Cover] | None:
    """The cover of the far end of a line, and of the near end; None if dense terrain lies between.

    A unit has the best cover that it stands in, or that the line crosses over
    {table-distances.shoots-over}″ from the firer.
    """
    out = back = Cover.OPEN
    if crossed := ground.crossed(near, far):
        rows, clear, length = TERRAIN.rows(table), DISTANCES(table, "shoots-over"), dist(near, far)
        for area, enters, leaves in crossed:
            if (terrain := rows.get(area.kind)) is None:
                continue
            holds_near, holds_far, worth = area.holds(near), area.holds(far), _WORTH[terrain.cover]
            if terrain.dense and not (holds_near or holds_far):
                return None
            if worth > _WORTH[out] and (holds_far or (enters > clear and not holds_near)):
                out = terrain.cover
            if worth > _WORTH[back] and (holds_near or (length - leaves > clear and not holds_far)):
                back = terrain.cover
    return out, back


def terrain_at(table: Table, ground: Ground, point: Point) -> Terrain | None:
    """The terrain that a point lies in, if any."""
    area = ground.under(point)
    return TERRAIN.rows(table).get(area.kind) if area else None


def gives_cover(table: Table, ground: Ground, point: Point) -> bool:
    """Whether a point lies in terrain that is cover."""
    terrain = terrain_at(table, ground, point)
    return terrain is not None and terrain.cover is not Cover.OPEN


def set_down(battle: Battle, unit: Unit, point: Point) -> Battle:
    """The battle with a unit and its passengers at a point, facing the nearest enemy."""
    faces = OPEN_TABLE.facing_the_enemy(battle, unit.side, point)
    battle = battle.put(battle[unit.name].but(at=point, faces=faces, bound_for=None))
    for rider in battle.passengers(unit.name) if unit.is_vehicle else ():
        battle = battle.put(rider.but(at=point))
    return battle


OPEN_TABLE = OpenTableRules(
    Ground,
    TERRAIN,
    {
        "building": Scenery("#b08a72", ((6, 6),), 1.5),
        "woods": Scenery("#86b072", ((6, 6), (12, 6), (9, 9)), 3),
        "ruins": Scenery("#bdb5aa", ((6, 6), (6, 3)), 2),
        "crops": Scenery("#e3cf7e", ((6, 6), (12, 6)), 1.5),
        "hedge": Scenery("#3f6b3a", ((9, 0.6),), 2),
        "wall": Scenery("#6d6a66", ((6, 0.6),), 1.5),
    },
    radius=1.4,
    pitch=3,
    going=lambda table, unit: going(table, unit, Order.ADVANCE),
    stands=attrgetter("on_table"),
    set_down=set_down,
)
