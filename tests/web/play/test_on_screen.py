"""Games on screen and their maps, over HTTP."""

import pytest

from tableside.engine.game.registry import find_game, game_names
from tableside.playtest.scenario import bundled_scenarios
from tests.games.bolt_action.troops import foe, setup_of, squad
from tests.waiting import as_long_as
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


def advancing(client, site):
    """Rifles at (30, 10) may Advance 6″. Woods hide Behind from the west, but not Foe."""
    woods = {"kind": "woods", "at": (33, 19), "size": (9, 2)}
    setup = setup_of([squad(), foe(), foe("Behind")])
    host = site.matches.begin(setup.model_copy(update={"ground": {"terrain": [woods]}}))
    match, seat = site.matches.seated(host.token)[0], Seat(client, host.token)

    def offer(do, unit=None, steps=()):
        offers = match.now.position.offers(host, unit)
        found = next(o for o in offers if o.do == do and set(steps) <= {f.name for f in o.fields})
        return {"unit": unit or "", "offer": found.key, "stamp": match.now.position.stamp(found)}

    def ready():
        return [card.unit for card in match.now.position.board(host).cards if card.ready]

    seat.post("/act", offer("start-battle")).raise_for_status()
    for unit, at in {"Rifles": "30, 10", "Foe": "24, 28", "Behind": "42, 28"}.items():
        seat.post(f"/correct?unit={unit}", {"field.at": at}).raise_for_status()
    for _ in as_long_as(lambda: "Rifles" not in ready()):
        tap = offer("down", ready()[0]) if ready() else offer("draw")
        seat.post("/act", tap).raise_for_status()
    return seat, offer("advance", "Rifles", ["target"])


def test_a_point_is_checked_as_soon_as_it_is_given(client, site):
    seat, offer = advancing(client, site)
    far = seat.post("/form", offer | {"field.to": "30, 16.5"})
    assert (far.status_code, far.headers["X-Field"]) == (422, "field.to")
    assert far.text == "Rifles cannot get there in 6″, over that ground. Pick another place."
    near = seat.post("/form", offer | {"field.to": "30, 15.5"}).text
    barred = [tile for tile in near.split("<button") if "Out of sight" in tile]
    assert ["Behind" in tile for tile in barred] == [True]
    # From (30, 4.1), Foe is 24.6″ away, and rifles reach 24″.
    back = seat.post("/form", offer | {"field.to": "30, 4.1"})
    assert back.text == "No enemy is in sight and in range from there. Pick another place."


def test_hexes_on_screen_are_refused(client):
    reply = new_game(client, "alpha-strike", **{"scenario.scale": '"hexes"'})
    assert (reply.status_code, "Measure in inches" in reply.text) == (422, True)


def test_a_plain_move_does_not_warn_that_it_has_no_dice(client, site):
    seat, offer = advancing(client, site)
    run = offer | {"offer": "run|Blue|unit=Rifles|to", "field.to": "30, 15"}
    reply = seat.post("/form", run)
    assert (reply.status_code, "no dice" in reply.text) == (200, False)


def test_a_plan_says_whose_cover_is_whose_and_why_a_unit_cannot_move(client, site):
    seat, _ = advancing(client, site)
    # 6″ across and 18″ down are 19″.
    assert "19″, no cover. Rifles has no cover" in seat.get("/plan?unit=Rifles").text
    assert "Foe cannot move now. Blue die" in seat.get("/plan?unit=Foe&to=24,25").text
