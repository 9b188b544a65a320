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
from tableside.web.play.seats import SEAT, SeatView, TheView, url_of
from tableside.web.rulebook.differences import differences
from tableside.web.rulebook.form import chart_rows, read_rules
from tableside.web.rulebook.history import ClubVersion, History, club_rulebook
from tableside.web.rulebook.merge import ORDER, PartPath, merge_rules, with_parts
from tableside.web.server.pages import download, redirect
from tableside.web.server.site import Form, TheSite, Website, is_loopback
from tableside.web.widgets.fields import from_json, text, texts
from tableside.web.workshop.edits import save_edit

router = APIRouter(prefix=SEAT, tags=["managing"], default_response_class=HTMLResponse)


@router.get("/seats")
def seats(request: Request, site: TheSite, view: TheView) -> HTMLResponse:
    """The links that this seat may pass on: all for the host, else its own and a spectator's."""
    room = site.lan_urls()
    base = room[0] if room and is_loopback(request) else str(request.base_url).rstrip("/")
    links = {
        seat: base + url_of(seat)
        for seat in view.match.seats
        if view.seat.is_host or seat == view.seat or not seat.plays
    }
    codes = {seat: _qr_code(link) for seat, link in links.items()}
    return view.page("setup/seats.html", links=links, codes=codes, open_to_lan=bool(room))


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, border=4, light="#fff"))


@router.get("/rules")
def rules(site: TheSite, view: TheView) -> HTMLResponse:
    """The rules in force, which the host can change."""
    playing, rulebook = view.match.now.position.rulebook, _editable(site, view)
    return view.page(
        "setup/rules.html",
        rulebook=rulebook,
        charts=chart_rows(rulebook),
        shown=rulebook.whole.model_dump_json(exclude_defaults=True),
        taken_up=differences(playing, rulebook),
    )


def _editable(site: Website, view: TheView) -> Rulebook:
    """The host is also offered the club's own rules and added rows, as they now stand."""
    playing = view.match.now.position.rulebook
    if not view.seat.is_host:
        return playing
    club = club_rulebook(site.store, playing.game)
    try:
        rules = ClubRules(own_rules=club.chosen.own_rules).over(playing.whole)
        rules = with_parts(playing, rules, club.chosen, [ORDER])
        return playing.changed_to(rules.over(ClubRules(charts=club.added)))
    except BadInput:
        return playing


@router.post("/rules")
def change_rules(site: TheSite, view: TheView, form: Form) -> RedirectResponse:
    """Change this game's rules. Only what the form changes is set, whatever else has been."""
    view.seat.must_host()
    present = shown = _editable(site, view)
    if text(form, "shown"):
        shown = load_what_fits(present.game, validated(ClubRules, from_json(text(form, "shown"))))
    edited = read_rules(shown, form)
    rulebook = present.changed_to(merge_rules(present, shown.whole, edited.whole, present.whole)[0])
    _play_by(view, view.tap(form), rulebook)
    if text(form, "keep"):
        changed = [each.path for each in differences(shown, edited)]
        history = History(site.store, present.game)
        _copy_to_club(history, history.latest(), view, changed, form)
    return redirect(view.url)


def _play_by(view: SeatView, tap: Tap, rulebook: Rulebook) -> None:
    if differences(view.match.now.position.rulebook, rulebook):
        view.match.apply(tap, partial(changes.change_rules, seat=view.seat, rules=rulebook.whole))


@router.get("/rules/copy")
def compare_with_club(site: TheSite, view: TheView) -> HTMLResponse:
    """How this game's rules differ from the club's, for the host to pick from."""
    view.seat.must_host()
    latest = History(site.store, view.match.game).latest()
    found = differences(latest.rulebook, view.match.now.position.rulebook)
    return view.page(
        "setup/copy_rules.html", rulebook=latest.rulebook, version=latest.number, differences=found
    )


@router.post("/rules/copy")
def copy_to_club(site: TheSite, view: TheView, form: Form) -> RedirectResponse:
    """Make the ticked differences part of the club's rules."""
    view.seat.must_host()
    history = History(site.store, view.match.game)
    base = history.named_in(form)
    found = differences(base.rulebook, view.match.now.position.rulebook)
    ticked = [each.path for each in found if ".".join(each.path) in texts(form, "copy")]
    if not ticked:
        raise BadInput("Tick what the club’s rulebook is to take.")
    _copy_to_club(history, base, view, ticked, form)
    return redirect(view.url)


def _copy_to_club(
    history: History, base: ClubVersion, view: SeatView, paths: list[PartPath], form: FormData
) -> None:
    club, playing = base.rulebook, view.match.now.position.rulebook
    edited = club.changed_to(with_parts(club, club.whole, playing.whole, paths))
    save_edit(history, base, edited, f"Copied from {view.match.header.title}", form)


@router.get("/list")
def bring_list(site: TheSite, view: TheView) -> HTMLResponse:
    view.seat.must_act_for(None)
    return view.page(
        "setup/list.html",
        rulebook=view.match.now.position.rulebook,
        forces=forces_on_offer(site.store, view.match.game),
    )


@router.post("/list/review")
def review_list(site: TheSite, view: TheView, form: Form) -> HTMLResponse:
    view.seat.must_act_for(None)
    rulebook = view.match.now.position.rulebook
    return reviews_page(site.store, rulebook, rulebook, form, [0], view.seat.is_host)


@router.post("/list")
def enlist(site: TheSite, view: TheView, form: Form) -> RedirectResponse:
    """Merge lists into a side, and keep them. The host may switch on the rules that they need."""
    side, tap, position = text(form, "side"), view.tap(form), view.match.now.position
    view.seat.must_act_for(side)
    forces = picked_forces(site.store, view.match.game, form, 0)
    if not forces:
        raise BadInput("Pick a list or choose a file first.")
    join = partial(changes.enlist, seat=view.seat, side=side, forces=forces)
    if view.seat.is_host and not view.match.has_counted(tap):
        rulebook = with_rules_for(forces, position.rulebook, position.rulebook, form)
        join(replace(position, rulebook=rulebook))  # so that a list that is refused changes no rule
        _play_by(view, replace(tap, id=None), rulebook)
    view.match.apply(tap, join)
    keep_new_forces(site.store, view.match.game, forces)
    return redirect(view.url)


@router.get("/export", response_class=Response)
def export(site: TheSite, view: TheView) -> Response:
    """The whole game as JSON, for the host."""
    body = site.matches.export(view.match, view.seat)
    return download(view.match.header.title, ".tableside.json", body, "application/json")
