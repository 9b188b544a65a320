"""Exact odds: walk a rule through every answer its dice can give."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import comb, lcm, prod
from sys import maxsize
from typing import Any, TypeVar, cast

from msgspec import Struct

from tableside.engine.core.dice import Dice, Symbols, Total, distribution_of
from tableside.engine.core.dispatch import Context
from tableside.engine.core.distribution import Distribution, Weights, joint_outcomes
from tableside.engine.core.priority import yield_priority
from tableside.engine.core.questions import GivenAnswers
from tableside.engine.core.rules import Action, rule
from tableside.engine.core.score import Score
from tableside.engine.core.table import Link, Rule, Table
from tableside.engine.core.values import Value
from tableside.engine.odds.in_context import run_in_context
from tableside.engine.rulebook.find_footprint import python_rules
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.unattended import Unattended

T = TypeVar("T")
S = TypeVar("S")

_Memo = dict[Rule[..., Any], dict[tuple[Any, ...], Distribution[Any]]]  # by rule and arguments

_RUNS_PER_YIELD = 50  # runs of a rule between calls of `yield_priority`
_MOST_THROWN = 150  # dice in a roll whose results are listed
_MOST_RESULTS = 25_000  # of a pool of symbol dice
_CLAUSE_RUNS = 3  # what a club's clause costs each time that it acts


class OverBudget(Exception):
    """Raised when exact odds need more work than the solver's budget allows."""


class _Fork(Struct):
    """A chance event on the path being walked, and the chance of the path up to and through it."""

    before: "_Fork"
    at: int  # its place in the path
    others: Iterator[tuple[Any, int]]  # the outcomes still to be walked
    weight: int
    total: int


_NO_MORE: Iterator[Any] = iter(())
_NEW: Any = object()  # a call that this path has not made before
_START = _Fork(_NEW, 0, _NO_MORE, 1, 1)


def _rescale(merged: Weights[T], whole: int, total: int) -> int:
    """Restate a merged as shares of a number that `total` divides too, and give that number."""
    scaled = lcm(whole, total)
    for weight in merged.values():
        weight[0] *= scaled // whole
    return scaled


def _too_big(dice: Dice[Any]) -> bool:
    """Whether listing a roll's results, and walking on from each, would take too long."""
    if isinstance(dice, Symbols) and dice.thrown > 8:
        faces = len({face for die in dice.pool for face in die.faces})
        return comb(dice.thrown + faces - 1, dice.thrown) > _MOST_RESULTS
    # A total is often the number of the next dice.
    return (dice.dice * dice.sides if isinstance(dice, Total) else dice.thrown) > _MOST_THROWN


def _equality_hides_fields(rulebook: Rulebook) -> bool:
    """Whether a rule in Python may read fields that one of the game's values does not compare."""
    if set(python_rules(rulebook)).isdisjoint(rulebook.house_rules):
        return False
    return any(issubclass(k, Value) and "__eq__" in vars(k) for k in rulebook.declared(type))


@rule
def _joined(
    table: Table, so_far: Any, join: Rule[..., Any], part: Rule[..., Any], item: Any, args: Any
) -> Any:
    return join(table, so_far, part(table, item), *args)


class Solver(Unattended):
    """The table for exact odds: it reruns a function for each path through its chance events.

    A `@rule` that the function calls is solved apart, once for its arguments, and counts as one
    chance event. A `@query` before the first such event is run once for all the paths. `budget`
    caps all the runs, and `paths` those of any one function, whatever is cached. `memo=False`
    caches nothing, to check that the rules are pure.
    """

    has_dice = solves = True

    def __init__(
        self,
        rulebook: Rulebook,
        *,
        budget: int,
        paths: int = maxsize,
        guess: bool = True,
        memo: bool = True,
    ) -> None:
        # Stated answers reach rules through the table, so each set of them has its own memo.
        self._memos: dict[GivenAnswers, _Memo] = defaultdict(partial(defaultdict, dict))
        super().__init__(rulebook, guess=guess)
        self._bodies, self.direct_rules = rulebook.bodies, None
        self._budget = budget
        self._yield_at = max(budget - _RUNS_PER_YIELD, 0)
        self._most_paths = paths
        self._remembers = memo
        self._keyed_by_text = _equality_hides_fields(rulebook)
        self._own_rules = {each.name for each in rulebook.chosen.own_rules}
        self._battles: dict[Any, Any] = {}  # one copy of each that an action has led to
        self._path: list[Any] = []  # what each roll and rule on the path gave
        # The results of the queries before the first fork, which every path shares.
        self._opening: list[Any] = []
        self._fork = _START  # the latest

    def solve(self, body: Callable[..., T], *args: Any) -> Distribution[T]:
        """Every result of `body(table, *args)`."""
        if hasattr(body, "rolls"):  # far quicker than `isinstance` of a protocol
            return self._solved(cast("Rule[..., T]", body), args)
        return self._walk(body, args)

    def _solved(self, rule: Rule[..., T], args: tuple[Any, ...]) -> Distribution[T]:
        solved = self._memos[self.stated][rule]
        key = (args, self._as_text(args)) if self._keyed_by_text else args
        results = solved.get(key)
        if results is None:
            results = self._walk(self._bodies.get(rule, rule.body), args)
            if isinstance(rule, Action):
                results = results.interned(self._battles)
            if self._remembers:
                solved[key] = results
        return results

    def _as_text(self, args: tuple[Any, ...]) -> str:
        battle = self.rulebook.game.battle_type
        return repr([each for each in args if not isinstance(each, battle)])

    def _walk(self, body: Callable[..., T], args: tuple[Any, ...]) -> Distribution[T]:
        outer = self._path, self._opening, self._fork, self.replay, self.direct_queries
        path: list[Any] = []
        opening: list[Any] = []
        self._path, self._opening, self._fork = path, opening, _START
        self.replay, self.direct_queries = _NO_MORE, None
        try:
            given = (self, *args)
            result = body(*given)
            self._budget -= 1  # `_spend(1)`, without the call
            if self._budget < self._yield_at:
                self._check_budget()
            fork = self._fork
            if fork is _START:
                return Distribution.certain(result)
            merged = {result: [fork.weight]}
            whole = fork.total  # what the weights in the merged are shares of
            opening.reverse()
            paths_left = self._most_paths
            while fork is not _START:
                for outcome, weight in fork.others:
                    fork.weight = fork.before.weight * weight
                    path[fork.at :] = (outcome,)
                    self.replay = iter(path)
                    if opening:
                        self._opening, self.direct_queries = opening.copy(), None
                    result = body(*given)
                    self._budget -= 1
                    if self._budget < self._yield_at:
                        self._check_budget()
                    paths_left -= 1
                    if not paths_left:
                        raise OverBudget
                    last = self._fork
                    if whole % last.total:
                        whole = _rescale(merged, whole, last.total)
                    merged.setdefault(result, [0])[0] += whole // last.total * last.weight
                    if last is not fork:
                        fork = last
                        break
                else:
                    fork = self._fork = fork.before
            return Distribution.from_weights(merged)
        finally:
            self._path, self._opening, self._fork, self.replay, self.direct_queries = outer

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        outcome: T = next(self.replay, _NEW)
        if outcome is _NEW:
            if _too_big(dice):
                raise OverBudget
            self._observe_roll(dice, what, why)
            outcome = self._branch(distribution_of(dice))
        return outcome

    def in_context(
        self, context: Context, body: Callable[..., T], *args: Any
    ) -> tuple[T, tuple[Any, ...]]:
        return run_in_context(self, context, body, *args)

    def mark_fired(self, house_rule: str) -> None:
        super().mark_fired(house_rule)
        if house_rule in self._own_rules:
            self._spend(_CLAUSE_RUNS)

    def call(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        outcome: T
        if rule.rolls:
            outcome = next(self.replay, _NEW)
            return self._branch(self._solved(rule, args)) if outcome is _NEW else outcome
        # Only the queries of the opening come here. After it, they are simply run.
        if self._fork is not _START:
            outcome = self._opening.pop()
            if not self._opening:
                self.direct_queries = self._bodies
            return outcome
        at = len(self._path)
        self.direct_queries = self._bodies
        outcome = self._bodies.get(rule, rule.body)(self, *args)
        if self._fork is _START:  # or else it has rolled, and so ended the opening
            del self._path[at:]
            self._opening.append(outcome)
            self.direct_queries = None
        return outcome

    def each(self, part: Callable[..., T], items: Iterable[Any], *args: Any) -> tuple[T, ...]:
        items = tuple(items)
        if len(items) == 1:
            return (part(self, items[0], *args),)
        outcomes: tuple[T, ...] = next(self.replay, _NEW)
        if outcomes is not _NEW:
            return outcomes
        parts = [self.solve(part, item, *args) for item in items]
        total = prod(results.total for results in parts)
        if total == 1:
            return self._branch(Distribution.certain(next(joint_outcomes(parts))[0]))
        return self._fork_on(joint_outcomes(parts), total)

    def through(self, state: Any, *links: Link) -> Any:
        outcome = next(self.replay, _NEW)
        return self._chained(state, links) if outcome is _NEW else outcome

    def fold(self, step: Rule[..., S], state: S, items: Iterable[Any], *args: Any) -> S:
        outcome: S = next(self.replay, _NEW)
        if outcome is _NEW:
            outcome = self._chained(state, ((step, item, *args) for item in items))
        return outcome

    def combine(
        self, join: Rule[..., T], part: Rule[..., T], items: Sequence[Any], *args: Any
    ) -> T:
        # Each result of one part meets the next part once, whatever else it is combined with.
        outcome: T = next(self.replay, _NEW)
        if outcome is _NEW:
            joins = ((_joined, join, part, item, args) for item in items[1:])
            outcome = self._chained(items[0], ((part,), *joins))
        return outcome

    def _chained(self, state: Any, links: Iterable[Link]) -> Any:
        """Equal states merge after each link, and the caller is run again only for the last's."""
        states = Distribution.certain(state)
        for link in links:
            states = self._after(states, link[0], link[1:])
        return self._branch(states)

    def _after(
        self, states: Distribution[S], step: Rule[..., S], args: tuple[Any, ...]
    ) -> Distribution[S]:
        """Cached by the identity of `states`, so that chains which begin alike share the work."""
        if states.total == 1:
            return self._step(step, args, states.weighted[0][0])
        solved = self._memos[self.stated][step]
        key = (states, args, self._keyed_by_text and self._as_text(args))
        results = solved.get(key)
        if results is None:
            results = states.then(partial(self._step, step, args))
            self._spend(len(results))
            if self._remembers:
                solved[key] = results
        return results

    def until(self, done: Callable[[S], bool], step: Rule[..., S], state: S, *args: Any) -> S:
        outcome: S = next(self.replay, _NEW)
        if outcome is not _NEW:
            return outcome
        return self._branch(self._final_states(done, step, args, {}, state))

    def _final_states(
        self,
        done: Callable[[S], bool],
        step: Rule[..., S],
        args: tuple[Any, ...],
        ends: dict[S, Distribution[S] | None],
        state: S,
    ) -> Distribution[S]:
        if done(state):
            return Distribution.certain(state)
        if state not in ends:
            ends[state] = None
            after = self._solved(step, (state, *args))
            # A round that changes nothing is as if it had never been rolled.
            if onward := [way for way in after if way[0] != state]:
                ends[state] = Distribution(onward).then(
                    partial(self._final_states, done, step, args, ends)
                )
        end = ends[state]
        if end is None:
            raise OverBudget(f"{step.name} can go round in a circle")
        self._spend(len(end) // 8)
        return end

    def _step(self, step: Rule[..., S], args: tuple[Any, ...], state: S) -> Distribution[S]:
        return self._solved(step, (state, *args))

    def _branch(self, results: Distribution[T]) -> T:
        if results.total > 1:
            return self._fork_on(iter(results.weighted), results.total)
        outcome = results.weighted[0][0]
        self._path.append(outcome)
        return outcome

    def _fork_on(self, ways: Iterator[tuple[T, int]], total: int) -> T:
        """Extend the path by the first outcome of a chance event."""
        before, path = self._fork, self._path
        outcome, weight = next(ways)
        self._fork = _Fork(before, len(path), ways, before.weight * weight, before.total * total)
        path.append(outcome)
        self.direct_queries = self._bodies
        return outcome

    def _spend(self, runs: int) -> None:
        self._budget -= runs
        if self._budget < self._yield_at:
            self._check_budget()

    def _check_budget(self) -> None:
        if self._budget < 0:
            raise OverBudget
        self._yield_at = max(self._budget - _RUNS_PER_YIELD, 0)
        yield_priority()
