"""The OpenAPI document, against the routes and against what the pages really send."""

import html
import re
from pathlib import Path
from random import Random

import pytest

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.registry import game_names
from tableside.engine.play.replay import Speed
from tests.conformance.random_play import compatible_rules, full_setup
from tests.web.random_taps import Host

FORM = re.compile(r'<form[^>]*method="post"[^>]* action="([^"?]*).*?</form>', re.DOTALL)
CONTROL = re.compile(r'<(?:input|button|select|textarea)[^>]* name="([^"]*)"')


@pytest.fixture
def document(client):
    return client.get("/openapi.json").json()


def test_every_route_and_parameter_and_form_field_is_described(document):
    missing = []
    for path, operations in document["paths"].items():
        for operation in operations.values():
            parts = {each["name"]: each for each in operation.get("parameters", ())}
            parts |= form_fields(document, operation) | {"": operation}
            missing += [(path, name) for name, each in parts.items() if not each.get("description")]
    assert not missing


def test_a_reply_is_described_with_its_status_and_type(document):
    paths = document["paths"]
    demo, backup = paths["/demo/{name}"]["post"], paths["/backup"]["get"]
    assert {"303", "403", "422"} <= demo["responses"].keys()
    assert "200" not in demo["responses"]
    assert list(backup["responses"]["200"]["content"]) == ["application/vnd.sqlite3"]
    assert "security" in demo and "security" not in paths["/t/{token}/act"]["post"]


def form_fields(document, operation):
    for form in operation.get("requestBody", {}).get("content", {}).values():
        name = form["schema"]["$ref"].rpartition("/")[2]
        return document["components"]["schemas"][name]["properties"]
    return {}


def is_described(document, operation, field):
    """A fixed field is declared. The description names those that a game adds, by their start."""
    added = f"`{field.partition('.')[0]}." in operation["description"]
    return added or field in form_fields(document, operation)


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_field_that_a_page_sends_is_described(site, client, document, game):
    setup = full_setup(game, ClubRules(house_rules=compatible_rules(game)))
    host, rng = Host(site, client, site.matches.begin(setup).token), Random(2)
    force = client.post(f"/forces/{game}/new").url.path
    urls = ("/", f"/new/{game}", f"/rules/{game}", f"/forces/{game}", force, f"{force}/unit")
    pages = [*map(client.get, urls), *map(host.get, ("/rules", "/list", "/correct"))]
    for _ in range(30):
        route, form = host.tap(rng, Speed.GUIDED)
        host.undo()
        pages += [host.post("/form", form), host.post(route, form)]
    paths = document["paths"]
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
            (to, name)
            for to, name in sent
            if re.fullmatch(route, to) and is_described(document, operation, name)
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
