"""Checks a written clause against a game's hooks, and reads it back as a sentence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from tableside.engine.core.dice import parse_total
from tableside.engine.core.questions import YES_NO, Fact
from tableside.engine.core.rulebook_view import RulebookView
from tableside.engine.declarations.conditions import Predicate, slug
from tableside.engine.own_rules.hooks import Effect, Event, Hook, Hooks, Moment, Trial
from tableside.engine.own_rules.markers import UNTIL, marker_labels
from tableside.engine.own_rules.schema import Clause, WrittenEffect, WrittenTest
from tableside.errors import BadInput, one_of, within

Named = TypeVar("Named", Hook, Effect, Trial)


@dataclass(frozen=True)
class CheckedEffect:
    """A clause's effect, with its unit and amount resolved, and its words."""

    effect: Effect
    role: int
    amount: Any
    written: WrittenEffect
    words: str


@dataclass(frozen=True)
class CheckedTest:
    """A clause's test, with its unit resolved, and its words."""

    trial: Trial
    role: int
    written: WrittenTest
    words: str


@dataclass(frozen=True)
class CheckedClause:
    """A clause that is ready to run."""

    hook: Hook
    holds: Predicate[Moment]
    question: Fact[bool] | None
    test: CheckedTest | None
    effects: tuple[CheckedEffect, ...]
    sentence: str


def check(rulebook: RulebookView, hooks: Hooks, clause: Clause, question_key: str) -> CheckedClause:
    """Resolve a written clause against a game's hooks, or raise `BadInput` at the faulty key."""
    hook = _named("hook", clause.at, hooks.hooks, "at")
    vocabulary = hooks.vocabulary(hook)
    with within("when"):
        provisos = [vocabulary.in_words(rulebook, clause.when)] if clause.when else []
    holds = vocabulary.compile(clause.when) if clause.when else lambda table, moment: True
    with within("test"):
        test = _check_test(hook, clause.test) if clause.test else None
    if not clause.then:
        raise BadInput("this clause does nothing. Give it an effect.", "then")
    effects = []
    for index, written in enumerate(clause.then):
        with within("then", index):
            effects.append(_check_effect(rulebook, hook, written))
    question = _question(hook, question_key, clause.ask) if clause.ask else None
    provisos += [f"the answer to “{clause.ask}” is yes"] if clause.ask else []
    opening = ", if ".join([f"When {hook.label}", *filter(None, [", and ".join(provisos)])])
    outcome = ", and ".join(checked.words for checked in effects)
    sentence = f"{opening}: {test.words}, {outcome}" if test else f"{opening}: {outcome}"
    stop = "" if re.search(r"[.!?]”$", sentence) else "."
    return CheckedClause(hook, holds, question, test, tuple(effects), sentence + stop)


def _named(kind: str, word: str, known: Iterable[Named], key: str) -> Named:
    by_name = {each.name: each for each in known}
    return by_name[one_of(kind, word, by_name, key)]


def _role(hook: Hook, who: str) -> int:
    return hook.roles.index(one_of("unit", who, hook.roles, "who")) if who else 0


def _question(hook: Hook, key: str, wording: str) -> Fact[bool]:
    """A figure's is a toggle before the roll, at No. An event's is put as it arises."""
    prompt = "{0}: " * bool(hook.roles) + wording.replace("{", "{{").replace("}", "}}")
    arises = isinstance(hook, Event)
    return Fact(key, prompt, bool, arises, YES_NO, ahead=not arises)


def _check_test(hook: Hook, written: WrittenTest) -> CheckedTest:
    if not hook.tests:
        raise BadInput(f'no test can be taken at "{hook.name}". Remove it, or use another hook.')
    trial, role = _named("test", written.roll, hook.tests, "roll"), _role(hook, written.who)
    modified = f" at {_signed(written.modifier)}" if written.modifier else ""
    result = "fails" if written.on == "failure" else "passes"
    who = f"the {hook.roles[role]}" if hook.roles else "a player"
    words = f"{who} takes {trial.label}{modified}. If it {result}"
    return CheckedTest(trial, role, written, words)


def _check_effect(rulebook: RulebookView, hook: Hook, written: WrittenEffect) -> CheckedEffect:
    effect, role = _named("effect", written.do, hook.effects, "do"), _role(hook, written.who)
    takes = (*effect.takes, "amount") if effect.amount else effect.takes
    for key in written.model_dump(exclude_defaults=True, exclude={"do"}):
        if key not in takes:
            raise BadInput(f'"{effect.name}" takes no {key}. Remove it.', key)
    for key in ("amount", "marker", "text"):
        if key in takes and not slug(getattr(written, key)):
            raise BadInput(f'"{effect.name}" needs its {key}. Fill it in.', key)
    if written.marker:
        one_of("marker", slug(written.marker), marker_labels(rulebook), "marker")
    with within("amount"):
        amount, said = _amount(effect, written.amount)
    blanks = {
        effect.amount or "amount": said,
        "s": "s" * (said != "1"),
        "who": f"the {hook.roles[role]}" if hook.roles else "",
        "marker": written.marker,
        "until": UNTIL[written.until],
        "text": written.text,
    }
    return CheckedEffect(effect, role, amount, written, effect.phrase.format_map(blanks))


def _amount(effect: Effect, text: str) -> tuple[Any, str]:
    """The amount, and how it reads."""
    if effect.amount is None:
        return None, ""
    if effect.amount == "choice":
        choice = one_of("value", text, effect.choices)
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
