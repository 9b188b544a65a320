"""Exact distributions, with whole-number weights."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import gcd, lcm, prod
from operator import is_, itemgetter
from typing import Generic, TypeVar, cast

T = TypeVar("T")
U = TypeVar("U")

_OUTCOME, _WEIGHT = itemgetter(0), itemgetter(1)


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
        common = lcm(*{total for _, _, total in shares})
        return cls([(outcome, weight * (common // total)) for outcome, weight, total in shares])

    def __iter__(self) -> Iterator[tuple[T, int]]:
        return iter(self.weighted)

    def __len__(self) -> int:
        return len(self.weighted)

    def map(self, change: Callable[[T], U]) -> "Spread[U]":
        return self._become(list(map(change, map(_OUTCOME, self.weighted))))

    def then(self, follow: Callable[[T], "Spread[U]"]) -> "Spread[U]":
        """The spread after each outcome has led on to a spread of its own."""
        branches = list(map(follow, map(_OUTCOME, self.weighted)))
        if len(branches) == 1:
            return branches[0]
        common = lcm(*{branch.total for branch in branches})
        if common == 1:
            return self._become([branch.weighted[0][0] for branch in branches])
        shares = zip(branches, map(_WEIGHT, self.weighted), strict=True)
        scaled = [(branch, share * (common // branch.total)) for branch, share in shares]
        return Spread(
            [(each, weight * scale) for branch, scale in scaled for each, weight in branch.weighted]
        )

    def _become(self, outcomes: list[U]) -> "Spread[U]":
        """These outcomes, with the same weights. If none has changed, nothing need be merged."""
        if all(map(is_, outcomes, map(_OUTCOME, self.weighted))):
            return cast("Spread[U]", self)
        return Spread(zip(outcomes, map(_WEIGHT, self.weighted), strict=True))

    def chances(self) -> dict[T, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self}


def jointly(spreads: list[Spread[T]]) -> Iterator[tuple[tuple[T, ...], int]]:
    """Every way that independent events can fall together, made only as it is asked for."""
    outcomes = product(*(map(_OUTCOME, spread.weighted) for spread in spreads))
    weights = product(*(map(_WEIGHT, spread.weighted) for spread in spreads))
    return zip(outcomes, map(prod, weights), strict=True)
