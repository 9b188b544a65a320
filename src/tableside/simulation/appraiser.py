"""What a bot expects of an action, found by running the real rules once for each situation."""

import gc
from collections.abc import Callable
from functools import lru_cache
from random import Random
from statistics import fmean
from sys import maxsize
from typing import Any

from tableside.engine import ClubRules, Footprint, Rulebook
from tableside.engine.core.questions import GivenAnswer, GivenAnswers
from tableside.engine.game.registry import find_game
from tableside.engine.odds.solver import OverBudget, Solver
from tableside.engine.rulebook.find_footprint import footprint_of
from tableside.engine.rulebook.unattended import Sampler, Unattended
from tableside.errors import BadInput
from tableside.simulation.caching import CACHE_SIZE

MOST_APPRAISERS = 24
MOST_SOLVED = 3_000  # situations that share one solver's memo
MOST_PATHS = 3_000  # through one rule, where a club's rules may have multiplied them
MOST_CLAUSES = 40  # of a club's rules in force; with more, nothing is solved exactly
MOST_SET_OFF = 20  # of those clauses, by one attack
SAMPLES = 48
FEWEST_SAMPLES = 3
MOST_WORK = 4_000  # in dice, after which no more samples are taken


class Appraiser:
    """Works out and caches what bots expect of actions, for all of one worker's battles.

    Every answer is a function of its arguments alone, so a battle never depends on those before it.
    That is also why a solver here has no budget: what it spends depends on its cache. Keywords
    answer the rules' questions by their keys: `cover="soft"`.

    A game's stand-in units keep whatever state the `footprint` names. Rulebooks that are compared
    are given the same one, so that their bots see equally well.
    """

    def __init__(self, rulebook: Rulebook, footprint: Footprint | None = None) -> None:
        self.rulebook = rulebook
        self.footprint = footprint_of(rulebook) if footprint is None else footprint
        self.table = Unattended(rulebook)  # for queries whose house rules must not count as fired
        self._too_many_clauses = len(rulebook.clauses) > MOST_CLAUSES
        self._solver, self._solved = self._new_solver(), 0
        #: `work(appraiser, *args)`, cached, for any pure function of hashable values.
        self.once: Callable[..., Any] = lru_cache(CACHE_SIZE)(lambda work, *args: work(self, *args))
        #: The exact mean of `score(table, *args)`, which may roll.
        self.exact_mean: Callable[..., float] = lru_cache(CACHE_SIZE)(self._exact_mean)
        #: Its mean over the same few throws each time, where it is too big to solve.
        self.sampled_mean: Callable[..., float] = lru_cache(CACHE_SIZE)(self._sampled_mean)

    def table_with(self, **answers: Any) -> Unattended:
        """A table for queries, with these answers."""
        return Unattended(self.rulebook, _given(answers))

    def _new_solver(self) -> Solver:
        return Solver(
            self.rulebook, budget=maxsize, paths=MOST_PATHS if self.footprint else maxsize
        )

    def _exact_mean(self, score: Callable[..., float], *args: Any, **answers: Any) -> float:
        if self._too_many_clauses:
            return self._sampled_mean(score, *args, **answers)
        self._solved += 1
        if self._solved % MOST_SOLVED == 0:
            self._solver = self._new_solver()
        solver = self._solver
        outer, solver.stated = solver.stated, _given(answers)
        try:
            scores = solver.solve(score, *args)
        except OverBudget:  # too many dice or paths, or a rule that goes round in a circle
            return self._sampled_mean(score, *args, **answers)
        finally:
            solver.stated = outer
        return sum(each * (weight / scores.total) for each, weight in scores)

    def _sampled_mean(self, score: Callable[..., float], *args: Any, **answers: Any) -> float:
        sampler = Sampler(self.rulebook, Random(0))
        sampler.stated = _given(answers)
        scores: list[float] = []
        while len(scores) < SAMPLES and (len(scores) < FEWEST_SAMPLES or sampler.work < MOST_WORK):
            before = sampler.rules_run
            scores.append(score(sampler, *args))
            if self._too_many_clauses and sampler.rules_run - before > MOST_SET_OFF:
                raise BadInput(
                    f"one attack sets off more than {MOST_SET_OFF} of the club's clauses, which "
                    "is too slow for the bots to weigh. Playtest fewer rules at a time."
                )
        return fmean(scores)


@lru_cache(maxsize=MOST_APPRAISERS)
def appraiser_for(game: str, rules: str, footprint: Footprint | None, thread: int = 0) -> Appraiser:
    """The appraiser that battles share, under a club's `rules` as JSON. Each serves one thread."""
    gc.collect()  # those that have been dropped, which no collection between battles reaches
    return Appraiser(Rulebook(find_game(game), ClubRules.model_validate_json(rules)), footprint)


def _given(answers: dict[str, Any]) -> GivenAnswers:
    return GivenAnswers(tuple(GivenAnswer(key, (), answer) for key, answer in answers.items()))
