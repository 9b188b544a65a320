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


def aim(player, unit="Rifle squad"):
    player.tap(player.tile(unit))
    player.tap(player.tile("Grenadiers"))


def test_the_app_rolls_a_shot_in_four_taps_counting_the_defenders(host):
    aim(host)
    expect(host.sheet.locator(".need").first).to_have_text("4+")
    expect(host.sheet.locator(".columns")).to_be_in_viewport()
    host.tap("Roll")
    host.tap("Take the fire")
    expect(host.latest.locator(".die").first).to_be_visible()
    expect(host.prompts).to_have_count(0)
    assert host.taps == 4


def test_a_guided_shot_takes_one_more_tap_for_each_roll(host):
    aim(host)
    host.tap("Guide")
    host.tap("Take the fire")
    expect(host.prompts).to_contain_text("needing 4+")
    host.tap("3", host.prompts)
    expect(host.prompts).to_contain_text("3 × D6")
    host.tap("2", host.prompts)
    expect(host.tile("Grenadiers")).to_contain_text("Men 5")
    expect(host.prompts).to_have_count(0)
    assert host.taps == 6
    host.tap("Draw a die")
    expect(host.latest).to_contain_text("A die is drawn")


def test_a_device_that_has_recorded_once_records_in_three_taps(host, phone):
    links = host.seat_links()
    shooter, defender = host.sit(links["US"]), Player(phone()).sit(links["German"])
    aim(shooter)
    shooter.tap("Record")
    expect(defender.page.locator("#status")).to_contain_text("German · your move")
    expect(shooter.page.locator("#status")).to_contain_text("Waiting for German")
    defender.tap("Take the fire")
    shooter.tap("1 dead, 1 pin", shooter.prompts)
    assert (shooter.taps, defender.taps) == (4, 1)

    shooter.tap("We drew US")
    shooter.taps = defender.taps = 0
    aim(shooter, "LMG squad")
    shooter.tap("2 dead, 1 pin")
    defender.tap("Go Down")
    expect(shooter.tile("Grenadiers")).to_contain_text("Men 4")
    expect(shooter.prompts).to_have_count(0)
    assert (shooter.taps, defender.taps) == (3, 1)
