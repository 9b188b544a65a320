import pytest
from starlette.datastructures import FormData

from tableside.engine import ClubRules, Rulebook
from tableside.engine.game.registry import find_game, game_names
from tableside.web.rulebook.form import RulesForm, chart_rows, read_rules
from tests.web.seat import FRAGMENT

OURS = {
    "house_rule": "keen-eyes",
    "option.keen-eyes.bonus": "2",
    "cell.numbers.hit.value": " 3 ",
    "cell.numbers.cover.value": "1",
    "cell.omens.red.faces": "S,-, -",
}
CHARTS = {"numbers": {"hit": {"value": 3}}, "omens": {"red": {"faces": ["S", "", ""]}}}


def started(site, reply):
    match, _ = site.matches.seated(reply.headers["X-Go-To"].removeprefix("/t/"))
    return match.now.position.rulebook.chosen


@pytest.mark.parametrize("name", game_names())
def test_an_untouched_form_corrects_no_chart(name):
    book = Rulebook(find_game(name))
    cells = [cell for _, rows in chart_rows(book) for row in rows for cell in row.cells]
    assert cells
    form = FormData([(name, text) for name, _, text in cells])
    assert read_rules(book, RulesForm(form, (), ())).chosen == ClubRules()


def test_the_clubs_rules_serve_new_games_and_its_charts_demos(client, site):
    sides = {"side.0": "A", "side.1": "B"}
    client.post("/rules/skirmish", data=OURS)
    first = started(site, client.post("/new/skirmish", data=OURS | sides, headers=FRAGMENT))
    assert first == ClubRules(
        house_rules=("keen-eyes",), options={"keen-eyes": {"bonus": 2}}, charts=CHARTS
    )
    assert 'value="S, -, -"' in client.get("/new/skirmish").text
    demo = client.post("/demo/skirmish", data={"title": "The ford"}, headers=FRAGMENT)
    assert started(site, demo) == ClubRules(charts=CHARTS)


def test_typing_the_printed_value_again_takes_a_correction_back(client, site):
    client.post("/rules/skirmish", data=OURS, headers=FRAGMENT)
    printed = {"cell.numbers.hit.value": "4", "side.0": "A", "side.1": "B"}
    chosen = started(site, client.post("/new/skirmish", data=printed, headers=FRAGMENT))
    assert chosen.charts == {"omens": CHARTS["omens"]}


def test_a_cell_that_does_not_fit_is_named_and_nothing_is_kept(client, site):
    wrong = OURS | {"cell.numbers.hit.value": "four"}
    reply = client.post("/rules/skirmish", data=wrong, headers=FRAGMENT)
    assert reply.text == 'To hit, Value: "four" is not a whole number. Type one.'
    assert reply.headers["X-Field"] == "cell.numbers.hit.value"
    assert site.store.listed("skirmish", "rules") == []


def test_the_host_changes_the_rules_of_a_game_in_progress(seats, match, site):
    seats["Host"].post("/rules", OURS)
    assert match.now.position.rulebook.chosen.charts == CHARTS
    assert "Every shot needs 2 less." in seats["North"].get("/rules").text
    assert site.store.listed("skirmish", "rules") == []


def test_a_list_from_a_file_is_kept_once_however_often_it_is_played(client, site):
    file = ("mine.toml", b'game = "skirmish"\nname = "Mine"\n[[units]]\nname = "Mob"\nmen = 3\n')
    form = {"side.0": "A", "side.1": "B", "force.1": "bundled-Reserves"}
    for _ in range(2):
        started(
            site, client.post("/new/skirmish", data=form, files={"file.0": file}, headers=FRAGMENT)
        )
    assert [each.name for each in site.store.listed("skirmish", "force")] == ["Mine"]
