"""How many taps an ordinary shot takes, at each speed."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player


@pytest.fixture
def host(server, phone):
    """One device that plays both sides, with a US die just drawn."""
    player = Player(phone()).start_demo(server.url, "Club night")
    player.tap("Start the battle")
    player.tap("We drew US")
    player.taps = 0
    return player


def order_fire(player):
    player.tap(player.tile("Rifle squad"))
    player.tap("Fire")


def test_the_app_rolls_a_shot_in_five_taps_counting_the_defenders(host):
    order_fire(host)
    host.tap(host.tile("Grenadiers"))
    expect(host.sheet.locator(".need").first).to_have_text("4+")
    expect(host.sheet.locator(".columns")).to_be_in_viewport()
    host.tap("Roll")
    host.tap("Take the fire")
    expect(host.latest.locator(".die").first).to_be_visible()
    expect(host.prompts).to_have_count(0)
    assert host.taps == 5


def test_a_guided_shot_takes_one_more_tap_for_each_roll(host):
    order_fire(host)
    host.tap(host.tile("Grenadiers"))
    host.tap("Guide")
    host.tap("Take the fire")
    expect(host.prompts).to_contain_text("needing 4+")
    host.tap("3", host.prompts)
    expect(host.prompts).to_contain_text("3 × D6")
    host.tap("2", host.prompts)
    expect(host.tile("Grenadiers")).to_contain_text("Men 5")
    expect(host.prompts).to_have_count(0)
    assert host.taps == 7
    host.tap("Draw a die")
    expect(host.latest).to_contain_text("A die is drawn")


def test_the_shooter_records_a_result_in_three_taps_from_the_order(host, phone):
    links = host.seat_links()
    shooter, defender = host.sit(links["US"]), Player(phone()).sit(links["German"])
    order_fire(shooter)
    shooter.taps = 0
    shooter.tap(shooter.tile("Grenadiers"))
    shooter.tap("Record")
    defender.tap("Take the fire")
    shooter.tap("2 dead, 1 pin", shooter.prompts)
    expect(defender.tile("Grenadiers")).to_contain_text("Men 5")
    expect(shooter.prompts).to_have_count(0)
    assert (shooter.taps, defender.taps) == (3, 1)
