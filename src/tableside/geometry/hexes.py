"""Flat-topped hexes in lettered columns and numbered rows. Columns B, D, F… sit lower."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from math import atan2, degrees, sqrt
from string import ascii_uppercase
from typing import Any

from pydantic_core import CoreSchema, core_schema

#: Clockwise from the top, as a die numbers them.
DIRECTIONS = {
    1: "north",
    2: "north-east",
    3: "south-east",
    4: "south",
    5: "south-west",
    6: "north-west",
}
_STEPS = {1: (0, -1), 2: (1, -1), 3: (1, 0), 4: (0, 1), 5: (-1, 1), 6: (-1, 0)}
_NAME = re.compile(r"(-?)([A-Z]{1,2})(-?[0-9]{1,3})")


class Hex(str):
    """A hex, which is also its name: "J9". Beyond the top left corner lie "A0" and "-A1"."""

    __slots__ = ("__dict__", "column", "row", "slant")

    column: int  # A is 1
    row: int
    slant: int  # the second axial coordinate; the column is the first

    @staticmethod
    @cache
    def at(column: int, row: int) -> "Hex":
        """The hex in this column and row."""
        letters = _letters(column) if column > 0 else f"-{_letters(1 - column)}"
        made = Hex(f"{letters}{row}")
        made.column, made.row, made.slant = column, row, row - (column - 1) // 2
        return made

    @staticmethod
    @cache
    def axial(column: int, slant: int) -> "Hex":
        """The hex at these axial coordinates."""
        return Hex.at(column, slant + (column - 1) // 2)

    @staticmethod
    def named(name: str) -> "Hex":
        """The hex with a name such as "J9", or `ValueError`."""
        found = _NAME.fullmatch(name.strip().upper())
        if not found:
            raise ValueError(f'"{name}" is not a hex. Write a column and a row, like "J9".')
        minus, letters, row = found.groups()
        column = 0
        for letter in letters:
            column = column * 26 + ascii_uppercase.index(letter) + 1
        return Hex.at(1 - column if minus else column, int(row))

    def step(self, direction: int, hexes: int = 1) -> "Hex":
        """The hex that many steps away in one of the `DIRECTIONS`."""
        across, down = _STEPS[direction]
        return Hex.axial(self.column + across * hexes, self.slant + down * hexes)

    @cached_property
    def neighbours(self) -> tuple["Hex", ...]:
        """In the order of `DIRECTIONS`."""
        return tuple(self.step(direction) for direction in DIRECTIONS)

    def distance(self, other: "Hex") -> int:
        """The number of steps to another hex."""
        across, down = other.column - self.column, other.slant - self.slant
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def within(self, hexes: int) -> Iterator["Hex"]:
        """Every hex that near, this one included."""
        for across in range(-hexes, hexes + 1):
            for down in range(max(-hexes, -hexes - across), min(hexes, hexes - across) + 1):
                yield Hex.axial(self.column + across, self.slant + down)

    @cached_property
    def centre(self) -> tuple[float, float]:
        """Rightwards and downwards, where a hex's side is 1."""
        return 1.5 * self.column, sqrt(3) * (self.slant + (self.column - 1) / 2)

    def bearing(self, other: "Hex") -> float:
        """Degrees clockwise from the top, rounded so that a line through a corner is exact."""
        return _bearing(other.column - self.column, other.slant - self.slant)

    def __reduce__(self) -> tuple[Any, ...]:
        return Hex.at, (self.column, self.row)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls.named, core_schema.str_schema())


@lru_cache(maxsize=4096)
def _bearing(across: int, down: int) -> float:
    (x, y), (to_x, to_y) = Hex.axial(0, 0).centre, Hex.axial(across, down).centre
    return round(degrees(atan2(to_x - x, y - to_y)), 6) % 360


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + ascii_uppercase[last]


@cache
def grid(columns: int, rows: int) -> tuple[Hex, ...]:
    """The hexes of a map, column by column."""
    return tuple(Hex.at(c, r) for c in range(1, columns + 1) for r in range(1, rows + 1))


def angle_between(one: float, other: float) -> float:
    """How far apart two bearings are: 0 to 180 degrees."""
    return abs((one - other + 180) % 360 - 180)
