"""Whoever plays a side when no person does: what it is asked, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from tableside.engine import Offer, Rulebook, Value
from tableside.engine.core.questions import AskedQuestion, GivenAnswers
from tableside.engine.core.rules import Action
from tableside.engine.own_rules.nouns.questions import Spending
from tableside.engine.rulebook.steps import read_step

B = TypeVar("B")
T = TypeVar("T")


class PlayerKind(StrEnum):
    """Who plays a side."""

    BOT = "bot"
    EASY = "easy"  # the bot, which makes half its moves as `NEAREST` does
    RANDOM = "random"  # any offer, and any answer
    NEAREST = "nearest"  # advances, and shoots the nearest enemy
    NO_MISSION = "no-mission"  # the bot, fighting with no thought for the mission


class Decision(NamedTuple):
    """An action to take, the `reason` in a few words, and `answers` to its choices.

    Routine steps, such as drawing a die, have no reason.
    """

    action: Action[Any, Any]
    params: Value
    reason: str = ""
    answers: GivenAnswers | None = None


def taking(
    rulebook: Rulebook, battle: Any, offer: Offer, picks: Mapping[str, Any], reason: str = ""
) -> Decision:
    """The decision to take an offer with these picks, and its other fields as they are."""
    step = read_step(rulebook, battle, offer.filled_in(picks))
    return Decision(step.action, step.params, reason, step.stated)


class Player(ABC, Generic[B]):
    """Plays one side. It is shown only the battle as that side knows it."""

    side: str

    @abstractmethod
    def decisions(self, battle: B) -> Iterator[Decision]:
        """What it would do now, best first, in case the rules refuse some. Nothing if it waits."""

    def choose(self, battle: B, asked: AskedQuestion[T], actor: str | None) -> T:
        """Answer a choice that arises during an action, which the unit `actor` is taking."""
        return usual_answer(asked)


def usual_answer(asked: AskedQuestion[T]) -> T:
    """A question's default, but that a club's counter is spent wherever that is offered."""
    answer: Any = isinstance(asked.question, Spending) or asked.default
    return answer  # type: ignore[no-any-return]
