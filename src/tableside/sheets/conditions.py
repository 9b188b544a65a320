"""The condition of a chart's row, in short words for the sheet."""

from typing import Any

from tableside.engine import Rulebook, Vocabulary
from tableside.engine.declarations.charts import ConditionalChart
from tableside.engine.declarations.condition_syntax import Condition, Joined, Not, Term, parse
from tableside.engine.declarations.conditions import slug
from tableside.errors import match_spelling
from tableside.sheets.words import key_to_words

_SIGNS = {"=": "is", "!=": "is not", "<": "under", "<=": "at most", ">": "over", ">=": "at least"}


def row_condition(rulebook: Rulebook, chart: ConditionalChart[Any, Any], key: str, row: Any) -> str:
    """A row's condition and what it counts, unless its label says that already."""
    words, ours = chart.vocabulary, chart.printed.get(key)
    parts = []
    if not (ours and ours.when == row.when and _in_label(rulebook, words, row.when, row.label)):
        parts.append(condition_text(rulebook, words, row.when, row.per))
    if row.per and not (
        ours and ours.per == row.per and _in_label(rulebook, words, row.per, row.label)
    ):
        meaning = words.meanings.get(row.per)
        parts.append(f"times {meaning.phrase if meaning else key_to_words(row.per)}")
    return "; ".join(filter(None, parts))


def condition_text(
    rulebook: Rulebook, words: Vocabulary[Any], text: str, per: str | None = None
) -> str:
    """A condition as "if …, unless …". It leaves out that the word `per` is above 0."""
    whole = parse(text)
    parts = whole.parts if isinstance(whole, Joined) and whole.by == "and" else (whole,)
    unless = [p.inner for p in parts if isinstance(p, Not) and isinstance(p.inner, Joined)]
    unsaid = (Term(per or "", ">", "0"), *map(Not, unless))
    needed = tuple(part for part in parts if part not in unsaid)
    clauses = [f"unless {_in_words(rulebook, words, each, True)}" for each in unless]
    if needed:
        rest = Joined("and", needed) if needed[1:] else needed[0]
        clauses.insert(0, f"if {_in_words(rulebook, words, rest, True)}")
    return ", ".join(clauses)


def _in_label(rulebook: Rulebook, words: Vocabulary[Any], text: str, label: str) -> bool:
    """Whether a condition is one plain word or value, which the label names."""
    term = parse(text)
    if not isinstance(term, Term) or term.sign not in ("", "="):
        return False
    names = [term.value or term.word, _term(rulebook, words, term, True)[1].removeprefix("the ")]
    if term.value and (meaning := words.meanings.get(term.word)):
        names.append(meaning.labels(rulebook).get(term.value, term.value))
    return any(f"-{slug(name)}" in f"-{slug(label)}" for name in names)


def _in_words(rulebook: Rulebook, words: Vocabulary[Any], whole: Condition, holds: bool) -> str:
    """A condition in words, without repeating a subject from one clause to the next."""
    while isinstance(whole, Not):
        whole, holds = whole.inner, not holds
    if isinstance(whole, Term):
        return _term(rulebook, words, whole, holds)[1]
    clauses, last = [], ""
    for part in whole.parts:
        part_holds = holds
        while isinstance(part, Not):
            part, part_holds = part.inner, not part_holds
        if isinstance(part, Joined):
            subject, text = "", f"({_in_words(rulebook, words, part, part_holds)})"
        else:
            subject, text = _term(rulebook, words, part, part_holds)
        clauses.append(text.removeprefix(subject) if subject == last else text)
        last = subject
    return (" and " if (whole.by == "and") == holds else " or ").join(clauses)


def _term(rulebook: Rulebook, words: Vocabulary[Any], term: Term, holds: bool) -> tuple[str, str]:
    """Its subject and its whole clause. A word that has no meaning reads as it is spelt."""
    meaning = words.meanings.get(match_spelling(term.word, words.words))
    if meaning is None:
        text = " ".join(filter(None, (term.word, _SIGNS.get(term.sign), term.value)))
        return "", "not " * (not holds) + key_to_words(text)
    subject = "" if meaning.numeric else meaning.phrase.partition("[")[0]
    return subject, words.in_words(rulebook, str(term if holds else Not(term)))
