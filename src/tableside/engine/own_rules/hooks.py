"""What a game lets rules without code change: figures, events, effects and tests."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from string import Formatter
from typing import Any, Generic, TypeVar

from tableside.engine.core.table import Rule, Table
from tableside.engine.declarations.conditions import Meaning, Vocabulary, Word
from tableside.engine.own_rules.schema import WrittenEffect

S = TypeVar("S")


@dataclass(frozen=True)
class Holder(Generic[S]):
    """How a rule's state holds its units: `get(state, name)` and `put(table, state, unit)`."""

    get: Callable[[S, str], Any]
    put: Callable[[Table, S, Any], S]


#: For a rule whose state is the one unit that it concerns.
ALONE: Holder[Any] = Holder(lambda unit, name: unit, lambda table, old, unit: unit)


@dataclass(frozen=True)
class Moment:
    """One time that a hook is reached: `units` for its roles, and a `detail` for its words.

    Moments of the same `group` concern units that share some state.
    """

    units: Sequence[Any]
    detail: Any = None
    group: str = ""


@dataclass(frozen=True)
class Use:
    """One use of an effect or a test, on the `unit` of this name, by the rule with this `title`.

    `unit` is empty at a hook that concerns none. `amount` is a whole number, a `Total` or a choice,
    as the effect's phrase asks. `holder` finds the unit, and `deed` is the effect as it was
    written.
    """

    title: str
    unit: str
    amount: Any
    holder: Holder[Any] = ALONE
    deed: WrittenEffect | None = None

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


@dataclass(frozen=True)
class Effect:
    """What a clause can do to a figure or to an event's state: `apply(table, value, use)`.

    `name` is for files, `label` for menus and `phrase` for sentences. The blanks in the phrase say
    what it takes: {who}, {marker}, {until}, {text}, and as its amount a {number}, a {signed} one,
    {dice} or a {choice} of `choices`. {s} makes a plural of the amount. If it `prevents`, the event
    does not happen. If it is `shared`, a clause does it once for each group of moments.
    """

    name: str
    label: str
    phrase: str
    apply: Callable[[Table, Any, Use], Any]
    choices: Mapping[str, str] = field(default_factory=dict)
    prevents: bool = False
    shared: bool = False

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
    rule. `part` is the field of the rule's result to act on, such as "blow.points".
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

    @property
    def tests(self) -> Sequence[Trial]:
        """The tests that a clause may call for here."""
        return ()


@dataclass(frozen=True, eq=False)
class Figure(Hook):
    """A `Hook` whose effects change a rule's result. `moment` takes the rule's arguments."""

    moment: Callable[..., Moment]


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

    @property
    def tests(self) -> Sequence[Trial]:
        return self.trials


@dataclass(frozen=True, eq=False)
class Marking:
    """What a game points out so that its units can carry a club's markers.

    `battle` holds the units, and markers run out just after `turn_end`. The rules `card` and
    `dials` take (battle, unit), and give the `UnitCard` that shows markers and the dials that
    correct them.
    """

    battle: Holder[Any]
    turn_end: Event
    card: Rule[..., Any]
    dials: Rule[..., Any]


@dataclass(frozen=True, eq=False)
class Hooks:
    """A game's `hooks` for rules without code, and the `unit_words` about any unit in a role.

    Such a unit has a `name`, and at an event `extras` too. `gone(unit)` says whether it is out of
    the game, and `marking` lets it carry markers.
    """

    hooks: Sequence[Hook]
    unit_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    gone: Callable[[Any], bool] = lambda unit: False
    marking: Marking | None = None

    def vocabulary(self, hook: Hook) -> Vocabulary[Moment]:
        """The hook's own words, then the unit words for each of its roles."""
        whole: Vocabulary[Moment] = Vocabulary()
        own = hook.words or Vocabulary()
        whole.words |= {n: _about_detail(w) for n, w in own.words.items() if n not in hook.without}
        whole.meanings |= {name: each for name, each in own.meanings.items() if name in whole.words}
        for index, role in enumerate(hook.roles):
            for name, meaning in self.unit_words.meanings.items():
                key = f"{role}-{name}" if index else name
                whole.words.setdefault(key, _about_unit(self.unit_words.words[name], index))
                phrase = meaning.phrase.replace("{who}", f"the {role}")
                whole.meanings.setdefault(key, Meaning(phrase, meaning.values))
        return whole


def _about_detail(word: Word[Any]) -> Word[Moment]:
    def about(table: Table, moment: Moment) -> Any:
        return word(table, moment.detail)

    about.__annotations__ = word.__annotations__
    return about


def _about_unit(word: Word[Any], index: int) -> Word[Moment]:
    # A role may be empty, as when a gun fires at a point.
    return lambda table, moment: bool(unit := moment.units[index]) and word(table, unit)
