"""Running an action only as far as its dice: many situations come down to the same roll."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NoReturn, TypeVar

from tableside.engine.appraiser import MOST_KEPT, Appraiser
from tableside.engine.dice import Dice
from tableside.engine.questions import Asking
from tableside.engine.rules import Action, Bodies, Rule
from tableside.engine.score import Score
from tableside.engine.table import Table
from tableside.engine.unattended import Unattended
from tableside.engine.values import Value

B = TypeVar("B")
T = TypeVar("T")
Rules = tuple[Rule[..., Any], ...]


class _Reached(Exception):
    """Its arguments are those of the rule that was about to run."""


class Rehearsal(Unattended):
    """Stops at any of some rules. `answers` are to the questions on the way, by their keys.

    The queries in `kept` depend on their one argument alone, so all rehearsals share their results.
    """

    explains = False

    def __init__(
        self, appraiser: Appraiser, stops: Rules, answers: Mapping[str, Any], kept: Rules = ()
    ) -> None:
        super().__init__(appraiser.rulebook)
        self._answers = answers
        self.play_by(appraiser.once(_bodies, stops, kept))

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
        answer = asking.settled_by(self._answers.get(asking.question.key))
        return asking.default if answer is None else answer


def _bodies(appraiser: Appraiser, stops: Rules, kept: Rules) -> Bodies:
    stopping = {rule: partial(_stop, rule) for rule in stops}
    recalling = {query: _recalled(partial(query, appraiser.table)) for query in kept}
    return appraiser.rulebook.bodies | stopping | recalling


def _recalled(work: Callable[[Any], T]) -> Callable[[Table, Any], T]:
    known = lru_cache(MOST_KEPT)(work)
    return lambda table, argument: known(argument)


def _stop(rule: Rule[..., Any], table: Table, *args: Any) -> NoReturn:
    raise _Reached(rule, *args)
