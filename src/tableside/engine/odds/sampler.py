"""The table that estimates odds by rolling."""

from random import Random
from typing import TypeVar

from tableside.engine.core.dice import Dice
from tableside.engine.core.score import Score
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.unattended import Unattended, check_rollable

T = TypeVar("T")

CLAUSE_WORK = 20  # running a club's clause takes about as long as sampling so many dice


class Sampler(Unattended):
    """Rolls with a seeded generator, and counts its work so that sampling can stop in time."""

    def __init__(self, rulebook: Rulebook, rng: Random, guess: bool = True) -> None:
        super().__init__(rulebook, guess=guess)
        self.rng = rng
        self.dice_thrown = 0
        self.rules_run = 0  # how many times a house rule has said that it changed something

    @property
    def work(self) -> int:
        """What it has done so far, counted in dice."""
        return self.dice_thrown + CLAUSE_WORK * self.rules_run

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        check_rollable(dice, what)
        self._observe_roll(dice, what, why)
        self.dice_thrown += dice.thrown
        return dice.sample(self.rng)

    def mark_fired(self, house_rule: str) -> None:
        super().mark_fired(house_rule)
        self.rules_run += 1
