"""Around a game in progress: its seats, its rules, late lists and its export."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markupsafe import Markup

from tableside.engine.rulebook import Rulebook
from tableside.errors import BadInput
from tableside.match import changes
from tableside.web.fields import text
from tableside.web.force_picker import forces_on_offer, picked_forces, reviewed
from tableside.web.pages import download, go_to, page
from tableside.web.rules_editor import (
    chart_rows,
    club_rulebook,
    keep_rules,
    read_rules,
    with_own_rules,
)
from tableside.web.seated import SEAT, Seated, url_of
from tableside.web.site import Form, Site, TheSite, is_loopback

router = APIRouter(prefix=SEAT, tags=["managing"], default_response_class=HTMLResponse)


@router.get("/seats")
def seats(request: Request, site: TheSite, sitting: Seated) -> HTMLResponse:
    """The links that this seat may pass on: all for the host, else its own and a spectator's."""
    room = site.room()
    base = room[0] if room and is_loopback(request) else str(request.base_url).rstrip("/")
    links = {
        seat: base + url_of(seat)
        for seat in sitting.match.seats
        if sitting.seat.is_host or seat == sitting.seat or not seat.plays
    }
    codes = {seat: _qr_code(link) for seat, link in links.items()}
    return sitting.page("play/seats.html", links=links, codes=codes, open_to_room=bool(room))


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, border=4, light="#fff"))


@router.get("/rules")
def rules(site: TheSite, sitting: Seated) -> HTMLResponse:
    """The rules in force, which the host can change."""
    rulebook = _editable(site, sitting)
    return sitting.page("play/rules.html", rulebook=rulebook, charts=chart_rows(rulebook))


def _editable(site: Site, sitting: Seated) -> Rulebook:
    """The host is also offered what the club has written since the game began."""
    rulebook = sitting.match.now.position.rulebook
    if not sitting.seat.is_host:
        return rulebook
    return with_own_rules(rulebook, club_rulebook(site.shelf, rulebook.game))


@router.post("/rules")
def change_rules(site: TheSite, sitting: Seated, form: Form) -> RedirectResponse:
    sitting.seat.must_host()
    chosen = read_rules(_editable(site, sitting), form).chosen
    if chosen != sitting.match.now.position.rulebook.chosen:
        sitting.match.apply(
            sitting.tap(form), lambda position: changes.change_rules(position, sitting.seat, chosen)
        )
    if text(form, "keep"):
        keep_rules(site.shelf, sitting.match.game, chosen)
    return go_to(sitting.url)


@router.get("/list")
def bring_list(site: TheSite, sitting: Seated) -> HTMLResponse:
    sitting.seat.must_act_for(None)
    return sitting.page("play/list.html", forces=forces_on_offer(site.shelf, sitting.match.game))


@router.post("/list/review")
def review_list(site: TheSite, sitting: Seated, form: Form) -> HTMLResponse:
    sitting.seat.must_act_for(None)
    rulebook = sitting.match.now.position.rulebook
    return page("reviews.html", reviews={0: reviewed(site.shelf, rulebook, form, 0)})


@router.post("/list")
def enlist(site: TheSite, sitting: Seated, form: Form) -> RedirectResponse:
    """Merge lists into a side."""
    side = text(form, "side")
    sitting.seat.must_act_for(side)
    forces = picked_forces(site.shelf, sitting.match.game, form, 0)
    if not forces:
        raise BadInput("Pick a list or choose a file first.")
    sitting.match.apply(
        sitting.tap(form), lambda position: changes.enlist(position, sitting.seat, side, forces)
    )
    return go_to(sitting.url)


@router.get("/export", response_class=Response)
def export(site: TheSite, sitting: Seated) -> Response:
    """The whole game as JSON, for the host."""
    body = site.matches.export(sitting.match, sitting.seat)
    return download(sitting.match.header.title, ".tableside.json", body, "application/json")
