"""Exact distributions, with whole-number weights."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import gcd, lcm, prod
from operator import is_, itemgetter
from typing import Generic, TypeVar, cast

T = TypeVar("T")
U = TypeVar("U")

#: Outcomes being merged. A list holds each running weight, so that an outcome is hashed and
#: compared only once.
Weights = dict[T, list[int]]

_OUTCOME, _WEIGHT = itemgetter(0), itemgetter(1)


class Distribution(Generic[T]):
    """Distinct outcomes and their weights, likeliest first.

    >>> Distribution([(1, 1), (2, 1), (3, 1)]).map(lambda roll: roll > 1).chances()
    {True: Fraction(2, 3), False: Fraction(1, 3)}
    """

    __slots__ = ("total", "weighted")

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        """Equal outcomes are merged, and impossible ones dropped."""
        merged: Weights[T] = {}
        for outcome, weight in weighted:
            if weight:
                merged.setdefault(outcome, [0])[0] += weight
        self._fill(merged)

    def _fill(self, merged: Weights[T]) -> "Distribution[T]":
        weights = [weight for (weight,) in merged.values()]
        common = gcd(*weights)
        if common > 1:
            weights = [weight // common for weight in weights]
        self.weighted = list(zip(merged, weights, strict=True))
        self.weighted.sort(key=_WEIGHT, reverse=True)
        self.total: int = sum(weights)
        return self

    @staticmethod
    def certain(outcome: U) -> "Distribution[U]":
        """The distribution with just this outcome."""
        made: Distribution[U] = object.__new__(Distribution)
        made.weighted, made.total = [(outcome, 1)], 1
        return made

    @staticmethod
    def from_weights(merged: Weights[U]) -> "Distribution[U]":
        """The distribution of outcomes that are already merged."""
        return object.__new__(Distribution)._fill(merged)

    def __iter__(self) -> Iterator[tuple[T, int]]:
        return iter(self.weighted)

    def __len__(self) -> int:
        return len(self.weighted)

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of `change(outcome)`."""
        return self._with_outcomes(list(map(change, map(_OUTCOME, self.weighted))))

    def then(self, follow: Callable[[T], "Distribution[U]"]) -> "Distribution[U]":
        """The distribution when each outcome leads on to the outcomes of `follow(outcome)`."""
        if len(self.weighted) == 1:
            return follow(self.weighted[0][0])
        branches = list(map(follow, map(_OUTCOME, self.weighted)))
        common = lcm(*{branch.total for branch in branches})
        if common == 1:
            return self._with_outcomes([branch.weighted[0][0] for branch in branches])
        merged: Weights[U] = {}
        for branch, (_, share) in zip(branches, self.weighted, strict=True):
            scale = share * (common // branch.total)
            for outcome, weight in branch.weighted:
                merged.setdefault(outcome, [0])[0] += weight * scale
        return Distribution.from_weights(merged)

    def interned(self, known: dict[T, T]) -> "Distribution[T]":
        """The same, with each outcome swapped for its copy in `known`, which compares quickly."""
        made: Distribution[T] = object.__new__(Distribution)
        made.weighted = [(known.setdefault(each, each), weight) for each, weight in self.weighted]
        made.total = self.total
        return made

    def _with_outcomes(self, outcomes: list[U]) -> "Distribution[U]":
        """These outcomes, with the same weights. If none has changed, nothing need be merged."""
        if all(map(is_, outcomes, map(_OUTCOME, self.weighted))):
            return cast("Distribution[U]", self)
        return Distribution(zip(outcomes, map(_WEIGHT, self.weighted), strict=True))

    def chances(self) -> dict[T, Fraction]:
        """The probability of each outcome."""
        return {outcome: Fraction(weight, self.total) for outcome, weight in self}


def joint_outcomes(events: list[Distribution[T]]) -> Iterator[tuple[tuple[T, ...], int]]:
    """Yield each combination of the outcomes of independent events, with its weight."""
    outcomes = product(*(map(_OUTCOME, made.weighted) for made in events))
    weights = product(*(map(_WEIGHT, made.weighted) for made in events))
    return zip(outcomes, map(prod, weights), strict=True)
