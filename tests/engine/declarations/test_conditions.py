"""Conditions and dice expressions: any text is either understood or refused with a reason."""

from contextlib import suppress

import icepool
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.engine import Vocabulary
from tableside.engine.core.dice import parse_total
from tableside.engine.declarations.condition_syntax import SIGNS, Joined, Not, Term, parse
from tableside.errors import BadInput

WORDS = Vocabulary()
WORDS.add("wet", "it [is|is not] wet", lambda _, facts: facts["wet"])
WORDS.add("men", "the number of men", lambda _, facts: facts["men"])
WORDS.add("arms", "it [has|lacks] {value}", lambda _, facts: facts["arms"], ("bow", "long-bow"))

fuzz = settings(max_examples=200, deadline=None, database=None)
facts = st.fixed_dictionaries(
    {
        "wet": st.booleans(),
        "men": st.integers(0, 3),
        "arms": st.sampled_from([(), ("bow",), ("bow", "long-bow")]),
    }
)
terms = st.one_of(
    st.just(Term("wet")),
    st.builds(Term, st.just("men"), st.sampled_from(SIGNS), st.sampled_from("0123")),
    st.builds(Term, st.just("arms"), st.sampled_from(["=", "!="]), st.just("long-bow")),
)
conditions = st.recursive(
    terms,
    lambda inner: (
        st.builds(Not, inner)
        | st.builds(Joined, st.sampled_from(["and", "or"]), st.tuples(inner, inner))
    ),
    max_leaves=6,
)
pieces = st.sampled_from([*WORDS.words, *SIGNS, "and", "or", "not", "(", ")", "!", "2", "bow", "{"])


def truth(condition, facts):
    match condition:
        case Not(inner):
            return not truth(inner, facts)
        case Joined(by, parts):
            return (all if by == "and" else any)(truth(part, facts) for part in parts)
        case Term("men", sign, value):
            gap = facts["men"] - int(value)
            return gap != 0 if sign == "!=" else "<=>"[(gap >= 0) + (gap > 0)] in sign
        case Term("arms", sign, value):
            return (value in facts["arms"]) == (sign == "=")
    return facts["wet"]


@seed(1)
@fuzz
@given(conditions, facts)
def test_a_condition_reads_back_as_written_and_means_what_it_says(condition, facts):
    assert parse(str(condition)) == condition
    assert bool(WORDS.compile(str(condition))(None, facts)) == truth(condition, facts)


@pytest.mark.slow
@seed(2)
@fuzz
@given(st.text() | st.lists(pieces, max_size=12).map(" ".join), facts)
def test_any_text_is_a_working_condition_or_bad_input(text, facts):
    with suppress(BadInput):
        assert WORDS.in_words(None, text)
        assert WORDS.compile(text)(None, facts) in (False, True, 2, 3)


def test_and_binds_before_or_and_a_negation_is_spoken_plainly():
    assert WORDS.in_words(None, "Wet OR men ≥ 2 and arms == 'Long_Bow'") == (
        "it is wet or (the number of men is at least 2 and it has long bow)"
    )
    assert WORDS.in_words(None, "not (wet or men > 1)") == (
        "it is not wet and the number of men is at most 1"
    )


@pytest.mark.parametrize("text", ["(" * 300, "not " * 200 + "wet", "wet or " * 100 + "wet"])
def test_a_condition_of_any_depth_is_refused_and_not_run(text):
    with pytest.raises(BadInput, match="too long"):
        WORDS.compile(text)


@pytest.mark.slow
@seed(3)
@fuzz
@given(st.text() | st.text("0123456789dD+- ", max_size=8))
def test_any_text_is_bounded_dice_or_refused(text):
    with suppress(ValueError):
        assert parse_total(text).most < 3000


@seed(4)
@fuzz
@given(st.integers(1, 3), st.integers(1, 8), st.integers(-3, 3))
def test_dice_have_the_odds_that_icepool_gives(dice, sides, plus):
    ways = parse_total(f"{dice} d{sides} {plus:+}").ways()
    die = (dice @ icepool.d(sides) + plus).map(lambda total: max(total, 0))  # it is an amount
    assert {total: weight * die.denominator() for total, weight in ways} == {
        total: weight * ways.total for total, weight in die.items()
    }


@seed(3)
@fuzz
@given(st.lists(conditions, max_size=4), st.lists(facts, min_size=1, max_size=3))
def test_a_matcher_keeps_just_the_conditions_that_hold(conditions, moments):
    matching = WORDS.matcher([str(each) for each in conditions])
    for facts in moments:
        assert matching(None, facts) == [n for n, c in enumerate(conditions) if truth(c, facts)]


def test_a_matcher_leaves_a_word_unread_where_it_cannot_matter():
    matching = WORDS.matcher(["wet and men > 1", "not wet or arms = bow"])
    assert matching(None, {"wet": False}) == [1]
