"""Smoke that misses is scattered by the dice, not placed by the opponent."""

from tableside.engine import (
    YES_NO,
    DiceExpression,
    Fact,
    HouseRule,
    Options,
    Roll,
    Table,
    Total,
    UnitId,
    option,
    rule,
)
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.hints import Scatter
from tableside.games.bolt_action.smoke import smoke_misses


class _ScatterOptions(Options):
    distance: DiceExpression = option("D6", "Scatter, in inches", assumed=True)


smoke_scatter = HouseRule(
    "smoke-scatter",
    title="Scattering smoke",
    summary="A smoke round that misses lands in a random direction and distance.",
    options=_ScatterOptions,
)

CLOCK_FACE = Total(1, 12)

ON_THE_TABLE = Fact(
    "on_the_table", "Did the smoke land on the table?", bool, True, YES_NO, ahead=False
)


@rule
def roll_scatter(table: Table) -> tuple[int, int]:
    """The hour of a clock face that the round scatters towards, and how many inches."""
    direction = Roll(CLOCK_FACE, "Scatter direction, as a clock face")
    distance = Roll(smoke_scatter.options(table).distance, "Scatter distance")
    hour, inches = table.together([direction, distance])
    return hour, inches


SCATTER = Scatter(roll_scatter, ON_THE_TABLE)


@smoke_scatter.replaces(smoke_misses)
def scatter(table: Table, battle: Battle, unit: UnitId) -> bool:
    """A smoke round that misses scatters {distance}″ in a random direction. Off the table, it is
    lost."""
    hour, inches = roll_scatter(table)
    table.note(
        f"The round scattered {inches}″ towards {hour} o'clock, where 12 is away from {unit}."
    )
    if table.measure(ON_THE_TABLE):
        return True
    table.note("The round was lost.")
    return False
