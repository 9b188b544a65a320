"""Games on screen at phone size: whole ones against the bot, and the map under a finger."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

DEMOS = {
    "alpha-strike": "The crossing, on screen",
    "assault": "Meeting at the village, on screen",
    "bolt-action": "The village, on screen",
}
MOST_MOVES = 900


class AtTheMap(Player):
    def __init__(self, page):
        page.add_init_script("localStorage.botPace = 0")
        super().__init__(page)
        self.plan = page.locator("#plan")

    def wait(self):
        waiting = "[aria-busy], [data-bot-due]"
        self.page.wait_for_function(f"() => !document.querySelector('{waiting}')", polling=10)

    def start(self, url, game):
        self.start_demo(url, DEMOS[game]).wait()
        return self

    def counter(self, unit):
        return self.page.locator(f'#map .counters > [data-name="{unit}"]')

    def place_of(self, unit):
        return self.counter(unit).get_attribute("transform")

    def drag(self, unit, across, down):
        """With a real touch, which the page must not take for a scroll."""
        box = self.counter(unit).locator("rect").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        touch = self.page.context.new_cdp_session(self.page)
        steps = [("touchStart", 0), *(("touchMove", n / 4) for n in range(1, 5))]
        for kind, share in steps:
            points = [{"x": x + across * share, "y": y + down * share}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def play_on(self):
        """Answer what is asked, or else take the bot's suggestion, or else move the game on."""
        suggest = self.page.get_by_label("Suggest a move")
        if self.prompts.count():
            self.tap(self.prompts.first.locator(".hex.offered, button:not(.quiet)").first)
        elif suggest.is_enabled():
            self.tap(suggest)
            self.tap(self.plan.locator(".suggestion button"))
            if self.sheet.count():
                self.tap(self.sheet.locator("button.primary").first)
        else:
            self.tap(self.page.locator("#dock .button").first)
            if self.sheet.count():
                self.tap(self.sheet.locator("button.primary").first)

    def until_its_move(self):
        while not self.page.get_by_label("Suggest a move").is_enabled() or self.prompts.count():
            self.play_on()


@pytest.mark.parametrize("game", DEMOS)
def test_a_whole_game_against_the_bot_with_a_restart_on_the_way(server, phone, game):
    player = AtTheMap(phone()).start(server.url, game)
    result, reasons = player.page.locator("#result"), 0
    for move in range(MOST_MOVES):
        if result.count():
            break
        if move == 25:
            before = player.page.locator("#map .counters").inner_html()
            server.kill()
            server.start()
            player.page.reload()
            assert player.page.locator("#map .counters > *").count() == before.count("data-name")
        seen = player.seen
        player.play_on()
        assert player.seen > seen, player.toast.inner_text()
        reasons += player.page.locator("#recent .why").count()
    expect(result).to_contain_text("The battle is over")
    assert reasons


@pytest.mark.editions("server", "pocket")
def test_a_unit_is_set_up_and_moved_by_dragging_and_undo_passes_over_the_bot(server, phone):
    player = AtTheMap(phone()).start(server.url, "alpha-strike")
    unit = player.page.locator("#map .side-1.ready").first.get_attribute("data-name")
    lined_up = player.place_of(unit)
    player.drag(unit, 10, 12)
    expect(player.latest).to_contain_text(f"{unit} was set up")
    set_up = player.place_of(unit)
    assert set_up != lined_up

    player.until_its_move()
    player.drag(unit, 0, -24)
    expect(player.plan.locator(".moves")).to_be_visible()
    expect(player.page.locator("#map .destination .ghost")).to_be_visible()
    assert player.place_of(unit) == set_up
    player.tap(player.plan.locator(".moves .primary"))
    if player.sheet.count():
        player.tap(player.sheet.locator("button.primary").first)
    assert player.place_of(unit) != set_up

    player.tap("Undo", player.page.locator("#tools"))
    assert player.place_of(unit) == set_up
    expect(player.page.locator("#status")).to_contain_text("your move")


def test_a_unit_is_moved_by_keyboard(server, phone):
    player = AtTheMap(phone(has_touch=False, is_mobile=False)).start(server.url, "alpha-strike")
    player.until_its_move()
    player.page.locator("#map svg").first.focus()
    for key in ("n", "Enter"):
        player.page.keyboard.press(key)
    expect(player.plan).to_contain_text("tap where it is to go")
    unit = player.plan.get_attribute("data-unit")
    x, y = map(float, re.findall(r"[\d.]+", player.place_of(unit)))
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        player.page.keyboard.press(key)
    player.plan.locator(".moves .primary").press("Enter")
    expect(player.counter(unit)).to_have_attribute("transform", f"translate({x} {y + 20})")


class Finger:
    """A real touch, which is moved as `page.mouse` is."""

    def __init__(self, page):
        self._session, self._at, self._is_down = page.context.new_cdp_session(page), None, False

    def _send(self, kind, *points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def move(self, x, y, steps=1):
        self._at = {"x": x, "y": y}
        if self._is_down:
            self._send("touchMove", self._at)

    def down(self):
        self._is_down = True
        self._send("touchStart", self._at)

    def up(self):
        self._is_down = False
        self._send("touchEnd")


def on_diagonal(box, share):
    return box["x"] + box["width"] * share, box["y"] + box["height"] * share


def start_stroke(pointer, box, start, end):
    """Drag between two shares of the table's diagonal, and keep the pointer down."""
    pointer.move(*on_diagonal(box, start))
    pointer.down()
    pointer.move(*on_diagonal(box, end), steps=3)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_stroke_is_kept_though_the_one_before_is_drawn_meanwhile(server, phone, by):
    page, held = phone(), []
    pointer = Finger(page) if by == "touch" else page.mouse
    page.goto(f"{server.url}/maps/bolt-action/edit")
    box, woods = page.locator("table-map .cloth").bounding_box(), page.locator("table-map .terrain")
    with page.expect_response("**/paint"):
        page.get_by_label("Woods").check()
    page.route("**/paint", lambda route: held.append(route), times=1)
    with page.expect_request("**/paint"):
        start_stroke(pointer, box, 1 / 6, 1 / 4)
        pointer.up()
    start_stroke(pointer, box, 1 / 3, 1 / 2)
    held.pop().continue_()
    expect(woods).to_have_count(1)
    pointer.move(*on_diagonal(box, 2 / 3))
    pointer.up()
    expect(woods).to_have_count(2)
    expect(page.locator('.terrain[d="M240,160 480,160 480,320 240,320Z"]')).to_have_count(1)


def test_a_table_is_drawn_saved_and_played_on(server, phone):
    player = Player(phone())
    page = player.page
    page.goto(f"{server.url}/maps/bolt-action/edit")
    box = page.locator("table-map .cloth").bounding_box()
    page.get_by_label("Woods").check()
    start_stroke(page.mouse, box, 1 / 3, 1 / 2)
    page.mouse.up()
    woods = page.locator("table-map .terrain")
    expect(woods).to_have_attribute("d", "M240,160 360,160 360,240 240,240Z")
    page.get_by_label("Name").fill("One wood")
    player.tap("Save the map")
    expect(page.get_by_text("One wood")).to_be_visible()

    page.goto(f"{server.url}/new/bolt-action")
    page.get_by_label("On screen").check()
    page.locator("[name=map]").select_option(label="One wood")
    page.locator("[name='player.0']").select_option("bot")
    for side in "01":
        page.locator(f"[name='force.{side}']").nth(int(side)).check()
    player.tap("Start the game")
    expect(player.latest).to_contain_text("(bot)")
    expect(woods).to_have_count(1)


def test_hexes_are_offered_only_at_a_real_table(server, phone):
    player = Player(page := phone()).sit(f"{server.url}/new/alpha-strike")
    page.get_by_label("Hexes", exact=True).check()
    page.get_by_label("On screen").check()
    expect(page.get_by_text("Measure in")).to_be_hidden()
    page.get_by_label("At a real table").check()
    expect(page.get_by_label("Hexes", exact=True)).to_be_checked()
    page.get_by_label("On screen").check()
    player.button("Start the game").click()
    expect(page.locator("table-map")).to_be_visible()


def test_the_first_page_lists_a_game_that_was_left_by_back(server, phone):
    page = AtTheMap(phone()).start(server.url, "alpha-strike").page
    page.go_back()
    expect(page.locator(".saved")).to_have_count(1)


def test_a_unit_that_may_move_is_brought_into_view(server, phone):
    player = AtTheMap(phone()).start(server.url, "alpha-strike")
    the_map = player.page.locator("#map table-map")
    the_map.evaluate("map => map.zoom(9, { x: 0, y: 0 })")  # on the enemy's corner
    player.until_its_move()
    left, top, width, height = the_map.evaluate("map => map.view")
    ready = (each.get_attribute("transform") for each in the_map.locator(".side-1.ready").all())
    places = (map(float, re.findall(r"[\d.]+", each)) for each in ready)
    assert any(0 <= x - left <= width and 0 <= y - top <= height for x, y in places)
