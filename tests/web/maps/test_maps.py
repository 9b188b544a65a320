import json

import pytest

from tableside.drawing.maps import draw
from tableside.engine import Cell, Counter, Field, FrozenMap, HexMap, Paint, options_of
from tableside.errors import BadInput
from tableside.web.maps.hex_maps import MapDocument, painted

PAINTS = (
    Paint("wood", "Wood", "ground"),
    Paint("lake", "Lake", "ground"),
    Paint("flag", "Flag", "top"),
)


def after(*strokes, **plan):
    return painted(MapDocument(**plan), PAINTS, strokes).terrain


def test_a_paint_replaces_its_own_layer_and_leaves_the_others():
    assert after(("wood", ["A1"]), ("flag", ["A1"]), ("lake", ["A1"])) == {"A1": ["flag", "lake"]}


def test_a_drag_from_a_painted_hex_paints_a_line():
    line = after(("wood", ["A1"]), ("lake", ["A3"]), ("wood", ["A1", "A2", "A3"]))
    assert line == {"A1": ["wood"], "A2": ["wood"], "A3": ["wood"]}


def test_a_tap_on_a_hex_that_has_the_paint_takes_it_off():
    assert after(("wood", ["A1", "A2"]), ("wood", ["A2"])) == {"A1": ["wood"]}


def test_the_eraser_clears_a_hex_and_a_smaller_map_drops_what_lies_outside():
    assert after(("wood", ["A1", "A2", "C1"]), ("-", ["A1"]), columns=2) == {"A2": ["wood"]}


def test_an_unknown_paint_is_refused():
    with pytest.raises(BadInput, match="paint"):
        after(("lava", ["A1"]))


def test_a_units_name_stays_text_on_the_map():
    html = draw(HexMap(2, 2, counters=(Counter("A1", '"><b>', 0, "<b>"),)))
    assert "<b>" not in html


def test_a_diagram_draws_its_own_cells_and_those_on_offer():
    pick = Field("to", "To", "hex", options_of({"B1": "Here"}))
    html = draw(HexMap(cells=FrozenMap({"A1": Cell(heat=0.25)})), pick)
    assert html.count("data-hex") == 2
    assert "chance 25.0%" in html
    assert '<option value="B1">Here' in html


def form(name="Our village", **changes):
    strokes = [["heavy-forest", ["B2"]]]
    return {"plan": "{}", "strokes": json.dumps(strokes), "name": name, "columns": "5", **changes}


def test_a_saved_map_is_offered_in_a_new_game_and_can_be_played_on(client, site):
    assert "Our village" in client.post("/maps/assault", data=form()).text
    assert "Our village" in client.get("/new/assault").text
    [kept] = site.store.listed("assault", "map")
    setup = {
        "side.0": "Red",
        "side.1": "Blue",
        "scenario.map": json.dumps(site.store.get("map", kept.id)),
    }
    assert "B2, Heavy forest" in client.post("/new/assault", data=setup).text


def test_a_saved_map_can_be_changed_and_deleted(client, site):
    client.post("/maps/assault", data=form())
    [kept] = site.store.listed("assault", "map")
    client.post(f"/maps/assault?id={kept.id}", data=form("Renamed"))
    assert "B2, Heavy forest" in client.get(f"/maps/assault/edit?id={kept.id}").text
    assert [each.name for each in site.store.listed("assault", "map")] == ["Renamed"]
    client.post(f"/maps/assault/delete?id={kept.id}")
    assert site.store.listed("assault", "map") == []


@pytest.mark.parametrize(
    "changes",
    [
        {"name": ""},
        {"name": "The crossroads"},
        {"columns": "999"},
        {"strokes": "[1]"},
        {"plan": "{"},
    ],
)
def test_a_faulty_map_is_refused_and_nothing_is_saved(client, site, changes):
    assert client.post("/maps/assault", data=form(**changes)).status_code == 422
    assert site.store.listed("assault", "map") == []


def test_maps_are_the_hosts_and_only_for_games_that_have_them(client, guest):
    assert guest.get("/maps/assault").status_code == 403
    assert client.get("/maps/skirmish").status_code == 404


def test_a_steep_slope_is_drawn_unlike_a_wall(client):
    plan = json.dumps({"terrain": {"A1": ["wall-1", "steep-2"]}})
    page = client.post("/maps/assault/paint", data={"plan": plan, "strokes": "[]"}).text
    assert (page.count('class="edge"'), page.count('class="edge dashed"')) == (1, 1)
