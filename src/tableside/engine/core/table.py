"""The Table: all that a rule may ask of the world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, runtime_checkable

from tableside.engine.core.dice import Dice, Successes
from tableside.engine.core.questions import AskedQuestion, Choice, Fact
from tableside.engine.core.rulebook_view import RulebookView
from tableside.engine.core.score import Score
from tableside.engine.core.values import Value

P = ParamSpec("P")
T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)
S = TypeVar("S")
Link = tuple[Any, ...]  # a rule, and its arguments after the first


@runtime_checkable
class Rule(Protocol[P, R_co]):
    """A function that house rules can change. Calling it runs the table's version of it."""

    name: str
    rolls: bool
    record: Callable[..., str] | None

    @property
    def body(self) -> Callable[Concatenate["Table", P], R_co]:
        """The function as it was declared, with no house rule on it."""

    def __call__(self, table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> R_co: ...


Bodies = dict[Rule[..., Any], Callable[..., Any]]

#: Draws a `HexMap` for the log. It is called only where there is a log to show it.
Picture = Callable[[], Any]


class Roll(Value, Generic[T]):
    """One roll for `Table.together`: the `dice`, `what` they are for, and the score `why`.

    `stream` is the name for `Table.stream`.
    """

    dice: Dice[T]
    what: str
    why: Score | None = None
    stream: str = ""


class Table(ABC):
    """The first argument of every rule, through which it rolls dice and asks questions.

    In play the players answer, in odds every answer is tried, and in a playtest bots answer.
    `rulebook` is the `Rulebook` in force. `explains` is false where nobody reads a result's
    reasons, so that a rule may leave them out.

    >>> from tableside.engine.odds.examples import chances
    >>> def damage(table):
    ...     return table.roll(Successes(2, need=4), "Roll for damage")
    >>> chances(damage)
    0: 1/4, 1: 1/2, 2: 1/4
    """

    explains = True

    def __init__(self, rulebook: RulebookView) -> None:
        self.rulebook = rulebook

    # Asking

    @abstractmethod
    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        """Roll `dice`. `what` tells the player what for, and `why` is the target number's score."""

    def attempt(self, dice: Dice[T], what: str, need: Score | None) -> T:
        """Roll `dice` for `what` against `need`, then again for any re-roll that it carries."""
        result = self.roll(dice, what, need)
        if need is None:
            return result
        for offer in need.offers:
            adds = need.reroll not in (offer.reroll, "all dice")
            helps = adds and dice.has_rerolls(result, need.but(reroll=offer.reroll))
            if helps and self.rulebook.written.take_up(self, offer):
                need = need.rerolling(offer.reroll)
        if not need.reroll:
            return result
        again = f"{what}, re-rolling {need.reroll}"
        if need.reroll == "all dice":
            return self.roll(dice, again)
        return dice.rerolled(result, need, lambda dice: self.roll(dice, again))

    def passes(self, need: int | Score, what: str) -> bool:
        """Whether one D6, rolled for `what`, reaches `need`."""
        if isinstance(need, Score):
            return bool(self.attempt(Successes(1, need.value), what, need))
        return bool(self.roll(Successes(1, need), what))

    def together(self, rolls: Sequence[Roll[T]]) -> tuple[T, ...]:
        """The results of independent `rolls`, which players enter in one form."""
        return self.each(
            lambda table, r: table.stream(r.stream).attempt(r.dice, r.what, r.why), rolls
        )

    def stream(self, name: str) -> "Table":
        """This table. A playtest may draw its next roll from the random stream called `name`."""
        return self

    def measure(
        self,
        fact: Fact[T],
        *subjects: str,
        options: Mapping[Any, str] | None = None,
        default: T | None = None,
        known: T | None = None,
        barred: Mapping[Any, str] | None = None,
        wording: str | None = None,
    ) -> T:
        """Learn a `fact` about some `subjects`. If the answer is `known`, nobody is asked.

        `options`, `default` and `wording` replace the fact's own this once. `barred` maps the
        answers that the rules refuse to their reasons.
        """
        options, default = fact.narrowed(options, default)
        return self._ask(
            AskedQuestion(fact, subjects, options, default, wording, None, known, barred)
        )

    def choose(
        self,
        choice: Choice[T],
        side: str,
        *subjects: str,
        options: Mapping[Any, str] | None = None,
        default: T | None = None,
        barred: Mapping[Any, str] | None = None,
        most: int | None = None,
        wording: str | None = None,
    ) -> T:
        """Put a `choice` about some `subjects` to a `side`.

        `most` limits a choice of many. The other keywords are those of `measure`.
        """
        options, default = choice.narrowed(options, default)
        asked = AskedQuestion(choice, subjects, options, default, wording, side, None, barred, most)
        return self._ask(asked)

    @abstractmethod
    def _ask(self, asked: AskedQuestion[T], /) -> T: ...

    def commit(self, battle: S) -> S:
        """Make what an action has done so far stand, even if it is interrupted from here on.

        Go on from the battle that this returns: in play it includes whatever other actions and
        corrections have happened while this action waited for an answer.
        """
        return battle

    # Looping, in ways that odds can merge

    def through(self, state: Any, *links: Link) -> Any:
        """Pass `state` through each `(rule, *args)` in turn, as `rule(table, state, *args)`."""
        for rule, *args in links:
            state = rule(self, state, *args)
        return state

    def fold(self, step: Rule[..., S], state: S, items: Iterable[Any], *args: Any) -> S:
        """Carry `state` through `step(table, state, item, *args)` for each item."""
        for item in items:
            state = step(self, state, item, *args)
        return state

    def until(self, done: Callable[[S], bool], step: Rule[..., S], state: S, *args: Any) -> S:
        """Repeat `step(table, state, *args)` until the state is `done`."""
        while not done(state):
            state = step(self, state, *args)
        return state

    def each(self, part: Callable[..., T], items: Iterable[Any], *args: Any) -> tuple[T, ...]:
        """`part(table, item, *args)` for independent items, whose questions share one form."""
        return tuple([part(self, item, *args) for item in items])

    def combine(
        self, join: Rule[..., T], part: Rule[..., T], items: Sequence[Any], *args: Any
    ) -> T:
        """`each` of the items, made into one result by `join(table, so_far, next, *args)`."""
        first, *rest = self.each(part, items)
        return self.fold(join, first, rest, *args)

    # Logging, which can never change a result

    def note(  # noqa: B027
        self, text: str, *values: object, secret: str | None = None, picture: Picture | None = None
    ) -> None:
        """Add `text` to the log. Any `values` fill its `{}`, and only where a log is kept.

        `secret` names the one side that may read it, and `picture()` draws a `HexMap` for it.
        """

    def moved(self, unit: str) -> None:  # noqa: B027
        """Say that a `unit` has moved, so that facts remembered about it are forgotten."""

    def assume(self, value: str) -> None:  # noqa: B027
        """Say that a guess, which `value` names, is deciding this result."""

    def aside(self, work: Callable[..., T], *args: Any) -> T:
        """Run `work(table, *args)` as a rare mishap, whose target numbers no form shows ahead."""
        return work(self, *args)

    def quietly(self, work: Callable[..., T], *args: Any) -> T:
        """Run `work(table, *args)` as bookkeeping: a house rule that changes it earns no badge."""
        return work(self, *args)
