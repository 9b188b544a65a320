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
Heap = dict[T, list[int]]

_OUTCOME, _WEIGHT = itemgetter(0), itemgetter(1)
_blank = object.__new__


class Distribution(Generic[T]):
    """Distinct outcomes and their weights, likeliest first."""

    __slots__ = ("total", "weighted")

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        """Equal outcomes are merged, and impossible ones dropped."""
        heap: Heap[T] = {}
        for outcome, weight in weighted:
            if weight:
                heap.setdefault(outcome, [0])[0] += weight
        self._fill(heap)

    def _fill(self, heap: Heap[T]) -> "Distribution[T]":
        weights = [weight for (weight,) in heap.values()]
        common = gcd(*weights)
        if common > 1:
            weights = [weight // common for weight in weights]
        self.weighted = list(zip(heap, weights, strict=True))
        self.weighted.sort(key=_WEIGHT, reverse=True)
        self.total: int = sum(weights)
        return self

    @staticmethod
    def certain(outcome: U) -> "Distribution[U]":
        spread: Distribution[U] = _blank(Distribution)
        spread.weighted, spread.total = [(outcome, 1)], 1
        return spread

    @staticmethod
    def of_heap(heap: Heap[U]) -> "Distribution[U]":
        spread: Distribution[U] = _blank(Distribution)
        return spread._fill(heap)

    def __iter__(self) -> Iterator[tuple[T, int]]:
        return iter(self.weighted)

    def __len__(self) -> int:
        return len(self.weighted)

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        return self._become(list(map(change, map(_OUTCOME, self.weighted))))

    def then(self, follow: Callable[[T], "Distribution[U]"]) -> "Distribution[U]":
        """The spread after each outcome has led on to a spread of its own."""
        if len(self.weighted) == 1:
            return follow(self.weighted[0][0])
        branches = list(map(follow, map(_OUTCOME, self.weighted)))
        common = lcm(*{branch.total for branch in branches})
        if common == 1:
            return self._become([branch.weighted[0][0] for branch in branches])
        heap: Heap[U] = {}
        for branch, (_, share) in zip(branches, self.weighted, strict=True):
            scale = share * (common // branch.total)
            for outcome, weight in branch.weighted:
                heap.setdefault(outcome, [0])[0] += weight * scale
        return Distribution.of_heap(heap)

    def among(self, known: dict[T, T]) -> "Distribution[T]":
        """The same, made of the copies that are `known`: those merge without being compared."""
        spread: Distribution[T] = _blank(Distribution)
        spread.weighted = [(known.setdefault(each, each), weight) for each, weight in self.weighted]
        spread.total = self.total
        return spread

    def _become(self, outcomes: list[U]) -> "Distribution[U]":
        """These outcomes, with the same weights. If none has changed, nothing need be merged."""
        if all(map(is_, outcomes, map(_OUTCOME, self.weighted))):
            return cast("Distribution[U]", self)
        return Distribution(zip(outcomes, map(_WEIGHT, self.weighted), strict=True))

    def chances(self) -> dict[T, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self}


def joint_outcomes(spreads: list[Distribution[T]]) -> Iterator[tuple[tuple[T, ...], int]]:
    """Every way that independent events can fall together, made only as it is asked for."""
    outcomes = product(*(map(_OUTCOME, spread.weighted) for spread in spreads))
    weights = product(*(map(_WEIGHT, spread.weighted) for spread in spreads))
    return zip(outcomes, map(prod, weights), strict=True)
