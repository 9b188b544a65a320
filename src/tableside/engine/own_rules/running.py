"""Runs one rule's checked clauses at one hook."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

from tableside.engine.kept import Kept
from tableside.engine.own_rules.checking import Checked
from tableside.engine.own_rules.hooks import Event, Figure, Hooks, Moment, Use
from tableside.engine.own_rules.written import Deed, OwnRule
from tableside.engine.table import Table

# The events whose clauses are acting on a unit. None is set off again from inside itself, so
# "when pinned, take a pin" ends. It is kept in the state, since a table may keep nothing.
_UNDER_WAY: Kept[tuple[str, ...]] = Kept("club_events", tuple[str, ...], ())


def _under_way(table: Table, state: Any, use: Use, change: Callable[[Any], Any]) -> Any:
    if not use.unit:
        return state
    return use.change(table, state, lambda unit: _UNDER_WAY.set(unit, change(_UNDER_WAY.of(unit))))


def _changed(whole: Any, part: str, change: Callable[[Any], Any]) -> Any:
    if not part:
        return change(whole)
    field, _, inner = part.partition(".")
    return whole.but(**{field: _changed(attrgetter(field)(whole), inner, change)})


def _agreed(table: Table, clause: Checked, moment: Moment) -> bool:
    names = (unit.name for unit in moment.units if unit)
    return clause.question is None or table.measure(clause.question, *names)


@dataclass(frozen=True)
class AtFigure:
    rule: OwnRule
    figure: Figure
    clauses: tuple[Checked, ...]

    def __call__(self, table: Table, result: Any, *args: Any) -> Any:
        moment = self.figure.moment(table, *args)
        for clause in self.clauses:
            if clause.holds(table, moment) and _agreed(table, clause, moment):
                result = _changed(
                    result, self.figure.part, partial(self._act, table, clause, moment)
                )
        return result

    def _act(self, table: Table, clause: Checked, moment: Moment, value: Any) -> Any:
        for act in clause.acts:
            unit = moment.units[act.role].name if moment.units else ""
            value = act.effect.apply(table, value, Use(self.rule.title, unit, act.amount))
        return value


@dataclass(frozen=True)
class AtEvent:
    rule: OwnRule
    event: Event
    clauses: tuple[Checked, ...]
    game: Hooks

    def __call__(self, table: Table, proceed: Callable[..., Any], state: Any, *args: Any) -> Any:
        moments = tuple(self.event.moments(table, state, *args))
        if self.event.before:
            state, prevented = self._run(table, moments, state)
            return state if prevented else proceed(state, *args)
        result = proceed(state, *args)
        return _changed(result, self.event.part, lambda after: self._run(table, moments, after)[0])

    def _run(self, table: Table, moments: tuple[Moment, ...], state: Any) -> tuple[Any, bool]:
        """The state after every clause, and whether any has prevented the event."""
        prevented = False
        for clause in self.clauses:
            met = set()
            for moment in moments:
                names = tuple(unit.name for unit in moment.units)
                now = Moment([self.event.holder.get(state, name) for name in names], moment.detail)
                if names in met or not (self._open_to(now) and clause.holds(table, now)):
                    continue
                met.add(names)
                if _agreed(table, clause, now) and self._cleared(table, clause, names, state):
                    state = self._act(table, clause, names, state)
                    prevented |= any(act.effect.prevents for act in clause.acts)
        return state, prevented

    def _open_to(self, moment: Moment) -> bool:
        first = moment.units[:1]
        return not any(self.game.gone(u) or self.event.name in _UNDER_WAY.of(u) for u in first)

    def _use(self, names: tuple[str, ...], role: int, amount: Any, deed: Deed | None = None) -> Use:
        return Use(self.rule.title, names[role] if names else "", amount, self.event.holder, deed)

    def _too_late(self, state: Any, use: Use) -> bool:
        return bool(use.unit) and self.game.gone(use.holder.get(state, use.unit))

    def _cleared(self, table: Table, clause: Checked, names: tuple[str, ...], state: Any) -> bool:
        table.touch(self.rule.name)
        hurdle = clause.hurdle
        if hurdle is None:
            return True
        use = self._use(names, hurdle.role, hurdle.gate.modifier)
        if self._too_late(state, use):
            return False
        table.note(f"{self.rule.title}: {use.unit or 'a player'} must take {hurdle.trial.label}.")
        return hurdle.trial.passes(table, state, use) == (hurdle.gate.on == "success")

    def _act(self, table: Table, clause: Checked, names: tuple[str, ...], state: Any) -> Any:
        if clause.hurdle is None:
            table.note(f"{self.rule.title} applies.")
        first = self._use(names, 0, None)
        state = _under_way(table, state, first, lambda events: (*events, self.event.name))
        for act in clause.acts:
            use = self._use(names, act.role, act.amount, act.deed)
            if not self._too_late(state, use):
                state = act.effect.apply(table, state, use)
        return _under_way(table, state, first, lambda events: events[:-1])
