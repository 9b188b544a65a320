from math import inf

import pytest

from tableside.engine import FrozenMap
from tableside.geometry.open_table import OpenTable
from tableside.geometry.plane import inside, length
from tableside.geometry.reach import Cost, Reach

TABLE = OpenTable(width=24, depth=24, terrain=[{"kind": "wood", "at": (6, 8), "size": (6, 8)}])


def reach(inches, cost, start=(2, 12), **keys):
    return Reach(TABLE, FrozenMap(wood=cost), inches, start, **keys)


@pytest.mark.parametrize(
    ("cost", "needed"), [(Cost(), 12), (Cost(inch=1), 18), (Cost(enter=2, leave=1), 15)]
)
def test_a_straight_move_pays_for_the_terrain_that_it_crosses(cost, needed):
    assert reach(needed, cost).straight_to((14, 12))
    assert not reach(needed - 0.1, cost).straight_to((14, 12))


def test_it_goes_round_what_it_cannot_cross():
    # By two corners, each cleared by 0.1″: 5.66 + 6.2 + 4.52
    assert length(reach(17, Cost(inf)).path_to((14, 12))) == pytest.approx(16.38, abs=0.01)
    assert reach(16, Cost(inf)).path_to((14, 12)) is None


def test_it_may_pass_over_what_it_cannot_stop_in():
    flier = reach(12, Cost(stands=False))
    assert (flier.path_to((9, 12)), flier.path_to((13, 12))) == (None, ((2, 12), (13, 12)))


def test_it_may_leave_what_it_could_not_enter():
    assert reach(6, Cost(enter=inf), start=(9, 12)).path_to((14, 12))


def test_it_comes_on_from_the_nearest_point_of_an_edge():
    arriving = reach(6, Cost(), None, edges=(((0, 0), (24, 0)),))
    assert (arriving.path_to((20, 6)), arriving.path_to((20, 7))) == (((20, 0), (20, 6)), None)


@pytest.mark.parametrize("start", [(2, 12), (20, 2), (1, 1)])
@pytest.mark.parametrize("cost", [Cost(), Cost(inch=1), Cost(stands=False)])
def test_its_spots_are_just_those_in_straight_reach(start, cost):
    move = reach(7, cost, start)
    assert set(move.spots(2)) == set(filter(move.straight_to, TABLE.lattice(2))) - {start}


def test_its_outline_in_the_open_is_a_circle():
    (outline,) = reach(4, Cost(), (18, 18)).outlines()
    assert (inside(outline, (21.9, 18)), inside(outline, (21, 21))) == (True, False)
