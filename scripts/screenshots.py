"""Take the pictures in docs/images again, by playing the demos: python -m scripts.screenshots

The pages use the system's fonts. Roboto and Noto Serif make them look as they do on a phone.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.conftest import PHONE, find_chromium
from tests.browser.player import UNHURRIED, Player
from tests.browser.server import Server
from tests.browser.test_on_screen import AtTheMap
from tests.waiting import as_long_as

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def tap_each(player: Player, *taps: str) -> None:
    """Tap buttons by their words, or with "@" a unit."""
    for words in taps:
        player.tap(player.tile(words[1:]) if words.startswith("@") else words)


def sit(player: Player, side: str) -> None:
    player.sit(player.seat_links()[side])


def odds(player: Player, url: str) -> None:
    sit(player.start_demo(url, "Club night"), "US")
    tap_each(player, "Start the battle", "We drew US", "@Rifle squad", "@Grenadiers")


def house_rule(player: Player, url: str) -> None:
    player.start_demo(url, "Club night")
    tap_each(player, "Start the battle", "We drew US", "@Rifle squad", "@Grenadiers", "Record")
    tap_each(player, "Take the fire", "4 dead", "Failed")
    sit(player, "German")


def lance(player: Player, url: str) -> None:
    player.start_demo(url, "Lance against lance")
    tap_each(player, "Initiative", "Record", "Ember")
    for _ in as_long_as(lambda: "Movement" in player.page.locator("h1").inner_text()):
        player.tap(player.page.locator(".tile.ready").first)
        player.tap("Move")
    tap_each(
        player, "@Bastion BSN-4", "@Kiln KLN-9", "Guide", "12", "Take it", "6", "No more attacks"
    )
    sit(player, "Ember")
    player.page.locator("#units").evaluate("units => units.scrollIntoView()")


def strike(player: Player, url: str) -> None:
    player.start_demo(url, "The crossroads")
    tap_each(player, "Roll for the initiative", "Guide", "6", "1", "Lay Field battery")
    tap_each(player, *["Finish planning"] * 4)
    sit(player, "Soviet")
    tap_each(player, "@Rifles 2", "Spot for artillery")
    player.tap(player.sheet.locator("[data-hex=G6]"))


def on_screen(player: Player, url: str) -> None:
    player = AtTheMap(player.page).start(url, "bolt-action")
    for _ in range(12):
        player.play_on()
    player.until_its_move()
    player.tap(player.page.get_by_label("Suggest a move"))


SCENES = {
    "bolt-action-on-screen": (on_screen, "light"),
    "bolt-action-odds": (odds, "light"),
    "bolt-action-house-rule": (house_rule, "dark"),
    "alpha-strike-lance": (lance, "dark"),
    "assault-strike": (strike, "light"),
}


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder)).start()
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            for name, (scene, scheme) in SCENES.items():
                looks = {"color_scheme": scheme, "reduced_motion": "reduce"}
                page = browser.new_page(**PHONE, **looks, device_scale_factor=1.5)
                page.add_init_script(UNHURRIED)
                scene(Player(page), server.url)
                page.screenshot(path=IMAGES / f"{name}.png")
                page.close()
        finally:
            server.kill()


if __name__ == "__main__":
    main()
