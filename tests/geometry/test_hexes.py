import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.geometry.hexes import Hex, angle_between, grid

hexes = st.builds(Hex.at, st.integers(-30, 60), st.integers(-30, 60))


def test_neighbours_run_clockwise_from_the_top_and_even_columns_sit_lower():
    assert Hex.named("J9").neighbours == ("J8", "K9", "K10", "J10", "I10", "I9")
    assert Hex.named("C3").neighbours == ("C2", "D2", "D3", "C4", "B3", "B2")


@given(hexes)
def test_any_hex_on_or_off_the_map_is_found_again_by_its_name(hex):
    again = Hex.named(str(hex).lower())
    assert (again.column, again.row) == (hex.column, hex.row)
    assert pickle.loads(pickle.dumps(hex)).slant == hex.slant


def test_columns_go_on_past_z():
    assert Hex.named("Z1").step(3) == "AA2"


def test_a_word_that_is_no_hex_is_refused_with_an_example():
    with pytest.raises(ValueError, match="J9"):
        Hex.named("9J")


@given(hexes, st.integers(0, 5))
def test_the_hexes_within_a_distance_are_a_centred_hexagonal_number(hex, far):
    near = list(hex.within(far))
    assert len(set(near)) == 3 * far * (far + 1) + 1
    assert max(hex.distance(each) for each in near) == far


def test_bearings_are_exact_at_sides_and_corners():
    centre = Hex.named("J9")
    assert [centre.bearing(each) for each in centre.neighbours] == [0, 60, 120, 180, 240, 300]
    assert centre.bearing(Hex.named("L9")) == 90
    assert angle_between(350, 20) == 30


def test_a_grid_lists_its_hexes_column_by_column():
    assert grid(2, 2) == ("A1", "A2", "B1", "B2")
