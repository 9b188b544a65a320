"""Exact odds against icepool: each workload is solved both ways, and must give equal fractions."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import icepool

Chances = dict[str, dict[str, dict[str, Fraction]]]  # subject: measure: outcome: chance


@dataclass(frozen=True)
class Workload:
    name: str
    situation: dict[str, Any]
    by_icepool: Callable[[], Chances]


def chances(die: icepool.Die, measure: Callable[[Any], object]) -> dict[str, Fraction]:
    outcomes = die.map(lambda state: str(measure(state)), star=False)
    return {outcome: outcomes.probability(outcome) for outcome in outcomes}
