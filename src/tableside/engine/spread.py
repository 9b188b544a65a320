"""Exact distributions, with whole-number weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import gcd, lcm
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Spread(Generic[T]):
    """Distinct outcomes and their weights, likeliest first."""

    __slots__ = ("total", "weighted")

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        """Equal outcomes are merged, and impossible ones dropped."""
        merged: dict[T, int] = defaultdict(int)
        for outcome, weight in weighted:
            if weight:
                merged[outcome] += weight
        common = gcd(*merged.values())
        self.weighted = [(outcome, weight // common) for outcome, weight in merged.items()]
        self.weighted.sort(key=itemgetter(1), reverse=True)
        self.total = sum(merged.values()) // common

    @classmethod
    def certain(cls, outcome: T) -> "Spread[T]":
        spread: Spread[T] = object.__new__(cls)
        spread.weighted, spread.total = [(outcome, 1)], 1
        return spread

    @classmethod
    def of_fractions(cls, shares: list[tuple[T, int, int]]) -> "Spread[T]":
        """From (outcome, numerator, denominator)."""
        common = lcm(*{total for _, _, total in shares})
        return cls((outcome, weight * (common // total)) for outcome, weight, total in shares)

    def __iter__(self) -> Iterator[tuple[T, int]]:
        return iter(self.weighted)

    def __len__(self) -> int:
        return len(self.weighted)

    def map(self, change: Callable[[T], U]) -> "Spread[U]":
        return Spread((change(outcome), weight) for outcome, weight in self)

    def then(self, follow: Callable[[T], "Spread[U]"]) -> "Spread[U]":
        """The spread after each outcome has led on to a spread of its own."""
        if len(self) == 1:
            return follow(self.weighted[0][0])
        branches = [(follow(outcome), weight) for outcome, weight in self]
        common = lcm(*{branch.total for branch, _ in branches})
        scaled = [(branch, weight * (common // branch.total)) for branch, weight in branches]
        return Spread(
            (outcome, weight * scale) for branch, scale in scaled for outcome, weight in branch
        )

    def chances(self) -> dict[T, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self}
