"""Exact odds: walk a rule through every answer its dice can give."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from tableside.engine.dice import Dice, spread_of
from tableside.engine.questions import Stated
from tableside.engine.rulebook import Rulebook
from tableside.engine.rules import Rule
from tableside.engine.score import Score
from tableside.engine.spread import Spread
from tableside.engine.unattended import Unattended

T = TypeVar("T")
S = TypeVar("S")


class OverBudget(Exception):
    """There are too many ways for this to go to count them all."""


class _Fork:
    """A chance event on the path being walked, and the chance of the path up to and through it."""

    __slots__ = ("index", "outcome", "total", "weight", "weight_before", "weighted")

    def __init__(self, spread: Spread[Any], before: "_Fork | None") -> None:
        self.weighted = spread.weighted
        self.weight_before: int = before.weight if before else 1
        self.total: int = spread.total * (before.total if before else 1)
        self.index = -1
        self.turn()

    def turn(self) -> bool:
        """Go on to the next outcome, if there is one."""
        self.index += 1
        if self.index == len(self.weighted):
            return False
        self.outcome, weight = self.weighted[self.index]
        self.weight: int = self.weight_before * weight
        return True


class Solver(Unattended):
    """Runs a function once for each path through its forks, like an odometer.

    A rule that it calls is solved apart, once for its arguments, and counts as a single fork.
    `budget` caps the runs. `memo=False` is the slow twin that checks the rules are pure.
    """

    def __init__(
        self, rulebook: Rulebook, *, budget: int, guess: bool = True, memo: bool = True
    ) -> None:
        super().__init__(rulebook, guess=guess)
        self._budget = budget
        self._memo = memo
        # Stated answers reach rules through the table, so each set has a memo of its own.
        self._solved: dict[Stated, dict[Any, Spread[Any]]] = defaultdict(dict)
        self._path: list[_Fork] = []
        self._depth = 0

    def solve(self, body: Callable[..., T], *args: Any) -> Spread[T]:
        """Every result of `body(table, *args)`."""
        outer = self._path, self._depth
        path: list[_Fork] = []
        leaves: list[tuple[T, int, int]] = []
        try:
            while True:
                self._spend(1)
                self._path, self._depth = path, 0
                result = body(self, *args)
                if not path or path[-1].total == 1:
                    return Spread.certain(result)
                leaves.append((result, path[-1].weight, path[-1].total))
                while path and not path[-1].turn():
                    path.pop()
                if not path:
                    return Spread.of_fractions(leaves)
        finally:
            self._path, self._depth = outer

    def solve_rule(self, rule: Rule[..., T], *args: Any) -> Spread[T]:
        solved, key = self._solved[self.stated], (rule, args)
        spread = solved.get(key)
        if spread is None:
            spread = self.solve(self.rulebook.bodies.get(rule, rule.body), *args)
            if self._memo:
                solved[key] = spread
        return spread

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        self._meet(dice, what, why)
        result: T = self._fork(spread_of, dice)
        return result

    def call(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        return self._fork(self.solve_rule, rule, *args) if rule.rolls else super().call(rule, args)

    def fold(self, step: Rule[..., S], state: S, items: Iterable[Any], *args: Any) -> S:
        result: S = self._fork(self._folded, step, state, items, args)
        return result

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

        return self._fork(ending, state)

    def _folded(
        self, step: Rule[..., S], state: S, items: Iterable[Any], args: tuple[Any, ...]
    ) -> Spread[S]:
        states = Spread.certain(state)
        for item in items:
            states = states.then(lambda state: self.solve_rule(step, state, item, *args))  # noqa: B023
            self._spend(len(states))
        return states

    def _fork(self, spread: Callable[..., Spread[T]], *args: Any) -> T:
        """This path's outcome at its next fork; the spread is worked out only on first arrival."""
        path, depth = self._path, self._depth
        if depth == len(path):
            path.append(_Fork(spread(*args), path[-1] if path else None))
        self._depth = depth + 1
        outcome: T = path[depth].outcome
        return outcome

    def _spend(self, runs: int) -> None:
        self._budget -= runs
        if self._budget < 0:
            raise OverBudget
