"""Smoke that misses is scattered by the dice, not placed by the opponent."""

from tableside.engine import (
    YES_NO,
    DiceExpression,
    Fact,
    HouseRule,
    Options,
    Roll,
    Table,
    UnitId,
    option,
    rule,
)
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.smoke import CLOCK_FACE, smoke_misses, smoke_strays
from tableside.geometry.plane import Point, along, bearing


class _ScatterOptions(Options):
    distance: DiceExpression = option("D6", "Scatter, in inches", assumed=True)


smoke_scatter = HouseRule(
    "smoke-scatter",
    title="Scattering smoke",
    summary="A smoke round that misses lands in a random direction and distance.",
    options=_ScatterOptions,
)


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


def _scattered(table: Table, unit: UnitId) -> tuple[int, int]:
    hour, inches = roll_scatter(table)
    table.note(
        f"The round scattered {inches}″ towards {hour} o'clock, where 12 is away from {unit}."
    )
    return hour, inches


@smoke_scatter.replaces(smoke_misses)
def scatter(table: Table, battle: Battle, unit: UnitId) -> bool:
    """A smoke round that misses scatters {distance}″ in a random direction. Off the table, it is
    lost."""
    _scattered(table, unit)
    if table.measure(ON_THE_TABLE):
        return True
    table.note("The round was lost.")
    return False


@smoke_scatter.replaces(smoke_strays)
def _scatter_on_the_map(table: Table, battle: Battle, unit: UnitId) -> Point | None:
    (hour, inches), at, aim = _scattered(table, unit), battle[unit].at, battle[unit].aim
    return at and aim and along(aim, bearing(at, aim) + 30 * hour, inches)
