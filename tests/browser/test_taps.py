"""No tap lands on a control that has only just appeared under the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

# The page's time stands still, through a change of page too, until the test moves it on.
STOPPED_CLOCK = """{
  performance.now = () => Number(sessionStorage.clock ?? 0);
  Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: performance.now });
}"""
MOVE_CLOCK_ON = """async (seconds) => {
  await new Promise(requestAnimationFrame);
  sessionStorage.clock = performance.now() + 1000 * seconds;
}"""


class Finger(Player):
    """Taps the screen and keeps the page's time, so that a busy machine changes no interval."""

    def __init__(self, page):
        super().__init__(page)
        page.add_init_script(STOPPED_CLOCK)
        self._spot = None

    def tap(self, target, within=None):
        """Tap after a pause to read the screen."""
        self.hover(target, within)
        self.again(1)

    def hover(self, target, within=None):
        target = self.button(target, within) if isinstance(target, str) else target
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self._spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def again(self, after):
        """Tap the same spot, so many seconds after the last tap."""
        self.page.evaluate(MOVE_CLOCK_ON, after)
        self.page.mouse.click(*self._spot)
        self.wait()

    def start_demo(self, url, title):
        self.page.goto(url)
        self.tap(title, self.page.locator("form[action^='/demo']"))
        self.page.wait_for_selector("#table")
        self.page.wait_for_load_state()
        return self


@pytest.fixture
def finger(server, phone):
    return Finger(phone(hasty=True)).start_demo(server.url, "Club night")


def begin(finger):
    finger.tap("Start the battle")
    finger.tap("We drew US")


def aim(finger):
    begin(finger)
    finger.tap(finger.tile("Rifle squad"))
    finger.tap(finger.tile("Grenadiers"))


@pytest.mark.parametrize("gap", [0.15, 0.35])
def test_a_double_tap_starts_the_battle_and_draws_no_die(finger, gap):
    finger.tap("Start the battle")
    finger.again(gap)
    assert finger.seen == 1
    finger.tap("We drew US")
    assert finger.seen == 2


def test_a_second_tap_that_is_slower_than_a_double_tap_counts(finger):
    finger.tap("Start the battle")
    finger.again(0.45)
    assert finger.seen == 2


def test_a_double_tap_on_roll_does_not_undo(finger):
    aim(finger)
    finger.tap("Roll")
    rolled = finger.seen
    finger.again(0.35)
    assert finger.seen == rolled
    expect(finger.button("Take the fire")).to_be_visible()


def test_a_double_tap_on_undo_takes_back_one_thing(finger):
    begin(finger)
    finger.tap("Undo")
    finger.again(0.2)
    assert finger.seen == 3


def test_a_double_tap_leaves_open_the_sheet_that_it_opened(finger):
    finger.tap(finger.tile("Rifle squad"))
    finger.again(0.2)
    expect(finger.sheet.locator("#sheet-title")).to_have_text("Rifle squad")


def test_a_double_tap_that_closes_the_sheet_opens_nothing_behind_it(finger):
    finger.tap("More")
    finger.tap(finger.sheet.get_by_label("Close"))
    finger.hover("Log")
    finger.again(0.2)
    expect(finger.sheet).to_have_count(0)


def test_a_tap_misses_what_another_player_has_just_put_under_it(finger, phone):
    other = Player(phone()).sit(finger.page.url)
    finger.tap(finger.page.locator("h1"))
    finger.hover("Start the battle")
    other.tap("Start the battle")
    finger.catch_up(other)
    finger.again(0.1)
    assert finger.seen == 1


def test_a_double_tap_does_nothing_on_the_page_that_it_opened(server, phone):
    finger = Finger(phone(hasty=True))
    finger.page.goto(server.url)
    finger.tap("Club night")
    finger.page.wait_for_url("**/*/*")
    finger.hover("Start the battle")
    finger.again(0.35)
    assert finger.seen == 0


def test_a_form_takes_no_second_tap_while_the_next_page_loads(server, phone):
    page = phone()
    page.goto(server.url)
    # The reply has come, and the next page is on its way.
    page.evaluate("""() => addEventListener("beforeunload", () => {
      setTimeout(() => (sessionStorage.busy = document.querySelector("[aria-busy]")?.action));
    })""")
    Player(page).button("Club night").click()
    page.wait_for_selector("#table")
    assert page.evaluate("sessionStorage.busy").endswith("/demo/bolt-action")


def test_quick_taps_on_a_stepper_all_count_though_each_redraws_the_odds(server, phone):
    finger = Finger(phone(hasty=True))
    finger.page.goto(f"{server.url}/odds/alpha-strike")
    finger.tap(finger.page.get_by_label("Heat: one more").first)
    for need in ("8+", "9+"):
        expect(finger.page.locator(".need").first).to_have_text(need)
        finger.again(0.1)
    expect(finger.page.locator(".need").first).to_have_text("10+")


def test_the_keyboard_need_not_wait(finger):
    for words in ("Start the battle", "We drew US"):
        finger.button(words).press("Enter")
        finger.wait()
    assert finger.seen == 2


def test_a_screen_readers_click_counts_though_no_finger_came_down(finger):
    finger.tap("Start the battle")
    finger.button("We drew US").evaluate("""(button) => {
      const { x, y } = button.getBoundingClientRect();
      const click = new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y });
      Object.defineProperty(click, "timeStamp", { value: performance.now() + 1000 });
      button.dispatchEvent(click);
    }""")
    expect(finger.page.locator("#table")).to_have_attribute("data-seen", "2")


def test_a_fast_drag_paints_every_hex_on_its_way(server, phone):
    page = phone()
    page.goto(f"{server.url}/maps/assault")
    page.get_by_text("New map").click()
    page.get_by_label("Heavy forest").check()
    page.locator("[data-hex=B2]").hover()
    page.mouse.down()
    page.locator("[data-hex=B7]").hover()
    page.mouse.up()
    painted = page.locator("[data-told$='Heavy forest']")
    expect(painted).to_have_count(6)
    assert [each.get_attribute("data-hex") for each in painted.all()] == [
        f"B{row}" for row in range(2, 8)
    ]
