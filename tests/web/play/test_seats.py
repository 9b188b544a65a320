"""What each seat may see and do."""

import pytest

from tests.web.seat import END_TURN, SHOT

VIEWS = ("", "/table", "/log", "/print", "/menu", "/rules", "/seats", "/unit?name=Archers")


@pytest.mark.parametrize("path", ["/", "/new/skirmish", "/rules/skirmish", "/forces/skirmish"])
def test_the_lobby_is_closed_to_the_room(guest, path):
    assert guest.get(path).status_code == 403


@pytest.mark.parametrize("path", ["/demo/skirmish", "/new/skirmish", "/import", "/delete"])
def test_the_room_cannot_start_or_delete_games(guest, path):
    assert guest.post(path).status_code == 403


def test_the_link_in_the_terminal_makes_a_device_the_host(guest, site):
    assert guest.get("/host/guess").status_code == 403
    guest.get(f"/host/{site.host_key}", follow_redirects=False)
    assert guest.get("/new/skirmish").status_code == 200


def test_no_game_is_found_without_its_link(guest, match):
    assert guest.get(f"/t/{match.id}").status_code == 404


@pytest.mark.parametrize(
    ("name", "shared"),
    [
        ("Host", {"North", "South", "Spectator", "Host"}),
        ("North", {"North", "Spectator"}),
        ("Spectator", {"Spectator"}),
    ],
)
def test_a_seat_passes_on_no_link_stronger_than_its_own(seats, name, shared):
    pages = "".join(seats[name].get(view).text for view in VIEWS)
    assert {each for each, seat in seats.items() if seat.token in pages} == shared


@pytest.mark.parametrize(
    "path", ["/act", "/form", "/undo", "/correct", "/rules", "/list", "/speed"]
)
def test_a_spectator_cannot_act(seats, match, path):
    reply = seats["Spectator"].post(path, END_TURN | {"seen": "0", "field.turn": "5"})
    assert (reply.status_code, match.now.entry.number) == (403, 0)


def test_a_player_is_neither_offered_nor_allowed_the_other_sides_orders(seats, match):
    assert "Shoot" in seats["North"].get("/unit?name=Archers").text
    assert "Shoot" not in seats["South"].get("/unit?name=Archers").text
    assert seats["South"].post("/act", SHOT).status_code == 409
    assert match.now.entry.number == 0


def test_a_player_cannot_make_the_other_sides_choice_through_a_toggle(seats, match):
    snipe = SHOT | {"offer": "snipe|North|unit=Archers|target", 'ask.["duck", ["Pikes"]]': "false"}
    assert "Waiting for South" in seats["North"].post("/act", snipe).text


def test_a_secret_is_on_no_page_of_the_other_side_or_a_spectator(seats):
    seats["Host"].post(
        "/act", {"offer": "plot|North|side=North|plan=ambush", "stamp": "side:North#0"}
    )
    assert "The plan is ambush" in seats["North"].get("/log").text
    assert "ambush" not in "".join(seats["Spectator"].get(view).text for view in VIEWS)
    assert "ambush" not in seats["South"].get("/log").text + seats["South"].get("/print").text
    assert seats["South"].get("/export").status_code == 403
