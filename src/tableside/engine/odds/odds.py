"""The odds of a few steps: exact within a budget, sampled beyond it."""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from math import sqrt
from operator import itemgetter
from random import Random
from typing import Any, TypeVar

from tableside.engine.core.dice import Dice
from tableside.engine.core.distribution import Distribution
from tableside.engine.core.priority import yield_priority
from tableside.engine.core.questions import Refused
from tableside.engine.core.score import Score
from tableside.engine.core.table import Table
from tableside.engine.game.game import DESTROYED, UNITS
from tableside.engine.odds.solver import OverBudget, Solver
from tableside.engine.rulebook.blame import blaming_own_rules
from tableside.engine.rulebook.find_footprint import footprint_of
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.steps import Step
from tableside.engine.rulebook.unattended import Observations, Sampler, Unattended
from tableside.errors import BadInput, within

T = TypeVar("T")

BUDGET = 600_000  # runs of a rule
SAMPLES = 10_000
FEWEST_SAMPLES = 50
WORK_PER_STEP = 250  # dice, in the average sample

Reading = tuple[tuple[str, str], ...]  # (measure, outcome), for one subject
Chances = dict[str, Fraction]


class Impossible(BadInput):
    """A step that the rules refuse however the dice fall."""


@dataclass(frozen=True)
class Odds:
    """The chance of each outcome for each watched subject, and what was observed on the way."""

    subjects: dict[str, dict[str, Chances]]  # subject: measure: outcome: chance
    observed: Observations
    samples: int | None = None  # None when the odds are exact

    @property
    def error(self) -> float:
        """How far any one chance may be out, nineteen times in twenty."""
        return 1.96 * sqrt(0.25 / self.samples) if self.samples else 0.0


@contextmanager
def _gc_paused() -> Iterator[None]:
    """The memo holds everything until the end, so sweeping it for garbage is wasted work."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def odds(
    rulebook: Rulebook,
    battle: Any,
    steps: Sequence[Step],
    watch: Sequence[str],
    *,
    budget: int = BUDGET,
    samples: int = SAMPLES,
    guess: bool = False,
) -> Odds:
    """The odds for each subject in `watch`, after `steps` are taken from `battle`.

    They are exact if `budget` runs of a rule are enough, and otherwise come from `samples` tries.
    With `guess`, a required fact that is not stated takes its default.

    >>> from tableside.engine import Value, action
    >>> from tableside.engine.odds.examples import counting_game
    >>> @action
    ... def shoot(table, hits, params):
    ...     return hits + table.passes(4, "Roll to hit")
    >>> odds(Rulebook(counting_game()), 0, [Step(shoot, Value())] * 2, ["Tank"]).subjects
    {'Tank': {'count': {'0': Fraction(1, 4), '1': Fraction(1, 2), '2': Fraction(1, 4)}}}
    """
    try:
        with _gc_paused(), blaming_own_rules(rulebook):
            return exact_odds(Solver(rulebook, budget=budget, guess=guess), battle, steps, watch)
    except OverBudget:
        with blaming_own_rules(rulebook):
            return sampled_odds(Sampler(rulebook, Random(0), guess), battle, steps, watch, samples)


def takes_shortcuts(rulebook: Rulebook, battle: Any = None) -> bool:
    """Whether the game's `forget`, `narrow` and partial settling are safe under these rules."""
    footprint = footprint_of(rulebook, battle)
    return not (footprint.python or footprint.battle) and rulebook.game.shortcuts_hold(footprint)


def exact_odds(solver: Solver, battle: Any, steps: Sequence[Step], watch: Sequence[str]) -> Odds:
    """The odds as fractions. Raises `OverBudget` if there is too much to count."""
    solve = _with_shortcuts if takes_shortcuts(solver.rulebook, battle) else _in_full
    measured = {
        subject: _by_measure(battles.map(partial(measure_subject, solver, subject=subject)))
        for subject, battles in zip(watch, solve(solver, battle, steps, watch), strict=True)
    }
    return Odds(measured, solver.observed)


def _in_full(
    solver: Solver, start: Any, steps: Sequence[Step], watch: Sequence[str]
) -> list[Distribution[Any]]:
    """The final battles, for each subject, with every step settled as it is in play."""
    battles = Distribution.certain(start)
    for index, step in enumerate(steps):
        with within("actions", index):
            battles = _after(solver, battles, step, settled=True)
    return [battles] * len(watch)


def _with_shortcuts(
    solver: Solver, start: Any, steps: Sequence[Step], watch: Sequence[str]
) -> list[Distribution[Any]]:
    """The final battles, for each subject, with only what concerns that subject kept."""
    game, battles = solver.rulebook.game, Distribution.certain(start)
    for index, step in enumerate(steps):
        with within("actions", index):
            # What the last step left pending is settled under that step's own answers.
            battles = _solved(solver, battles, game.settle_before, step.params)
            battles = _after(solver, battles, step, settled=False)
        actors = frozenset(getattr(later.params, "unit", "") for later in steps[index + 1 :])
        battles = battles.map(partial(game.forget, actors=actors))
    return [settled_for(solver, battles, subject) for subject in watch]


def settled_for(solver: Solver, battles: Distribution[Any], subject: str) -> Distribution[Any]:
    """The battles, narrowed to one subject and settled for it. Only if `takes_shortcuts`."""
    game = solver.rulebook.game
    narrowed = battles.map(lambda battle: game.narrow(solver, battle, subject))
    return _solved(solver, narrowed, game.settle, subject)


def _solved(
    solver: Solver, battles: Distribution[Any], body: Callable[..., Any], *args: Any
) -> Distribution[Any]:
    return battles.then(lambda battle: solver.solve(body, battle, *args))


def _after(
    solver: Solver, battles: Distribution[Any], step: Step, settled: bool
) -> Distribution[Any]:
    """The battles after a step, which is skipped wherever it has become impossible."""
    refusals: dict[Any, Distribution[str]] = {}  # by battle, where every path is refused
    settle = cache(lambda battle: solver.solve(solver.rulebook.game.settle, battle, None))

    def attempt(battle: Any) -> Distribution[Any]:
        with suppress(Refused):
            after = solver.solve(step.action, battle, step.params)
            return after.then(settle) if settled else after
        # A refusal ends the solver's whole walk, though it may come on only some of the paths.
        ends = solver.solve(_unmerged, step, battle)
        if all(refusal for (_, refusal), _ in ends):
            refusals[battle] = ends.map(itemgetter(1))
        return ends.map(itemgetter(0))

    solver.stated = step.stated
    after = battles.then(attempt)
    if len(refusals) == len(battles):
        likeliest, _ = battles.then(refusals.__getitem__).weighted[0]
        raise Impossible(likeliest)
    return after


class _Unmerged(Unattended):
    """Runs every rule directly, and leaves only the dice to a solver."""

    has_dice = True

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.rulebook, solver.stated, solver.guess)
        self.observed, self.fired, self._solver = solver.observed, solver.fired, solver

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        return self._solver.roll(dice, what, why)


def _unmerged(solver: Solver, step: Step, battle: Any) -> tuple[Any, str]:
    return _attempted(_Unmerged(solver), step, battle)


def _attempted(table: Unattended, step: Step, battle: Any) -> tuple[Any, str]:
    """The battle after a step, and the reason if the whole step is refused."""
    table.committed = None
    try:
        return step.take(table, battle), ""
    except Refused as refusal:
        if table.committed is None:
            return battle, str(refusal) or "The rules refuse it."
    return table.rulebook.game.settle(table, table.committed, None), ""


def sampled_odds(
    sampler: Sampler, start: Any, steps: Sequence[Step], watch: Sequence[str], samples: int
) -> Odds:
    """The odds as frequencies. Under rules that take great work, it stops at fewer samples."""
    seen: dict[str, Counter[Reading]] = {subject: Counter() for subject in watch}
    refusals: dict[int, Counter[str]] = defaultdict(Counter)
    most_work, taken = sampler.work + WORK_PER_STEP * len(steps) * samples, 0
    while taken < samples and (taken < FEWEST_SAMPLES or sampler.work <= most_work):
        yield_priority()
        battle, taken = start, taken + 1
        for index, step in enumerate(steps):
            sampler.stated = step.stated
            with within("actions", index):
                battle, refusal = _attempted(sampler, step, battle)
            if refusal:
                refusals[index][refusal] += 1
        for subject in watch:
            seen[subject][measure_subject(sampler, battle, subject)] += 1
    for index, reasons in sorted(refusals.items()):
        if reasons.total() == taken:
            raise Impossible(reasons.most_common(1)[0][0], "actions", index)
    measured = {subject: _by_measure(Distribution(seen[subject].items())) for subject in watch}
    return Odds(measured, sampler.observed, taken)


def measure_subject(table: Table, battle: Any, subject: str) -> Reading:
    """The game's measures of a subject, and its house rules'."""
    game = table.rulebook.game
    measures = dict(game.measures(table, battle, subject))
    reporting = [each for each in table.rulebook.on_offer if each.measures]
    if reporting and game.subjects(battle).get(subject) == UNITS:
        gone = DESTROYED in measures.values()
        for house_rule in reporting:
            for name, measure in house_rule.measures.items():
                measures[name] = DESTROYED if gone else measure(battle, subject)
    return tuple(measures.items())


def _by_measure(readings: Distribution[Reading]) -> dict[str, Chances]:
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for each, weight in readings:
        for measure, outcome in each:
            weights[measure][outcome] += weight
    return {
        measure: {each: Fraction(counts[each], readings.total) for each in sorted_outcomes(counts)}
        for measure, counts in weights.items()
    }


def sorted_outcomes(outcomes: Iterable[str]) -> list[str]:
    """Numbers first, then words, then `DESTROYED`."""

    def place(outcome: str) -> tuple[int, int, str]:
        return (0, int(outcome), "") if outcome.isdecimal() else (1, outcome == DESTROYED, outcome)

    return sorted(outcomes, key=place)
