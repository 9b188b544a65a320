"""What a house rule may declare so that a playtest's map can move the models as it says."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tableside.engine import Fact, Table
from tableside.engine.core.table import Rule


@dataclass(frozen=True)
class Retreat:
    """A unit that is made to move during this rule falls back so many inches, seeking cover."""

    during: Rule[..., Any]
    inches: Callable[[Table], float]


@dataclass(frozen=True)
class Scatter:
    """A roll moves smoke off its aim. The map then answers `lands`."""

    roll: Rule[[], tuple[int, int]]  # the hour of a clock face, 12 away from the firer, and inches
    lands: Fact[bool]  # whether it is still on the table
