"""The solver against a twin that tries every sequence of dice, on programs made at random."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.engine import Refused, Total, query, rule
from tableside.engine.core.dispatch import Dispatcher
from tests.engine.coins import rulebook, solved

pytestmark = pytest.mark.slow

LEAVES = st.sampled_from([("add", 1), ("add", 2), ("roll", 1), ("roll", 2), ("roll", 3)])
WRAPPERS = st.sampled_from(["rule", "query", "catch", "if-odd"])
PAIRS = st.sampled_from(["then", "each", "fold", "through", "combine"])
programs = st.recursive(
    LEAVES,
    lambda inner: st.tuples(WRAPPERS, inner) | st.tuples(PAIRS, inner, inner),
    max_leaves=9,
)


def run(table, n, program):
    match program:
        case "add", more:
            return (2 * n + more) % 7
        case "roll", sides:
            return (n + table.roll(Total(1, sides), "a die")) % 7
        case "rule", inner:
            return as_rule(table, n, inner)
        case "query", inner:
            return as_query(table, n, inner)
        case "if-odd", inner:
            return run(table, n, inner) if n % 2 else n
        case "catch", inner:
            try:
                return refuse_odd(table, n, inner)
            except Refused:
                return (n + 3) % 7
        case "then", first, second:
            return run(table, run(table, n, first), second)
        case "each", *parts:
            first, second = table.each(part, [(n, each) for each in parts])
            return join(table, first, second)
        case "fold", *steps:
            return table.fold(as_rule, n, steps)
        case "through", first, second:
            return table.through(n, (as_rule, first), (as_query, second))
        case "combine", *parts:
            return table.combine(join, part, [(n, each) for each in parts])
    raise ValueError(program)


@rule
def as_rule(table, n, program):
    return run(table, n, program)


@query
def as_query(table, n, program):
    return run(table, n, program)


@query
def refuse_odd(table, n, program):
    after = run(table, n, program)
    if after % 2:
        raise Refused
    return after


@rule
def part(table, start):
    return run(table, *start)


@query
def join(table, first, second):
    return (first + 3 * second) % 7


class Unrolled(Exception):
    pass


class Scripted(Dispatcher):
    def __init__(self, faces):
        super().__init__(rulebook())
        self.faces = iter(faces)

    def roll(self, dice, what, why=None):
        for face in self.faces:
            return face
        raise Unrolled(dice.sides)

    def _ask(self, asked):
        return asked.default


def by_every_sequence(program):
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[run(Scripted(faces), 0, program)] += chance
        except Unrolled as stop:
            (sides,) = stop.args
            waiting += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return chances


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.lists(programs, min_size=3, max_size=3))
def test_any_mix_of_rules_queries_and_loops_has_the_odds_of_its_dice(parts):
    program = ("then", parts[0], ("then", *parts[1:]))
    assert solved(run, 0, program) == by_every_sequence(program)
