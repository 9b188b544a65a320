"""Forces, their units and maps, edited from pages that were opened at the same time."""

import json
from random import Random

import pytest

from tableside.engine import Force
from tableside.web.forces.saved import save_force
from tableside.web.maps.hex_maps import MapDocument
from tests.waiting import at_once
from tests.web.tab import Tab

SQUAD = {"models": 5, "weapons": {"rifle": 4}, "points": 50}


@pytest.fixture
def saved(site):
    units = [{"name": name, **SQUAD} for name in ("Able", "Baker", "Baker", "Dog")]
    return save_force(site.store, Force(game="bolt-action", name="Patrol", units=units))


@pytest.fixture
def unit_tab(client, saved):
    return lambda place: Tab(client, f"{saved.url}/unit?place={place}")


def column(saved, key):
    return [unit.get(key) for unit in saved.open().force.units]


def test_a_new_name_and_a_new_nation_merge(client, saved):
    one, other = Tab(client, saved.url), Tab(client, saved.url)
    assert 'name="name"' not in one.send(name="Raid").text
    assert 'value="Raid"' in other.send({"set.nation": "italy"}).text
    force = saved.open().force
    assert (force.name, force.settings) == ("Raid", {"nation": "italy"})


def test_two_new_names_conflict_until_one_is_chosen(client, saved):
    one, other = Tab(client, saved.url), Tab(client, saved.url)
    one.send(name="Raid")
    refusal = other.send(name="Ambush")
    assert (refusal.status_code, refusal.headers["X-Field"]) == (409, "name")
    assert "Name: Patrol → Raid." in refusal.text
    assert saved.open().force.name == "Raid"
    other.insist(refusal, name="Ambush")
    assert saved.open().force.name == "Ambush"


def test_overwriting_does_not_cover_a_change_that_was_never_shown(client, saved):
    one, other = Tab(client, saved.url), Tab(client, saved.url)
    one.send(name="Raid")
    refusal = other.send(name="Ambush")
    Tab(client, saved.url).send(name="Sortie")
    assert other.insist(refusal, name="Ambush").status_code == 409


def test_separate_edits_to_one_unit_merge(saved, unit_tab):
    one, other = unit_tab(0), unit_tab(0)
    one.send({"unit.points": "60", "unit.weapons.smg": "1", "unit.traits": "fanatics"})
    other.send({"unit.models": "7", "unit.weapons.lmg": "1", "unit.traits": "stubborn"})
    unit = saved.open().force.units[0]
    assert (unit["points"], unit["models"]) == (60, 7)
    assert unit["weapons"] == {"rifle": 4, "smg": 1, "lmg": 1}
    assert unit["traits"] == ["fanatics", "stubborn"]


def test_overwriting_one_value_keeps_the_other_tabs_separate_edit(saved, unit_tab):
    one, other = unit_tab(0), unit_tab(0)
    one.send({"unit.points": "60", "unit.models": "7"})
    refusal = other.send({"unit.points": "70"})
    assert (refusal.status_code, refusal.headers["X-Field"]) == (409, "unit.points")
    other.insist(refusal, {"unit.points": "70"})
    assert (column(saved, "points")[0], column(saved, "models")[0]) == (70, 7)


def test_an_edit_follows_its_unit_when_its_twin_is_removed_twice_over(saved, unit_tab):
    editing, removing = unit_tab(2), unit_tab(1)
    removing.send(to="remove")
    removing.send(to="remove")
    editing.send({"unit.points": "99"})
    assert column(saved, "points") == [50, 99, 50]


def test_an_edit_to_a_removed_unit_asks_and_can_bring_it_back(saved, unit_tab):
    editing = unit_tab(0)
    unit_tab(0).send(to="remove")
    refusal = editing.send({"unit.points": "99"})
    assert (refusal.status_code, column(saved, "points")) == (409, [50, 50, 50])
    editing.insist(refusal, {"unit.points": "99"})
    assert column(saved, "points") == [50, 50, 50, 99]


def test_removing_a_unit_that_was_edited_meanwhile_asks(saved, unit_tab):
    removing = unit_tab(0)
    unit_tab(0).send({"unit.points": "99"})
    assert removing.send(to="remove").status_code == 409
    assert column(saved, "points")[0] == 99


def test_add_another_keeps_the_edits_and_counts_a_tap_once(saved, unit_tab):
    tab = unit_tab(3)
    for _ in range(2):
        tab.send({"unit.points": "99"}, to="copy", tap="one")
    assert column(saved, "points") == [50, 50, 50, 99, 99]


def test_saves_at_the_same_moment_are_all_kept(saved, unit_tab):
    edits = [(unit_tab(p), {key: "9"}) for p in range(4) for key in ("unit.points", "unit.models")]
    replies = at_once(lambda edit: edit[0].send(edit[1]), edits)
    assert {reply.status_code for reply in replies} == {200}
    assert column(saved, "points") == column(saved, "models") == [9] * 4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_from_stale_tabs_lose_nothing_that_was_acknowledged(saved, unit_tab, seed):
    rng, tabs = Random(seed), []
    units = [dict(unit) for unit in saved.open().force.units]  # as they should be
    for step in range(10, 45):
        if len(tabs) < 4:
            place = rng.randrange(len(units))
            tabs.append((unit_tab(place), units[place], dict(units[place])))
            continue
        tab, unit, as_opened = tabs.pop(rng.randrange(4))
        is_there = any(each is unit for each in units)
        if len(units) > 2 and rng.random() < 0.2:
            status, fits = tab.send(to="remove").status_code, not is_there or unit == as_opened
            units = [each for each in units if not (fits and each is unit)]
        else:
            key = rng.choice(("points", "models"))
            status = tab.send({f"unit.{key}": str(step)}).status_code
            if fits := is_there and unit[key] == as_opened[key]:
                unit[key] = step
        assert (status, saved.open().force.units) == (200 if fits else 409, units)


@pytest.fixture
def map_tab(client, site):
    plan = MapDocument(name="Village", columns=4, rows=4).model_dump(mode="json")
    id = site.store.add("assault", "map", "Village", plan)
    return lambda: Tab(client, f"/maps/assault/edit?id={id}")


def kept(site):
    [each] = site.store.listed("assault", "map")
    return site.store.get("map", each.id)


def painting(*strokes):
    return {"strokes": json.dumps([[paint, [hex]] for paint, hex in strokes])}


def test_separate_strokes_and_a_new_name_merge(site, map_tab):
    one, other = map_tab(), map_tab()
    one.send(painting(("heavy-forest", "A1")), name="Hamlet")
    other.send(painting(("heavy-forest", "B2")))
    assert kept(site)["name"] == "Hamlet"
    assert kept(site)["terrain"] == {"A1": ["heavy-forest"], "B2": ["heavy-forest"]}


def test_two_paints_on_one_hex_conflict_until_one_is_chosen(site, map_tab):
    one, other = map_tab(), map_tab()
    one.send(painting(("heavy-forest", "A1"), ("heavy-forest", "B2")))
    refusal = other.send(painting(("light-forest", "A1")))
    assert (refusal.status_code, "A1" in refusal.text, "B2" in refusal.text) == (409, True, False)
    other.insist(refusal, painting(("light-forest", "A1")))
    assert kept(site)["terrain"] == {"A1": ["light-forest"], "B2": ["heavy-forest"]}


@pytest.mark.parametrize("order", [1, -1])
def test_cutting_off_what_another_tab_painted_is_a_conflict(map_tab, order):
    one, other = map_tab(), map_tab()
    first, second = [painting(("heavy-forest", "D1")), {"columns": "2"}][::order]
    one.send(first)
    assert other.send(second).status_code == 409


def test_keeping_theirs_saves_the_rest_of_a_units_form(saved, unit_tab):
    one, other = unit_tab(0), unit_tab(0)
    one.send({"unit.points": "60"})
    typed = {"unit.points": "70", "unit.models": "7"}
    other.give_way(other.send(typed), typed)
    assert (column(saved, "points")[0], column(saved, "models")[0]) == (60, 7)


def test_keeping_their_name_saves_my_nation(client, saved):
    one, other = Tab(client, saved.url), Tab(client, saved.url)
    one.send(name="Raid")
    typed = {"name": "Ambush", "set.nation": "italy"}
    assert 'value="Raid"' in other.give_way(other.send(typed), typed).text
    force = saved.open().force
    assert (force.name, force.settings) == ("Raid", {"nation": "italy"})


def test_keeping_their_hex_saves_my_other_strokes(site, map_tab):
    one, other = map_tab(), map_tab()
    one.send(painting(("heavy-forest", "A1")))
    typed = painting(("light-forest", "A1"), ("light-forest", "B2"))
    other.give_way(other.send(typed), typed)
    assert kept(site)["terrain"] == {"A1": ["heavy-forest"], "B2": ["light-forest"]}


def test_keeping_their_hex_beyond_my_edge_keeps_my_other_edge(site, map_tab):
    one, other = map_tab(), map_tab()
    one.send(painting(("heavy-forest", "D1")))
    typed = {"columns": "2", "rows": "6"}
    other.give_way(other.send(typed), typed)
    assert [kept(site)[key] for key in ("columns", "rows")] == [4, 6]
    assert list(kept(site)["terrain"]) == ["D1"]


def test_an_import_that_is_sent_again_counts_once(site, client):
    files = [
        ("file", (f"{n}.toml", f'game = "bolt-action"\nname = "{n}"\n[[units]]\nname = "A"'))
        for n in "xy"
    ]
    for _ in range(2):
        client.post("/forces/bolt-action/import", files=files, data={"tap": "one"})
    assert [each.name for each in site.store.listed("bolt-action", "force")] == ["x", "y"]
