"""The host starts a playtest, cancels it, and steps through one of its battles."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults_of

WARMING_UP = 240_000  # the worker gives way to every other process


@pytest.mark.editions("server", "pocket")
def test_a_cancelled_playtest_keeps_its_battles(phone, server):
    page = phone()
    page.goto(server.url)
    page.get_by_role("navigation", name="Bolt Action").get_by_role("link", name="Playtest").click()
    page.get_by_role("button", name="Start the playtest").click()
    expect(page.get_by_text(re.compile(r"\d\d of 1,000 battles"))).to_be_visible(timeout=WARMING_UP)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Stopped early")).to_be_visible(timeout=WARMING_UP)
    faults = faults_of(page)

    page.get_by_role("link", name="Open the report").click()
    expect(page.locator("#when")).to_contain_text("Deployment, step 1 of")
    page.get_by_role("button", name="Step on").click()
    expect(page.locator("#lines")).to_contain_text("Why: ")
    page.locator("#map .counter").last.click(force=True)
    expect(page.locator("#map .map-foot small")).to_contain_text(": ")
    faults += faults_of(page)
    assert not faults, "\n".join(faults)
