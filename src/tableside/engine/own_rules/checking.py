"""Checks a written clause against a game's hooks, and reads it back as a sentence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from tableside.engine.core.dice import parse_total
from tableside.engine.core.questions import YES_NO, Fact
from tableside.engine.core.table import RulebookView
from tableside.engine.declarations.conditions import Test, slug
from tableside.engine.own_rules.hooks import Effect, Event, Hook, Hooks, Moment, Trial
from tableside.engine.own_rules.markers import UNTIL, marker_labels
from tableside.engine.own_rules.schema import Clause, WrittenEffect, WrittenTest
from tableside.errors import BadInput, match_spelling, unknown, within


@dataclass(frozen=True)
class CheckedEffect:
    """A checked deed."""

    effect: Effect
    role: int
    amount: Any
    deed: WrittenEffect
    words: str


@dataclass(frozen=True)
class CheckedTest:
    """A checked test."""

    trial: Trial
    role: int
    gate: WrittenTest
    words: str


@dataclass(frozen=True)
class CheckedClause:
    """A clause that is ready to run."""

    hook: Hook
    holds: Test[Moment]
    question: Fact[bool] | None
    hurdle: CheckedTest | None
    acts: tuple[CheckedEffect, ...]
    sentence: str


def check(rulebook: RulebookView, game: Hooks, clause: Clause, question_key: str) -> CheckedClause:
    hook = _named("hook", clause.at, game.hooks, "at")
    vocabulary = game.vocabulary(hook)
    with within("when"):
        provisos = [vocabulary.in_words(rulebook, clause.when)] if clause.when else []
    holds = vocabulary.compile(clause.when) if clause.when else lambda table, moment: True
    with within("test"):
        hurdle = _hurdle(hook, clause.test) if clause.test else None
    if not clause.then:
        raise BadInput("this clause does nothing. Give it an effect.", "then")
    acts = []
    for index, deed in enumerate(clause.then):
        with within("then", index):
            acts.append(_act(rulebook, hook, deed))
    question = _question(hook, question_key, clause.ask) if clause.ask else None
    provisos += [f"the answer to “{clause.ask}” is yes"] if clause.ask else []
    opening = ", if ".join([f"When {hook.label}", *filter(None, [", and ".join(provisos)])])
    deeds = ", and ".join(act.words for act in acts)
    sentence = f"{opening}: {hurdle.words}, {deeds}" if hurdle else f"{opening}: {deeds}"
    stop = "" if re.search(r"[.!?]”$", sentence) else "."
    return CheckedClause(hook, holds, question, hurdle, tuple(acts), sentence + stop)


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def _named(kind: str, word: str, known: Iterable[Named], key: str) -> Named:
    by_name = {each.name: each for each in known}
    return by_name[_one_of(kind, word, by_name, key)]


def _one_of(kind: str, word: str, known: Iterable[str], key: str) -> str:
    found = match_spelling(word, known)
    if found not in known:
        raise BadInput(unknown(kind, word, known), key)
    return found


def _role(hook: Hook, who: str) -> int:
    return hook.roles.index(_one_of("unit", who, hook.roles, "who")) if who else 0


def _question(hook: Hook, key: str, wording: str) -> Fact[bool]:
    """A figure's is a toggle before the roll, at No. An event's is put as it arises."""
    prompt = "{0}: " * bool(hook.roles) + wording.replace("{", "{{").replace("}", "}}")
    arises = isinstance(hook, Event)
    return Fact(key, prompt, bool, arises, YES_NO, ahead=not arises)


def _hurdle(hook: Hook, gate: WrittenTest) -> CheckedTest:
    if not hook.tests:
        raise BadInput(f'no test can be taken at "{hook.name}". Remove it, or use another hook.')
    trial, role = _named("test", gate.roll, hook.tests, "roll"), _role(hook, gate.who)
    modified = f" at {_signed(gate.modifier)}" if gate.modifier else ""
    result = "fails" if gate.on == "failure" else "passes"
    who = f"the {hook.roles[role]}" if hook.roles else "a player"
    words = f"{who} takes {trial.label}{modified}. If it {result}"
    return CheckedTest(trial, role, gate, words)


def _act(rulebook: RulebookView, hook: Hook, deed: WrittenEffect) -> CheckedEffect:
    effect, role = _named("effect", deed.do, hook.effects, "do"), _role(hook, deed.who)
    takes = (*effect.takes, "amount") if effect.amount else effect.takes
    for key in deed.model_dump(exclude_defaults=True, exclude={"do"}):
        if key not in takes:
            raise BadInput(f'"{effect.name}" takes no {key}. Remove it.', key)
    for key in ("amount", "marker", "text"):
        if key in takes and not slug(getattr(deed, key)):
            raise BadInput(f'"{effect.name}" needs its {key}. Fill it in.', key)
    if deed.marker:
        _one_of("marker", slug(deed.marker), marker_labels(rulebook), "marker")
    with within("amount"):
        amount, said = _amount(effect, deed.amount)
    blanks = {
        effect.amount or "amount": said,
        "s": "s" * (said != "1"),
        "who": f"the {hook.roles[role]}" if hook.roles else "",
        "marker": deed.marker,
        "until": UNTIL[deed.until],
        "text": deed.text,
    }
    return CheckedEffect(effect, role, amount, deed, effect.phrase.format_map(blanks))


def _amount(effect: Effect, text: str) -> tuple[Any, str]:
    """The amount, and how it reads."""
    if effect.amount is None:
        return None, ""
    if effect.amount == "choice":
        choice = match_spelling(text, effect.choices)
        if choice not in effect.choices:
            raise BadInput(unknown("value", text, effect.choices))
        return choice, effect.choices[choice]
    if effect.amount == "dice":
        try:
            dice = parse_total(text)
        except ValueError as error:
            raise BadInput(str(error)) from None
        return dice, str(dice)
    signed, digits = effect.amount == "signed", re.sub("[−–]", "-", text.replace(" ", ""))
    if not re.fullmatch(r"[+-]?[0-9]{1,2}" if signed else r"[0-9]{1,2}", digits):
        raise BadInput(f'"{text}" does not fit. Write a whole number from {-99 * signed} to 99.')
    return int(digits), _signed(int(digits)) if signed else str(int(digits))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
