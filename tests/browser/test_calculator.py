"""The odds calculator, in each game."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tableside.club.situation import read_situation
from tests.browser.player import still_loading

pytestmark = pytest.mark.editions("server", "pocket")


def calculator(phone, server, title):
    page = phone()
    page.goto(server.url)
    page.get_by_role("navigation", name=title).get_by_role("link", name="Odds").click()
    return page


def pick(page, corner, source, unit):
    for label, choice in (
        (f"{corner}’s list", {"value": source}),
        (f"{corner} unit", {"label": unit}),
    ):
        with page.expect_response("**/odds/*"):
            page.get_by_label(label).select_option(**choice)


def tap(page, label):
    with page.expect_response("**/odds/*"):
        page.get_by_label(label, exact=True).first.click()


def row(page, chart, outcome):
    table = page.get_by_role("table").filter(has_text=chart)
    return table.get_by_role("row").filter(has=page.get_by_role("rowheader", name=outcome))


def test_bolt_action_sets_a_house_rule_beside_the_book_and_downloads_the_file(phone, server):
    page = calculator(phone, server, "Bolt Action")
    pick(page, "Attacker", "catalogue", "MMG team")
    pick(page, "Target", "catalogue", "Rifle squad")
    tap(page, "Target acquisition")
    # Six dice all miss 1/64 of the time. A third of the time only sixes hit: (5/6)^6.
    unpinned = Fraction(2, 3) / 64 + Fraction(5, 6) ** 6 / 3
    expect(row(page, "pins afterwards", "0 (now)").locator("b")).to_have_text(["2%", "12%"])
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download").click()
    data = tomllib.loads(Path(saving.value.path()).read_text(encoding="utf-8"))
    assert read_situation(data).odds().subjects["Rifle squad"]["pins"]["0"] == unpinned


@pytest.mark.parametrize(("label", "need"), [("Short, to 6″", "5+"), ("Heat: one more", "8+")])
@pytest.mark.editions("server")  # a test cannot hold back what a service worker sends
def test_a_change_made_while_the_page_is_still_loading_counts(phone, server, label, need):
    page = phone()
    with still_loading(page, f"{server.url}/odds/alpha-strike", "forms.js"):
        page.get_by_label(label, exact=True).first.click()
    # From 7+, short range takes off 2 and heat adds 1.
    expect(page.locator(".need").first).to_have_text(need)


def test_alpha_strike_follows_heat_and_range_and_fills_its_grid(phone, server):
    page = calculator(phone, server, "Alpha Strike")
    need = page.locator(".need").first
    expect(need).to_have_text("7+")  # skill 4, medium range, TMM 1
    tap(page, "Heat: one more")
    expect(need).to_have_text("8+")
    tap(page, "Short, to 6″")
    expect(need).to_have_text("6+")
    page.get_by_text("Type over its card").first.click()
    tap(page, "Skill: one fewer")
    expect(need).to_have_text("5+")

    page.get_by_role("link", name="Matchup grid").click()
    expect(page.locator("[data-column] a")).to_have_count(16)
    page.get_by_label("Woods", exact=True).click()
    expect(page.locator("[data-column] a[href*=woods]")).to_have_count(16)
    page.locator("[data-row='1'] [data-column='1'] a").click()
    expect(need).to_have_text("8+")


def test_assault_calls_artillery_only_under_its_house_rule(phone, server):
    page = calculator(phone, server, "Assault")
    expect(page.get_by_text("strength afterwards").first).to_be_visible()
    pick(page, "Attacker", "catalogue", "Field battery")
    expect(page.locator("#calculator").get_by_role("alert")).to_contain_text("needs the house rule")
    with page.expect_response("**/odds/*"):
        page.locator("[name=house_rule][type=checkbox]").click()
    expect(page.get_by_text("By the book this cannot be done")).to_be_visible()
    expect(row(page, "strength afterwards", "destroyed")).to_be_visible()
    expect(page.locator(".badge.assumed").first).to_be_visible()


def test_back_shows_what_was_picked_with_its_own_odds(phone, server):
    page = calculator(phone, server, "Alpha Strike")
    tap(page, "Short, to 6″")
    tap(page, "Heat: one more")
    page.get_by_role("link", name="Matchup grid").click()
    page.wait_for_selector("#matchups")
    page.go_back()
    expect(page.get_by_label("Short, to 6″")).to_be_checked()
    expect(page.locator(".need").first).to_have_text("6+")  # from 7+: short −2, heat +1
