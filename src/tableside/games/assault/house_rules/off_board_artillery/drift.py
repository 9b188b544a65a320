"""The drift roll, and its chart."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from tableside.engine import Chart, Roll, Row, Table, Total, Value, rule
from tableside.games.assault.damage import SYMBOL_NAMES
from tableside.games.assault.dice import dice_of, tally
from tableside.geometry.hexes import DIRECTIONS

from . import hexes_in_words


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
