"""Tables with no players at them: questions are answered by what was stated, or by default."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from tableside.engine.core.dice import Dice
from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.questions import AskedQuestion, Fact, GivenAnswers
from tableside.engine.core.score import Score
from tableside.engine.core.table import Roll
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.errors import BadInput

T = TypeVar("T")

MOST_DICE = 5_000  # in one roll
CLAUSE_WORK = 20  # running a club's clause takes about as long as sampling so many dice


def check_rollable(dice: Dice[Any], what: str) -> None:
    """Refuse a roll that a club's numbers have made too big to throw."""
    if dice.thrown > MOST_DICE:
        raise BadInput(
            f'"{what}" takes {dice.thrown:,} dice, and the limit is {MOST_DICE:,}. '
            "Lower the numbers in the club's rules and charts that add to it."
        )


@dataclass
class Observations:
    """What came up on the way to a result, each thing once, in the order first seen."""

    house_rules: dict[str, None] = field(default_factory=dict)
    assumed: dict[str, None] = field(default_factory=dict)
    rolls: dict[str, Roll[Any]] = field(default_factory=dict)  # those with a target number
    answers: dict[str, tuple[AskedQuestion[Any], Any]] = field(default_factory=dict)


class Unattended(Dispatcher):
    """A table that cannot roll, and answers questions from `stated` or by their defaults.

    A required fact that is not stated raises `BadInput`, unless `guess` is set.
    """

    has_dice = False
    rulebook: Rulebook

    def __init__(self, rulebook: Rulebook, stated: GivenAnswers | None = None, guess: bool = True):
        super().__init__(rulebook)
        self.use_bodies(rulebook.bodies)
        self.stated = stated or GivenAnswers()
        self.guess = guess
        self.observed = Observations()
        self.committed: Any = None  # the battle at the latest `commit`

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        raise TypeError(f'"{what}" rolls dice where only a query may run')

    def _ask(self, asked: AskedQuestion[T], /) -> T:
        answer = self.stated.answer(asked)
        if answer is None:
            question = asked.question
            if isinstance(question, Fact) and question.required and not self.guess:
                otherwise = ", or give the units positions with `at`" * question.by_position
                raise BadInput(
                    f'"{asked.prompt}" is needed. Add `{question.key}` to the action{otherwise}.'
                )
            answer = asked.default
        if asked.known is None and not asked.foregone:
            self.observed.answers.setdefault(asked.key, (asked, answer))
        return answer

    def commit(self, battle: T) -> T:
        self.committed = battle
        return battle

    def assume(self, value: str) -> None:
        self.observed.assumed[value] = None

    def mark_fired(self, house_rule: str) -> None:
        self.observed.house_rules[house_rule] = None
        self.fired.add(house_rule)

    def aside(self, work: Callable[..., T], *args: Any) -> T:
        shown, self.observed.rolls = self.observed.rolls, {}
        try:
            return work(self, *args)
        finally:
            self.observed.rolls = shown

    def _observe_roll(self, dice: Dice[Any], what: str, why: Score | None) -> None:
        if why and what not in self.observed.rolls:
            self.observed.rolls[what] = Roll(dice, what, why)


class Sampler(Unattended):
    """Rolls with a seeded generator, and counts its work so that sampling can stop in time."""

    has_dice = True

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
