"""The OpenAPI document, against the routes and against what the pages really send."""

import html
import re
from pathlib import Path
from random import Random

import pytest

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.registry import game_names
from tableside.engine.play.replay import Speed
from tableside.web.openapi import written
from tests.conformance.random_play import compatible_rules, full_setup
from tests.web.random_taps import Host

FORM = re.compile(r'<form[^>]*method="post"[^>]* action="([^"?]*).*?</form>', re.DOTALL)
CONTROL = re.compile(r'<(?:input|button|select|textarea)[^>]* name="([^"]*)"')


@pytest.fixture
def paths(client):
    return client.get("/openapi.json").json()["paths"]


def test_every_route_is_described_and_no_other(paths):
    """To mend this, add the route to src/tableside/web/openapi.toml."""
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert routes == {name for tag in written()["routes"].values() for name in tag}


def test_every_parameter_is_explained(paths):
    operations = (operation for path in paths.values() for operation in path.values())
    parameters = [each for operation in operations for each in operation.get("parameters", ())]
    assert not [each["name"] for each in parameters if not each.get("description")]


def takes(operation, field):
    (form,) = operation["requestBody"]["content"].values()
    patterns = form["schema"]["patternProperties"]
    return field in form["schema"]["properties"] or any(re.match(p, field) for p in patterns)


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_field_that_a_page_sends_is_described(site, client, paths, game):
    setup = full_setup(game, ClubRules(house_rules=compatible_rules(game)))
    host, rng = Host(site, client, site.matches.begin(setup).token), Random(2)
    force = client.post(f"/forces/{game}/new").url.path
    rooms = ("/", f"/new/{game}", f"/rules/{game}", f"/forces/{game}", force, f"{force}/unit")
    pages = [*map(client.get, rooms), *map(host.get, ("/rules", "/list", "/correct"))]
    for _ in range(30):
        route, form = host.tap(rng, Speed.GUIDED)
        host.undo()
        pages += [host.post("/form", form), host.post(route, form)]
    routes = {re.sub(r"{\w+}", "[^/]+", p): paths[p]["post"] for p in paths if "post" in paths[p]}
    sent = {
        (found[1], html.unescape(name))
        for page in pages
        for found in FORM.finditer(page.text)
        for name in CONTROL.findall(found[0])
    }
    assert (f"{host.url}/act", "offer") in sent
    for route, operation in routes.items():
        sent -= {
            (to, name) for to, name in sent if re.fullmatch(route, to) and takes(operation, name)
        }
    assert not sent


def test_the_example_in_the_manual_runs(client, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    client.follow_redirects = False
    monkeypatch.setattr("httpx.Client", lambda **_: client)
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert "took the initiative in turn 1." in capsys.readouterr().out


def test_an_address_with_a_part_missing_is_refused_in_words(seats):
    reply = seats["North"].get("/unit")
    assert (reply.status_code, "has no proper &#34;name&#34;" in reply.text) == (422, True)
