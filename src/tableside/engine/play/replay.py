"""Play: run a step with the answers so far, and stop at the first questions still open."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from operator import itemgetter
from random import Random
from typing import Any, Literal, TypeVar

from pydantic_core import to_jsonable_python

from tableside.engine.core.dice import Dice, Face, Symbols
from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.distribution import Distribution
from tableside.engine.core.questions import AskedQuestion, GivenAnswer, GivenAnswers, Refused
from tableside.engine.core.score import Score
from tableside.engine.core.table import Picture, Rule
from tableside.engine.core.values import Value
from tableside.engine.odds.preview import BUDGET, field_for
from tableside.engine.odds.solver import OverBudget, Solver
from tableside.engine.rulebook.blame import blaming_own_rules
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.steps import Step
from tableside.engine.rulebook.unattended import check_rollable
from tableside.engine.widgets.forms import Field, options_of
from tableside.engine.widgets.hexmap import HexMap
from tableside.errors import BadInput

T = TypeVar("T")

MOST_RESULTS = 40  # past this, entering the dice is quicker than finding the result in a list


class Speed(StrEnum):
    """Who rolls the dice, and how much of a result the players enter."""

    APP = "app"  # the app rolls
    GUIDED = "guided"  # the players roll, and enter each count
    RECORD = "record"  # they have rolled already, and pick the result


class Answer(Value):
    """What the players entered for one prompt, or the app rolled for it."""

    value: Any  # as JSON
    faces: tuple[Face, ...] = ()  # if the app rolled
    draws: tuple[int, ...] = ()  # the places in the action's random sequence that it used


# Marks a recordable rule whose dice have begun to be rolled, so that a change of speed cannot
# discard them.
_BEING_ROLLED = Answer(None)


class LogLine(Value):
    """A sentence of the log."""

    text: str
    by: str | None = None  # the house rule that wrote it
    faces: tuple[Face, ...] = ()
    why: Score | None = None
    assumed: tuple[str, ...] = ()
    secret: str | None = None  # the one side that may read it
    picture: HexMap | None = None


@dataclass(frozen=True)
class Prompt:
    """An open question. Its field's name is the key to answer it under."""

    kind: Literal["roll", "result", "fact", "choice"]
    field: Field  # with no options for `Symbols`: the answer lists a face for each die
    side: str | None = None  # whose choice it is; anyone may enter dice and facts
    dice: Dice[Any] | None = None
    why: Score | None = None
    by: str | None = None
    asked: AskedQuestion[Any] | None = None  # of a fact or a choice


class Committed(Value):
    """The part of an open action that came before its last `Table.commit`."""

    lines: int = 0
    answers: tuple[str, ...] = ()  # by key
    moved: tuple[str, ...] = ()


@dataclass(frozen=True)
class Progress:
    """How far a step got. While there are `prompts`, `battle` holds only what it has committed."""

    battle: Any
    earlier: tuple[Any, ...]  # the battle at its start, and after each commit but the last
    committed: Committed
    prompts: tuple[Prompt, ...]
    lines: tuple[LogLine, ...]
    answers: dict[str, Answer]  # those that were used, with any dice that the app rolled
    facts: tuple[GivenAnswer, ...]  # to remember
    moved: tuple[str, ...]  # units whose facts are to be forgotten
    house_rules: tuple[str, ...]


def play(
    rulebook: Rulebook,
    battle: Any,
    step: Step,
    answers: Mapping[str, Answer],
    speed: Speed,
    seed: str,
    earlier: Sequence[Any] = (),
) -> Progress:
    """Run a step as far as these answers take it.

    Raises `Refused` for an illegal step, and `BadInput` for an answer that cannot be. The app's
    dice are one sequence of faces fixed by `seed`, whatever they are rolled for, so undoing never
    buys a re-roll. A step that has committed is given its last `Progress.earlier`: it retraces
    those battles, and goes on from `battle` at its last commit.
    """
    table = _Attended(rulebook, step.stated, answers, speed, seed, [*earlier, battle])
    prompts: tuple[Prompt, ...] = ()
    try:
        with blaming_own_rules(rulebook):
            after = step.take(table, table.battles[0])
    except _Unanswered as stop:
        after, prompts = table.battles[-1], stop.prompts
    if table.commits < len(earlier):
        raise Refused("Under the present rules it cannot go on from where it was.")
    unused = {key for key, answer in answers.items() if answer.draws and key not in table.used}
    if unused and speed is Speed.APP:
        # A roll that is no longer asked for hands its faces to the one that takes its place.
        answers = {key: answer for key, answer in answers.items() if key not in unused}
        return play(rulebook, battle, step, answers, speed, seed, earlier)
    return Progress(
        after,
        tuple(table.battles[:-1]),
        table.committed,
        prompts,
        tuple(table.lines),
        table.used,
        tuple(table.facts.values()),
        tuple(table.have_moved),
        tuple(table.credited),
    )


class _Unanswered(Exception):
    def __init__(self, *prompts: Prompt) -> None:
        self.prompts = prompts


class _SeededDraws(Random):
    """The numbers that a seed fixes, in order, less the places that earlier rolls have used."""

    def __init__(self, seed: str, used: set[int]) -> None:
        super().__init__(0)
        self.draws: list[int] = []
        self._seed = seed
        self._places = (place for place in count() if place not in used)

    def random(self) -> float:
        self.draws.append(next(self._places))
        return Random(f"{self._seed}|{self.draws[-1]}").random()


class _Attended(Dispatcher):
    keeps_log = True
    rulebook: Rulebook

    def __init__(
        self,
        rulebook: Rulebook,
        stated: GivenAnswers,
        answers: Mapping[str, Answer],
        speed: Speed,
        seed: str,
        battles: list[Any],
    ) -> None:
        super().__init__(rulebook)
        self._stated, self._answers, self._speed = stated, answers, speed
        self._rng = _SeededDraws(seed, {place for each in answers.values() for place in each.draws})
        self.battles = battles  # at the start, and after each commit
        self.commits = 0
        self.committed = Committed()
        self.lines: list[LogLine] = []
        self.used: dict[str, Answer] = {}
        self.facts: dict[str, GivenAnswer] = {}
        self.have_moved: dict[str, None] = {}
        self.credited: dict[str, None] = {}
        self._asked: Counter[str] = Counter()
        self._assumed: dict[str, None] = {}
        self._logging_as: str | None = None
        self._part = ""
        self._recording = 0  # how many recordable rules are being rolled die by die

    def roll(self, dice: Dice[T], what: str, why: Score | None = None) -> T:
        check_rollable(dice, what)
        if dice.foregone():
            return dice.sample(Random(0))
        key = self._key(f"{what}|{dice}")
        answer = self._answers.get(key)
        if answer is None and self._speed is Speed.APP:
            drawn = len(self._rng.draws)
            result, faces = dice.throw(self._rng)
            answer = Answer(to_jsonable_python(result), faces, tuple(self._rng.draws[drawn:]))
        if answer is None:
            results = [] if isinstance(dice, Symbols) else dice.results()
            options = options_of({result: dice.label(result) for result in results})
            field = Field(key, what, "pick", options, hint=str(dice))
            raise _Unanswered(Prompt("roll", field, dice=dice, why=why, by=self._logging_as))
        result = dice.read(answer.value)
        self.used[key] = answer
        self._log(LogLine(f"{what}: {dice.tell(result)}.", faces=answer.faces, why=why))
        return result

    def _ask(self, asked: AskedQuestion[T], /) -> T:
        is_fact = asked.side is None
        answer = self._stated.answer(asked)
        if answer is None:
            # A fact holds for the whole step; a choice may fall differently each time.
            key = asked.key if is_fact and asked.question.ahead else self._key(asked.key)
            if key not in self._answers:
                field = field_for(asked, asked.default).but(name=key)
                kind: Literal["fact", "choice"] = "fact" if is_fact else "choice"
                raise _Unanswered(Prompt(kind, field, asked.side, by=self._logging_as, asked=asked))
            answer = asked.accept(self._answers[key].value)
            if answer is None:
                raise BadInput(f'That is no answer to "{asked.prompt}". Pick one on offer.')
            self.used[key] = self._answers[key]
        if is_fact and asked.question.ahead and asked.known is None and not asked.foregone:
            self.facts[asked.key] = GivenAnswer(asked.question.key, asked.subjects, answer)
        return answer

    def commit(self, battle: T) -> T:
        if self._part or self._recording:
            return battle  # Parts and recorded results are not retraced the same way each time.
        self.commits += 1
        self.committed = Committed(len(self.lines), tuple(self.used), tuple(self.have_moved))
        if self.commits == len(self.battles):
            self.battles.append(battle)
        resumed: T = self.battles[self.commits]
        return resumed

    def each(self, part: Callable[..., T], items: Iterable[Any], *args: Any) -> tuple[T, ...]:
        outer, results = self._part, []
        prompts: dict[str, Prompt] = {}
        form = self._key("")
        for index, item in enumerate(items):
            self._part = f"{form}.{index}/"
            try:
                results.append(part(self, item, *args))
            except _Unanswered as stop:
                prompts |= {prompt.field.name: prompt for prompt in stop.prompts}
            finally:
                self._part = outer
        if prompts:
            raise _Unanswered(*prompts.values())
        return tuple(results)

    def call(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        body = self.rulebook.bodies.get(rule, rule.body)
        if not rule.record:
            return self.run_as(None, body, *args)
        what = rule.record(*args)
        key, answered = self._key(what), len(self.used)
        for result in self._recorded(rule, key, what, args):
            return result
        self._recording += 1
        try:
            return self.run_as(None, body, *args)
        finally:
            self._recording -= 1
            if len(self.used) > answered:
                self.used[key] = _BEING_ROLLED

    def run_as(self, house_rule: str | None, body: Callable[..., T], *args: Any) -> T:
        outer, self._logging_as = self._logging_as, house_rule
        try:
            return body(self, *args)
        finally:
            self._logging_as = outer

    def note(
        self, text: str, *values: object, secret: str | None = None, picture: Picture | None = None
    ) -> None:
        text = text.format(*values) if values else text
        self._log(LogLine(text, secret=secret, picture=picture() if picture else None))

    def moved(self, unit: str) -> None:
        self.have_moved[unit] = None

    def assume(self, value: str) -> None:
        if not any(value in line.assumed for line in self.lines):
            self._assumed[value] = None

    def mark_fired(self, house_rule: str) -> None:
        self.credited[house_rule] = None

    def _recorded(self, rule: Rule[..., T], key: str, what: str, args: tuple[Any, ...]) -> list[T]:
        """The result that the players picked for a rule, if they are to pick one."""
        answer = self._answers.get(key)
        if answer == _BEING_ROLLED or (answer is None and self._speed is not Speed.RECORD):
            return []
        solver = Solver(self.rulebook, budget=4 * BUDGET)
        solver.stated = GivenAnswers((*self._stated.statements, *self.facts.values()))
        try:
            possible = self._possible(solver, rule, args)
        except OverBudget:
            possible = None
        if possible is None:
            return []
        results = {str(result): result for result, _ in reversed(possible.weighted)}
        if not 1 < len(results) <= MOST_RESULTS:
            return []
        # A partner's action may have made an earlier pick impossible: then ask again.
        if answer is None or str(answer.value) not in results:
            labels = {label: label for label in sorted(results, key=_natural_order)}
            raise _Unanswered(Prompt("result", Field(key, what, "pick", options_of(labels))))
        self.used[key] = answer
        self.credited |= solver.observed.house_rules
        self._log(LogLine(f"{what}: {answer.value}."))
        return [results[answer.value]]

    def _possible(
        self, solver: Solver, rule: Rule[..., T], args: tuple[Any, ...]
    ) -> Distribution[T] | None:
        """A rule's results, or None where they would not say all that a club's rules did."""
        if (context := self.context) is None:
            results = solver.solve(rule, *args)
        else:
            both = solver.solve(Solver.in_context, context, rule, *args)
            if any(deferred != context.deferred for (_, deferred), _ in both):
                return None
            results = both.map(itemgetter(0))
        asked = (each.question for each, _ in solver.observed.answers.values())
        return None if any(map(self.rulebook.written.asks_in_passing, asked)) else results

    def _key(self, question: str) -> str:
        """Keyed by content and occurrence, so that an answer never lands on another question."""
        key = self._part + question
        self._asked[key] += 1
        return f"{key}#{self._asked[key]}"

    def _log(self, line: LogLine) -> None:
        self.lines.append(line.but(by=self._logging_as, assumed=tuple(self._assumed)))
        self._assumed = {}


def _natural_order(label: str) -> tuple[int, list[tuple[int, str]]]:
    """Simple results first; among them those with no number, then "2 dead" before "10 dead"."""
    words = [(int(word) + 1, "") if word.isdecimal() else (0, word) for word in label.split()]
    return label.count(","), words
