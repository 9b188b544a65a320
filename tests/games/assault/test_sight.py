import pytest

from tableside.games.assault.sight import sight
from tableside.games.assault.views.sight_map import view_from
from tableside.geometry.hexes import Hex
from tests.games.assault.support import infantry, on_map, tank


def seen(terrain=None, smoke=None, viewer=infantry, start="J2", end="J9", **keys):
    played = on_map(
        viewer("Eye", "Red", start),
        infantry("Crowd", "Blue", "J4"),
        terrain=terrain,
        smoke=smoke,
        **keys,
    )
    line = sight(played.table, played.battle, played.battle["Eye"], Hex.named(end), None)
    return "blocked" if line.blocked else line.hindrances


@pytest.mark.parametrize(
    ("terrain", "smoke", "result"),
    [
        ({}, {}, 0),
        ({"J5": "brush"}, {}, 1),
        ({"J5": "brush"}, {"J6": 1}, 2),
        ({"J5": "brush"}, {"J6": 2}, "blocked"),
        ({"J5": "heavy-forest"}, {}, "blocked"),
        ({"J2": "heavy-forest", "J9": "low-building"}, {"J2": 4, "J9": 4}, 0),
    ],
)
def test_hindrances_and_smoke_between_the_ends_add_up(terrain, smoke, result):
    assert seen(terrain, smoke) == result


def test_a_club_can_make_smoke_in_the_end_hexes_count():
    charts = {"numbers": {"smoke-in-end-hexes": {"value": 1}}}
    assert seen(smoke={"J2": 1, "J9": 1}, charts=charts) == 2


def test_along_an_edge_the_milder_side_applies():
    assert seen({"B1": "heavy-forest", "B2": "brush"}, start="A2", end="C2") == 1
    assert seen({"B1": "heavy-forest"}, start="A2", end="C2") == 0


@pytest.mark.parametrize(
    ("terrain", "result"),
    [
        ({"J2": "hill-1", "J5": "brush"}, 0),
        ({"J2": "hill-1", "J5": "heavy-forest"}, "blocked"),
        ({"J2": "hill-2", "J5": "heavy-forest"}, 0),
        ({"J2": "hill-2", "J5": "hill-1 heavy-forest"}, "blocked"),
        ({"J2": "hill-2", "J5": "tall-building"}, "blocked"),
        ({"J5": "hill-1"}, "blocked"),
        ({"J2": "hill-1", "J5": "hill-1", "J9": "hill-1"}, 0),
    ],
)
def test_a_viewer_sees_over_what_is_lower_but_not_what_is_level(terrain, result):
    assert seen(terrain) == result


def test_infantry_in_a_tall_building_stands_a_level_up():
    terrain = {"J2": "tall-building", "J5": "brush"}
    assert (seen(terrain), seen(terrain, viewer=tank)) == (0, 1)


def test_the_maps_shading_follows_smoke_and_whoever_stands_in_a_hex():
    def shade(*others, **ground):
        played = on_map(infantry("Eye", "Red", "J2"), *others, **ground)
        digits = view_from(played.table, played.battle, played.battle["Eye"])
        return digits[played.battle.map.hexes.index(Hex.named("J9"))]

    assert [shade(), shade(smoke={"J6": 1}), shade(smoke={"J6": 3}), shade()] == [*"0120"]
    terrain = {"J5": "brush", "J9": "tall-building"}
    upstairs = infantry("Crowd", "Blue", "J9")
    assert [shade(terrain=terrain), shade(upstairs, terrain=terrain)] == [*"10"]
