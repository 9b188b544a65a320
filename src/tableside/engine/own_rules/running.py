"""Runs one rule's checked clauses at one hook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.table import Table
from tableside.engine.declarations.house_rules import Body, Override
from tableside.engine.declarations.rule_state import Kept
from tableside.engine.own_rules.checking import CheckedClause
from tableside.engine.own_rules.hooks import Event, Figure, Hooks, Moment, Use
from tableside.engine.own_rules.schema import OwnRule, WrittenEffect
from tableside.errors import BadInput

MOST_CHAINED = 100  # clauses that one clause may set off on a unit, directly or not

# The events whose clauses are acting on a unit. None is set off again from inside itself, so
# "when pinned, take a pin" ends. It is kept in the state, since a table may keep nothing.
_UNDER_WAY: Kept[tuple[str, ...]] = Kept("club_events", tuple[str, ...], ())
# How many clauses have acted on a unit since the outermost of those events began.
_CHAINED = Kept("club_clauses", int, 0)


def _on_unit(table: Table, state: Any, use: Use, change: Callable[[Any], Any]) -> Any:
    return use.change(table, state, change) if use.unit else state


def _ended(unit: Any) -> Any:
    events = _UNDER_WAY.of(unit)[:-1]
    unit = _UNDER_WAY.set(unit, events)
    return unit if events else _CHAINED.set(unit, 0)


def _changed(whole: Any, part: str, change: Callable[[Any], Any]) -> Any:
    if not part:
        return change(whole)
    field, _, inner = part.partition(".")
    return whole.but(**{field: _changed(getattr(whole, field), inner, change)})


def _answered_yes(table: Table, clause: CheckedClause, moment: Moment) -> bool:
    names = (unit.name for unit in moment.units if unit)
    return clause.question is None or table.measure(clause.question, *names)


@dataclass(frozen=True)
class AtFigure:
    """One rule's clauses at a figure."""

    rule: OwnRule
    figure: Figure
    clauses: tuple[CheckedClause, ...]

    def __call__(self, table: Table, result: Any, *args: Any) -> Any:
        moment = self.figure.moment(table, *args)
        for clause in self.clauses:
            if clause.holds(table, moment) and _answered_yes(table, clause, moment):
                result = _changed(
                    result, self.figure.part, partial(self._apply, table, clause, moment)
                )
        return result

    def _apply(self, table: Table, clause: CheckedClause, moment: Moment, value: Any) -> Any:
        for checked in clause.effects:
            unit = moment.units[checked.role].name if moment.units else ""
            value = checked.effect.apply(table, value, Use(self.rule.title, unit, checked.amount))
        return value


@dataclass(frozen=True)
class AtEvent:
    """One rule's clauses at an event."""

    rule: OwnRule
    event: Event
    clauses: tuple[CheckedClause, ...]
    hooks: Hooks

    def __call__(
        self, table: Dispatcher, moments: Sequence[Moment], state: Any
    ) -> tuple[Any, list[Moment]]:
        """The state after every clause, and the moments that they have prevented."""
        by_units: dict[tuple[str, ...], list[Moment]] = {}
        for moment in moments:
            by_units.setdefault(tuple(unit.name for unit in moment.units), []).append(moment)
        prevented: list[Moment] = []
        groups_done: set[tuple[int, str]] = set()  # by clause
        for clause, (names, their_moments) in product(self.clauses, by_units.items()):
            now = Moment([self.event.holder.get(state, name) for name in names])
            if not self._may_act(now):
                continue
            met = [
                each
                for each in their_moments
                if clause.holds(table, Moment(now.units, each.detail))
            ]
            if (
                met
                and _answered_yes(table, clause, now)
                and self._test_allows(table, clause, names, state)
            ):
                group = their_moments[0].group
                again = bool(group) and (id(clause), group) in groups_done
                groups_done.add((id(clause), group))
                state = self._apply(table, clause, names, state, again)
                prevented += (
                    met if any(checked.effect.prevents for checked in clause.effects) else ()
                )
        return state, prevented

    def _may_act(self, moment: Moment) -> bool:
        first = moment.units[:1]
        return not any(self.hooks.gone(u) or self.event.name in _UNDER_WAY.of(u) for u in first)

    def _use(
        self, names: tuple[str, ...], role: int, amount: Any, written: WrittenEffect | None = None
    ) -> Use:
        return Use(
            self.rule.title, names[role] if names else "", amount, self.event.holder, written
        )

    def _is_gone(self, state: Any, use: Use) -> bool:
        return bool(use.unit) and self.hooks.gone(use.holder.get(state, use.unit))

    def _test_allows(
        self, table: Dispatcher, clause: CheckedClause, names: tuple[str, ...], state: Any
    ) -> bool:
        table.mark_fired(self.rule.name)
        test = clause.test
        if test is None:
            return True
        use = self._use(names, test.role, test.written.modifier)
        if self._is_gone(state, use):
            return False
        table.note(f"{self.rule.title}: {use.unit or 'a player'} must take {test.trial.label}.")
        return test.trial.passes(table, state, use) == (test.written.on == "success")

    def _apply(
        self,
        table: Dispatcher,
        clause: CheckedClause,
        names: tuple[str, ...],
        state: Any,
        again: bool,
    ) -> Any:
        if clause.test is None:
            table.note(f"{self.rule.title} applies.")
        first = self._use(names, 0, None)
        state = _on_unit(table, state, first, self._begun)
        for checked in clause.effects:
            use = self._use(names, checked.role, checked.amount, checked.written)
            if not (self._is_gone(state, use) or (again and checked.effect.shared)):
                state = checked.effect.apply(table, state, use)
        return _on_unit(table, state, first, _ended)

    def _begun(self, unit: Any) -> Any:
        events, chained = (*_UNDER_WAY.of(unit), self.event.name), _CHAINED.of(unit) + 1
        if chained > MOST_CHAINED:
            raise BadInput(
                f"the club's rules set one another off more than {MOST_CHAINED} times on "
                f"{unit.name}, ending with “{self.rule.title}” ({', then '.join(events)}). "
                "Switch some of them off, or give them conditions."
            )
        return _CHAINED.set(_UNDER_WAY.set(unit, events), chained)


@dataclass(frozen=True)
class _Chain:
    """A rule with the clauses of several own rules around it, the innermost first.

    It runs them in a loop. Nested calls would overflow the stack when events set each other off.
    """

    inner: Body
    layers: tuple[AtEvent, ...]

    def __call__(self, table: Dispatcher, state: Any, *args: Any) -> Any:
        afterwards = []
        for layer in reversed(self.layers):
            moments = tuple(layer.event.moments(table, state, *args))
            if not layer.event.before:
                afterwards.append((layer, moments))
                continue
            state, prevented = table.run_as(layer.rule.name, layer, moments, state)
            if prevented:
                rest = layer.event.rest(prevented, *args)
                if rest is None:
                    return state
                args = rest
        result = self.inner(table, state, *args)
        for layer, moments in reversed(afterwards):
            result = _changed(result, layer.event.part, partial(_after, table, layer, moments))
        return result


def _after(table: Dispatcher, layer: AtEvent, moments: tuple[Moment, ...], state: Any) -> Any:
    return table.run_as(layer.rule.name, layer, moments, state)[0]


class EventOverride(Override):
    """Runs a club's clauses at an event. Those on one rule are joined into one `_Chain`."""

    def over(self, inner: Body) -> Body:
        assert isinstance(self.body, AtEvent)
        if isinstance(inner, _Chain):
            return _Chain(inner.inner, (*inner.layers, self.body))
        return _Chain(inner, (self.body,))
