"""The play screen's own behaviour, on the tiny test game."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player, still_loading


@pytest.fixture
def host(server, phone):
    player = Player(phone()).sit(f"{server.url}/new/skirmish")
    for slot, (side, force) in enumerate({"North": "Northerners", "South": "Southerners"}.items()):
        player.page.locator(f"[name='side.{slot}']").fill(side)
        player.page.get_by_label(force).nth(slot).check()
    player.button("Start the game").click()
    player.page.wait_for_selector("#table")
    return player


def aim(player, unit, order, target):
    player.tap(player.tile(unit))
    player.tap(order)
    player.tap(player.tile(target))


def test_a_toggle_moves_the_target_number_and_is_remembered(host):
    aim(host, "Archers", "Shoot", "Pikes")
    expect(host.sheet.locator(".need")).to_have_text("4+")
    host.sheet.get_by_label("Pikes in cover?").check()
    expect(host.sheet.locator(".need")).to_have_text("5+")
    expect(host.sheet).to_contain_text("assumed: Numbers: Cover")
    host.tap("Roll")
    aim(host, "Slingers", "Shoot", "Pikes")
    expect(host.sheet.get_by_label("Pikes in cover?")).to_be_checked()


def test_a_toggle_that_forbids_the_shot_says_why_and_can_be_put_back(host):
    aim(host, "Archers", "Shoot", "Pikes")
    host.sheet.get_by_label("Pikes out of sight?").check()
    expect(host.sheet).to_contain_text("Pikes cannot be seen.")
    expect(host.button("Roll")).to_have_count(0)
    host.sheet.get_by_label("Pikes out of sight?").uncheck()
    expect(host.button("Roll")).to_be_visible()


def test_symbol_dice_are_entered_by_tapping_a_face_for_each_die(host):
    host.tap("More")
    host.sheet.get_by_label("I roll my own dice").check()
    host.page.keyboard.press("Escape")
    host.tap("Read omens")
    host.prompts.get_by_label("red M").first.check()
    assert not host.prompts.locator("[aria-invalid]").count()
    host.prompts.get_by_label("red S").last.click()  # which sends the form
    expect(host.latest).to_contain_text("Omens: M S.")


def test_a_phone_that_was_offline_catches_up_by_itself(host, phone):
    south = Player(phone()).sit(host.seat_links()["South"])
    south.page.context.set_offline(True)
    south.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(south.page.locator("#offline")).to_be_visible()
    host.tap("End turn")
    south.page.context.set_offline(False)
    expect(south.page.locator("h1")).to_have_text("Turn 2")
    expect(south.page.locator("#offline")).to_be_hidden()


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(host):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    host.page.route("**/act", lose_the_reply, times=1)
    host.tap("End turn")
    expect(host.page.locator("h1")).to_have_text("Turn 2")
    expect(host.toast).to_be_hidden()
    assert host.seen == 1


@pytest.mark.parametrize("script", ["forms.js", "play.js"])
def test_a_tap_on_a_page_that_is_still_loading_takes_effect_once_it_has(host, script):
    with still_loading(host.page, host.page.url, script):
        host.tile("Archers").click()
    expect(host.sheet.locator("#sheet-title")).to_have_text("Archers")


def test_deleting_asks_first_even_on_a_page_that_is_still_loading(host, server):
    page = host.page
    with page.expect_event("dialog") as asking, still_loading(page, server.url, "forms.js"):
        page.get_by_role("button", name="Delete").click()
    assert "for good?" in asking.value.message
    asking.value.dismiss()
    page.reload()
    expect(page.get_by_role("button", name="Delete")).to_have_count(1)


def test_a_stale_tap_gets_the_present_state_and_a_reason(host, phone):
    south = Player(phone())
    south.page.route("**/events", lambda route: route.abort())
    south.sit(host.seat_links()["South"])
    host.tap("End turn")
    south.tap("End turn")
    expect(south.toast).to_contain_text("Someone was quicker")
    expect(south.page.locator("h1")).to_have_text("Turn 2")


def test_a_form_being_filled_in_survives_a_partners_action(host, phone):
    north = Player(phone()).sit(host.seat_links()["North"])
    aim(north, "Archers", "Shoot", "Pikes")
    north.sheet.get_by_label("Pikes in cover?").check()
    host.tap("End turn")
    north.catch_up(host)
    north.tap("Guide")
    expect(north.prompts).to_contain_text("4 × D6, needing 5+")


def test_correction_undo_and_redo_reach_every_seat_and_name_the_player(host, phone):
    south = Player(phone()).sit(host.seat_links()["South"])
    south.tap("More")
    south.sheet.get_by_label("Your name").fill("<b>Left flank")
    south.page.keyboard.press("Escape")
    south.tap(south.tile("Pikes"))
    south.tap("Correct by hand")
    south.tap(south.sheet.get_by_label("Men: one fewer"))
    south.tap("Save")
    expect(host.latest).to_contain_text("Men: 6 → 5.")
    expect(host.latest).to_contain_text("<b>Left flank (South)")
    host.tap("Undo")
    expect(south.tile("Pikes")).to_contain_text("Men 6")
    south.tap("Redo")
    expect(host.tile("Pikes")).to_contain_text("Men 5")


def test_an_exported_game_opens_as_a_new_one(host, server, tmp_path):
    host.tap("End turn")
    host.tap("More")
    with host.page.expect_download() as download:
        host.button("Export").click()
    download.value.save_as(tmp_path / "game.json")
    first = host.page.url
    host.sit(server.url).page.get_by_label("Open an exported game").set_input_files(
        tmp_path / "game.json"
    )
    expect(host.page.locator("h1")).to_have_text("Turn 2")
    assert host.page.url != first
    host.tap("Undo")
    expect(host.page.locator("h1")).to_have_text("Turn 1")
