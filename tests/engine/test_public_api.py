"""What docs/python-api.md promises of the table and of the docstrings."""

import inspect
import re
from enum import Enum
from pathlib import Path

import pytest

from tableside import engine
from tableside.engine import D6, Table, own_rules, query, rule
from tests.engine.coins import rulebook, solved

MANUAL = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")
EXPORTED = [getattr(package, name) for package in (engine, own_rules) for name in package.__all__]
CALLABLES = [each for each in EXPORTED if inspect.isfunction(each) or isinstance(each, type)]
# Their docstrings leave the shared arguments to their base's.
EXTEND_A_BASE = (engine.Fact, engine.Choice, own_rules.Figure, own_rules.Event)


def test_the_table_has_just_what_the_manual_lists():
    class Bare(Table):
        roll = _ask = None

    section = MANUAL.partition("### The table")[2].partition("\n## ")[0]
    cells = " ".join(re.findall(r"^\| (`.+?) \|", section, re.M))
    listed = set(re.findall(r"`(?:table\.)?(\w+)", cells))
    assert {name for name in dir(Bare(rulebook())) if not name.startswith("_")} == listed


def arguments(made):
    if isinstance(made, type):
        if issubclass(made, engine.Value):
            return made.__struct_fields__
        if hasattr(made, "model_fields"):
            return made.model_fields
        if issubclass(made, Enum) or not inspect.isfunction(made.__init__):
            return ()
    return inspect.signature(made).parameters


@pytest.mark.parametrize("made", CALLABLES, ids=lambda made: made.__name__)
def test_a_public_docstring_names_every_argument(made):
    text = made.__doc__ + (made.__base__.__doc__ if made in EXTEND_A_BASE else "")
    assert [name for name in arguments(made) if not re.search(rf"`{name}\b", text)] == []


def test_a_query_that_rolls_has_the_odds_of_a_rule():
    def sixes(declare):
        six = declare(lambda table: table.roll(D6, "A die") == 6)
        return {n: 36 * p for n, p in solved(lambda table: six(table) + six(table)).items()}

    assert sixes(query) == sixes(rule) == {0: 25, 1: 10, 2: 1}
