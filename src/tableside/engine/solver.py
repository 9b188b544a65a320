"""Exact odds: walk a rule through every answer its dice can give."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from tableside.engine.dice import Dice, spread_of
from tableside.engine.pacing import give_way
from tableside.engine.questions import Stated
from tableside.engine.rulebook import Rulebook
from tableside.engine.rules import Rule
from tableside.engine.score import Score
from tableside.engine.spread import Spread
from tableside.engine.unattended import Unattended

T = TypeVar("T")
S = TypeVar("S")

_STINT = 50  # runs between chances to give way


class OverBudget(Exception):
    """There are too many ways for this to go to count them all."""


class _Fork:
    """A call on the path being walked, and the chance of the path up to and through it."""

    __slots__ = ("others", "outcome", "total", "weight", "weight_before")

    others: Iterator[tuple[Any, int]]  # the outcomes still to be walked
    outcome: Any
    total: int
    weight: int
    weight_before: int


_NO_OTHERS: Iterator[tuple[Any, int]] = iter(())
_RERUN: Any = object()

_START = _Fork()
_START.others, _START.weight, _START.total = _NO_OTHERS, 1, 1


class Solver(Unattended):
    """Runs a function once for each path through its forks, like an odometer.

    A rule that it calls is solved apart, once for its arguments, and counts as a single fork.
    `budget` caps the runs. `memo=False` is the slow twin that checks the rules are pure.
    """

    def __init__(
        self, rulebook: Rulebook, *, budget: int, guess: bool = True, memo: bool = True
    ) -> None:
        # Stated answers reach rules through the table, so each set of them has its own memo.
        self._memos: dict[Stated, dict[Any, Spread[Any]]] = defaultdict(dict)
        super().__init__(rulebook, guess=guess)
        self._bodies = rulebook.bodies
        self._budget = budget
        self._stint_ends = max(budget - _STINT, 0)
        self._remembers = memo
        self._path = [_START]
        self._depth = 1

    def solve(self, body: Callable[..., T], *args: Any) -> Spread[T]:
        """Every result of `body(table, *args)`."""
        return Spread.of_fractions(self.leaves(body, args))

    def leaves(self, body: Callable[..., T], args: tuple[Any, ...]) -> list[tuple[T, int, int]]:
        """The result of each path, with its chance as a numerator and a denominator."""
        outer = self._path, self._depth
        path = self._path = [_START]
        leaves = []
        try:
            while True:
                self._depth = 1
                result = body(self, *args)
                fork = path[-1]
                leaves.append((result, fork.weight, fork.total))
                self._budget -= 1
                if self._budget < self._stint_ends:
                    self._end_stint()
                if fork.total == 1:
                    return leaves
                while (turned := next(fork.others, None)) is None:
                    path.pop()
                    fork = path[-1]
                    if fork.total == 1:
                        return leaves
                fork.outcome, weight = turned
                fork.weight = fork.weight_before * weight
        finally:
            self._path, self._depth = outer

    def solve_rule(self, rule: Rule[..., T], *args: Any) -> Spread[T]:
        solved, key = self._memos[self.stated], (rule, args)
        spread = solved.get(key)
        if spread is None:
            spread = Spread.of_fractions(self.leaves(self._bodies.get(rule, rule.body), args))
            if self._remembers:
                solved[key] = spread
        return spread

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        if self._depth == len(self._path):
            self._meet(dice, what, why)
            self._branch(spread_of(dice))
        outcome: T = self._follow()
        return outcome

    def call(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        path, depth = self._path, self._depth
        outcome: T
        if depth < len(path):
            self._depth = depth + 1
            outcome = path[depth].outcome
            return self._bodies.get(rule, rule.body)(self, *args) if outcome is _RERUN else outcome
        if rule.rolls:
            outcome = self._branch(self.solve_rule(rule, *args)).outcome
            self._depth = depth + 1
            return outcome
        # A query's result is kept on the path too, unless it turns out to roll.
        before, fork = path[-1], _Fork()
        fork.others, fork.outcome = _NO_OTHERS, _RERUN
        fork.weight, fork.total = before.weight, before.total
        path.append(fork)
        self._depth = depth + 1
        outcome = self._bodies.get(rule, rule.body)(self, *args)
        if path[-1].total == fork.total:
            del path[depth + 1 :]
            fork.outcome, self._depth = outcome, depth + 1
        return outcome

    def fold(self, step: Rule[..., S], state: S, items: Iterable[Any], *args: Any) -> S:
        if self._depth == len(self._path):
            states = Spread.certain(state)
            for item in items:
                states = states.then(partial(self._step, step, (item, *args)))
                self._spend(len(states))
            self._branch(states)
        outcome: S = self._follow()
        return outcome

    def until(self, done: Callable[[S], bool], step: Rule[..., S], state: S, *args: Any) -> S:
        ends: dict[S, Spread[S] | None] = {}

        def ending(state: S) -> Spread[S]:
            if done(state):
                return Spread.certain(state)
            if state not in ends:
                ends[state] = None
                # A round that changes nothing is as if it had never been rolled.
                onward = [way for way in self.solve_rule(step, state, *args) if way[0] != state]
                ends[state] = Spread(onward).then(ending) if onward else None
            end = ends[state]
            if end is None:
                raise OverBudget(f"{step.name} can go round in a circle")
            self._spend(len(end) // 8)
            return end

        if self._depth == len(self._path):
            self._branch(ending(state))
        outcome: S = self._follow()
        return outcome

    def _step(self, step: Rule[..., S], args: tuple[Any, ...], state: S) -> Spread[S]:
        return self.solve_rule(step, state, *args)

    def _branch(self, spread: Spread[Any]) -> _Fork:
        """Extend the path by the first outcome of a chance event."""
        before, fork = self._path[-1], _Fork()
        fork.others = others = iter(spread.weighted)
        fork.outcome, weight = next(others)
        fork.weight_before = before.weight
        fork.weight, fork.total = before.weight * weight, before.total * spread.total
        self._path.append(fork)
        return fork

    def _follow(self) -> Any:
        self._depth += 1
        return self._path[self._depth - 1].outcome

    def _spend(self, runs: int) -> None:
        self._budget -= runs
        if self._budget < self._stint_ends:
            self._end_stint()

    def _end_stint(self) -> None:
        if self._budget < 0:
            raise OverBudget
        self._stint_ends = max(self._budget - _STINT, 0)
        give_way()
