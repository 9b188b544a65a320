"""An open table as its players see it: the picture, and the fields that pick a place on it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from tableside.engine import Dial, Field, Option, Table
from tableside.engine.widgets.table_map import Patch, Pin, TableMap, Token
from tableside.geometry.open_table import OpenTable, Place
from tableside.geometry.plane import Point, Polygon, rectangle, rounded
from tableside.open_table.rules import OpenTableRules, Scenery, home_edge

_CLUBS_OWN = Scenery("#c9b8d4")  # a kind of terrain that a club has added
_MODEL_NUMBER = re.compile(r" \w+-\d\w*")
_OFF_THE_EDGE = 2  # inches
_WAYS = ("Up", "Up, right", "Right", "Down, right", "Down", "Down, left", "Left", "Up, left")

#: An offer's field for the way that a unit faces once it has moved, in degrees.
FACES = Field(
    "faces",
    "Facing",
    "pick",
    (Option("", "The nearest enemy"), *(Option(45 * n, way) for n, way in enumerate(_WAYS))),
    "",
    minor=True,
)


def point_field(name: str, label: str) -> Field:
    """A pick of a point, made on the map."""
    return Field(name, label, "point")


def move_field(within: Iterable[Polygon], name: str = "to") -> Field:
    """A pick of where a unit goes, `within` some outlines."""
    return Field(name, "Where to", "point", within=tuple(within), moves=True)


def position_dial(rules: OpenTableRules, unit: Any) -> Dial[Any]:
    """The correction that moves a unit by hand."""

    def move(table: Table, battle: Any, at: Sequence[float]) -> Any:
        rules.check_room(table, battle, unit, (at[0], at[1]))
        return rules.set_down(battle, unit, (at[0], at[1]))

    return Dial(Field("at", "Place on the map", "point", value=rounded(unit.at), minor=True), move)


def scenery_of(rules: OpenTableRules, kind: str) -> Scenery:
    """How a kind of terrain is drawn."""
    return rules.scenery.get(kind, _CLUBS_OWN)


def empty_table(table: Table, rules: OpenTableRules, ground: OpenTable) -> TableMap:
    """A table with no battle on it: its zones, its terrain and its markers."""
    width, depth, deep = ground.width, ground.depth, ground.deployment
    strips = rectangle((0, 0), (width, deep)), rectangle((0, depth - deep), (width, depth))
    zones = (Patch(each, "zone", "A side sets up here", side=n) for n, each in enumerate(strips))
    pins = (
        Pin(each.at, "objective", 3, "", "Objective")
        if key == "objectives"
        else Pin(each.at, "item", 0.6, key.title()[:-1], key.title()[:-1])
        for key, things in ground
        for each in (things if isinstance(things, tuple) else ())
        if isinstance(each, Place)
    )
    return TableMap(width, depth, (*zones, *terrain_patches(table, rules, ground)), tuple(pins))


def terrain_patches(table: Table, rules: OpenTableRules, ground: OpenTable) -> Iterator[Patch]:
    """The terrain, with whatever is listed first on top."""
    rows = rules.terrain.rows(table)
    for area in reversed(ground.terrain):
        if row := rows.get(area.kind):
            colour = scenery_of(rules, area.kind).colour
            yield Patch(area.corners, "terrain", f"{row.label}: {row}", row.label, colour)


def picture(
    table: Table,
    rules: OpenTableRules,
    battle: Any,
    setting_up: bool,
    pins: Iterable[Pin],
    tokens: Iterable[Token],
) -> TableMap:
    """The map of a battle. The sides' zones show while they are `setting_up`."""
    zones = (
        Patch(rules.zone(table, battle, side), "zone", f"{side} sets up here", side=index)
        for index, side in enumerate(battle.sides if setting_up else ())
    )
    ground, patches = battle.ground, (*zones, *terrain_patches(table, rules, battle.ground))
    return TableMap(ground.width, ground.depth, patches, tuple(pins), tuple(tokens))


def waiting_line(rules: OpenTableRules, battle: Any, side: str, count: int) -> list[Point]:
    """Where to draw so many units that wait to come on: just off their side's edge."""
    edge, width = home_edge(battle, side), battle.ground.width
    y, gap = edge + _OFF_THE_EDGE * (1 if edge else -1), min(rules.pitch + 1, width / (count or 1))
    return [(width / 2 + gap * (index - (count - 1) / 2), y) for index in range(count)]


@lru_cache(maxsize=64)
def labels(names: tuple[str, ...]) -> dict[str, str]:
    """A label of three characters at most for each name, which no other has.

    >>> list(labels(("Rifle squad 1", "Sherman", "Kiln KLN-9", "Sherman 2", "Shells")).values())
    ['RS1', 'She', 'Kil', 'S2', 'Sh2']
    """
    found: dict[str, str] = {}
    used = Counter[str]()
    for name in names:
        words = re.findall(r"\w+", _MODEL_NUMBER.sub("", name)) or [name]
        initials = "".join(word[0] for word in words).upper()
        label = words[0][:3] if len(words) == 1 else initials[:2] + initials[2:][-1:]
        used[label] += 1
        found[name] = label if used[label] == 1 else f"{label[:2]}{used[label]}"[-3:]
    return found
