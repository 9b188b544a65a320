"""Rules: small, named, pure functions that ask a Table for whatever they cannot know."""

import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast, get_type_hints

from tableside.engine.core.codegen import compiled_for
from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.table import Rule, Table
from tableside.engine.core.values import Value

P = ParamSpec("P")
R = TypeVar("R")
B = TypeVar("B")
A = TypeVar("A", bound=Value)


# Python fills in keywords and defaults here, so that house rules and the memo see every argument.
_QUERY = """
def _made_({table}, {parameters}):
    if {table}.direct_queries is not None:
        return {table}.direct_queries.get(_made_, _body_)({table}, {parameters})
    return {table}.call(_made_, ({parameters}))
"""
_RULE = """
def _made_({table}, {parameters}):
    if {table}.direct_rules is not None:
        return {table}.direct_rules.get(_made_, _body_)({table}, {parameters})
    for _result_ in {table}.replay:
        return _result_
    return {table}.call(_made_, ({parameters}))
"""


def _declared(
    body: Callable[Concatenate[Table, P], R], rolls: bool, record: Callable[..., str] | None = None
) -> Rule[P, R]:
    made: Any = update_wrapper(compiled_for(body, _RULE if rolls else _QUERY), body)
    parameters = inspect.signature(body).parameters.values()
    defaults = (each.default for each in parameters if each.default is not each.empty)
    made.__defaults__, made.__doc__ = tuple(defaults), inspect.getdoc(body)
    made.name, made.body, made.rolls, made.record = body.__name__, body, rolls, record
    return cast("Rule[P, R]", made)


def rule(body: Callable[Concatenate[Table, P], R]) -> Rule[P, R]:
    """Declare `body(table, ...)` as a rule: a function that may roll, and house rules can change.

    Odds solve it once for its arguments, so they and its result must be hashable.

    >>> from tableside.engine.odds.examples import chances
    >>> @rule
    ... def hit(table, need):
    ...     return table.passes(need, "Roll to hit")
    >>> chances(hit, 5)
    False: 2/3, True: 1/3
    """
    return _declared(body, rolls=True)


def query(body: Callable[Concatenate[Table, P], R]) -> Rule[P, R]:
    """Declare `body(table, ...)` as a rule that odds run inline, such as a target number.

    Use it for a function that seldom or never rolls. One that does roll gives the same odds as a
    `rule`, but more slowly, since its results are neither merged nor cached. A query that is called
    to draw the board or its offers must not roll: there are no dice there.

    >>> from tableside.engine.odds.examples import chances
    >>> @query
    ... def to_hit(table, moved):
    ...     return 4 + moved
    >>> chances(to_hit, True)
    5: 1
    """
    return _declared(body, rolls=False)


def recordable(
    prompt: Callable[..., str],
) -> Callable[[Callable[Concatenate[Table, P], R]], Rule[P, R]]:
    """Declare a rule whose result players who have rolled already can simply pick.

    They are offered each possible result, as `str` prints it, so return a small value. `prompt`
    takes the rule's arguments, less the table, and returns the question to put.
    """
    return lambda body: _declared(body, rolls=True, record=prompt)


class Action(Generic[B, A]):
    """A rule that a player starts. Its last argument's type is the schema of its parameters."""

    rolls = True
    record: Callable[..., str] | None = None

    def __init__(self, body: Callable[[Table, B, A], B]) -> None:
        self.body = body
        self.name: str = body.__name__
        self.__doc__ = inspect.getdoc(body)
        self.__module__ = body.__module__

    def __call__(self, table: Table, battle: B, params: A, /) -> B:
        dispatcher = cast("Dispatcher", table)
        if dispatcher.direct_rules is None:
            return dispatcher.call(self, (battle, params))
        after: B = dispatcher.direct_rules.get(self, self.body)(table, battle, params)
        return after

    @property
    def do(self) -> str:
        """Its name in files and forms."""
        return self.name.strip("_").replace("_", "-")

    @cached_property
    def schema(self) -> type[A]:
        """The type of its parameters."""
        *_, last = inspect.signature(self.body).parameters
        schema: type[A] = get_type_hints(self.body)[last]
        return schema

    def __reduce__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<action {self.name}>"


def action(body: Callable[[Table, B, A], B]) -> Action[B, A]:
    """Declare `body(table, battle, params) -> battle` as a rule that a player starts.

    The type of `params`, a `Value`, is the schema of its form and of its keys in a file.

    >>> @action
    ... def end_turn(table, turn: int, params: Value):
    ...     return turn + 1
    >>> end_turn.do
    'end-turn'
    """
    return Action(body)
