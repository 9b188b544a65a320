"""The odds of a few steps: exact within a budget, sampled beyond it."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import sqrt
from random import Random
from typing import Any

from tableside.engine.game import DESTROYED, UNITS
from tableside.engine.pacing import give_way
from tableside.engine.questions import Refused
from tableside.engine.rulebook import Rulebook
from tableside.engine.solver import OverBudget, Solver
from tableside.engine.spread import Spread
from tableside.engine.steps import Step
from tableside.engine.table import Table
from tableside.engine.unattended import Aside, Sampler
from tableside.errors import BadInput, within

BUDGET = 600_000  # runs of a rule
SAMPLES = 10_000

Reading = tuple[tuple[str, str], ...]  # (measure, outcome), for one subject
Chances = dict[str, Fraction]


class Impossible(BadInput):
    """A step that the rules refuse however the dice fall."""


@dataclass(frozen=True)
class Odds:
    subjects: dict[str, dict[str, Chances]]  # subject: measure: outcome: chance
    aside: Aside
    samples: int | None = None  # None when the odds are exact

    @property
    def error(self) -> float:
        """How far any one chance may be out, nineteen times in twenty."""
        return 1.96 * sqrt(0.25 / self.samples) if self.samples else 0.0


@contextmanager
def _without_collecting() -> Iterator[None]:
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
    try:
        with _without_collecting():
            return exact_odds(Solver(rulebook, budget=budget, guess=guess), battle, steps, watch)
    except OverBudget:
        return sampled_odds(Sampler(rulebook, Random(0), guess), battle, steps, watch, samples)


def exact_odds(solver: Solver, battle: Any, steps: Sequence[Step], watch: Sequence[str]) -> Odds:
    battles = Spread.certain(battle)
    for index, step in enumerate(steps):
        with within("actions", index):
            battles = _after(solver, battles, step)
        actors = frozenset(getattr(later.params, "unit", "") for later in steps[index + 1 :])
        battles = battles.map(partial(solver.rulebook.game.forget, actors=actors))
    measured = {subject: _by_measure(_readings(solver, battles, subject)) for subject in watch}
    return Odds(measured, solver.aside)


def _readings(solver: Solver, battles: Spread[Any], subject: str) -> Spread[Reading]:
    game = solver.rulebook.game
    battles = battles.map(lambda battle: game.narrow(solver, battle, subject))
    battles = battles.then(lambda battle: solver.solve(game.settle, battle, subject))
    return battles.map(lambda battle: reading(solver, battle, subject))


def _after(solver: Solver, battles: Spread[Any], step: Step) -> Spread[Any]:
    """The battles after a step, which is skipped in those where it has become impossible."""
    refusals = []

    def attempt(battle: Any) -> Spread[Any]:
        try:
            return solver.solve(step.action, battle, step.params)
        except Refused as refusal:
            refusals.append(str(refusal))
            return Spread.certain(battle)

    # What the last step left hanging is settled under that step's own answers.
    settle = solver.rulebook.game.settle_before
    battles = battles.then(lambda battle: solver.solve(settle, battle, step.params))
    solver.stated = step.stated
    after = battles.then(attempt)
    if len(refusals) == len(battles):
        raise Impossible(refusals[0])
    return after


def sampled_odds(
    sampler: Sampler, start: Any, steps: Sequence[Step], watch: Sequence[str], samples: int
) -> Odds:
    seen: dict[str, Counter[Reading]] = {subject: Counter() for subject in watch}
    refusals: dict[int, Counter[str]] = defaultdict(Counter)
    for _ in range(samples):
        give_way()
        battle = start
        for index, step in enumerate(steps):
            sampler.stated = step.stated
            try:
                with within("actions", index):
                    battle = step.take(sampler, battle)
            except Refused as refusal:
                refusals[index][str(refusal)] += 1
        for subject in watch:
            seen[subject][reading(sampler, battle, subject)] += 1
    for index, reasons in sorted(refusals.items()):
        if reasons.total() == samples:
            raise Impossible(reasons.most_common(1)[0][0], "actions", index)
    measured = {subject: _by_measure(Spread(seen[subject].items())) for subject in watch}
    return Odds(measured, sampler.aside, samples)


def reading(table: Table, battle: Any, subject: str) -> Reading:
    """The game's measures of a subject, and its house rules'."""
    game = table.rulebook.game
    measures = dict(game.measures(table, battle, subject))
    if game.subjects(battle).get(subject) == UNITS:
        gone = DESTROYED in measures.values()
        for house_rule in table.rulebook.on_offer:
            for name, measure in house_rule.measures.items():
                measures[name] = DESTROYED if gone else measure(battle, subject)
    return tuple(measures.items())


def _by_measure(readings: Spread[Reading]) -> dict[str, Chances]:
    weights: dict[str, dict[str, int]] = defaultdict(partial(defaultdict, int))
    for each, weight in readings:
        for measure, outcome in each:
            weights[measure][outcome] += weight
    return {measure: _chances(counts, readings.total) for measure, counts in weights.items()}


def _chances(weights: Mapping[str, int], total: int) -> Chances:
    return {outcome: Fraction(weights[outcome], total) for outcome in in_order(weights)}


def in_order(outcomes: Iterable[str]) -> list[str]:
    """Numbers first, then words, then `DESTROYED`."""

    def place(outcome: str) -> tuple[int, int, str]:
        return (0, int(outcome), "") if outcome.isdecimal() else (1, outcome == DESTROYED, outcome)

    return sorted(outcomes, key=place)
