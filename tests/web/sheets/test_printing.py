"""Sheets from the first page and from a table."""

from threading import Event

from tableside.engine import ClubRules
from tableside.engine.game.registry import find_game
from tableside.web.rulebook.history import History
from tableside.web.sheets import routes
from tests.sheets.reading import pages, says
from tests.waiting import PATIENCE, in_background


def test_the_clubs_reference_has_its_saved_rules(site, client):
    rules = ClubRules(house_rules=("shaken-morale",))
    History(site.store, find_game("bolt-action")).append(rules, "")
    assert "Shaken, not broken" in client.get("/sheets/bolt-action").text
    reply = client.get("/sheets/bolt-action/reference?paper=letter")
    assert reply.headers["content-type"] == "application/pdf"
    assert pages(reply.content)[0].mediabox.width == 612
    assert says(reply.content, "Shaken, not broken")


def test_a_forces_cards_can_be_read_on_screen_with_no_inline_style(client):
    page = client.get("/sheets/alpha-strike/cards?of=bundled-Ember Lance&screen=true").text
    assert 'aria-label="Blocks 4"' in page
    assert "<style" not in page
    assert ".die" in client.get("/sheet.css").text


def test_any_seat_prints_its_games_rules_and_a_sides_cards(site, guest):
    demo = find_game("alpha-strike").demos()[0]
    url = f"/t/{site.matches.begin(demo.setup).token}/sheets"
    assert 'value="Ember"' in guest.get(url).text
    assert says(guest.get(f"{url}/reference").content, "Bolt-on equipment")
    cards = guest.get(f"{url}/cards?of=Ember").content
    assert says(cards, "Kiln")
    assert not says(cards, "Bastion")


def test_what_is_not_on_offer_is_refused(client, guest):
    assert client.get("/sheets/assault/reference?paper=a3").status_code == 422
    assert client.get("/sheets/assault/cards?of=saved-99").status_code == 422
    assert guest.get("/sheets/assault/reference").status_code == 403


def test_a_table_is_served_while_a_pdf_is_being_made(client, match, monkeypatch):
    begun, served, as_pdf = Event(), Event(), routes.as_pdf
    waited = []

    def held_up(*args):
        begun.set()
        waited.append(served.wait(PATIENCE))
        return as_pdf(*args)

    monkeypatch.setattr(routes, "as_pdf", held_up)
    url = f"/t/{match.seats[0].token}"
    with client:  # one event loop for both requests, as in the server
        printer = in_background(client.get, f"{url}/sheets/reference")
        assert begun.wait(PATIENCE)
        assert client.get(url).status_code == 200
        served.set()
        assert printer.result(PATIENCE).status_code == 200
    assert waited == [True]
