"""Running an action only as far as its dice: many situations come down to the same roll."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NoReturn, TypeVar

from tableside.engine import Dice, Score, Table, Value
from tableside.engine.core.questions import AskedQuestion
from tableside.engine.core.rules import Action
from tableside.engine.core.table import Bodies, Rule
from tableside.engine.rulebook.unattended import Unattended
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import cached_body

B = TypeVar("B")
T = TypeVar("T")
Rules = tuple[Rule[..., Any], ...]


class _Reached(Exception):
    """Its arguments are those of the rule that was about to run."""


class DryRun(Unattended):
    """A table that runs an action until it calls one of the rules in `stops`.

    `answers` are to the questions on the way, by their keys. The queries in `kept` depend on their
    one argument alone, so all dry runs share their results.
    """

    explains = False

    def __init__(
        self, appraiser: Appraiser, stops: Rules, answers: Mapping[str, Any], kept: Rules = ()
    ) -> None:
        super().__init__(appraiser.rulebook)
        self._answers = answers
        self.use_bodies(appraiser.once(_bodies, stops, kept))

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

    def _ask(self, asked: AskedQuestion[T], /) -> T:
        answer = asked.settled_by(self._answers.get(asked.question.key))
        return asked.default if answer is None else answer


def _bodies(appraiser: Appraiser, stops: Rules, kept: Rules) -> Bodies:
    stopping = {rule: partial(_stop, rule) for rule in stops}
    cached = {query: cached_body(partial(_run_at, appraiser.table, query)) for query in kept}
    return appraiser.rulebook.bodies | stopping | cached


def _run_at(table: Table, query: Rule[..., T], _: Table, argument: Any) -> T:
    return query(table, argument)


def _stop(rule: Rule[..., Any], table: Table, *args: Any) -> NoReturn:
    raise _Reached(rule, *args)
