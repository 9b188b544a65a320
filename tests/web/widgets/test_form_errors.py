"""Forms answer in their own words, and name the input at fault."""

import re
from urllib.parse import unquote

import pytest

from tableside.engine import Rulebook
from tableside.engine.game.registry import find_game, game_names
from tableside.errors import BadInput, validated
from tableside.web.rulebook.chart_cells import cell_text, read_cell
from tableside.web.rulebook.form import all_cells
from tableside.web.widgets.fields import whole_number
from tableside.web.widgets.form_errors import reason
from tests.web.tab import FRAGMENT, Tab

FILE_WORDS = re.compile(r'\bkeys?\b|Tuple|Input should|valid |`|\w = "|#\d|[a-z]_[a-z]|"None"')


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((typed, 5) for typed in ("5", "+5", "5+", "5 +", "\uff15", "5.0", "5 pts")),
        *((typed, 12) for typed in ('12"', "12″", "12”", "12''", "12 in", "12 inches")),
        ("−1", -1),
        ("1,000", 1000),
        *((typed, None) for typed in ("", "five", "5.5", "5,5", "5-6", "D6", "1e3", "9" * 30)),
    ],
)
def test_numbers_are_read_as_players_write_them(typed, number):
    assert whole_number(typed) == number


def test_a_fault_with_no_field_is_still_told_in_plain_words():
    with pytest.raises(BadInput) as caught:
        validated(dict[str, list[int]], {"own_units": [1, "x"]})
    assert reason(caught.value) == 'Own unit 2: "x" is not a whole number. Type one.'


def unit_forms(client, game):
    """The form for each kind of unit in the game's first bundled force."""
    force = find_game(game).armoury.bundled()[0]
    url = client.post(f"/forces/{game}/new", data={"bundled": force.name}).url.path
    places = {unit.get("type"): place for place, unit in enumerate(force.units)}
    return [f"{url}/unit?place={place}" for place in places.values()]


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_slip_on_a_units_form_is_told_beside_a_field(client, game):
    told = {}
    for url in unit_forms(client, game):
        tab = Tab(client, url)
        types = re.findall(r'name="unit.type" value="&#34;([\w-]+)', client.get(url).text)
        names = [name for name in tab.values if name.count(".") == 1]
        slips = [{name: typed} for name in names for typed in ("", "zz")]
        for slip in [*slips, *({"unit.type": each} for each in types)]:
            if "Not yet" in tab.send(slip, to="preview").text:
                reply = tab.send(slip)
                told[reply.text] = unquote(reply.headers.get("X-Field", "")) in tab.values
    assert told
    assert [text for text, beside in told.items() if FILE_WORDS.search(text) or not beside] == []


@pytest.mark.parametrize("game", game_names())
def test_every_cell_reads_back_as_it_was_shown_and_none_is_json(game):
    for chart in Rulebook(find_game(game)).charts.values():
        for key, row in chart.printed.items():
            for cell, value in all_cells(chart, row).items():
                shown = cell_text(value)
                assert not shown.startswith(('{"', "["))
                assert read_cell(chart, key, cell, shown, value) == value


@pytest.mark.parametrize(
    ("cell", "typed", "status"),
    [
        ("shooting.to-hit.value", "5+", 200),
        ("shooting.point-blank.value", '12"', 200),
        ("weapons.rifle.range", "30″", 200),
        ("barrage.pinned.result", "Pins: D6; shell: medium-mortar", 200),
        ("barrage.pinned.result", '{"pins": "D6"}', 200),
        ("selectors.armoured.slots", "command vehicle: 1-1; vehicle: 2 to 5", 200),
        ("shooting.to-hit.value", "44", 422),
        ("shooting.to-hit.value", "", 422),
        ("weapons.rifle.shots", "many", 422),
        ("barrage.pinned.result", "D6", 422),
        ("barrage.pinned.result", "pints: D6", 422),
    ],
)
def test_a_cell_takes_what_a_player_would_type_or_says_why_not(client, cell, typed, status):
    reply = Tab(client, "/rules/bolt-action").send({f"cell.{cell}": typed})
    assert reply.status_code == status
    if status == 422:
        assert reply.headers["X-Field"] == f"cell.{cell}"
        assert not FILE_WORDS.search(reply.text)


def test_a_fault_in_a_file_keeps_its_place_there(client):
    files = {"file": ("mine.toml", 'game = "bolt-action"\n[[units]]\nmodels = 2\n')}
    reply = client.post("/forces/bolt-action/import", files=files, headers=FRAGMENT)
    assert (reply.headers["X-Field"], reply.text[:17]) == ("file", "mine.toml, line 2")
