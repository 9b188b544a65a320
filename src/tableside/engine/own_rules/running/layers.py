"""Lays clauses on a game's rules: which of them act at a call, and in what order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.score import Score
from tableside.engine.core.values import FrozenMap
from tableside.engine.declarations.house_rules import Body, Override
from tableside.engine.declarations.rule_state import Kept
from tableside.engine.own_rules.catalogue import Catalogue
from tableside.engine.own_rules.checking.clauses import CheckedClause
from tableside.engine.own_rules.derived.from_rules import battle_of
from tableside.engine.own_rules.derived.signatures import changed
from tableside.engine.own_rules.hooks import Event, Figure, Frame, Moment, SideRole
from tableside.engine.own_rules.nouns.abilities import Carried, abilities
from tableside.engine.own_rules.running.clauses import ClauseRun, counted_so_far, units_now
from tableside.errors import BadInput

MOST_CHAINED = 100  # clauses that one clause may set off, directly or not
DEEPEST_CHAIN = 20  # events within events
_DEEPEST_READING = 3  # hooks whose conditions read other hooks

# The events whose clauses are acting on a unit, or in the battle. None is set off again on a unit
# from inside itself, so "when pinned, take a pin" ends. The state keeps it, as a table may not.
_UNDER_WAY: Kept[tuple[str, ...]] = Kept("club_events", tuple[str, ...], ())
# How many clauses have acted since the outermost of those events began.
_CHAINED = Kept("club_clauses", int, 0)


class Layer(ABC):
    """The clauses of one house rule at one hook, which act all `before` its rule or all after.

    `badge` is the house rule to credit; the game's own abilities have none.
    """

    def __init__(
        self, catalogue: Catalogue, clauses: Sequence[CheckedClause], badge: str | None
    ) -> None:
        self.hook, self.before, self.badge = clauses[0].hook, clauses[0].before, badge
        self._catalogue, self._clauses = catalogue, clauses
        self._signature = catalogue.signature(self.hook)
        self._carriers = sorted({each.carrier for each in clauses if each.carrier is not None})
        self._carried_by = lru_cache(256)(self._clauses_of)
        on_units = not self.hook.sides and all(each.carrier is not None for each in clauses)
        self._needs = {each.rule.name for each in clauses} if on_units else None

    @abstractmethod
    def moments(self, table: Dispatcher, arguments: tuple[Any, ...]) -> Iterable[Moment]:
        """Each time that a call reaches its hook."""

    def is_idle(self, table: Dispatcher, arguments: tuple[Any, ...]) -> bool:
        """Whether every clause needs an ability that the units in a call lack, as is usual."""
        if self._needs is None or abilities in table.rulebook.bodies:
            return False
        for moment in self.moments(table, arguments):
            for role in self._carriers:
                unit = moment.units[role]
                if unit and not self._needs.isdisjoint(abilities.body(table, unit)):
                    return False
        return True

    def carried(
        self, table: Dispatcher, units: Sequence[Any], arguments: tuple[Any, ...]
    ) -> list[tuple[CheckedClause, int]]:
        """The clauses that can act for these units, each with its carrier's number."""
        return self._carried_by(
            *[self._abilities(table, units[role], arguments) for role in self._carriers]
        )

    def _clauses_of(self, *carried: Carried) -> list[tuple[CheckedClause, int]]:
        has = dict(zip(self._carriers, carried, strict=True))
        return [
            (clause, 0 if clause.carrier is None else has[clause.carrier][clause.rule.name])
            for clause in self._clauses
            if clause.carrier is None or clause.rule.name in has[clause.carrier]
        ]

    def _abilities(self, table: Dispatcher, someone: Any, arguments: tuple[Any, ...]) -> Carried:
        """A side has the abilities of all its units that are in play."""
        if not isinstance(someone, SideRole):
            return self._read(table, abilities, someone) if someone else FrozenMap()
        battle = self._battle(table, arguments)
        units = battle.living(someone.side) if battle else ()
        carried = (self._read(table, abilities, unit).items() for unit in units)
        return FrozenMap(sorted(chain(*carried)))

    def _read(self, table: Dispatcher, read: Callable[..., Any], subject: Any) -> Any:
        outer = table.reading
        table.reading = (*outer, self.hook.rule)
        try:
            return read(table, subject)
        finally:
            table.reading = outer

    def _battle(self, table: Dispatcher, arguments: tuple[Any, ...]) -> Any:
        return battle_of(table, self._signature, arguments) if self._signature else arguments[0]

    def _credit(self, table: Dispatcher) -> None:
        if self.badge and self.badge not in table.fired:
            table.mark_fired(self.badge)


@dataclass(slots=True)
class Call:
    """A call of a rule on its way through the layers. If it is `done`, the rule is not to run."""

    arguments: tuple[Any, ...]
    result: Any = None
    done: bool = False


class FigureLayer(Layer):
    """A `Layer` at a figure."""

    hook: Figure

    def moments(self, table: Dispatcher, arguments: tuple[Any, ...]) -> Iterable[Moment]:
        return (self.hook.moment(table, *arguments),)

    def __call__(self, table: Dispatcher, call: Call, roll_again: Body) -> None:
        moment = self.hook.moment(table, *call.arguments)
        frame = None
        for clause, number in self.carried(table, moment.units, call.arguments):
            if frame is None:
                frame = Frame(moment.units, moment.detail, self._battle(table, call.arguments))
            frame.arguments, frame.result, frame.number = call.arguments, call.result, number
            if self._read(table, clause.holds, frame):
                run = ClauseRun(table, clause, frame, call.result, self.badge)
                run.roll_again = partial(table.run_as, None, roll_again, *call.arguments)
                if clause.hook.rule.rolls:
                    self._act(table, run)
                else:
                    self._read(table, self._act, run)
                self._take_result(table, call, run)

    def _act(self, table: Dispatcher, run: ClauseRun) -> None:
        if run.clause.offers_re_roll:
            run.offer_re_roll()
        elif run.agreed():
            run.act()
            run.prevented |= run.clause.instead

    def _take_result(self, table: Dispatcher, call: Call, run: ClauseRun) -> None:
        before, after = call.result, run.value
        if run.prevented or after != before or run.frame.arguments != call.arguments:
            self._credit(table)
            if self.badge and isinstance(after, Score):
                after = after.credited(self.badge, before or Score(0))
            call.result, call.arguments = after, run.frame.arguments
            call.done |= run.prevented


class EventLayer(Layer):
    """A `Layer` at an event."""

    hook: Event

    def moments(self, table: Dispatcher, arguments: tuple[Any, ...]) -> Iterable[Moment]:
        return self.hook.moments(table, *arguments)

    def __call__(
        self, table: Dispatcher, moments: Sequence[Moment], state: Any, call: Call
    ) -> tuple[Any, list[Moment]]:
        """The state after every clause, and the moments that they have prevented."""
        by_units: dict[tuple[str, ...], list[Moment]] = {}
        for moment in moments:
            by_units.setdefault(tuple(u and u.name for u in moment.units), []).append(moment)
        due = [
            (clause, number, theirs)
            for theirs in by_units.values()
            for clause, number in self.carried(table, theirs[0].units, call.arguments)
        ]
        holds_battle = self._catalogue.holds_battle(self.hook)
        if due and holds_battle:
            state = counted_so_far(table, state)
        prevented: list[Moment] = []
        groups_done: set[tuple[CheckedClause, str]] = set()
        for clause, number, theirs in sorted(due, key=lambda each: self._clauses.index(each[0])):
            units = units_now(self.hook, state, theirs[0].units)
            if not self._may_act(units):
                continue
            battle = state if holds_battle else self._battle(table, call.arguments)
            base = Frame(units, None, battle, call.arguments, number=number)
            if not (met := self._meeting(table, clause, base, theirs)):
                continue
            run = ClauseRun(table, clause, met[0][1], state, self.badge)
            if run.agreed():
                group = theirs[0].group
                run.again = bool(group) and (clause, group) in groups_done
                groups_done.add((clause, group))
                if any(each.effect.on_arguments for each in (*clause.effects, *clause.otherwise)):
                    run.frame.arguments = call.arguments
                given = run.frame.arguments
                state = self.act(table, run)
                if run.frame.arguments is not given:
                    call.arguments = run.frame.arguments
                if run.prevented:
                    prevented += (moment for moment, _ in met)
        return state, prevented

    def _meeting(
        self, table: Dispatcher, clause: CheckedClause, base: Frame, moments: Sequence[Moment]
    ) -> list[tuple[Moment, Frame]]:
        """The moments that meet a clause's condition, each with its frame."""
        frames = (
            (each, replace(base, detail=each.detail, arguments=each.arguments or base.arguments))
            for each in moments
        )
        return [(each, frame) for each, frame in frames if self._read(table, clause.holds, frame)]

    def act(self, table: Dispatcher, run: ClauseRun) -> Any:
        """The state after a clause has acted, with its event under way meanwhile."""
        self._credit(table)
        if not (run.clause.test or run.clause.written.button):
            table.note(f"{run.title} applies.")
        units = run.frame.units
        run.value = self._on_keepers(table, run.value, units, partial(self._begun, run.title))
        run.act()
        return self._on_keepers(table, run.value, units, _ended)

    def _may_act(self, units: Sequence[Any]) -> bool:
        if not _is_unit(units[0] if units else None):
            return True
        return not (
            self._catalogue.game.gone(units[0]) or self.hook.name in _UNDER_WAY.of(units[0])
        )

    def _on_keepers(
        self, table: Dispatcher, state: Any, units: Sequence[Any], change: Callable[[Any], Any]
    ) -> Any:
        """Change the first unit, and the battle if that is the state."""
        if self._catalogue.holds_battle(self.hook) and hasattr(state, "extras"):
            state = change(state)
        if not _is_unit(units[0] if units else None):
            return state
        holder = self.hook.holder
        return holder.put(table, state, change(holder.get(state, units[0].name)))

    def _begun(self, title: str, keeper: Any) -> Any:
        events, chained = (*_UNDER_WAY.of(keeper), self.hook.name), _CHAINED.of(keeper) + 1
        if chained > MOST_CHAINED or len(events) > DEEPEST_CHAIN:
            raise too_many(title, f" ({', then '.join(dict.fromkeys(events))})")
        return _CHAINED.set(_UNDER_WAY.set(keeper, events), chained)


def too_many(title: str, where: str = "") -> BadInput:
    """The error for a chain of rules that has passed its bounds, ending with this one."""
    return BadInput(
        f"the club's rules set one another off more than {MOST_CHAINED} times, or {DEEPEST_CHAIN} "
        f"deep, ending with “{title}”{where}. Switch some of them off, or give them conditions."
    )


def _is_unit(someone: Any) -> bool:
    return bool(someone) and not isinstance(someone, SideRole)


def _ended(keeper: Any) -> Any:
    events = _UNDER_WAY.of(keeper)[:-1]
    keeper = _UNDER_WAY.set(keeper, events)
    return keeper if events else _CHAINED.set(keeper, 0)


def layer_for(catalogue: Catalogue, clauses: Sequence[CheckedClause], badge: str | None) -> Body:
    """The layer for clauses that share a hook and a timing."""
    return (EventLayer if isinstance(clauses[0].hook, Event) else FigureLayer)(
        catalogue, clauses, badge
    )


@dataclass(frozen=True)
class _Stack:
    """A rule with layers around it, the innermost first.

    It runs them in a loop. Nested calls would overflow the stack when events set each other off.
    """

    inner: Body
    layers: tuple[Any, ...]

    def __call__(self, table: Dispatcher, *arguments: Any) -> Any:
        if (reading := table.reading) and (
            len(reading) >= _DEEPEST_READING or self.layers[0].hook.rule in reading
        ):
            return self.inner(table, *arguments)
        if len(self.layers) == 1 and self.layers[0].is_idle(table, arguments):
            return self.inner(table, *arguments)
        call, afterwards = Call(arguments), []
        for place in range(len(self.layers) - 1, -1, -1):
            layer = self.layers[place]
            is_event = isinstance(layer, EventLayer)
            moments = tuple(layer.moments(table, call.arguments)) if is_event else ()
            if not layer.before:
                afterwards.append((place, moments))
            elif is_event:
                state, prevented = table.run_as(
                    layer.badge, layer, moments, call.arguments[0], call
                )
                others = (
                    layer.hook.rest(prevented, *call.arguments[1:])
                    if prevented
                    else call.arguments[1:]
                )
                if others is None:
                    return state
                call.arguments = (state, *others)
            elif not call.done:
                table.run_as(layer.badge, layer, call, self.inner)
        if not call.done:
            call.result = self.inner(table, *call.arguments)
        for place, moments in reversed(afterwards):
            layer = self.layers[place]
            if isinstance(layer, EventLayer):
                path = tuple(filter(None, layer.hook.part.split(".")))
                call.result = changed(
                    call.result, path, partial(_after, table, layer, moments, call)
                )
            else:
                beneath = _Stack(self.inner, self.layers[:place]) if place else self.inner
                table.run_as(layer.badge, layer, call, beneath)
        return call.result


def _after(
    table: Dispatcher, layer: EventLayer, moments: Sequence[Moment], call: Call, state: Any
) -> Any:
    return table.run_as(layer.badge, layer, moments, state, call)[0]


class LayerOverride(Override):
    """Runs a `Layer`. Those on one rule are joined into one `_Stack`."""

    def over(self, inner: Body) -> Body:
        if isinstance(inner, _Stack):
            return _Stack(inner.inner, (*inner.layers, self.body))
        return _Stack(inner, (self.body,))
