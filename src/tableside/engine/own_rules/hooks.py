"""What a game lets rules without code change: figures, events, effects and tests."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from string import Formatter
from typing import Any, Generic, TypeVar

from tableside.engine.core.table import Rule, Table
from tableside.engine.core.values import FrozenMap, Value
from tableside.engine.declarations.conditions import Vocabulary
from tableside.engine.own_rules.schema import WrittenEffect

S = TypeVar("S")


@dataclass(frozen=True)
class Holder(Generic[S]):
    """How a rule's state holds its units: `get(state, name)` and `put(table, state, unit)`."""

    get: Callable[[S, str], Any]
    put: Callable[[Table, S, Any], S]


#: For a rule whose state is the one unit that it concerns.
ALONE: Holder[Any] = Holder(lambda unit, name: unit, lambda table, old, unit: unit)


class SideRole(Value):
    """Stands in a role that is a whole side, where other roles have a unit."""

    name: str

    @property
    def side(self) -> str:
        """Its own name, as a unit gives its side's."""
        return self.name


class Moment(Value):
    """One time that a hook is reached: `units` for its roles, and a `detail` for its words.

    Moments of the same `group` concern units that share some state. `arguments` are the rule's,
    where they are narrowed to this moment.
    """

    units: Sequence[Any]
    detail: Any = None
    group: str = ""
    arguments: tuple[Any, ...] | None = None


@dataclass(slots=True)
class Frame:
    """All that a clause's words can read at one moment.

    `number` is its carrier's number for the ability, and `found` caches what selectors find.
    """

    units: Sequence[Any]
    detail: Any = None
    battle: Any = None
    arguments: tuple[Any, ...] = ()
    result: Any = None
    number: int = 0
    found: dict[Any, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Use:
    """One use of an effect or a test, on the `unit` of this name, by the rule with this `title`.

    `unit` is empty at a hook that concerns none. `amount` is a whole number, a `Total` or a choice,
    as the effect's phrase asks. `holder` finds the unit, and `deed` is the effect as it was
    written. `target` names the other unit concerned, and `noun` is the counter or the ability that
    the effect names. If a player `pressed` its button, it may refuse the action.
    """

    title: str
    unit: str
    amount: Any
    holder: Holder[Any] = ALONE
    deed: WrittenEffect | None = None
    target: str = ""
    noun: Any = None
    pressed: bool = False

    @property
    def what(self) -> str:
        """What a roll is for."""
        return f"{self.title}, for {self.unit}" if self.unit else self.title

    def rolled(self, table: Table) -> int:
        """The amount, where it is dice."""
        return max(0, int(table.roll(self.amount, self.what)))

    def change(self, table: Table, state: S, change: Callable[[Any], Any]) -> S:
        """The state with a change made to the unit."""
        changed: S = self.holder.put(table, state, change(self.holder.get(state, self.unit)))
        return changed


@dataclass(frozen=True, eq=False)
class Effect:
    """What a clause can do to a figure or to an event's state: `apply(table, value, use)`.

    `name` is for files, `label` for menus and `phrase` for sentences. The blanks in the phrase say
    what it takes: {who}, {target}, {marker}, {counter}, {ability}, {until}, {text}, and as its
    amount a {number}, a {signed} one, {dice} or a {choice} of `choices`. {s} makes a plural of the
    amount. If it `prevents`, the event does not happen. If it is `shared`, a clause does it once
    for each group of moments.

    With `on_battle` its state is the whole battle, never one unit, and with `on_arguments` its
    value is the tuple of the rule's arguments. If it `overwrites` a figure, that is not rolled for.
    Menus tuck a `minor` one away.
    """

    name: str
    label: str
    phrase: str
    apply: Callable[[Table, Any, Use], Any]
    choices: Mapping[str, str] | Callable[[Any], Mapping[str, str]] = field(default_factory=dict)
    prevents: bool = False
    shared: bool = False
    _: KW_ONLY
    on_battle: bool = False
    on_arguments: bool = False
    overwrites: bool = False
    minor: bool = False

    def choices_in(self, rulebook: Any) -> Mapping[str, str]:
        """Its choices, which may be a function of the rulebook, such as a chart's labels."""
        return self.choices if isinstance(self.choices, Mapping) else self.choices(rulebook)

    @cached_property
    def takes(self) -> tuple[str, ...]:
        """The names of the blanks in its phrase."""
        return tuple(blank for _, blank, _, _ in Formatter().parse(self.phrase) if blank)

    @cached_property
    def amount(self) -> str | None:
        """The kind of amount that it takes."""
        return next((k for k in ("number", "signed", "dice", "choice") if k in self.takes), None)


@dataclass(frozen=True)
class Trial:
    """A test that a clause can call for, with a `name`, and a `label` such as "an order test".

    `passes(table, state, use)` rolls it. The use's amount is the modifier: more is easier.
    """

    name: str
    label: str
    passes: Callable[[Table, Any, Use], bool]


@dataclass(frozen=True, eq=False)
class Hook:
    """A `rule` at which clauses can have `effects`, with a `name`, and a `label` to follow "When".

    `roles` names the units concerned. Words about the first have no prefix, and others' have, as in
    "target-pins". `words` are about a moment's detail, `without` those that would call this very
    rule. `part` is the field of the rule's result to act on, such as "blow.points". The
    roles in `sides` are whole sides.
    """

    name: str
    label: str
    rule: Rule[..., Any]
    roles: tuple[str, ...]
    effects: Sequence[Effect]
    _: KW_ONLY
    words: Vocabulary[Any] | None = None
    without: tuple[str, ...] = ()
    part: str = ""
    sides: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Figure(Hook):
    """A `Hook` whose effects change a rule's result. `moment` takes the rule's arguments.

    Clauses roll no dice at a query, which may be read many times, unless it `may_roll`.
    """

    moment: Callable[..., Moment]
    _: KW_ONLY
    may_roll: bool = False


@dataclass(frozen=True, eq=False)
class Event(Hook):
    """A `Hook` on a rule that changes its first argument. `moments` takes the rule's arguments.

    A clause acts once for each set of units among the moments, after the rule or else `before` it.
    `holder` finds the units in the state, and `trials` are the tests on offer. Where only some
    moments may be prevented, `rest(prevented, *arguments)` gives the arguments to go on with, or
    None if nothing is left. Both leave out the state.
    """

    moments: Callable[..., Iterable[Moment]]
    _: KW_ONLY
    before: bool = False
    rest: Callable[..., tuple[Any, ...] | None] = lambda prevented, *arguments: None
    holder: Holder[Any] = ALONE
    trials: Sequence[Trial] = ()


@dataclass(frozen=True, eq=False)
class Favourite:
    """A hook derived from a `rule`, under a `name` and a `label` that menus offer first.

    `roles` renames its units, `part` narrows it to one field of the result, and `effects` come
    before the derived ones. `before` and `may_roll` are as for an `Event` and a `Figure`.
    """

    name: str
    label: str
    rule: Rule[..., Any]
    _: KW_ONLY
    roles: tuple[str, ...] = ()
    effects: Sequence[Effect] = ()
    part: str = ""
    before: bool = False
    may_roll: bool = False


@dataclass(frozen=True)
class Cost:
    """Something that a club's action `takes`, such as the unit's attack for the turn.

    It has a `name` for files and a `label` for sentences.
    `why_not(table, battle, name)` is the reason why it cannot be paid, if any.
    `pay(table, battle, name)` gives the battle, and whether the action goes ahead.
    One that is `free` only says when the action may be taken.
    """

    name: str
    label: str
    why_not: Callable[[Table, Any, str], str | None]
    pay: Callable[[Table, Any, str], tuple[Any, bool]]
    free: bool = False


@dataclass(frozen=True)
class Relation:
    """Units that a selector can look among, with a `name` and a `label` such as "passengers".

    `of(table, battle, unit)` gives them.
    """

    name: str
    label: str
    of: Callable[[Table, Any, Any], Iterable[Any]]


@dataclass(frozen=True, eq=False)
class Marking:
    """What a game points out so that a club's markers, counters and actions reach its players.

    `battle` holds the units, and markers run out just after `turn_end`. The rules `card`, `dials`
    and `offers` take (battle, unit), and give its `UnitCard`, dials and offers. `board`,
    `table_dials` and `table_offers` take the battle first, and counters are reset after the rule
    `turn_over`. With those, the battle has `extras` too.
    """

    battle: Holder[Any]
    turn_end: Event
    card: Rule[..., Any]
    dials: Rule[..., Any]
    _: KW_ONLY
    offers: Rule[..., Any] | None = None
    board: Rule[..., Any] | None = None
    table_dials: Rule[..., Any] | None = None
    table_offers: Rule[..., Any] | None = None
    turn_over: Rule[..., Any] | None = None


@dataclass(frozen=True, eq=False)
class Hooks:
    """What a game adds to the hooks that are derived from its rules. All of it is optional.

    `hooks` are those that menus offer first, and `unit_words` are about any unit in a role. Such a
    unit has a `name`, and at an event `extras` too. `gone(unit)` says whether it is out of the
    game, and `marking` lets it carry markers.

    Any clause may have the `effects` on a unit, call for the `trials`, and use the `battle_words`.
    `pair_words` are about a tuple of the battle and a hook's first two units, `place_words` about
    one of the battle and a unit in any role, such as where it stands, and `side_words` about one of
    the battle and a side's name: a side in a role, or a unit's. `words_for` and `effects_for`
    apply, by type, to any rule's arguments and results. The rules in `bookkeeping` only store
    state, and so are no hooks.

    `costs` are what actions may take, and `relations` what selectors may look among. A selector
    asks `distance(table, battle, one, other)` and `sight(...)` before it asks the players, who are
    asked on None. `length` formats a distance, and only a unit that is `on_table` is near anything.
    `innate(table, unit)` gives the names or codes on its card that may be abilities, with numbers.
    """

    hooks: Sequence[Hook | Favourite] = ()
    unit_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    gone: Callable[[Any], bool] = lambda unit: bool(getattr(unit, "gone", False))
    marking: Marking | None = None
    _: KW_ONLY
    effects: Sequence[Effect] = ()
    trials: Sequence[Trial] = ()
    battle_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    pair_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    place_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    side_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    words_for: Mapping[type, Vocabulary[Any]] = field(default_factory=dict)
    effects_for: Mapping[type, Sequence[Effect]] = field(default_factory=dict)
    bookkeeping: Sequence[Rule[..., Any]] = ()
    costs: Sequence[Cost] = ()
    relations: Sequence[Relation] = ()
    distance: Callable[[Table, Any, Any, Any], float | None] = lambda table, battle, a, b: None
    sight: Callable[[Table, Any, Any, Any], bool | None] = lambda table, battle, a, b: None
    length: str = "{:g}″"
    on_table: Callable[[Any], bool] = lambda unit: True
    innate: Callable[[Table, Any], FrozenMap[str, int]] = lambda table, unit: FrozenMap()
