"""Rules: small, named, pure functions that ask a Table for whatever they cannot know."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, get_type_hints

from tableside.engine.values import Value

if TYPE_CHECKING:
    from tableside.engine.table import Table

P = ParamSpec("P")
R = TypeVar("R")
B = TypeVar("B")
A = TypeVar("A", bound=Value)


class Rule(Generic[P, R]):
    """A function that house rules can change. Calling it runs the table's version of it."""

    def __init__(
        self,
        body: Callable[Concatenate["Table", P], R],
        *,
        rolls: bool = True,
        record: Callable[..., str] | None = None,
    ) -> None:
        self.body = body
        self.rolls = rolls
        self.record = record
        self.name: str = body.__name__
        self.__doc__ = inspect.getdoc(body)
        self.__module__ = body.__module__
        self._signature = inspect.signature(body)
        parameters = list(self._signature.parameters.values())[1:]
        self._arity = len(parameters)
        self._defaults = tuple(
            each.default for each in parameters if each.default is not each.empty
        )

    def __call__(self, table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> R:
        given = self._completed(args, kwargs) if kwargs or len(args) != self._arity else args
        direct = table.direct
        result: R = table.call(self, given) if direct is None else direct[self](table, *given)
        return result

    def _completed(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        """House rules and the memo always see the whole list of arguments."""
        missing = self._arity - len(args)
        if not kwargs and 0 < missing <= len(self._defaults):
            return args + self._defaults[-missing:]
        bound = self._signature.bind(None, *args, **kwargs)
        bound.apply_defaults()
        return bound.args[1:]

    def __reduce__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<rule {self.name}>"


def rule(body: Callable[Concatenate["Table", P], R]) -> Rule[P, R]:
    """A rule that may roll. Odds solve it once for its arguments, so they must be hashable."""
    return Rule(body)


def query(body: Callable[Concatenate["Table", P], R]) -> Rule[P, R]:
    """A rule that does not roll, such as a target number or a plain change of state."""
    return Rule(body, rolls=False)


def recordable(
    prompt: Callable[..., str],
) -> Callable[[Callable[Concatenate["Table", P], R]], Rule[P, R]]:
    """A rule whose result players who have rolled already can simply pick.

    They are offered each possible result, as `str` prints it, so return a small value.
    `prompt` takes the rule's arguments, less the table.
    """
    return lambda body: Rule(body, record=prompt)


class Action(Rule[[B, A], B]):
    """A rule that a player starts. Its last argument's type is the schema of its parameters."""

    @property
    def do(self) -> str:
        """Its name in files and forms."""
        return self.name.strip("_").replace("_", "-")

    @cached_property
    def schema(self) -> type[A]:
        *_, last = self._signature.parameters
        schema: type[A] = get_type_hints(self.body)[last]
        return schema


def action(body: Callable[["Table", B, A], B]) -> Action[B, A]:
    """Declare an action: `end_turn` is `do = "end-turn"` in a file."""
    return Action(body)
