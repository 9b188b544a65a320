"""Conditions such as "moved and not assault-weapon", over a game's closed vocabulary."""

import operator
import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from tableside.engine.table import Table
from tableside.errors import BadInput, unknown

C = TypeVar("C")
Word = Callable[[Table, C], bool | int | float | str]
Test = Callable[[Table, C], Any]

LONGEST = 400  # characters; this also bounds the nesting

_TOKEN = re.compile(r"[<>!]=|[<>=()]|[^\s<>=!()]+|!")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS = {"=": operator.eq, "!=": operator.ne, **_ORDERINGS}


class Vocabulary(Generic[C]):
    """The words that conditions may use about one kind of moment, such as a shot."""

    def __init__(self) -> None:
        self.words: dict[str, Word[C]] = {}
        self._compiled: dict[str, Test[C]] = {}

    def word(self, meaning: Word[C]) -> Word[C]:
        """Add a word, named after its function: `point_blank` is "point-blank"."""
        self.words[meaning.__name__.strip("_").replace("_", "-")] = meaning
        return meaning

    def compile(self, condition: str) -> Test[C]:
        if condition not in self._compiled:
            self._compiled[condition] = _Parser(self, condition).whole()
        return self._compiled[condition]


class _Parser(Generic[C]):
    """`or` binds loosest, then `and`, then `not`, then a comparison."""

    def __init__(self, vocabulary: Vocabulary[C], text: str) -> None:
        if len(text) > LONGEST or text.count("(") > 20:
            raise BadInput("this condition is too long. Split it over several rows.")
        self.words = vocabulary.words
        self.text = text
        self.tokens = _TOKEN.findall(text.lower())[::-1]

    def whole(self) -> Test[C]:
        test = self._any()
        if self.tokens:
            raise self._fault(f'put "and" or "or" before "{self.tokens[-1]}"')
        return test

    def _any(self) -> Test[C]:
        first = self._all()
        if not self._take("or"):
            return first
        rest = self._any()
        return lambda table, moment: first(table, moment) or rest(table, moment)

    def _all(self) -> Test[C]:
        first = self._one()
        if not self._take("and"):
            return first
        rest = self._all()
        return lambda table, moment: first(table, moment) and rest(table, moment)

    def _one(self) -> Test[C]:
        if self._take("not"):
            inner = self._one()
            return lambda table, moment: not inner(table, moment)
        if self._take("("):
            test = self._any()
            if not self._take(")"):
                raise self._fault("close the bracket")
            return test
        name = self._next()
        if name not in self.words:
            raise BadInput(unknown("word", name, self.words))
        if self.tokens and self.tokens[-1] in _COMPARISONS:
            return self._comparison(name)
        return self.words[name]

    def _comparison(self, name: str) -> Test[C]:
        word, sign, text = self.words[name], self._next(), self._next()
        value: float | str = text
        if word.__annotations__.get("return") in (int, float):
            if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
                raise self._fault(f'compare "{name}" with a number')
            value = float(text)
        elif sign in _ORDERINGS:
            raise self._fault(f'"{name}" is not a number, so use = or !=')
        compare: Callable[[Any, Any], bool] = _COMPARISONS[sign]
        return lambda table, moment: compare(word(table, moment), value)

    def _take(self, token: str) -> bool:
        return bool(self.tokens and self.tokens[-1] == token and self.tokens.pop())

    def _next(self) -> str:
        if not self.tokens:
            raise self._fault("it ends too soon, so add the missing word")
        token: str = self.tokens.pop()
        return token

    def _fault(self, remedy: str) -> BadInput:
        return BadInput(f'cannot read the condition "{self.text}": {remedy}.')
