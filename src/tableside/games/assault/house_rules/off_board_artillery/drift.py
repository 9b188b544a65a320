"""Drift: the roll, and its words and diagrams."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from pydantic import Field

from tableside.engine import (
    Arrow,
    Cell,
    Chart,
    FrozenMap,
    HexMap,
    Roll,
    Row,
    Table,
    Total,
    Value,
    rule,
)
from tableside.games.assault.battle import Battle
from tableside.games.assault.damage import SYMBOL_NAMES
from tableside.games.assault.dice import dice_of, tally
from tableside.geometry.hexes import DIRECTIONS, Hex

from . import hexes_in_words
from .cards import Shell


class DriftRow(Row):
    """How far shells drift for one symbol."""

    hexes: Annotated[int, Field(ge=0, le=4)]
    bonus: bool = False  # a blue attack die


DRIFT = Chart(Path(__file__).with_name("drift.toml"), "drift", DriftRow)


class Direction(Total):
    """A D6, read clockwise from the top."""

    def label(self, result: int) -> str:
        return f"{result} {DIRECTIONS[result]}"


class Drift(Value):
    """The result of a drift roll. It prints as words for the log."""

    hexes: int = 0
    direction: int = 1
    bonus: bool = False

    def __str__(self) -> str:
        if not self.hexes:
            return "on target" + (", with a blue die more" if self.bonus else "")
        way = DIRECTIONS[self.direction]
        return f"{hexes_in_words(self.hexes)} {way} (direction {self.direction})"


@rule
def drift(table: Table, die: str, scout: bool, what: str) -> Drift:
    """To a drift roll a Scout adds blue, on which only a hit counts."""
    rolls = [Roll(dice_of(table, die), what)]
    if scout:
        rolls.append(Roll(dice_of(table, "B"), f"{what}, the Scout's die"))
    main, *blue = (tally(faces) for faces in table.together(rolls))
    best = "H" if main.best != "C" and any(each.hits for each in blue) else main.best
    row = DRIFT.row(table, SYMBOL_NAMES.get(best, "blank"))
    direction = table.roll(Direction(), f"{what}, direction") if row.hexes else 1
    return Drift(row.hexes, direction, row.bonus)


def offset(start: Hex, end: Hex) -> str:
    """The way from one hex to another, such as "2 hexes north, then 1 north-east"."""
    far = start.distance(end)
    for direction, way in DIRECTIONS.items():
        for first in range(far, 0, -1):
            turn = direction % 6 + 1
            if start.step(direction, first).step(turn, far - first) == end:
                rest = f", then {far - first} {DIRECTIONS[turn]}" if first < far else ""
                return f"{hexes_in_words(first)} {way}{rest}"
    return "the same hex"


def hex_name(battle: Battle, impact: Hex, hex: Hex) -> str:
    """A hex's name or, with no map, where it lies from the impact."""
    if battle.mapped:
        return hex
    if hex in impact.neighbours:
        direction = impact.neighbours.index(hex) + 1
        return f"Hex {direction} ({DIRECTIONS[direction]})"
    return "Impact hex" if hex == impact else f"{offset(impact, hex)} of the impact"


def diagram(
    around: Iterable[Hex], marks: Mapping[Hex, Cell], path: Iterable[Hex], caption: str
) -> HexMap:
    """A small map: some hexes, their marks, and an arrow for each move along the path."""
    arrows = (Arrow(start, end) for start, end in pairwise(path) if start != end)
    cells = dict.fromkeys(around, Cell()) | dict(marks)
    return HexMap(cells=FrozenMap(cells.items()), arrows=tuple(arrows), caption=caption)


def salvo_diagram(impact: Hex, shells: Iterable[Shell], *path: Hex) -> HexMap:
    """The hexes hit, numbered as the log numbers them, and the way there."""
    numbers = {hex: str(n) for n, hex in enumerate(impact.neighbours, 1)} | {impact: "✸"}
    marks = {hex: Cell(label="✛", ring="aim") for hex in path[:1]}
    marks |= {shell.hex: Cell(label=numbers.get(shell.hex, ""), ring="hit") for shell in shells}
    around = (hex for centre in (*path, impact) for hex in (centre, *centre.neighbours))
    return diagram(around, marks, (*path, impact), "✸ is the impact hex. Direction 1 is up.")
