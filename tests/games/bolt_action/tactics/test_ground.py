import pytest

from tableside.games.bolt_action.battle import Unit
from tableside.games.bolt_action.cards import Card, Mobility, UnitType
from tableside.games.bolt_action.tactics.ground import (
    Ground,
    Survey,
    Terrain,
    band_and_cover,
    barriers,
)
from tableside.games.bolt_action.volleys import Cover
from tableside.geometry.open_table import Area
from tableside.playtest.scenario import find_scenario


def strip(kind, at=9, across=6):
    """A small table with one strip of terrain from top to bottom. Spot n is 3n + 1.5″ along."""
    return Survey(Ground(24, 24, (Area(kind, (at, 0), (across, 24)),)))


def cover(survey, firer, target):
    view = survey.views[firer][target]
    return band_and_cover(view)[1] if view else None


def test_woods_are_seen_into_and_out_of_but_not_through():
    woods = strip(Terrain.WOODS)
    assert [cover(woods, 0, 3), cover(woods, 3, 0), cover(woods, 0, 6)] == ["soft", "open", None]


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
    terrain = Survey(ground).terrain
    assert terrain == terrain[::-1]
    assert sorted(ground.objectives) == sorted((72 - x, 48 - y) for x, y in ground.objectives)
