"""Finds the `Footprint` of a rulebook: the hooks and words that a club's rules use."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

from tableside.engine.declarations.condition_syntax import parse, terms
from tableside.engine.declarations.house_rules import HouseRule
from tableside.engine.game.footprint import Footprint
from tableside.engine.own_rules.compiling import CompiledRule, hooks_of
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.errors import normalise


def footprint_of(rulebook: Rulebook) -> Footprint:
    """The footprint of the rules in force, and of the chart rows with a club's condition."""
    on = {rule.name for rule in rulebook.house_rules}
    conditions = [*(clause.when for clause in rulebook.clauses), *_chart_conditions(rulebook)]
    words = [term.word for each in conditions if each for term in terms(parse(each))]
    added = python_rules(rulebook)
    words += (name for rule in added if rule.name in on for name in _attributes(rule.module))
    return Footprint(
        frozenset(normalise(clause.at) for clause in rulebook.clauses),
        frozenset(_without_roles(rulebook, words)),
        # A rule's measures are reported while it is off, too.
        any(rule.name in on or rule.measures for rule in added),
    )


def python_rules(rulebook: Rulebook) -> list[HouseRule[Any]]:
    """The house rules on offer, on or off, that modules and other packages add to the game."""
    bundled = getattr(type(rulebook.game), "house_rules", ())
    return [r for r in rulebook.on_offer if r not in bundled and not isinstance(r, CompiledRule)]


@cache
def _attributes(module: str) -> tuple[str, ...]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError):  # it has no source file
        return ()
    return tuple(node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute))


def _chart_conditions(rulebook: Rulebook) -> Iterator[str]:
    for name, rows in rulebook.chosen.charts.items():
        if hasattr(rulebook.charts[name], "vocabulary"):
            yield from (row.get(cell, "") for row in rows.values() for cell in ("when", "per"))


def _without_roles(rulebook: Rulebook, words: list[str]) -> Iterator[str]:
    hooks = hooks_of(rulebook) if words else None
    roles = [normalise(role) for hook in hooks.hooks for role in hook.roles[1:]] if hooks else []
    for word in map(normalise, words):
        role = next((role for role in roles if word.startswith(role)), "")
        yield word.removeprefix(role) or word
