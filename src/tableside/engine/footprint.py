"""What a club's own rules touch, so that odds and bots simplify only what those rules ignore."""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from tableside.engine.condition_syntax import parse, terms
from tableside.engine.house_rules import HouseRule
from tableside.engine.own_rules.compiling import Compiled, hooks_of
from tableside.engine.values import Value
from tableside.errors import folded

if TYPE_CHECKING:
    from tableside.engine.rulebook import Rulebook


class Footprint(Value):
    """The hooks at which a club's rules act and the words that their conditions use.

    A word is listed without its role, so "target-pins" is "pins". Corrected numbers and the
    options of the game's own house rules leave no footprint. For a rule in Python, the words are
    the attributes that its module names.
    """

    hooks: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    python: bool = False  # a rule from outside the game, which may read or change anything

    def __bool__(self) -> bool:
        return bool(self.hooks or self.words or self.python)

    def __or__(self, other: "Footprint") -> "Footprint":
        return Footprint(
            self.hooks | other.hooks, self.words | other.words, self.python or other.python
        )

    def names(self, *words: str) -> bool:
        """Whether the rules name any of these words. One in Python may read more than it names."""
        return not self.words.isdisjoint(map(folded, words))

    def reads(self, *words: str) -> bool:
        """Whether the rules may read any of these words."""
        return self.python or self.names(*words)

    def reads_only(self, words: Iterable[str]) -> bool:
        """Whether the rules read no words but these."""
        return not self.python and self.words <= set(map(folded, words))

    def acts_only_at(self, hooks: Iterable[str]) -> bool:
        """Whether the rules act at no hooks but these."""
        return not self.python and self.hooks <= set(map(folded, hooks))


def footprint_of(rulebook: "Rulebook") -> Footprint:
    """The footprint of the rules in force, and of the chart rows with a club's condition."""
    on = {rule.name for rule in rulebook.house_rules}
    clauses = [c for rule in rulebook.chosen.own_rules if rule.name in on for c in rule.clauses]
    conditions = [*(clause.when for clause in clauses), *_chart_conditions(rulebook)]
    words = [term.word for each in conditions if each for term in terms(parse(each))]
    added = python_rules(rulebook)
    words += (name for rule in added if rule.name in on for name in _attributes(rule.module))
    return Footprint(
        frozenset(folded(clause.at) for clause in clauses),
        frozenset(_without_roles(rulebook, words)),
        # A rule's measures are reported while it is off, too.
        any(rule.name in on or rule.measures for rule in added),
    )


def python_rules(rulebook: "Rulebook") -> list[HouseRule[Any]]:
    """The house rules on offer, on or off, that modules and other packages add to the game."""
    bundled = getattr(type(rulebook.game), "house_rules", ())
    return [r for r in rulebook.on_offer if r not in bundled and not isinstance(r, Compiled)]


@cache
def _attributes(module: str) -> tuple[str, ...]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError):  # it has no source file
        return ()
    return tuple(node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute))


def _chart_conditions(rulebook: "Rulebook") -> Iterator[str]:
    for name, rows in rulebook.chosen.charts.items():
        if hasattr(rulebook.charts[name], "vocabulary"):
            yield from (row.get(cell, "") for row in rows.values() for cell in ("when", "per"))


def _without_roles(rulebook: "Rulebook", words: list[str]) -> Iterator[str]:
    game = hooks_of(rulebook) if words else None
    roles = [folded(role) for hook in game.hooks for role in hook.roles[1:]] if game else []
    for word in map(folded, words):
        role = next((role for role in roles if word.startswith(role)), "")
        yield word.removeprefix(role) or word
