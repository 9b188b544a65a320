"""A turn at 2,500 points a side: four phones, a real bag and real dice."""

from playwright.sync_api import expect

from tests.browser.player import Player, answer_all
from tests.waiting import as_long_as


def middling(answers):
    return answers.nth((answers.count() - 1) // 2)


def shoot(player, unit):
    player.tap(unit)
    player.tap("Fire")
    player.tap(player.sheet.locator(".tile").first)
    player.tap("Guide")


def test_four_phones_play_a_turn_with_real_dice(server, phone):
    first = Player(phone()).start_demo(server.url, "The big game")
    links = first.seat_links()
    teams = {
        "British": (first.sit(links["British"]), Player(phone()).sit(links["British"])),
        "German": (Player(phone()).sit(links["German"]), Player(phone()).sit(links["German"])),
    }
    everyone = [player for team in teams.values() for player in team]
    first.tap("Start the battle")
    answer_all(everyone, middling)

    # Partners take a die each, find their units by name, and fire at the same time.
    for side, team in teams.items():
        for player in team:
            player.catch_up(*everyone)
            player.tap(f"We drew {side}")
        for player, words in zip(team, ("armoured", "rifle platoon"), strict=True):
            player.catch_up(*everyone)
            player.page.get_by_label("Find a unit").fill(words)
            shoot(player, player.page.locator(".tile.ready:visible").first)
        expect(team[0].page.locator(".open-action")).to_have_count(2)
        answer_all(everyone, middling)

    orders = 0
    for _ in as_long_as(lambda: not first.offered("End turn")):
        if not first.page.locator(".tile.ready").count():
            first.tap("We drew")
        side = first.page.locator(".side:has(.ready)").first.get_attribute("aria-label")
        player = teams[side][orders % 2]
        player.catch_up(first)
        player.tap(player.page.locator(".tile.ready").first)
        player.tap("Down")
        first.catch_up(player)
        if first.prompts.count():
            answer_all(everyone, middling)
        orders += 1

    first.tap("End turn")
    answer_all(everyone, middling)
    for player in everyone:
        expect(player.page.locator("h1")).to_have_text("Turn 2 of 6")
    first.tap("Log")
    story = ""
    for _ in as_long_as(lambda: first.offered("Older")):
        story += first.sheet.inner_text()
        assert first.sheet.locator(".die").count() == 0  # the app threw none
        first.tap("Older")
    assert "Armoured platoons" in story + first.sheet.inner_text()
    assert orders > 20


def test_one_unit_of_sixty_is_found_from_anywhere_on_the_page(server, phone):
    player = Player(phone()).start_demo(server.url, "The big game")
    finder = player.page.get_by_label("Find a unit")
    player.page.locator(".tile").last.scroll_into_view_if_needed()
    expect(finder).to_be_in_viewport()
    finder.fill("sanitater")
    expect(player.page.locator(".tile:visible")).to_have_count(1)
    expect(player.tile("Sanitäter")).to_be_in_viewport()
    finder.press("Enter")
    expect(player.sheet.get_by_role("heading", name="Sanitäter")).to_be_visible()
