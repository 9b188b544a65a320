import tomllib
from io import BytesIO

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tableside.engine.game.registry import find_game, game_names
from tests.browser.player import tap_while_loading

pytestmark = pytest.mark.editions("server", "pocket")

LIST = "US patrol\nRifle platoon\nPlatoon commander, 1 man, SMG 35 pts\nSherman, regular 200 pts"
TABLE = "chassis,model,TP,PV,SZ,MV,OV,Arm,Str,dmgS,dmgM,dmgL,specials\n" + "".join(
    f"Walker,W-{number},BM,30,2,8,0,4,3,2,2,1,\n" for number in range(300)
)


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def downloaded(page):
    with page.expect_download() as download:
        tap(page, "Download", "link")
    return tomllib.loads(download.value.path().read_text(encoding="utf-8"))


def test_a_pasted_list_is_checked_corrected_added_to_and_downloaded(phone, server):
    page = phone()
    page.goto(f"{server.url}/forces/bolt-action")
    page.get_by_label("Or paste it").fill(LIST)
    tap(page, "Import")
    tap(page, "Platoon commander is right")
    expect(page.locator(".doubt")).to_have_count(1)

    tap(page, "Correct Sherman", "link")
    page.get_by_role("radio", name="8+").check()
    expect(page.locator("#preview")).to_contain_text("8+")
    tap(page, "Save")

    tap(page, "Add to Rifle platoon", "link")
    page.get_by_role("searchbox").fill("lmg squ")
    expect(page.locator("#found li")).to_have_count(1)
    tap(page, "Add LMG squad")
    expect(page.locator("#tally")).to_contain_text("355 points")
    tap(page, "Done", "link")

    expect(page.locator(".doubt")).to_have_count(0)
    _, tank, squad = downloaded(page)["units"]
    assert (tank["armour"], squad["platoon"]) == (8, "Rifle platoon")


@pytest.mark.editions("server", "pocket")
def test_a_download_that_is_tapped_while_the_page_loads_is_saved(phone, server):
    page = phone()
    page.goto(f"{server.url}/forces/bolt-action")
    page.get_by_label("Or paste it").fill(LIST)
    tap(page, "Import")
    expect(page.locator(".doubt")).to_have_count(2)
    with page.expect_download() as download:
        tap_while_loading(page, "a[download]")
    assert "Sherman" in download.value.path().read_text(encoding="utf-8")


def test_a_lance_is_picked_from_a_loaded_table_with_a_skill_and_a_bolt_on(phone, server):
    page = phone()
    page.goto(f"{server.url}/forces/alpha-strike")
    file = {"name": "walkers.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.get_by_label("From a file").set_input_files(file)
    tap(page, "Start a force")
    tap(page, "Add units", "link")
    page.get_by_role("searchbox").fill("w-299")
    page.get_by_role("link", name="Walker W-299").click()
    tap(page, "Skill: one fewer")
    page.get_by_label("Bolt-on").select_option('"searchlight"')
    expect(page.locator("#preview")).to_contain_text("36 points")
    tap(page, "Add")
    (unit,) = downloaded(page)["units"]
    assert (unit["name"], unit["skill"], unit["bolt_on"]) == ("Walker W-299", 3, "searchlight")


def workbook(rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


NAME = "Żołnierz źdźbło"
HEAD, ROW = (
    "chassis,model,TP,PV,SZ,MV,OV,Arm,Str,dmgS,dmgM,dmgL,specials",
    f"{NAME},W-1,BM,30,2,8,0,4,3,2,2,1,CASE",
)
UNIT = (
    f"Name: '{NAME}', BFType: 'BM', BFSize: 2, BFMove: '8', BFArmor: 4, BFStructure: 3, "
    "BFDamageShort: 2, BFDamageMedium: 2, BFDamageLong: 1, BFPointValue: 30, BFAbilities: '',"
)
FILES = {
    "polish.csv": f"{HEAD}\r\n{ROW}\r\n".encode("cp1250"),
    "book.xlsx": workbook([HEAD.split(","), ROW.split(",")]),
    "typed.json": f'{{"Units": [{{{UNIT}}},]}}'.encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_alike_in_each_edition_though_their_libraries_differ(phone, server, name):
    page = phone()
    page.goto(f"{server.url}/forces/alpha-strike")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": FILES[name]}
    page.get_by_label("From a file").set_input_files(file)
    tap(page, "Start a force")
    tap(page, "Add units", "link")
    expect(page.locator("#found li").first).to_contain_text(NAME)


@pytest.mark.editions("server")
@pytest.mark.parametrize("game", game_names())
def test_saving_a_units_form_untouched_leaves_it_the_same_unit(game, phone, server):
    page = phone()
    page.goto(f"{server.url}/forces/{game}")
    page.get_by_role("button", name=find_game(game).armoury.bundled()[0].name).click()
    page.wait_for_selector(".units")
    before = downloaded(page)["units"][0]
    page.locator(".units a").first.click()
    tap(page, "Save")
    assert downloaded(page)["units"][0] == before
