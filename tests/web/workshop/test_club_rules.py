"""The club's rulebook, edited from several tabs and played by several games."""

import tomllib
from html import unescape

import pytest
from fastapi.testclient import TestClient

from tableside.club.files import gallery
from tableside.engine.game.registry import MODULES, find_game
from tableside.store.database import Database
from tableside.web.app import create_app
from tableside.web.server.site import Website
from tests.waiting import at_once
from tests.web.seat import FRAGMENT
from tests.web.tab import Tab, overwriting, saved

pytestmark = pytest.mark.slow

HERE, RULES, NEW = "/workshop/bolt-action", "/rules/bolt-action", "/new/bolt-action"
RIFLE, SMG = "cell.weapons.rifle.range", "cell.weapons.smg.range"
AMOUNT = "0.to-hit.deed.0.add.amount"
MUSKET = {"label": "Musket", "like": "weapons.rifle"}
POSSE = 'game = "bolt-action"\nname = "Posse"\n[[units]]\nname = "Men"\nweapons = { musket = 1 }'


def club(client, game="bolt-action", **query):
    """The club file, as it is downloaded."""
    return tomllib.loads(client.get(f"/workshop/{game}/file", params=query).text)


def titles(client):
    return [rule["title"] for rule in club(client).get("own_rules", ())]


def rule(title, **more):
    return {"title": title, "0.at": "to-hit", **more}


def write(client, title, **more):
    return Tab(client, f"{HERE}/rule").send(rule(title, **more))


def add_musket(client):
    saved(Tab(client, f"{HERE}/row").send(MUSKET))


def played_by(site, url):
    return site.matches.seated(url.removeprefix("/t/"))[0].now.position.rulebook.chosen


def demo(client):
    return saved(client.post("/demo/bolt-action", data={"title": "Club night"}, headers=FRAGMENT))


# A game works on a copy


def test_changing_the_rules_of_an_older_game_changes_only_that_game(client, site):
    saved(write(client, "Old"))
    game = demo(client)
    saved(Tab(client, HERE).tap("remove", "old"))
    saved(Tab(client, RULES).send({RIFLE: "30"}, on=["smoke-scatter"]))
    before = club(client)
    saved(Tab(client, f"{game}/rules").send({SMG: "18"}))
    assert played_by(site, game).charts == {"weapons": {"smg": {"range": 18}}}
    assert club(client) == before


def test_a_game_gives_the_club_only_the_differences_that_are_ticked(client):
    game = demo(client)
    saved(Tab(client, f"{game}/rules").send({SMG: "18", RIFLE: "30"}))
    saved(write(client, "Later"))
    copying = Tab(client, f"{game}/rules/copy")
    assert "12 → 18" in copying.text
    assert copying.send().status_code == 422
    saved(copying.send({"copy": "charts.weapons.smg"}))
    assert club(client)["charts"] == {"weapons": {"smg": {"range": 18}}}
    assert titles(client) == ["Later"]


def test_keep_gives_the_club_only_what_that_form_changed(client):
    game = demo(client)
    saved(Tab(client, RULES).send({RIFLE: "30"}))
    saved(Tab(client, f"{game}/rules").send({SMG: "18", "keep": "on"}))
    ranges = {"rifle": {"range": 30}, "smg": {"range": 18}}
    assert club(client) == {"game": "bolt-action", "charts": {"weapons": ranges}}


def test_two_tabs_on_a_games_rules_both_count(client, site):
    game = demo(client)
    first, second = (Tab(client, f"{game}/rules") for _ in range(2))
    saved(first.send({SMG: "18"}))
    saved(second.send({RIFLE: "30"}))
    assert played_by(site, game).charts["weapons"].keys() == {"smg", "rifle"}


def test_a_new_game_plays_by_its_page_and_leaves_the_club_alone(client, site):
    saved(Tab(client, RULES).send(on=["smoke-scatter"]))
    earlier = Tab(client, NEW)
    saved(Tab(client, RULES).send({RIFLE: "30"}, on=["shaken-morale"]))
    before = club(client)
    rules = played_by(site, saved(earlier.send(off=["smoke-scatter"])))
    assert (rules.house_rules, rules.charts, club(client)) == ((), {}, before)


def test_one_tap_starts_one_game(client, site):
    export = client.get(f"{demo(client)}/export").content
    for _ in range(2):
        saved(Tab(client, NEW).send({"tap": "a"}))
        client.post("/demo/bolt-action", data={"title": "Club night", "tap": "b"})
        client.post("/import", data={"tap": "c"}, files={"file": ("game.json", export)})
    assert len(site.matches.listed()) == 4


# Two tabs


def test_separate_edits_to_the_rules_page_merge(client):
    saved(Tab(client, RULES).send({"cell.weapons.rifle.shots": "2"}, on=["smoke-scatter"]))
    first, second = Tab(client, RULES), Tab(client, RULES)
    saved(write(client, "Between"))
    saved(first.send({"cell.weapons.rifle.shots": "1"}, on=["shaken-morale"]))
    saved(second.send({RIFLE: "30", "option.shaken-morale.distance": "7"}, off=["smoke-scatter"]))
    file = club(client)
    assert (file["house_rules"], file["options"]) == (
        ["shaken-morale"],
        {"shaken-morale": {"distance": 7}},
    )
    assert file["charts"] == {"weapons": {"rifle": {"range": 30}}}
    assert "off" not in file["own_rules"][0]


def test_a_clash_is_refused_beside_its_cell_until_the_secretary_insists(client):
    first, second = Tab(client, RULES), Tab(client, RULES)
    saved(first.send({RIFLE: "30", SMG: "18"}))
    refusal = second.send({RIFLE: "36"})
    assert (refusal.headers["X-Field"], "30" in refusal.text) == (RIFLE, True)
    saved(Tab(client, RULES).send({RIFLE: "32"}))
    again = second.send({RIFLE: "36"} | overwriting(refusal))
    saved(second.send({RIFLE: "36"} | overwriting(again)))
    assert club(client)["charts"]["weapons"] == {"rifle": {"range": 36}, "smg": {"range": 18}}


def test_separate_edits_to_one_rule_merge_and_the_same_edit_clashes(client):
    saved(write(client, "Keen"))
    tabs = [Tab(client, f"{HERE}/rule?name=keen") for _ in range(4)]
    saved(tabs[0].send({"title": "Keener"}))
    saved(tabs[1].send({AMOUNT: "2"}))
    saved(tabs[2].send({"0.ask": "Is it dry?"}))
    overwriting(tabs[3].send({AMOUNT: "3"}))
    clause = {"at": "to-hit", "ask": "Is it dry?", "then": [{"do": "add", "amount": 2}]}
    assert club(client)["own_rules"] == [{"title": "Keener", "name": "keen", "clauses": [clause]}]


def test_deleting_a_rule_clashes_with_editing_it_either_way_round(client):
    saved(write(client, "Keen"))
    workshop, editing = Tab(client, HERE), Tab(client, f"{HERE}/rule?name=keen")
    saved(Tab(client, f"{HERE}/rule?name=keen").send({"summary": "Ours."}))
    saved(workshop.tap("remove", "keen", **overwriting(workshop.tap("remove", "keen"))))
    saved(editing.send({AMOUNT: "2"} | overwriting(editing.send({AMOUNT: "2"}))))
    (kept,) = club(client)["own_rules"]
    assert ("off" in kept, kept["clauses"][0]["then"][0]["amount"]) == (False, 2)


def test_two_new_rows_of_one_name_are_not_mixed(client):
    second = Tab(client, f"{HERE}/row")
    typed = {"label": "Musket", "like": "weapons.rifle"}
    saved(Tab(client, f"{HERE}/row").send(typed | {"weapons.rifle.shots": "2"}))
    saved(second.send(typed | overwriting(second.send(typed))))
    assert club(client)["charts"]["weapons"]["musket"].get("shots", 1) == 1


@pytest.mark.parametrize("version", [{"version": "0"}, {}])
def test_eight_rules_saved_at_once_are_all_kept(client, version):
    def save(title):
        return saved(client.post(f"{HERE}/rule", data=rule(title) | version, headers=FRAGMENT))

    at_once(save, "ABCDEFGH")
    assert sorted(titles(client)) == list("ABCDEFGH")


# History


def test_taking_back_goes_further_back_each_time(client):
    for title in "ABC":
        saved(write(client, title))
    saved(Tab(client, HERE).tap("undo", "yes"))
    saved(write(client, "D"))
    for left in ("AB", "A", ""):
        saved(Tab(client, HERE).tap("undo", "yes"))
        assert titles(client) == list(left)
    assert "Take back" not in client.get(HERE).text


def test_any_version_can_be_seen_compared_and_restored(client):
    for inches in range(25, 48):
        saved(client.post(RULES, data={RIFLE: inches}, headers=FRAGMENT))
    assert "46 → " in client.get(f"{HERE}/history").text
    assert "24 → " in client.get(f"{HERE}/history?last=3").text
    assert "30 → " in client.get(f"{HERE}/history/2?against=6").text
    second = Tab(client, f"{HERE}/history/2")
    saved(write(client, "Since"))
    saved(second.tap("restore", "2"))
    assert (club(client)["charts"]["weapons"]["rifle"], titles(client)) == (
        {"range": 26},
        ["Since"],
    )
    assert club(client, version=23)["charts"]["weapons"]["rifle"] == {"range": 47}
    assert client.get(f"{HERE}/history/99").status_code == 422


def test_a_backup_restores_into_an_empty_folder(client, tmp_path):
    saved(write(client, "Keen"))
    game, backup = demo(client), {"file": ("ours.sqlite3", client.get("/backup").content)}
    database = Database(tmp_path / "elsewhere")
    other = TestClient(
        create_app(Website.of(database)), "http://127.0.0.1", client=("127.0.0.1", 1)
    )
    assert "Restored: 1 game, 1 rulebook." in other.post("/restore", files=backup).text
    assert (titles(other), other.get(game).status_code) == (["Keen"], 200)
    assert "here already" in other.post("/restore", files=backup).text
    assert other.post("/restore", files={"file": ("x.txt", b"no")}).status_code == 422
    database.close()


def test_a_backup_asks_before_it_changes_the_clubs_rules(client, site):
    saved(write(client, "Keen"))
    game = demo(client)
    backup = {"file": ("ours.sqlite3", client.get("/backup").content)}
    client.post("/delete", data={"token": game.removeprefix("/t/")})
    add_musket(client)
    client.post("/forces/bolt-action/import", data={"pasted": POSSE})
    asked = Tab(client, "/").send(form="/restore", files=backup)
    assert "used by “Posse”" in asked.text
    assert ("charts" in club(client), site.matches.listed()) == (True, [])
    saved(Tab(client, "/").send(overwriting(asked), form="/restore", files=backup))
    assert ("charts" in club(client), len(site.matches.listed())) == (False, 1)


def test_backups_are_the_hosts_alone(guest):
    assert {guest.get("/backup").status_code, guest.post("/restore").status_code} == {403}


# One rule, and one file


def test_editing_a_rule_that_is_off_leaves_it_off(client):
    saved(write(client, "Keen"))
    saved(Tab(client, RULES).send(off=["keen"]))
    saved(Tab(client, f"{HERE}/rule?name=keen").send({AMOUNT: "2"}))
    assert club(client)["own_rules"][0]["off"]


def test_the_old_title_of_a_renamed_rule_can_be_used_again(client):
    saved(write(client, "Keen"))
    saved(Tab(client, f"{HERE}/rule?name=keen").send({"title": "Sharp"}))
    saved(write(client, "Keen"))
    assert titles(client) == ["Sharp", "Keen"]
    assert write(client, "sharp").headers["X-Field"] == "title"


def test_rules_are_moved_up_and_down(client):
    for title in "CAB":
        saved(write(client, title))
    earlier = Tab(client, HERE)
    saved(earlier.tap("down", "c"))
    saved(earlier.tap("down", "c"))
    assert titles(client) == list("ACB")
    saved(Tab(client, HERE).tap("up", "b"))
    saved(Tab(client, HERE).tap("example", "mmg-pins"))
    assert titles(client) == [*"ABC", "MMG pins"]


def test_a_game_in_progress_takes_up_the_clubs_order(client, site):
    for title in "AB":
        saved(write(client, title))
    game = demo(client)
    saved(Tab(client, HERE).tap("up", "b"))
    saved(Tab(client, f"{game}/rules").send())
    assert [each.title for each in played_by(site, game).own_rules] == ["B", "A"]


def test_another_games_file_is_loaded_only_after_asking(client):
    saved(write(client, "Keen"))
    file = {"file": ("ours.toml", b'game = "bolt-action"\nclub = "Ours"')}
    workshop = Tab(client, "/workshop/assault")
    asked = workshop.send(form="/file", files=file)
    assert ("for Bolt Action" in asked.text, titles(client)) == (True, ["Keen"])
    assert saved(workshop.send(overwriting(asked), form="/file", files=file)) == HERE
    assert club(client) == {"game": "bolt-action", "club": "Ours"}


@pytest.mark.parametrize(
    ("page", "way"),
    [
        (HERE, {"having": {"remove_row": "weapons.musket"}}),
        (HERE, {"having": {"undo": "yes"}}),
        (f"{HERE}/history/0", {"having": {"restore": "0"}}),
        (HERE, {"form": "/file", "files": {"file": ("new.toml", b'game = "bolt-action"')}}),
    ],
)
def test_the_forces_that_carry_a_weapon_are_named_before_it_goes(client, page, way):
    add_musket(client)
    force = client.post("/forces/bolt-action/import", data={"pasted": POSSE}).url.path
    tab = Tab(client, page)
    asked = tab.send(**way)
    assert "“Musket”, which is used by “Posse”" in asked.text
    assert "charts" in club(client)
    saved(tab.send(overwriting(asked), **way))
    assert "charts" not in club(client)
    cards = f"/sheets/bolt-action/cards?screen=true&of=saved-{force.rpartition('/')[2]}"
    assert (client.get(force).status_code, "musket" in client.get(cards).text) == (200, True)


def test_a_weapon_that_a_rule_names_is_not_deleted_from_under_it(client):
    add_musket(client)
    earlier = Tab(client, HERE)
    saved(write(client, "Handy", **{"0.to-hit.when": "weapon = musket"}))
    for tab in (earlier, Tab(client, HERE)):
        assert "“Handy”" in tab.tap("remove_row", "weapons.musket").text
    assert "charts" in club(client)


# A missing module

MODULE = """
from pathlib import Path
from tableside.engine import HouseRule, Numbers, Options, option
from tableside.games.alpha_strike.combat.target_numbers import skill_for

class Chosen(Options):
    level: int = option(1, "Level")

dusk = HouseRule("dusk", title="Dusk", summary="It is dark.", options=Chosen)
LIGHT = Numbers(Path(__file__).with_suffix(".toml"), "light")

@dusk.adjusts(skill_for)
def darker(table, skill, unit, purpose):
    return skill.plus(LIGHT(table, "dim"), "dusk")
"""


@pytest.fixture
def dusk(client, tmp_path, monkeypatch):
    """A module's rule is switched on, with an option and a correction, and the module then goes."""
    module = tmp_path / "dusk.py"
    module.write_text(MODULE)
    module.with_suffix(".toml").write_text(
        '[light]\ntitle = "Light"\nrows.dim = { label = "Dim", value = 1 }'
    )
    monkeypatch.setenv(MODULES, str(module))
    typed = {"option.dusk.level": "2", "cell.light.dim.value": "3"}
    saved(Tab(client, "/rules/alpha-strike").send(typed, on=["dusk", "multiple-damage-rolls"]))
    monkeypatch.setenv(MODULES, "")
    return module


@pytest.mark.parametrize(
    "page",
    [
        "",
        *(f"{each}/*" for each in ("new", "rules", "workshop", "sheets", "forces", "playtests")),
        *("workshop/*/rule", "workshop/*/row", "odds/*", "odds/*/grid"),
        "sheets/*/reference?screen=true",
        "sheets/*/cards?screen=true&of=bundled-Anvil Lance",
    ],
)
def test_each_page_says_what_is_missing_and_how_to_load_it(client, dusk, page):
    text = client.get("/" + page.replace("*", "alpha-strike")).text
    assert "“dusk”" in text and "--module" in text


def test_the_calculator_works_with_the_rules_that_hold(client, dusk):
    text = client.get("/odds/alpha-strike").text
    assert "<table" in text


def test_without_its_module_a_rule_outlasts_every_edit(client, site, dusk, monkeypatch):
    workshop, before = "/workshop/alpha-strike", club(client, "alpha-strike")
    assert (before["options"], before["charts"]) == (
        {"dusk": {"level": 2}},
        {"light": {"dim": {"value": 3}}},
    )
    game = saved(Tab(client, "/new/alpha-strike").send())
    assert played_by(site, game).house_rules == ("multiple-damage-rolls",)
    saved(Tab(client, workshop).tap("example", "motive-criticals"))
    saved(client.post("/rules/alpha-strike", data={}, headers=FRAGMENT))
    file = {"file": ("new.toml", b'game = "alpha-strike"')}
    saved(Tab(client, workshop).send(form="/file", files=file))
    drawn_without = Tab(client, "/rules/alpha-strike")
    monkeypatch.setenv(MODULES, str(dusk))
    saved(drawn_without.send())
    assert club(client, "alpha-strike") == before | {"house_rules": ["dusk"]}
    assert "left out" not in client.get(workshop).text


def test_what_cannot_be_loaded_can_be_deleted(client, dusk):
    for part in ("house_rules.dusk", "charts.light"):
        saved(Tab(client, "/workshop/alpha-strike").tap("remove_left_out", part))
    assert club(client, "alpha-strike").keys() == {"game", "house_rules"}


def test_a_games_missing_rule_outlasts_a_change_of_its_rules(client, site, monkeypatch):
    module = gallery(find_game("alpha-strike"), ".py")["pilot-die"]
    monkeypatch.setenv(MODULES, str(module))
    game = saved(Tab(client, "/new/alpha-strike").send(on=["pilot-die"]))
    monkeypatch.setenv(MODULES, "")
    client.app.state.site = Website.of(site.database)
    saved(Tab(client, f"{game}/rules").send(on=["anti-infantry-damage"]))
    assert "“pilot-die”" in client.get(f"{game}/rules").text


# Words


@pytest.mark.parametrize(
    ("page", "typed", "field"),
    [
        (RULES, {RIFLE: "far"}, RIFLE),
        (RULES, {"option.shaken-morale.distance": "x"}, "option.shaken-morale.distance"),
        (NEW, {"cell.pins.hit.value": "lots"}, "cell.pins.hit.value"),
        (f"{HERE}/rule", rule(""), "title"),
        (f"{HERE}/rule", rule("?"), "title"),
        (f"{HERE}/rule", {"title": "A"}, "0.at"),
        (f"{HERE}/rule", rule("A", **{AMOUNT: "some"}), AMOUNT),
        (f"{HERE}/rule", rule("A", **{"0.ask": "?" * 401}), "0.ask"),
        (f"{HERE}/rule", rule("A", **{"0.to-hit.when": "nonsense"}), "0.to-hit.when"),
        (f"{HERE}/row", {"label": ""}, "label"),
        (f"{HERE}/row", MUSKET | {"weapons.rifle.range": "x"}, "weapons.rifle.range"),
        (f"{HERE}/row", MUSKET | {"weapons.rifle.kind": "x"}, "weapons.rifle.kind"),
    ],
)
def test_a_mistake_is_told_beside_its_field_in_the_forms_words(client, page, typed, field):
    refusal = Tab(client, page).send(typed)
    assert (refusal.status_code, refusal.headers.get("X-Field")) == (422, field)
    assert not {"key", "Tuple", "String", "clauses", "charts"} & set(refusal.text.split())


def test_the_fifty_first_rule_is_refused_in_words(client):
    clause = '[[own_rules.clauses]]\nat = "to-hit"\nthen = [{ do = "add", amount = 1 }]\n'
    rules = "".join(f'[[own_rules]]\ntitle = "R{number}"\n{clause}' for number in range(50))
    client.post(f"{HERE}/file", files={"file": ("x.toml", f'game = "bolt-action"\n{rules}')})
    assert "holds 50 rules" in write(client, "More").text


def test_cells_are_shown_in_words_and_take_numbers_as_players_write_them(client):
    tab = Tab(client, RULES)
    assert '{"' not in unescape(tab.text)
    hit = "cell.shooting.to-hit.value"
    assert tab.send({hit: "44"}).headers["X-Field"] == hit
    saved(tab.send({hit: "5+"}))
    assert club(client)["charts"] == {"shooting": {"to-hit": {"value": 5}}}


def test_an_assumed_value_can_be_confirmed_unchanged(client):
    def is_flagged():
        return "1 assumed" in client.get("/rules/skirmish").text

    assert is_flagged()
    saved(Tab(client, "/rules/skirmish").send({"confirm.numbers.cover": "true"}))
    saved(Tab(client, "/rules/skirmish").send({"cell.numbers.hit.value": "3"}))
    client.post("/rules/skirmish", data={})
    assert not is_flagged()
    assert "not confirmed → confirmed" in client.get("/workshop/skirmish/history").text
    saved(Tab(client, "/rules/skirmish").send({"confirm.numbers.cover": "false"}))
    assert is_flagged()


# Lists that need a rule

NEEDS = [
    ("alpha-strike", "Anvil Lance", "bolt-on-equipment"),
    ("assault", "Soviet rifle company", "off-board-artillery"),
]


@pytest.mark.parametrize(("game", "force", "needed"), NEEDS)
def test_a_lists_rule_is_offered_ticked_and_named_if_unticked(client, site, game, force, needed):
    tab, lists = Tab(client, f"/new/{game}"), {"force.0": f"bundled-{force}"}
    review = client.post(f"/new/{game}/review", data=lists).text
    assert f'value="{needed}" data-offered checked' in review and "is off" not in review
    assert played_by(site, saved(tab.send(lists))).house_rules == (needed,)

    unticked = lists | {"offered": needed}
    assert "is off, so" in client.post(f"/new/{game}/review", data=unticked).text
    url = saved(tab.send(unticked))
    assert played_by(site, url).house_rules == ()
    assert f"is off, so {force} plays without" in client.get(f"{url}/log").text
    assert club(client, game) == {"game": game}


@pytest.mark.parametrize(("game", "force", "needed"), NEEDS)
def test_only_the_host_brings_a_rule_with_a_list(client, site, game, force, needed):
    url = saved(Tab(client, f"/new/{game}").send())
    lists = {"force.0": f"bundled-{force}", "house_rule": needed, "tap": "once"}
    seats = site.matches.seated(url.removeprefix("/t/"))[0].seats
    red = next(f"/t/{seat.token}" for seat in seats if seat.side == "Red")
    assert "The host can switch it on" in client.post(f"{red}/list/review", data=lists).text
    saved(Tab(client, f"{red}/list").send(lists | {"side": "Red"}))
    assert played_by(site, url).house_rules == ()
    saved(Tab(client, f"{url}/list").send(lists | {"side": "Blue", "tap": "again"}))
    assert played_by(site, url).house_rules == (needed,)


def test_a_list_that_is_brought_to_a_game_is_saved(client, seats):
    file = ("mine.toml", b'game = "skirmish"\nname = "Mine"\n[[units]]\nname = "Mob"\nmen = 3\n')
    saved(seats["North"].post("/list", {"side": "North"}, {"file.0": file}))
    assert "Mine" in client.get("/forces/skirmish").text
