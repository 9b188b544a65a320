"""Around a game in progress: its seats, its rules, late lists and its export."""

from dataclasses import replace
from functools import partial

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markupsafe import Markup
from starlette.datastructures import FormData

from tableside.engine.game.club_rules import ClubRules
from tableside.engine.rulebook.rulebook import Rulebook, load_what_fits
from tableside.errors import BadInput, validated
from tableside.match import changes
from tableside.match.log import Tap
from tableside.web.forces.picker import forces_on_offer, keep_new_forces, picked_forces
from tableside.web.forces.reviews import reviews_page, with_rules_for
from tableside.web.play.seats import SEAT, Seated, Sitting, url_of
from tableside.web.rulebook.differences import differences
from tableside.web.rulebook.form import chart_rows, read_rules
from tableside.web.rulebook.history import ClubVersion, History, club_rulebook
from tableside.web.rulebook.merge import ORDER, Path, merged, with_parts
from tableside.web.server.pages import download, go_to
from tableside.web.server.site import Form, Site, TheSite, is_loopback
from tableside.web.widgets.fields import text, texts, unwire
from tableside.web.workshop.edits import save_edit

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
    playing, rulebook = sitting.match.now.position.rulebook, _editable(site, sitting)
    return sitting.page(
        "play/rules.html",
        rulebook=rulebook,
        charts=chart_rows(rulebook),
        shown=rulebook.whole.model_dump_json(exclude_defaults=True),
        taken_up=differences(playing, rulebook),
    )


def _editable(site: Site, sitting: Seated) -> Rulebook:
    """The host is also offered the club's own rules and added rows, as they now stand."""
    playing = sitting.match.now.position.rulebook
    if not sitting.seat.is_host:
        return playing
    club = club_rulebook(site.store, playing.game)
    try:
        rules = ClubRules(own_rules=club.chosen.own_rules).over(playing.whole)
        rules = with_parts(playing, rules, club.chosen, [ORDER])
        return playing.changed_to(rules.over(ClubRules(charts=club.added)))
    except BadInput:
        return playing


@router.post("/rules")
def change_rules(site: TheSite, sitting: Seated, form: Form) -> RedirectResponse:
    """Change this game's rules. Only what the form changes is set, whatever else has been."""
    sitting.seat.must_host()
    present = shown = _editable(site, sitting)
    if text(form, "shown"):
        shown = load_what_fits(present.game, validated(ClubRules, unwire(text(form, "shown"))))
    edited = read_rules(shown, form)
    rulebook = present.changed_to(merged(present, shown.whole, edited.whole, present.whole)[0])
    _play_by(sitting, sitting.tap(form), rulebook)
    if text(form, "keep"):
        changed = [each.path for each in differences(shown, edited)]
        history = History(site.store, present.game)
        _copy_to_club(history, history.latest(), sitting, changed, form)
    return go_to(sitting.url)


def _play_by(sitting: Sitting, tap: Tap, rulebook: Rulebook) -> None:
    if differences(sitting.match.now.position.rulebook, rulebook):
        sitting.match.apply(
            tap, partial(changes.change_rules, seat=sitting.seat, rules=rulebook.whole)
        )


@router.get("/rules/copy")
def compare_with_club(site: TheSite, sitting: Seated) -> HTMLResponse:
    """How this game's rules differ from the club's, for the host to pick from."""
    sitting.seat.must_host()
    latest = History(site.store, sitting.match.game).latest()
    found = differences(latest.rulebook, sitting.match.now.position.rulebook)
    return sitting.page(
        "play/copy_rules.html", rulebook=latest.rulebook, version=latest.number, differences=found
    )


@router.post("/rules/copy")
def copy_to_club(site: TheSite, sitting: Seated, form: Form) -> RedirectResponse:
    """Make the ticked differences part of the club's rules."""
    sitting.seat.must_host()
    history = History(site.store, sitting.match.game)
    base = history.named_in(form)
    found = differences(base.rulebook, sitting.match.now.position.rulebook)
    ticked = [each.path for each in found if ".".join(each.path) in texts(form, "copy")]
    if not ticked:
        raise BadInput("Tick what the club’s rulebook is to take.")
    _copy_to_club(history, base, sitting, ticked, form)
    return go_to(sitting.url)


def _copy_to_club(
    history: History, base: ClubVersion, sitting: Sitting, paths: list[Path], form: FormData
) -> None:
    club, playing = base.rulebook, sitting.match.now.position.rulebook
    edited = club.changed_to(with_parts(club, club.whole, playing.whole, paths))
    save_edit(history, base, edited, f"Copied from {sitting.match.header.title}", form)


@router.get("/list")
def bring_list(site: TheSite, sitting: Seated) -> HTMLResponse:
    sitting.seat.must_act_for(None)
    return sitting.page(
        "play/list.html",
        rulebook=sitting.match.now.position.rulebook,
        forces=forces_on_offer(site.store, sitting.match.game),
    )


@router.post("/list/review")
def review_list(site: TheSite, sitting: Seated, form: Form) -> HTMLResponse:
    sitting.seat.must_act_for(None)
    rulebook = sitting.match.now.position.rulebook
    return reviews_page(site.store, rulebook, rulebook, form, [0], sitting.seat.is_host)


@router.post("/list")
def enlist(site: TheSite, sitting: Seated, form: Form) -> RedirectResponse:
    """Merge lists into a side, and keep them. The host may switch on the rules that they need."""
    side, tap, position = text(form, "side"), sitting.tap(form), sitting.match.now.position
    sitting.seat.must_act_for(side)
    forces = picked_forces(site.store, sitting.match.game, form, 0)
    if not forces:
        raise BadInput("Pick a list or choose a file first.")
    join = partial(changes.enlist, seat=sitting.seat, side=side, forces=forces)
    if sitting.seat.is_host and not sitting.match.has_counted(tap):
        rulebook = with_rules_for(forces, position.rulebook, position.rulebook, form)
        join(replace(position, rulebook=rulebook))  # so that a list that is refused changes no rule
        _play_by(sitting, replace(tap, id=None), rulebook)
    sitting.match.apply(tap, join)
    keep_new_forces(site.store, sitting.match.game, forces)
    return go_to(sitting.url)


@router.get("/export", response_class=Response)
def export(site: TheSite, sitting: Seated) -> Response:
    """The whole game as JSON, for the host."""
    body = site.matches.export(sitting.match, sitting.seat)
    return download(sitting.match.header.title, ".tableside.json", body, "application/json")
