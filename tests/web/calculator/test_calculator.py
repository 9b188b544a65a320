"""The calculator's form, and the cells of its grid."""

import html
import re

import pytest

from tableside.engine import Force
from tableside.engine.game.registry import find_game
from tableside.web.forces.editor import checksum
from tableside.web.forces.saved import save_force

ODDS = "/odds/bolt-action"
RIFLEMAN = {"name": "<b>Rifleman</b>", "models": 1, "weapons": {"rifle": 1}}


def saved(site, *units, **keys):
    force = Force(game="bolt-action", name="Ours", units=list(units), **keys)
    key = f"saved-{save_force(site.store, force).id}"
    return {"list.0": key, "list.1": key}


def test_a_saved_unit_can_be_typed_over(site, client):
    form = saved(site, RIFLEMAN)
    assert "<b>25%</b>" in client.post(ODDS, data=form).text
    page = client.post(ODDS, data=form | {f"card.1.{checksum(RIFLEMAN)}.quality": "veteran"}).text
    assert "<b>17%</b>" in page  # 4+ to hit, then 5+
    assert "<b>Rifleman" not in page


def test_a_mistake_on_a_card_is_told_and_what_was_typed_stays(site, client):
    name = f"card.0.{checksum(RIFLEMAN)}.name"
    form = saved(site, RIFLEMAN) | {name: "Tom", name.replace("name", "type"): "vehicle"}
    page = client.post(ODDS, data=form).text
    assert "Attacker: Damage value: a vehicle needs its damage value" in page
    assert 'value="Tom"' in page


def test_a_library_is_searched(site, client):
    form = saved(site, *(RIFLEMAN | {"name": f"Man {n}"} for n in range(100)), library=True)
    page = client.post(ODDS, data=form | {"find.0": "man 97"}).text
    assert re.search(r"selected>Man 97<", page)
    assert "No unit was found" in client.post(ODDS, data=form | {"find.0": "tank"}).text


def test_the_grid_shows_like_units_once(site, client):
    form = saved(site, RIFLEMAN, RIFLEMAN | {"name": "Twin"}, RIFLEMAN | {"models": 2})
    assert client.get(f"{ODDS}/grid", params=form).text.count("data-column=") == 4


@pytest.mark.parametrize(("facts", "loss"), [({}, "0.25"), ({"range": 6}, "0.42")])
def test_a_cell_gives_the_mean_loss_under_the_grids_conditions(site, client, facts, loss):
    form = saved(site, RIFLEMAN) | {"row": 0, "column": 0} | facts
    assert f"<b>{loss}" in client.get(f"{ODDS}/cell", params=form).text


def test_a_row_of_cells_comes_in_the_order_asked_for(site, client):
    # One rifle hits on 4+, and kills a Regular on 4+ or a Veteran on 5+.
    form = saved(site, RIFLEMAN, RIFLEMAN | {"quality": "veteran"}) | {"row": 0, "column": [1, 0]}
    cells = client.get(f"{ODDS}/cell", params=form).text
    assert re.findall(r"<b>([\d.]+)", cells) == ["0.17", "0.25"]


def test_the_grids_cover_shelters_from_artillery_too_and_follows_the_link(client):
    names = [unit["name"] for unit in find_game("assault").armoury.catalogue().units]
    form = {"list.0": "catalogue", "list.1": "catalogue", "house_rule": "off-board-artillery"}
    form |= {"row": names.index("Field battery"), "column": names.index("Infantry")}
    clear, wood = (
        client.get("/odds/assault/cell", params=form | {"cover": cover}).text
        for cover in ("clear", "heavy-forest")
    )
    losses = [float(re.search(r"<b>([\d.]+)", cell)[1]) for cell in (clear, wood)]
    assert losses[0] > losses[1]
    link = html.unescape(re.search(r'href="(.+?)"', wood)[1])
    assert "selected>Heavy forest" in client.get(link).text


def test_a_game_that_says_nothing_of_matchups_still_has_a_calculator(client):
    assert "men afterwards" in client.get("/odds/skirmish").text


def test_the_calculator_is_the_hosts(guest):
    assert guest.get(ODDS).status_code == 403


def test_the_grid_gives_a_mortars_indirect_fire_and_links_to_it(client):
    names = [unit["name"] for unit in find_game("assault").armoury.catalogue().units]
    form = {"list.0": "catalogue", "list.1": "catalogue", "range": 4}
    form |= {"row": names.index("Mortar"), "column": names.index("Infantry")}
    cell = client.get("/odds/assault/cell", params=form).text
    assert "Indirect fire" in cell
    assert float(re.search(r"<b>([\d.]+)", cell)[1]) > 0
    page = client.get(html.unescape(re.search(r'href="(.+?)"', cell)[1])).text
    assert re.search(r"Indirect fire[^>]* checked", page)
    assert "strength afterwards" in page
    assert "<b>" not in client.get("/odds/assault/cell", params=form | {"range": 11}).text


def test_a_club_that_plays_on_hexes_gets_its_ranges_in_hexes(client):
    page = client.post("/odds/alpha-strike", data={"setting.scale": '"hexes"'}).text
    assert "Short, to 3 hexes" in page
    assert "″" not in page.partition('id="calculator-action"')[2]


@pytest.mark.parametrize(
    ("part", "key", "typed", "at_fault"),
    [
        ("card", "type", "vehicle", "armour"),
        ("card", "models", "-3", "models"),
        ("state", "pins", "-3", "pins"),
    ],
)
def test_a_mistake_names_its_input_and_the_other_typing_stays(
    site, client, part, key, typed, at_fault
):
    unit = f"1.{checksum(RIFLEMAN)}"
    form = saved(site, RIFLEMAN) | {f"card.{unit}.name": "Tom", f"{part}.{unit}.{key}": typed}
    page = client.post(ODDS, data=form).text
    assert f'data-error-for="{part}.{unit}.{at_fault}"' in page
    assert f'name="{part}.{unit}.{at_fault}"' in page
    assert 'value="Tom"' in page


def with_example(client, name):
    assert client.post("/workshop/bolt-action/change", data={"example": name}).status_code < 400


def test_an_action_is_taken_over_several_turns(site, client):
    page = client.post(ODDS, data=saved(site, RIFLEMAN) | {"span": "For 3 turns"}).text
    assert "<b>58%</b>" in page  # 1 - (3/4)³


def test_a_third_unit_is_there_for_the_rules_that_look_for_one(site, client):
    medic = {"name": "Medic", "models": 1, "traits": ["medic"]}
    form = saved(site, medic, RIFLEMAN)
    form |= {"list.2": form["list.0"], f"unit.2.{form['list.0']}": 0}
    assert "Medic within" not in client.post(ODDS, data=form).text
    assert "Medic within" in client.post(ODDS, data=form | {"third": "Target"}).text


def test_a_changed_distance_is_shown_beside_the_book_s(site, client):
    with_example(client, "small-scale-moves")
    page = client.post(ODDS, data=saved(site, RIFLEMAN)).text
    assert re.search(r"Advance 4″, Run 8″.*book: Advance 6″, Run 12″", page)
