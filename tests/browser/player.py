"""A person at a phone, whose taps are counted."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.waiting import as_long_as

# A page drops a tap on a control that has only just appeared. So that tests need not wait as a
# person would, this dates each tap a second late.
UNHURRIED = """Object.defineProperty(PointerEvent.prototype, "timeStamp", {
  get: () => performance.now() + 1000,
})"""


# The page's own module for sending forms, wherever the pages are served from.
FORMS = """import(document.querySelector("script[src$='/forms.js']").src)"""


class Player:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.sheet = page.locator("dialog[open]")
        self.prompts = page.locator(".prompt")
        self.latest = page.locator("#recent .entry").first
        self.toast = page.locator("#toast")

    def tap(self, target, within=None):
        """Tap a locator, or the button or link whose words begin so, and wait for the reply."""
        if isinstance(target, str):
            target = self.button(target, within)
        target.click()
        self.taps += 1
        self.wait()

    def wait(self):
        self.page.wait_for_function("() => !document.querySelector('[aria-busy]')", polling=10)

    def button(self, words, within=None):
        scope = within or (self.sheet if self.sheet.count() else self.page)
        quoted = f"'{words}'" if '"' in words else f'"{words}"'
        begins = f"starts-with(normalize-space(), {quoted})"
        return scope.locator(
            f"xpath=.//*[self::button or self::a or self::summary][{begins}]"
        ).first

    def tile(self, unit):
        """A unit's card: in the open sheet, or else on the play screen."""
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open])) #units")
        return scope.locator(".tile").filter(has=self.page.get_by_text(unit, exact=True)).first

    def start_demo(self, url, title):
        self.page.goto(url)
        self.button(title, self.page.locator("form[action*='/demo/']")).click()
        self.page.wait_for_selector("#table")
        self.taps = 0
        return self

    def seat_links(self):
        """Each seat's link by its name, from the page of QR codes."""
        table = self.page.url
        self.page.goto(f"{table}/seats")
        links = {
            each.get_attribute("aria-label").removeprefix("Link for "): each.input_value()
            for each in self.page.locator(".seat input").all()
        }
        self.page.goto(table)
        return links

    def sit(self, link):
        self.page.goto(link)
        return self

    @property
    def seen(self):
        """The number of the last entry that this page shows."""
        return int(self.page.locator("#table").get_attribute("data-seen"))

    def catch_up(self, *others):
        """Wait until the server has told this page all that the others have seen."""
        latest = max(each.seen for each in (self, *others))
        expect(self.page.locator("#table")).to_have_attribute("data-seen", str(latest))

    def offered(self, words):
        """Whether the open sheet, or else the play screen, has such a button."""
        return self.button(words).count() > 0


def answer_all(players, pick=lambda answers: answers.first):
    """Answer every open question, each on the first phone that shows it."""

    def first_asked():
        for player in players:
            player.catch_up(*players)
        return next((player for player in players if player.prompts.count()), None)

    for asked in as_long_as(first_asked):
        before = asked.seen
        asked.tap(pick(asked.prompts.first.locator("button:not(.quiet)")))
        assert asked.seen > before, asked.toast.inner_text()


@contextmanager
def still_loading(page, url, script):
    """The page is on the screen, and one of its scripts is yet to arrive."""
    held = []
    page.route(f"**/{script}", lambda route: held.append(route))
    with page.expect_request(f"**/{script}"):
        page.goto(url, wait_until="commit")
    yield
    page.evaluate("new Promise(requestAnimationFrame)")  # the tap does what it would without it
    held.pop().continue_()
    page.unroute(f"**/{script}")


def tap_while_loading(page, selector):
    """Load the page again, and tap a link as soon as it is there, before any module has run."""
    page.add_init_script(f"""new MutationObserver((_, watching) => {{
      const link = document.querySelector("{selector}");
      if (!link || sessionStorage.tapped) return;
      sessionStorage.tapped = "yes";
      watching.disconnect();
      link.click();
    }}).observe(document, {{ childList: true, subtree: true }})""")
    page.evaluate("location.reload()")
