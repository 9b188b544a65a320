from random import Random

import pytest

from tableside.geometry.open_table import Area, OpenTable
from tableside.geometry.plane import off_line, toward

WOOD = Area("wood", (6, 8), (6, 8))
TABLE = OpenTable(width=24, depth=24, terrain=[WOOD])


def test_a_line_enters_and_leaves_an_area_at_measured_distances():
    assert list(TABLE.crossed((0, 0), (18, 24))) == [(WOOD, pytest.approx(10), pytest.approx(20))]


@pytest.mark.parametrize("line", [((0, 0), (24, 0)), ((0, 14), (14, 0)), ((0, 10), (5, 10))])
def test_a_line_that_passes_by_touches_a_corner_or_falls_short_crosses_nothing(line):
    assert not list(TABLE.crossed(*line))


def test_a_point_is_as_far_from_a_line_as_from_its_nearest_part():
    assert off_line((5, 3), (0, 0), (10, 0)) == 3
    assert off_line((13, 4), (0, 0), (10, 0)) == 5


def test_toward_goes_so_many_inches():
    assert toward((0, 0), (6, 8), 5) == (3, 4)


def test_no_area_is_passed_over_even_by_a_line_along_its_edge():
    rng = Random(0)

    def point():
        return rng.randrange(13) * 2, rng.randrange(13) * 2

    areas = tuple(
        Area("wood", point(), (rng.choice((2, 6)), rng.choice((2, 6)))) for _ in range(12)
    )
    table = OpenTable(width=24, depth=24, terrain=areas)
    for line in ((point(), point()) for _ in range(2000)):
        crossed = [area for area, _, _ in table.crossed(*line)]
        assert crossed == [area for area in areas if area.stretch(*line)]
