"""Names that look like markup stay text on every page of every game, and in its files."""

from io import BytesIO
from random import Random
from urllib.parse import quote

import pytest
from pypdf import PdfReader

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.registry import game_names
from tableside.web.forces.saved import save_force
from tests.conformance.random_play import compatible_rules, full_setup
from tests.web.random_taps import Host

MARKUP = "<x-x>\"'#[*_"
ESCAPED = "&lt;x-x&gt;&#34;&#39;"


def marked_up(setup):
    def renamed(force):
        units = [unit | {"name": MARKUP + unit["name"]} for unit in force.units]
        return force.model_copy(update={"name": MARKUP, "units": units})

    sides = [
        side.model_copy(update={"name": f"{MARKUP}{n}", "forces": list(map(renamed, side.forces))})
        for n, side in enumerate(setup.sides)
    ]
    return setup.model_copy(update={"sides": sides})


@pytest.fixture(params=game_names())
def host(request, site, client):
    rules = ClubRules(club=MARKUP, house_rules=compatible_rules(request.param))
    setup = marked_up(full_setup(request.param, rules))
    save_force(site.store, setup.sides[0].forces[0])
    return Host(site, client, site.matches.begin(setup, f"../{MARKUP}\r\n").token)


@pytest.mark.slow
def test_no_page_takes_a_name_for_markup(host, client):
    rng, game, pages = Random(1), host.match.game.name, []
    for _ in range(25):
        route, form = host.tap(rng)
        host.undo()
        pages += [host.post("/form", form), host.post(route, form | {"player": MARKUP})]
    unit = quote(host.match.now.position.board(host.seat).cards[0].unit)
    views = ["", "/log", "/print", "/menu", "/seats", "/rules", "/list", "/sheets"]
    views += [f"/unit?name={unit}", f"/correct?unit={unit}", "/sheets/reference?screen=true"]
    urls = ["/", f"/new/{game}", f"/forces/{game}", f"/forces/{game}/1", f"/sheets/{game}"]
    urls += [f"/odds/{game}?list.0=saved-1", f"/odds/{game}/grid?list.0=saved-1"]
    whole = [*map(host.get, views), *map(client.get, urls)]
    assert {page.status_code for page in whole} == {200}
    html = [each.text for each in pages + whole if "html" in each.headers["content-type"]]
    assert ESCAPED in whole[0].text
    assert not [page for page in html if "<x-x" in page or 'x>"' in page or '&gt;"' in page]


def test_a_pdf_prints_a_name_as_it_was_typed(host):
    pdf = host.get(f"/sheets/cards?of={quote(MARKUP)}0").content
    assert MARKUP in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_a_download_has_a_plain_name(host):
    disposition = host.get("/export").headers["content-disposition"]
    assert disposition == "attachment; filename*=UTF-8''x-x-_.tableside.json"
