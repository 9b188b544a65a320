"""How a call of a rule reaches the version of it that is in force. Rules never see this."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from tableside.engine.core.rulebook_view import RulebookView
from tableside.engine.core.table import Bodies, Rule, Table
from tableside.engine.core.values import Value

T = TypeVar("T")


class Context(Value):
    """What rules without code need inside a rule that is not given the battle.

    They read `battle`, as the nearest enclosing rule had it. What they do to it is `deferred`
    until the outermost rule returns.
    """

    battle: Any
    deferred: tuple[Any, ...] = ()


class Dispatcher(Table):
    """The base of every real table: it runs rules, and tracks which house rules change them."""

    keeps_log = False  # if not, `run_as` has nothing to do and may be skipped
    has_dice = True
    solves = False  # whether it caches rules' results by their arguments

    def __init__(self, rulebook: RulebookView) -> None:
        super().__init__(rulebook)
        #: The overridden bodies, while that kind of rule may run without going through `call`.
        self.direct_rules: Bodies | None = None
        self.direct_queries: Bodies | None = None
        #: While the solver retraces a path, the results of the calls that are still to come.
        self.replay: Iterator[Any] = iter(())
        #: The house rules known to have changed something. A table with a log leaves it empty.
        self.fired: set[str] = set()
        self.context: Context | None = None
        #: The hooks whose conditions are being read, so that one cannot read itself for ever.
        self.reading: tuple[object, ...] = ()

    def use_bodies(self, bodies: Bodies) -> None:
        """Run these bodies in place of the rules' own, and never go through `call`."""
        self.direct_rules = self.direct_queries = bodies

    def call(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        """Run the rulebook's version of a rule."""
        body: Callable[..., T] = self.rulebook.bodies.get(rule, rule.body)
        return body(self, *args)

    def in_context(
        self, context: Context, body: Callable[..., T], *args: Any
    ) -> tuple[T, tuple[Any, ...]]:
        """The result of `body(table, *args)` in a context, and all that is deferred by then."""
        outer, self.context = self.context, context
        try:
            return body(self, *args), self.context.deferred
        finally:
            self.context = outer

    def run_as(self, house_rule: str | None, body: Callable[..., T], *args: Any) -> T:
        """Run `body(table, *args)`, and badge what it logs with the house rule."""
        return body(self, *args)

    def mark_fired(self, house_rule: str) -> None:
        """Record that a house rule has changed something."""
        self.fired.add(house_rule)

    @cached_property
    def _every_house_rule(self) -> set[str]:
        return {each.name for each in self.rulebook.house_rules}

    def quietly(self, work: Callable[..., T], *args: Any) -> T:
        fired, self.fired = self.fired, self._every_house_rule
        context = self.context  # so that nothing is deferred, such as a counter being spent
        try:
            return work(self, *args)
        finally:
            self.fired, self.context = fired, context
