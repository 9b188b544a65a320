"""A saved force that names something which the club's rules have lost."""

import pytest

from tableside.engine import ClubRules, Force, Rulebook
from tableside.engine.game.registry import find_game, game_names
from tableside.web.forces.saved import (
    forces_using,
    keep_new_forces,
    load_forces,
    save_force,
    without_faults,
)
from tableside.web.rulebook.history import History
from tests.web.tab import Tab

GAME = find_game("bolt-action")
CLUB_GUN = {"club-gun": {"label": "Club gun", "range": 24, "shots": 2}}
GUNNERS = {"name": "Gunners", "models": 3, "weapons": {"rifle": 2, "club-gun": 1}, "points": 40}


def saved_with(site, *units, game=GAME.name, **keys):
    return save_force(site.store, Force(game=game, name="Patrol", units=list(units), **keys))


@pytest.mark.parametrize(
    ("game", "lost", "settings", "word"),
    [
        ("bolt-action", {"weapons": {"club-gun": 1}}, {}, "club-gun"),
        ("bolt-action", {}, {"nation": "ruritania"}, "ruritania"),
        ("alpha-strike", {"bolt_on": "club-winch"}, {}, "club-winch"),
        *((game, {"from_a_module": 1}, {}, "from_a_module") for game in game_names()),
    ],
)
def test_it_opens_says_what_is_wrong_prints_and_can_be_deleted(
    client, site, game, lost, settings, word
):
    first, second, *_ = find_game(game).armoury.bundled()[0].units
    saved = saved_with(site, first | lost, second, game=game, settings=settings)
    assert f"“{word}” is not in the club’s rules now" in client.get(saved.url).text
    cards = f"/sheets/{game}/cards?of=saved-{saved.id}&screen=true"
    for url in (f"{saved.url}/add", f"{saved.url}/unit?place=0", f"/new/{game}"):
        assert client.get(url).status_code == 200
    for url in (f"{saved.url}/toml", cards):
        assert word in client.get(url).raise_for_status().text
    assert "Patrol" not in client.post(f"{saved.url}/delete").text


def test_a_missing_module_is_named_and_the_clubs_weapons_still_count(client, site):
    charts = {"weapons": CLUB_GUN, "from-a-module": {"row": {"value": 1}}}
    rules = ClubRules(house_rules=("night-fighting",), charts=charts)
    History(site.store, GAME).append(rules, "Loaded", after=0)
    page = client.get(saved_with(site, GUNNERS).url).text
    assert "night-fighting" in page
    assert "2 × Rifle, Club gun" in page


def test_editing_the_unit_keeps_what_is_lost_until_it_is_taken_off(client, site):
    saved = saved_with(site, GUNNERS | {"from_a_module": 1})
    Tab(client, f"{saved.url}/unit?place=0").send({"unit.points": "45"})
    force = saved.open().force
    assert (force.units, force.points) == ([GUNNERS | {"from_a_module": 1, "points": 45}], 45)
    Tab(client, f"{saved.url}/unit?place=0").send({"unit.weapons.club-gun": "0"})
    assert saved.open().force.units[0]["weapons"] == {"rifle": 2}


def test_only_what_is_lost_is_left_off_the_cards():
    broken = {"name": "Tank", "type": "vehicle"}
    force, notes = without_faults(
        Rulebook(GAME), Force(game=GAME.name, name="A", units=[broken, GUNNERS])
    )
    assert force.units == [GUNNERS | {"weapons": {"rifle": 2}}]
    assert [note.partition(":")[0] for note in notes] == ["Tank", "Gunners"]


def test_the_forces_that_use_a_row_are_named(site):
    club = Rulebook(GAME, ClubRules(charts={"weapons": CLUB_GUN}))
    saved_with(site, GUNNERS)
    save_force(site.store, Force(game=GAME.name, name="Other", units=[{"name": "Club gun"}]))
    assert forces_using(site.store, club, "weapons", "club-gun") == ["Patrol"]


def test_a_brought_list_is_saved_once_and_beside_its_namesake(site):
    saved_with(site, GUNNERS)
    brought = Force(game=GAME.name, name="Patrol", units=[{"name": "Scout"}])
    for _ in range(2):
        keep_new_forces(site.store, GAME, [brought])
    kept = {force.name: force.units for force in load_forces(site.store, GAME).values()}
    assert kept == {"Patrol": [GUNNERS], "Patrol 2": brought.units}
