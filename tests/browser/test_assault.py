"""Assault's artillery at phone size: beside a real board, and in the demo game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.waiting import as_long_as

MODES = {"Smoke screen": 7, "Suppressive fire": 2, "Fire for effect": 7}


def tap_and_wait(player, target):
    """A tap that makes the form look ahead again."""
    with player.page.expect_response(re.compile("/form")):
        player.tap(target)


def pick_mode(player, mode):
    chip = player.sheet.get_by_label(mode)
    if not chip.is_checked():
        tap_and_wait(player, chip)


def answer_any_prompts(player):
    for _ in as_long_as(player.prompts.count):
        player.tap(player.prompts.locator(".hex.offered, button.button").first)


@pytest.mark.parametrize("mode", MODES)
def test_a_strike_beside_a_real_board_takes_thirteen_taps_at_most(server, phone, mode):
    player = Player(phone()).start_demo(server.url, "A strike beside your board")
    player.tap("Call Field battery")
    expect(player.sheet).to_contain_text("reconstructed dice")
    player.tap("Roll")
    expect(player.latest.locator("hex-map .ring-aim")).to_be_visible()
    player.tap("Strike with Field battery")
    expect(player.sheet.locator("#comparison thead th")).to_have_text(
        ["Smoke", "Suppress", "Effect"]
    )
    pick_mode(player, mode)
    shift = player.sheet.locator("hex-map option").nth(1).get_attribute("value")
    tap_and_wait(player, player.sheet.locator(f"[data-hex={shift}]"))
    player.tap("Roll")
    answer_any_prompts(player)
    expect(player.latest).to_contain_text("The aim shifts 1 hex")
    player.tap("Describe a hex")
    tap_and_wait(player, player.sheet.locator(".hex.offered").last)
    tap_and_wait(player, player.sheet.get_by_label("Machine gun"))
    player.tap("Describe a hex", player.sheet)
    expect(player.latest).to_contain_text("Machine gun (strength 3), clear ground")
    player.tap("Roll for these hexes")
    hexes = player.sheet.locator("#comparison tbody tr")
    expect(hexes).to_have_count(MODES[mode])
    expect(hexes.last).to_be_in_viewport()
    player.tap("Roll", player.sheet)
    # The dice may add a line about falling back.
    expect(player.page.locator("#to-do dt", has_text="hex")).to_have_count(MODES[mode])
    expect(player.page.locator("#to-do dd").first).to_contain_text("smoke")
    expect(player.page.locator("#to-do dd").last).to_be_in_viewport()
    assert player.taps <= 13


def test_real_dice_are_entered_by_tapping_symbols(server, phone):
    player = Player(phone()).start_demo(server.url, "A strike beside your board")
    player.tap("Call Field battery")
    player.tap("Guide")
    player.tap(player.prompts.get_by_label("green S"))
    player.tap("4 south", player.prompts)
    expect(player.latest).to_contain_text("The shells land 1 hex south")


def at_planning(server, phone):
    host = Player(phone()).start_demo(server.url, "The crossroads")
    host.tap("Roll for the initiative")
    host.tap("Roll")
    return host


def finish_planning(player):
    player.tap("Finish planning")
    player.tap("Finish planning")


def await_move(host, side):
    """The side with the initiative may have to pass first."""
    if not host.page.get_by_text(re.compile(f"^{side} to (use|activate)")).count():
        host.tap("Pass")


def spot(player, hex):
    player.tap(player.tile("Rifles 1"))
    player.tap("Spot for artillery")
    player.tap(player.sheet.locator(f"[data-hex={hex}]"))
    expect(player.sheet.locator(".chance").first).to_be_visible()
    player.tap("Roll")


@pytest.mark.parametrize("mode", MODES)
def test_a_strike_in_the_demo_game(server, phone, mode):
    host = at_planning(server, phone)
    host.tap("Lay Field battery")
    finish_planning(host)
    finish_planning(host)
    await_move(host, "Soviet")
    spot(host, "F3")  # among its own troops, and in sight wherever the shells drift
    for _ in as_long_as(host.page.get_by_text("· Support").count):
        host.tap("Pass")
    await_move(host, "Soviet")
    host.tap("Strike with Field battery")
    expect(host.sheet.locator("#outlook")).to_contain_text("Your own")
    expect(host.sheet.locator(".ring-warn").first).to_be_attached()
    pick_mode(host, mode)
    host.tap("Roll")
    answer_any_prompts(host)
    expect(host.latest).to_contain_text(f"Soviet called Field battery: {mode.lower()}")
    expect(host.page.locator("#map .haze").first).to_be_visible()


def test_the_face_down_card_is_hidden_from_the_other_seat(server, phone):
    host = at_planning(server, phone)
    links = host.seat_links()
    soviet, german = (Player(phone()).sit(links[side]) for side in ("Soviet", "German"))

    def sent_to(seat):
        paths = (
            "",
            "/table",
            "/log",
            "/menu",
            "/print",
            "/correct",
            "/export",
            "/unit?name=Rifles 1",
        )
        return " ".join(german.page.request.get(links[seat] + path).text() for path in paths)

    soviet.tap("Lay Heavy battery")
    # A secret input is not counted for other seats, so they wait for words and not for a number.
    finish_planning(soviet)
    expect(german.latest).to_contain_text("Soviet finished planning")
    assert "face down" not in german.page.locator("#recent").inner_text()
    assert "Soviet command points" not in german.page.content()
    finish_planning(german)
    expect(host.page.get_by_text("· Support")).to_be_visible()
    await_move(host, "Soviet")
    expect(soviet.page.get_by_text("Soviet to use support")).to_be_visible()
    spot(soviet, "E4")
    expect(german.page.locator("#notices")).to_contain_text("A card is face down")
    assert "Heavy battery" in sent_to("Soviet")
    assert "Heavy battery" not in german.page.content() + sent_to("German") + sent_to("Spectator")


def test_the_map_shows_line_of_sight_and_zooms(server, phone):
    page = Player(phone()).start_demo(server.url, "The crossroads").page
    hexmap = page.locator("#map hex-map")
    hexmap.locator("[data-hex=F2]").tap()
    for hex, sight in {"F7": "clear", "F9": "hindered", "A2": "blocked"}.items():
        hexmap.locator(f"[data-hex={hex}]").tap()
        expect(hexmap).to_contain_text(f"Sight from Medium tank is {sight}: {hex}")
    middle = hexmap.locator("[data-hex=F6]")
    whole = middle.bounding_box()
    hexmap.get_by_label("Zoom in").tap()
    near = middle.bounding_box()
    assert near["width"] == pytest.approx(1.5 * whole["width"], rel=0.05)
    page.mouse.move(near["x"], near["y"])
    page.mouse.down()
    page.mouse.move(near["x"] - 40, near["y"], steps=4)
    page.mouse.up()
    assert middle.bounding_box()["x"] == pytest.approx(near["x"] - 40, abs=2)


def test_two_fingers_zoom_the_map_and_one_pans_it(server, phone):
    page = Player(phone()).start_demo(server.url, "The crossroads").page
    screen, middle = page.context.new_cdp_session(page), page.locator("#map [data-hex=F6]")
    whole = middle.bounding_box()
    x, y = whole["x"] + whole["width"] / 2, whole["y"] + whole["height"] / 2

    def slide(*moments):
        """Each moment gives every finger's distance to the right of the middle."""
        for index, offsets in enumerate((*moments, ())):
            kind = "touchEnd" if not offsets else "touchMove" if index else "touchStart"
            points = [{"id": id, "x": x + offset, "y": y} for id, offset in enumerate(offsets)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.evaluate("new Promise(requestAnimationFrame)")

    slide(*((-gap, gap) for gap in range(50, 101, 10)))
    near = middle.bounding_box()
    assert near["width"] == pytest.approx(2 * whole["width"], rel=0.1)
    assert near["x"] + near["width"] / 2 == pytest.approx(x, abs=15)
    slide((0,), (-20,), (-40,), (-60,))
    assert middle.bounding_box()["x"] == pytest.approx(near["x"] - 60, abs=2)


def test_a_unit_is_placed_from_its_counter(server, phone):
    player = Player(phone()).start_demo(server.url, "The crossroads")
    player.page.locator("#map [data-hex=E3]").tap()
    player.tap("Card")
    player.tap("Set up")
    player.tap(player.sheet.locator("[data-hex=E5]"))
    tap_and_wait(player, player.sheet.locator("[data-hex=E4]"))  # the finger had slipped
    player.tap("Set up")
    expect(player.page.locator("#map [data-name='Rifles 1']")).to_have_attribute("data-at", "E4")


def test_a_map_is_painted_by_touch_and_kept(server, phone):
    page = phone()
    page.goto(f"{server.url}/maps/assault")
    page.get_by_text("New map").click()
    page.get_by_label("Heavy forest").check()
    for hex in ("B2", "C3"):
        page.locator(f"[data-hex={hex}]").tap()
        expect(page.locator(f"[data-told='{hex}, Heavy forest']")).to_be_visible()
    page.get_by_text("Undo", exact=True).click()
    expect(page.locator("[data-told='C3']")).to_be_visible()
    page.get_by_label("Name").fill("Our wood")
    page.get_by_text("Save the map").click()
    page.get_by_role("link", name="Our wood").click()
    expect(page.locator("[data-told='B2, Heavy forest']")).to_be_visible()

    page.goto(f"{server.url}/new/assault")
    for slot, force in enumerate(("Soviet rifle company", "German outpost")):
        page.get_by_label(force).nth(slot).check()
    page.get_by_label("Our wood").check()
    page.get_by_text("Start the game").click()
    expect(page.locator("#map [data-told='B2, Heavy forest']")).to_be_attached()


def test_an_owner_enters_dice_and_a_card_once_and_strikes_with_them(server, phone):
    owner = Player(phone()).sit(f"{server.url}/rules/assault")
    page = owner.page
    page.get_by_text("Dice faces").click()
    for die in page.locator("input[name*='dice'][name$='faces']").all():
        die.fill("H H H H H CH")
    owner.button("Save").click()
    page.get_by_label("Assault").get_by_role("link", name="Forces").click()
    owner.button("Start an empty force").click()
    owner.button("Add units").click()
    page.locator("a[href*='/unit']").first.click()
    page.get_by_label("Name", exact=True).fill("My howitzers")
    page.get_by_label("Off-board artillery").check()
    page.get_by_label("Off-board: primary hex dice").fill("RRY")
    owner.button("Add").click()
    expect(page.get_by_text("Primary RRY").first).to_be_visible()
    page.wait_for_url(lambda url: "/unit" not in url)
    owner.sit(f"{server.url}/new/assault")
    page.locator("[name=house_rule][value=off-board-artillery]").check()
    page.locator("label", has=page.locator("[name='force.0']"), has_text="New force").click()
    page.get_by_label("At a real table").check()
    owner.button("Start the game").click()
    owner.tap("Call My howitzers")
    expect(owner.sheet.get_by_role("row", name="A hit on your hex")).to_contain_text("100%")
    expect(owner.sheet).not_to_contain_text("reconstructed dice")


def test_a_minefield_is_laid_in_secret_and_turned_over_by_a_move(server, phone):
    host = Player(phone()).start_demo(server.url, "The crossroads")
    soviet = Player(phone()).sit(host.seat_links()["Soviet"])
    host.tap("More")
    host.tap(host.page.get_by_text("Lay a minefield marker").last)
    host.tap(host.sheet.locator("[data-hex=E4]"))
    host.tap("Lay a minefield marker")
    soviet.catch_up(host)
    expect(soviet.latest).to_contain_text("German laid a minefield marker in E4")
    assert "personnel mines: E4" in host.page.content()
    assert "personnel" not in soviet.page.locator("#table").inner_text()
    host.tap("Roll for the initiative")
    host.tap("Roll")
    finish_planning(host)
    finish_planning(host)
    for _ in as_long_as(host.page.get_by_text("· Support").count):
        host.tap("Pass")
    await_move(host, "Soviet")
    soviet.catch_up(host)
    soviet.tap(soviet.tile("Rifles 1"))
    soviet.tap("Move")
    soviet.tap(soviet.sheet.locator("[data-hex=E4]"))
    soviet.tap("Roll")
    expect(soviet.latest).to_contain_text("turned over: anti-personnel mines")
