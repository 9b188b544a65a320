"""What a seat looks at: the play screen, a unit's card, the log and the printed state."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from tableside.match.position import Stale
from tableside.web.play.screen import screen
from tableside.web.play.seats import SEAT, Seated, Sitting

router = APIRouter(prefix=SEAT, tags=["viewing"], default_response_class=HTMLResponse)

_Number = Annotated[int | None, Query(ge=0, lt=2**62)]


@router.get("")
def play(sitting: Seated) -> HTMLResponse:
    """The play screen."""
    now = sitting.match.now
    return sitting.page("play/page.html", now, table=screen(sitting, now))


@router.get("/table")
def present_state(sitting: Seated) -> HTMLResponse:
    """The part of the play screen that changes."""
    return table(sitting)


@router.get("/unit")
def unit(sitting: Seated, name: str) -> HTMLResponse:
    """A unit's card, with what it can do."""
    now, seat = sitting.match.now, sitting.seat
    cards = [card for card in now.position.board(seat).cards if card.unit == name]
    if not cards:
        raise Stale("That unit is not in the battle now.")
    return sitting.page(
        "play/unit.html", now, card=cards[0], offers=now.position.offers(seat, name)
    )


@router.get("/log")
def log(sitting: Seated, number: _Number = None) -> HTMLResponse:
    """A page of the log, newest first."""
    logged = sitting.match.log(sitting.seat, start=number)
    return sitting.page("play/log.html", logged=logged, start=number)


@router.get("/menu")
def menu(sitting: Seated) -> HTMLResponse:
    return sitting.page("play/menu.html")


@router.get("/print")
def printed(sitting: Seated) -> HTMLResponse:
    """The present state on one page, to finish on paper."""
    return sitting.page("play/print.html")


def table(sitting: Sitting, status: int = 200, reason: str = "") -> HTMLResponse:
    """The present state, with the reason why a tap was not taken."""
    toast = Markup('<div id="toast">{}</div>').format(reason) if reason else ""
    return HTMLResponse(screen(sitting, sitting.match.now) + toast, status)
