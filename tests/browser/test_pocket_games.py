"""Whole games on one phone with no network. Alpha Strike's is with its other tests."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults_of
from tests.browser.player import Player, answer_all, tap_while_loading
from tests.browser.test_bolt_action_game import activate, set_up
from tests.waiting import as_long_as

pytestmark = pytest.mark.editions("pocket")


def test_bolt_action_is_played_to_its_end_though_the_phone_sleeps_in_mid_roll(server, phone):
    player = Player(page := phone())
    set_up(player, server.url)
    for words in ("Start the battle", "We drew Red", player.tile("Able"), "Fire"):
        player.tap(words)
    for words in (player.tile("Grenadiers"), "Guide", "Take the fire"):
        player.tap(words)
    player.tap(player.prompts.locator(".answers button").last)
    player.tap("6", player.prompts)
    server.kill()
    page.reload()
    expect(player.prompts).to_contain_text("6 × D6, needing 4+")
    player.tap("4", player.prompts)
    answer_all([player], lambda answers: answers.last)
    expect(player.tile("Grenadiers")).to_contain_text("Men 3")

    for turn in (1, 2):
        expect(page.locator("h1")).to_have_text(f"Turn {turn} of 2")
        for _ in as_long_as(lambda: player.offered("Draw a die")):
            player.tap("Draw a die")
            activate(player, shoot=False)
            answer_all([player])
        player.tap("End turn")
        answer_all([player])
    expect(page.locator("#result")).to_be_visible()


def take_the_phone(player):
    """Sit as the side that the cover names, or else as the first, and return that side."""
    page = player.page
    page.wait_for_selector(".hand-over")
    assert "battery" not in page.content()
    link = page.locator(".hand-over a.primary, .hand-over:not(:has(.primary)) a").first
    side = link.inner_text().removeprefix("I am ")
    link.click()
    page.wait_for_selector("#table")
    page.wait_for_load_state()
    return side


def hand_over(player):
    player.button("Hand over").click()
    return take_the_phone(player)


def tap_and_confirm(player, words):
    player.tap(words)
    if player.sheet.count():
        player.tap(player.sheet.locator("footer .primary"))


def start_assault(player, url):
    page = player.sit(f"{url}new/assault").page
    page.locator("[name=house_rule][value=off-board-artillery]").check()
    for slot, force in enumerate(("Soviet rifle company", "German outpost")):
        page.get_by_label(force).nth(slot).check()
    page.get_by_role("spinbutton", name="Turns").fill("1")
    player.button("Start the game").click()
    page.wait_for_selector(".hand-over")


def test_back_shows_no_secret_after_a_hand_over_while_the_page_loads(server, phone):
    start_assault(player := Player(page := phone()), server.url)
    take_the_phone(player)
    tap_while_loading(page, "a[data-hand-over]")
    page.wait_for_selector(".hand-over")
    page.go_back()
    assert page.url == f"{server.url}new/assault"


def test_assault_is_played_to_its_end_and_each_side_sees_only_its_own_card(server, phone):
    start_assault(player := Player(page := phone()), server.url)
    assert faults_of(page) == []
    assert take_the_phone(player) == "Red"
    tap_and_confirm(player, "Roll for the initiative")

    assert hand_over(player) == "Blue"
    tap_and_confirm(player, "Finish planning")
    assert hand_over(player) == "Red"
    player.tap("Lay Heavy battery")
    tap_and_confirm(player, "Finish planning")
    server.kill()
    page.reload()
    assert "Heavy battery" in page.content()
    player.button("Hand over").click()
    player.button("I am Blue").click()
    page.wait_for_selector("#table")
    assert "Heavy battery" not in page.content()
    page.go_back()
    assert page.url == f"{server.url}new/assault"
    page.go_forward()

    for _ in as_long_as(lambda: not page.locator("#result").count(), most=20):
        hand_over(player)
        tap_and_confirm(player, "Pass" if player.offered("Pass") else "End the turn")
    expect(page.locator("#result")).to_contain_text("A draw")
