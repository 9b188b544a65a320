from math import dist

from hypothesis import given
from hypothesis import strategies as st

from tableside.geometry.hexes import Hex
from tableside.geometry.lines import between, toward

H = Hex.named
hexes = st.builds(Hex.at, st.integers(1, 9), st.integers(1, 9))


def test_a_line_down_a_column_crosses_each_hex_between_its_ends():
    assert between(H("J2"), H("J5")) == (("J3",), ("J4",))
    assert between(H("J2"), H("J3")) == between(H("J2"), H("J2")) == ()


def test_a_line_along_an_edge_gives_the_hexes_on_both_sides():
    assert between(H("A2"), H("E2")) == (("B1", "B2"), ("C2",), ("D1", "D2"))


@given(hexes, hexes)
def test_a_line_crosses_the_hexes_that_walking_along_it_finds(start, end):
    (x, y), (to_x, to_y) = start.centre, end.centre
    walked, here = set(), start
    for step in range(1, 401):
        point = (x + (to_x - x) * step / 401, y + (to_y - y) * step / 401)
        near = {each: dist(each.centre, point) for each in here.within(1)}
        here = min(near, key=near.get)
        walked |= {each for each, far in near.items() if far < near[here] + 1e-9}
    assert {hex for stretch in between(start, end) for hex in stretch} == walked - {start, end}


def test_steps_toward_a_hex_stop_on_it():
    assert toward(H("J7"), H("J9"), 1, bool) == "J8"
    assert toward(H("J7"), H("J9"), 3, bool) == "J9"


def test_of_two_equal_ways_the_preferred_one_is_taken():
    assert toward(H("A1"), H("C1"), 1, lambda hex: hex.row > 0) == "B1"
