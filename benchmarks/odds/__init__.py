"""Exact odds against icepool: each workload is solved both ways, and must give equal fractions.

The icepool side builds each die once, merges equal faces before it uses a die, caches whatever
repeats, and holds no state that its workload does not need. It builds nothing at import.
"""

from collections import Counter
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
    """The chance of each value of a measure, without building another die for it."""
    quantities: Counter[str] = Counter()
    for state, quantity in die.items():
        quantities[str(measure(state))] += quantity
    return {outcome: Fraction(n, die.denominator()) for outcome, n in quantities.items()}
