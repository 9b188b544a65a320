"""iOS 15.0 plays, and an older browser is told that it cannot."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults_of
from tests.browser.player import Player, answer_all, still_loading
from tests.browser.safari import make_old


@pytest.fixture
def old(phone):
    return Player(make_old(phone()))


def test_a_shot_is_aimed_rolled_and_taken_back(old, server):
    old.start_demo(server.url, "Club night")
    assert not old.page.evaluate("'showModal' in document.querySelector('dialog')")
    assert old.page.evaluate("getComputedStyle(document.body).getPropertyValue('--screen')") == (
        "100vh"
    )
    expect(old.page.locator("#too-old")).to_be_hidden()
    old.tap("Start the battle")
    old.tap("We drew US")
    old.tap(old.tile("Rifle squad"))
    old.tap(old.tile("Grenadiers"))
    expect(old.button("Roll")).to_be_in_viewport(ratio=1)
    expect(old.sheet.get_by_label("Close")).to_be_in_viewport(ratio=1)
    assert faults_of(old.page) == []
    old.tap("Roll")
    expect(old.sheet).to_have_count(0)
    answer_all([old])
    expect(old.latest.locator(".die").first).to_be_visible()
    old.tap("Undo")
    expect(old.page.locator("#recent")).to_contain_text("Took back")


def test_the_sheet_closes_in_each_way_and_a_toast_shows_over_it(old, server):
    page = old.start_demo(server.url, "Club night").page
    for close in (
        lambda: old.sheet.get_by_label("Close").click(),
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(180, 10),
    ):
        old.tap("More")
        expect(old.sheet).to_be_visible()
        close()
        expect(page.locator("dialog")).to_be_hidden()
    old.tap("More")
    page.evaluate("import('/static/forms.js').then(({ toast }) => toast('Over the sheet'))")
    old.toast.click()
    expect(old.toast).to_be_hidden()
    expect(old.sheet).to_be_visible()


def test_a_tap_on_a_hex_submits_its_form(old, server):
    old.start_demo(server.url, "The crossroads")
    old.page.locator("#map [data-hex=E3]").tap()
    old.tap("Card")
    old.tap("Set up")
    old.tap(old.sheet.locator("[data-hex=E5]"))
    expect(old.sheet.locator("#sheet-title")).to_contain_text("E5")


def test_a_tap_while_the_page_loads_keeps_its_button(old, server):
    old.start_demo(server.url, "Club night")
    with still_loading(old.page, old.page.url, "forms.js"):
        old.tile("Grenadiers").click()
    expect(old.sheet.locator("#sheet-title")).to_have_text("Grenadiers")


def test_deleting_asks_first(old, server):
    old.start_demo(server.url, "Club night").sit(server.url)
    asked = []
    old.page.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.dismiss())
    old.page.get_by_role("button", name="Delete").click()
    assert len(asked) == 1


@pytest.mark.parametrize("path", ["", "/odds/alpha-strike"])
def test_pages_can_be_read_light_and_dark(old, server, path):
    assert faults_of(old.sit(server.url + path).page) == []


def test_an_older_browser_is_told_so(phone, server):
    page = phone()
    # Before Safari 15, a listener took no signal.
    page.add_init_script("""const listen = addEventListener;
      window.addEventListener = (type, listener, how) => listen(type, listener, how?.capture)""")
    page.goto(server.url)
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()
