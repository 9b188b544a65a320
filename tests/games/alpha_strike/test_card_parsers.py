"""Seeded properties of the parsers for a card's move, damage and specials."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.games.alpha_strike.cards import Damage, parse_damage_line, parse_move, parse_specials

fuzz = settings(max_examples=400, deadline=None, database=None)

inch_marks = st.sampled_from(['"', "″", "”", "''", '\\"', "", ' " '])
motives = st.sampled_from([("", "legs"), ("t", "tracked"), ("H", "hover"), ("w(b)", "wheeled")])
damages = st.builds(Damage, st.integers(0, 20), st.booleans())
codes = st.lists(st.sampled_from(["AMS", "CASE", "ECM", "MEL", "SRCH"]), unique=True)
pieces = st.sampled_from([*"(),/*-. 019ßİ", "TUR(", "IF", "ART", "CM", "C3", "LRM", "ams"])


@seed(1)
@fuzz
@given(st.integers(0, 60), motives, st.integers(0, 30), inch_marks)
def test_a_move_reads_the_same_with_any_inch_mark(ground, motive, jump, mark):
    move = parse_move(f"{ground}{mark}{motive[0]}" + (f" / {jump}{mark}j" if jump else ""))
    assert (move.ground, move.motive, move.jump) == (ground, motive[1], jump)


@pytest.mark.slow
@seed(2)
@fuzz
@given(st.text() | st.text('0123456789./"″ jtwabq()', max_size=10))
def test_any_text_is_refused_or_is_a_move_that_reads_back_as_written(text):
    try:
        move = parse_move(text)
    except ValueError as error:
        assert "is not a move" in str(error)
    else:
        assert parse_move(str(move)) == move


@pytest.mark.slow
@seed(3)
@fuzz
@given(st.text() | st.text("019*/-– ", max_size=10))
def test_any_text_is_refused_or_is_damage_that_reads_back_as_written(text):
    try:
        line = parse_damage_line(text)
    except ValueError as error:
        assert "Write it like" in str(error)
    else:
        assert parse_damage_line("/".join(map(str, line))) == line


@seed(4)
@fuzz
@given(codes, codes, st.tuples(damages, damages, damages), st.sampled_from([",", ", ", " , "]))
def test_a_turret_keeps_its_own_damage_and_specials(outside, inside, damage, comma):
    turret = comma.join(["/".join(map(str, damage)), *inside])
    specials = parse_specials(comma.join([*outside, f"TUR({turret})"]).lower())
    assert list(specials) == [*outside, "TUR"]
    assert (specials["TUR"].values, list(specials["TUR"].inner)) == (damage, inside)


@seed(5)
@fuzz
@given(st.text() | st.lists(pieces, max_size=14).map("".join))
def test_any_text_is_refused_or_is_specials_that_read_back_as_written(text):
    try:
        specials = parse_specials(text)
    except ValueError as error:
        assert "too long" in str(error)
    else:
        assert parse_specials([each.text for each in specials.values()]) == specials
