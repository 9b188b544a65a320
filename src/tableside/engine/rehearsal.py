"""Running an action only as far as its dice: many situations come down to the same roll."""

from functools import partial
from typing import Any, NoReturn, TypeVar

from tableside.engine.appraiser import Appraiser
from tableside.engine.dice import Dice
from tableside.engine.questions import Asking, Stated
from tableside.engine.rules import Action, Bodies, Rule
from tableside.engine.score import Score
from tableside.engine.table import Table
from tableside.engine.unattended import Unattended
from tableside.engine.values import Value

B = TypeVar("B")
T = TypeVar("T")
Stops = tuple[Rule[..., Any], ...]


class _Reached(Exception):
    """Its arguments are those of the rule that was about to run."""


class Rehearsal(Unattended):
    """Stops at any of some rules. Keywords answer the questions on the way, by their keys."""

    explains = False

    def __init__(self, appraiser: Appraiser, stops: Stops, **answers: Any) -> None:
        super().__init__(appraiser.rulebook, Stated.by_key(answers))
        self.play_by(appraiser.once(_bodies, stops))

    def run(self, action: Action[B, Any], battle: B, params: Value) -> tuple[Any, ...]:
        """The rule that the action stops at, and then its arguments. It may be `Refused`.

        Empty if a house rule rolls first or goes another way, so that it must be solved whole.
        """
        try:
            action(self, battle, params)
        except _Reached as reached:
            return reached.args
        return ()

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        raise _Reached

    def ask(self, asking: Asking[T]) -> T:
        answer = self.stated.answer(asking)
        return asking.default if answer is None else answer


def _bodies(appraiser: Appraiser, stops: Stops) -> Bodies:
    return appraiser.rulebook.bodies | {rule: partial(_stop, rule) for rule in stops}


def _stop(rule: Rule[..., Any], table: Table, *args: Any) -> NoReturn:
    raise _Reached(rule, *args)
