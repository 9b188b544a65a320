"""What each artillery piece fires."""

from tableside.engine import Chart, Row
from tableside.games.alpha_strike import charts
from tableside.games.alpha_strike.cards import NO_DAMAGE, DamageValue


class Shell(Row):
    """A row of the artillery chart."""

    damage: DamageValue  # within `core` inches of the impact
    core: float = 1
    splash: DamageValue = NO_DAMAGE  # beyond that, out to `radius`
    radius: float = 1
    scatter: int = 2  # inches for each point that the roll misses by
    nearest: int = 0
    reach: int = 42
    cannon: bool = False
    points_only: bool = False  # it cannot be aimed at a unit


ARTILLERY = Chart(charts.ATTACKS, "artillery", Shell)
