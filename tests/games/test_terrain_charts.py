"""Each cell about movement or terrain that a club can change shows in a bundled playtest."""

from functools import cache

import pytest

from tests.games.bot_battles import played, scenario_of

pytestmark = pytest.mark.slow

BATTLES = 6
RAID, VILLAGE = "alpha-strike-night-raid", "bolt-action"

CHANGES = {
    RAID: [
        *(f"terrain.{row}.value = 0" for row in ("woods", "rough", "water", "deep-water")),
        *(f"climbing.{row}.value = 0" for row in ("legs", "others", "mech-step", "step")),
        "map-terrain.woods.screens = 2",
        "map-terrain.ruins.cover = 'open'",
        "map-terrain.ruins.costs = 'open'",
        "map-terrain.building.solid = false",
        "map-terrain.hill.height = 3",
    ],
    VILLAGE: [
        "movement.infantry.advance = 9",
        "movement.infantry.run = 9",
        "movement.tracked.advance = 3",
        "movement.fixed-team.run = 0",
        "terrain.woods.dense = false",
        "terrain.crops.cover = 'hard'",
        "terrain.hedge.ground = 'open'",
        "going.infantry.rough = 'yes'",
        "going.infantry.building = 'no'",
        "going.tracked.rough = 'no'",
        "table-distances.shoots-over.value = 12",
    ],
}


@cache
def course(name, club, seed):
    return [(deed.do, deed.params) for deed in played(scenario_of(name, club), seed).deeds]


@pytest.mark.parametrize(("name", "cell"), [(n, each) for n in CHANGES for each in CHANGES[n]])
def test_changing_a_cell_changes_a_battle(name, cell):
    club = f"[charts]\n{cell}"
    assert any(course(name, club, seed) != course(name, "", seed) for seed in range(BATTLES))
