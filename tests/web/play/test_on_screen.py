"""Games on screen and their maps, over HTTP."""

import pytest

from tableside.engine.game.registry import find_game, game_names
from tableside.playtest.scenario import bundled_scenarios
from tests.web.seat import FRAGMENT, Seat


def new_game(client, game, **keys):
    first, second, *_ = (f"bundled-{force.name}" for force in find_game(game).armoury.bundled())
    sides = {"side.0": "Red", "side.1": "Blue", "force.0": first, "force.1": second}
    form = {key: value for key, value in (sides | {"where": "screen"} | keys).items() if value}
    return client.post(f"/new/{game}", data=form, headers=FRAGMENT)


def seat_of(client, reply):
    return Seat(client, reply.headers["X-Go-To"].removeprefix("/t/"))


@pytest.mark.parametrize("game", game_names())
def test_each_game_has_a_demo_against_the_bot(game):
    players = [[side.player for side in demo.setup.sides] for demo in find_game(game).demos()]
    assert ["easy", "person"] in players


@pytest.mark.parametrize("game", ["alpha-strike", "bolt-action"])
def test_only_a_game_on_screen_has_a_map(client, game):
    assert "<table-map" in seat_of(client, new_game(client, game, map="random")).get().text
    assert "<table-map" not in seat_of(client, new_game(client, game, where="table")).get().text


@pytest.mark.parametrize("bare", ["force.0", "force.1"])
def test_a_game_with_the_bot_needs_both_lists(client, bare):
    reply = new_game(client, "alpha-strike", **{"player.0": "bot", bare: None})
    assert (reply.status_code, "needs a list" in reply.text) == (422, True)


@pytest.mark.parametrize("to", ["abc", "nan, 1", "1e999, 2", "3"])
def test_a_bad_point_is_refused(client, to):
    seat = seat_of(client, new_game(client, "bolt-action"))
    assert seat.get(f"/plan?unit=Medic&to={to}").status_code == 422


def test_a_hidden_unit_is_marked_on_its_own_map_and_missing_from_the_enemys(client, site):
    host = seat_of(client, new_game(client, "alpha-strike", house_rule="hidden-units"))
    red, blue, *_ = (Seat(client, each.token) for each in site.matches.seated(host.token)[0].seats)
    unit = "Pipit PPT-1"
    offer = {"unit": unit, "offer": f"hide|Red|unit={unit}", "stamp": f"unit:{unit}#0"}
    assert red.post("/act", offer).status_code == 200
    assert ">Hid</text>" in red.get().text
    assert f'data-name="{unit}"' not in blue.get().text
    assert blue.get(f"/plan?unit={unit}").status_code == 409


@pytest.mark.parametrize(("game", "low", "high"), [("alpha-strike", 2, 12), ("bolt-action", 3, 24)])
def test_the_editor_offers_the_zones_that_a_game_allows(client, game, low, high):
    page = client.get(f"/maps/{game}/edit").text
    (field,) = (tag for tag in page.split("<") if 'name="deployment"' in tag)
    assert f'min="{low}"' in field
    assert f'max="{high}"' in field


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in game_names() for name in bundled_scenarios(game)]
)
def test_every_bundled_scenario_starts_from_the_playtest_form(client, site, game, name):
    form = {"rule": "-", "scenario": name, "battles": 2}
    reply = client.post(f"/playtests/{game}", data=form, headers=FRAGMENT)
    site.playtests.stop()
    assert reply.headers.get("X-Go-To", "").startswith(f"/playtests/{game}/"), reply.text
