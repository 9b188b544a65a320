"""Exact distributions, with whole-number weights."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import gcd, lcm
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")

_WEIGHT = itemgetter(1)


class Spread(Generic[T]):
    """Distinct outcomes and their weights, likeliest first."""

    __slots__ = ("total", "weighted")

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        """Equal outcomes are merged, and impossible ones dropped."""
        # A list holds each running weight, so that an outcome is hashed and compared only once.
        merged: dict[T, list[int]] = {}
        for outcome, weight in weighted:
            if weight:
                merged.setdefault(outcome, [0])[0] += weight
        weights = [weight for (weight,) in merged.values()]
        common = gcd(*weights)
        if common > 1:
            weights = [weight // common for weight in weights]
        self.weighted = sorted(zip(merged, weights, strict=True), key=_WEIGHT, reverse=True)
        self.total = sum(weights)

    @classmethod
    def certain(cls, outcome: T) -> "Spread[T]":
        spread: Spread[T] = object.__new__(cls)
        spread.weighted, spread.total = [(outcome, 1)], 1
        return spread

    @classmethod
    def of_fractions(cls, shares: list[tuple[T, int, int]]) -> "Spread[T]":
        """From (outcome, numerator, denominator)."""
        if len(shares) == 1:
            return cls.certain(shares[0][0])
        common = lcm(*{total for _, _, total in shares})
        return cls([(outcome, weight * (common // total)) for outcome, weight, total in shares])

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
        branches = [(follow(outcome), weight) for outcome, weight in self.weighted]
        common = lcm(*{branch.total for branch, _ in branches})
        scaled = [(branch, weight * (common // branch.total)) for branch, weight in branches]
        return Spread(
            [(each, weight * scale) for branch, scale in scaled for each, weight in branch.weighted]
        )

    def chances(self) -> dict[T, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self}
