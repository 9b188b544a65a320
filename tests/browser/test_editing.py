"""Errors beside their fields, drafts, and conflicts between tabs."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults_of


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


@pytest.fixture
def page(phone, server):
    """A copy of a bundled Alpha Strike force."""
    page = phone()
    page.goto(f"{server.url}/forces/alpha-strike")
    page.get_by_role("button", name="Start from a copy").first.click()
    page.wait_for_selector(".units")
    return page


def another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def first_unit(page):
    page.locator(".units a").first.click()
    page.wait_for_selector("#unit")
    return page.get_by_label("Name", exact=True)


def test_a_slip_is_told_beside_its_field_and_nothing_typed_is_lost(page):
    first_unit(page).fill("Renamed")
    damage = page.locator('[name="unit.damage"]')
    damage.fill("lots")
    tap(page, "Save")
    expect(page.locator(".field", has=damage).get_by_role("alert")).to_contain_text("Damage S/M/L")
    expect(damage).to_be_focused()
    assert not faults_of(page)
    damage.fill("1/1/1")
    expect(page.locator("#field-error")).to_have_count(0)
    tap(page, "Save")
    expect(page.locator(".units li").first).to_contain_text("Renamed")


def test_a_number_out_of_range_opens_its_fold(page):
    first_unit(page)
    page.get_by_text("More", exact=True).click()
    page.get_by_role("spinbutton", name="TMM").fill("44")
    page.get_by_text("More", exact=True).click()
    tap(page, "Save")
    expect(page.locator("#field-error")).to_be_visible()
    expect(page.locator("#field-error")).to_have_text("44 is too many. The most is 9.")


def test_an_edited_unit_outlasts_leaving_and_add_another_keeps_the_edit(page):
    first_unit(page).fill("Renamed")
    page.get_by_role("link", name="Back").click()
    expect(first_unit(page)).to_have_value("Renamed")
    expect(page.get_by_text("not saved yet")).to_be_visible()
    tap(page, "Add another")
    expect(page.locator(".units li", has_text="Renamed")).to_have_count(2)
    assert page.evaluate("localStorage.length") == 0


def test_a_conflict_keeps_the_typing_and_either_version_can_be_chosen(page):
    first_unit(page)
    second, third = another_tab(page), another_tab(page)
    for tab, name in ((page, "First"), (second, "Second"), (third, "Third")):
        tab.get_by_label("Name", exact=True).fill(name)
        tap(tab, "Save")
        expect(tab.locator(".units, #field-error").first).to_contain_text("First")
    assert not faults_of(second)
    tap(second, "Keep mine")
    expect(second.locator(".units li").first).to_contain_text("Second")
    third.locator('[name="unit.damage"]').fill("9/9/9")
    tap(third, "Keep theirs")  # it was offered before the second tab's choice, so it is asked again
    expect(third.locator("#field-error")).to_contain_text("→ Second")
    tap(third, "Keep theirs")
    expect(first_unit(third)).to_have_value("Second")
    expect(third.locator('[name="unit.damage"]')).to_have_value("9/9/9")
    expect(third.get_by_text("not saved yet")).to_have_count(0)


def test_a_force_is_renamed_twice_in_one_tab_and_conflicts_with_another(page):
    other = another_tab(page)
    for tab, name in ((page, "One"), (page, "Two"), (other, "Three")):
        tab.get_by_label("Name", exact=True).fill(name)
        with tab.expect_response(page.url):
            tab.keyboard.press("Tab")
        expect(page.locator("#version")).to_have_value("2" if name == "One" else "3")
    expect(other.locator("#field-error")).to_contain_text("→ Two.")
    tap(other, "Keep mine")
    expect(other.locator("#field-error")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Three")


def test_a_painted_map_outlasts_a_reload_until_it_is_discarded(phone, server):
    page = phone()
    page.goto(f"{server.url}/maps/assault/edit")
    painted = page.locator('.hex[data-told*="Heavy forest"]')
    page.get_by_role("radio", name="Heavy forest").check()
    page.locator('.hex[data-hex="C3"]').click()
    expect(painted).to_have_count(1)
    page.reload()
    expect(painted).to_have_count(1)
    tap(page, "Discard them")
    expect(page.get_by_text("not saved yet")).to_have_count(0)
    expect(painted).to_have_count(0)


def test_the_calculator_shows_a_slip_beside_its_field_until_it_is_mended(phone, server):
    page = phone()
    page.goto(f"{server.url}/odds/alpha-strike")
    page.get_by_text("Type over its card").first.click()
    damage = page.locator('[name^="card.0."][name$=".damage"]')
    damage.fill("lots")
    damage.blur()
    expect(page.locator(".field", has=damage).get_by_role("alert")).to_contain_text("Damage S/M/L")
    damage.fill("1/1/1")
    damage.blur()
    expect(page.locator("[data-error-for], #field-error")).to_have_count(0)
