import pytest

from tableside.errors import BadInput, validated
from tableside.games.bolt_action.battle import Unit
from tableside.games.bolt_action.bots.terrain import (
    Ground,
    Lattice,
    Terrain,
    band_and_cover,
    barriers,
)
from tableside.games.bolt_action.cards import Card, Mobility, UnitType
from tableside.games.bolt_action.volleys import Cover
from tableside.playtest.scenario import find_scenario


def strip(kind, at=9, across=6):
    """A small table with one strip of terrain from top to bottom. Spot n is 3n + 1.5″ along."""
    area = {"kind": str(kind), "at": (at, 0), "size": (across, 24)}
    return Lattice(validated(Ground, {"width": 24, "depth": 24, "terrain": [area]}))


def cover(lattice, firer, target):
    view = lattice.views[firer][target]
    return band_and_cover(view)[1] if view else None


def test_woods_are_seen_into_and_out_of_but_not_through():
    woods = strip(Terrain.WOODS)
    assert [cover(woods, 0, 3), cover(woods, 3, 0), cover(woods, 0, 6)] == ["soft", "open", None]


def test_an_unknown_kind_of_terrain_is_refused():
    with pytest.raises(BadInput, match="woods"):
        strip("wods")


def test_men_run_into_a_building_and_may_always_leave_it():
    men, building = Unit("A", "A", Card("A"), 5), strip(Terrain.BUILDING)
    assert 3 not in building.reach(2, 6, barriers(men, running=False))
    assert 3 in building.reach(2, 12, barriers(men, running=True))
    assert 2 in building.reach(3, 6, barriers(men, running=False))


def test_a_wall_covers_those_behind_it_and_does_not_hinder_them():
    wall = strip(Terrain.WALL, 11.7, 0.6)
    assert (cover(wall, 0, 4), cover(wall, 4, 0)) == (Cover.HARD, Cover.OPEN)


@pytest.mark.parametrize(
    ("mobility", "running", "crosses"),
    [(None, False, True), (None, True, False), ("tracked", False, True), ("wheeled", False, False)],
)
def test_who_may_enter_woods(mobility, running, crosses):
    kind = UnitType.VEHICLE if mobility else UnitType.INFANTRY
    unit = Unit("A", "A", Card("A", kind, mobility=mobility and Mobility(mobility)), 1)
    assert (3 in strip(Terrain.WOODS).reach(2, 6, barriers(unit, running))) == crosses


@pytest.mark.parametrize("name", ["bolt-action", "bolt-action-2500"])
def test_bundled_tables_are_full_size_a_quarter_terrain_and_alike_from_both_edges(name):
    ground = find_scenario(name).ground
    assert (ground.width, ground.depth) == (72, 48)
    assert 0.22 < ground.share_in_terrain < 0.28
    terrain = Lattice(ground).terrain
    assert terrain == terrain[::-1]
    assert sorted(ground.objectives) == sorted((72 - x, 48 - y) for x, y in ground.objectives)
