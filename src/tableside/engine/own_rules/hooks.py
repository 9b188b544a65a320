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
    """How the state that a rule passes along holds its units."""

    get: Callable[[S, str], Any]
    put: Callable[[Table, S, Any], S]


#: For a rule whose state is the one unit that it concerns.
ALONE: Holder[Any] = Holder(lambda unit, name: unit, lambda table, old, unit: unit)


@dataclass(frozen=True)
class Moment:
    """One time that a hook is reached: a unit for each of its roles, and what its words read."""

    units: Sequence[Any]
    detail: Any = None
    group: str = ""  # moments of one group concern units that share some state


@dataclass(frozen=True)
class Use:
    """One use of an effect or a test."""

    title: str  # of the rule, to give as a reason
    unit: str  # empty at a hook that concerns no unit
    amount: Any  # a whole number, a `Total` or a choice, as the effect's phrase asks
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
    """Something that a clause can do to a figure, or to the state at an event.

    The blanks in its phrase say what it takes: {who}, {marker}, {until}, {text}, and as its
    amount a {number}, a {signed} one, {dice} or a {choice}. {s} makes a plural of the amount.
    """

    name: str
    label: str  # in a menu
    phrase: str
    apply: Callable[[Table, Any, Use], Any]
    choices: Mapping[str, str] = field(default_factory=dict)
    prevents: bool = False  # what was about to happen does not
    shared: bool = False  # it changes what a group shares, so a clause does it once for the group

    @cached_property
    def takes(self) -> tuple[str, ...]:
        return tuple(blank for _, blank, _, _ in Formatter().parse(self.phrase) if blank)

    @cached_property
    def amount(self) -> str | None:
        """The kind of amount that it takes."""
        return next((k for k in ("number", "signed", "dice", "choice") if k in self.takes), None)


@dataclass(frozen=True)
class Trial:
    """A test that a unit can be made to take. The use's amount is the modifier: more is easier."""

    name: str
    label: str  # "an order test"
    passes: Callable[[Table, Any, Use], bool]


@dataclass(frozen=True, eq=False)
class Hook:
    """A place in a game's rules where clauses can act."""

    name: str
    label: str  # finishes "When …"
    rule: Rule[..., Any]
    roles: tuple[str, ...]  # words about the first have no prefix; others' have, as "target-pins"
    effects: Sequence[Effect]
    _: KW_ONLY
    words: Vocabulary[Any] | None = None  # about a moment's detail
    without: tuple[str, ...] = ()  # those of them that would call this very rule
    part: str = ""  # the field of the rule's result to act on, such as "blow.points"

    @property
    def tests(self) -> Sequence[Trial]:
        return ()


@dataclass(frozen=True, eq=False)
class Figure(Hook):
    """A rule's result, for effects to change. `moment` takes the rule's arguments."""

    moment: Callable[..., Moment]


@dataclass(frozen=True, eq=False)
class Event(Hook):
    """A rule whose first argument is the state that it changes. `moments` takes its arguments.

    A clause acts once for each set of units among the moments.
    """

    moments: Callable[..., Iterable[Moment]]
    _: KW_ONLY
    before: bool = False  # clauses act before the rule, and not after it
    #: `rest(prevented, *arguments)`, where only some moments may be prevented: the arguments to go
    #: on with, or None if nothing is left. Both leave out the state.
    rest: Callable[..., tuple[Any, ...] | None] = lambda prevented, *arguments: None
    holder: Holder[Any] = ALONE
    trials: Sequence[Trial] = ()

    @property
    def tests(self) -> Sequence[Trial]:
        return self.trials


@dataclass(frozen=True, eq=False)
class Marking:
    """What a game must point out, for its units to carry a club's markers."""

    battle: Holder[Any]
    turn_end: Event  # markers run out just after it
    card: Rule[..., Any]  # (battle, unit) -> UnitCard, to show markers
    dials: Rule[..., Any]  # (battle, unit) -> dials, to correct them


@dataclass(frozen=True, eq=False)
class Hooks:
    """All that a game offers. A unit in a role has a `name`, and at an event `extras` too."""

    hooks: Sequence[Hook]
    unit_words: Vocabulary[Any] = field(default_factory=Vocabulary)
    gone: Callable[[Any], bool] = lambda unit: False  # whether a unit is out of the game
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
