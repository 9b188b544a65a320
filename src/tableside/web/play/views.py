"""What a seat looks at: the play screen, a unit's card, the log and the printed state."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from tableside.match.position import Stale
from tableside.web.play.screen import screen
from tableside.web.play.seats import SEAT, SeatView, TheView

router = APIRouter(prefix=SEAT, tags=["viewing"], default_response_class=HTMLResponse)

_Number = Annotated[int | None, Query(ge=0, lt=2**62)]


@router.get("")
def play(view: TheView) -> HTMLResponse:
    """The play screen."""
    now = view.match.now
    return view.page("play/page.html", now, table=screen(view, now))


@router.get("/table")
def present_state(view: TheView) -> HTMLResponse:
    """The part of the play screen that changes."""
    return table(view)


@router.get("/unit")
def unit(view: TheView, name: str) -> HTMLResponse:
    """A unit's card, with what it can do."""
    now, seat = view.match.now, view.seat
    cards = [card for card in now.position.board(seat).cards if card.unit == name]
    if not cards:
        raise Stale("That unit is not in the battle now.")
    return view.page("play/unit.html", now, card=cards[0], offers=now.position.offers(seat, name))


@router.get("/log")
def log(view: TheView, number: _Number = None) -> HTMLResponse:
    """A page of the log, newest first."""
    logged = view.match.log(view.seat, start=number)
    return view.page("play/log.html", logged=logged, start=number)


@router.get("/menu")
def menu(view: TheView) -> HTMLResponse:
    return view.page("play/menu.html")


@router.get("/print")
def printed(view: TheView) -> HTMLResponse:
    """The present state on one page, to finish on paper."""
    return view.page("play/print.html")


def table(view: SeatView, status: int = 200, reason: str = "") -> HTMLResponse:
    """The present state, with the reason why a tap was not taken."""
    toast = Markup('<div id="toast">{}</div>').format(reason) if reason else ""
    return HTMLResponse(screen(view, view.match.now) + toast, status)
