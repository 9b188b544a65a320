"""The workshop: the one place where the club's rulebook is edited."""

from itertools import pairwise
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.datastructures import FormData

from tableside.club.files import club_file, gallery, read_club_file
from tableside.engine import ClubRules, Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.own_rules.compiling import hooks_of
from tableside.engine.rulebook.left_out import split
from tableside.engine.rulebook.rulebook import load_what_fits
from tableside.errors import BadInput, unknown, validated
from tableside.reading.document import Document
from tableside.store.club_store import ClubStore
from tableside.web.calculator.form import read_calculator
from tableside.web.rulebook.differences import differences
from tableside.web.rulebook.form import chart_rows, form_checksum, read_rules
from tableside.web.rulebook.history import TOOK_BACK, ClubVersion, History, number_in
from tableside.web.server.pages import download, page, redirect
from tableside.web.server.site import HOST_ONLY, Form, TheSite, uploads
from tableside.web.server.slow_jobs import run_queued
from tableside.web.widgets.fields import text
from tableside.web.widgets.form_errors import blame_input
from tableside.web.workshop.club_files import has_example, in_place_of, with_example
from tableside.web.workshop.edits import save_edit
from tableside.web.workshop.new_rows import NewRow, added_rows
from tableside.web.workshop.own_rules import moved, read_menus, with_rule
from tableside.web.workshop.rule_forms import form_of, hooks_for

router = APIRouter(tags=["workshop"], dependencies=[HOST_ONLY], default_response_class=HTMLResponse)

WORKSHOP = "/workshop/{game}"
VERSIONS_SHOWN = 20


def _history(site: TheSite, game: str) -> History:
    return History(site.store, find_game(game))


TheHistory = Annotated[History, Depends(_history)]


def _opened(history: TheHistory, form: Form) -> ClubVersion:
    return history.named_in(form)


Opened = Annotated[ClubVersion, Depends(_opened)]  # the version that the page was drawn from


# The rulebook


@router.get(WORKSHOP)
def rulebook(history: TheHistory) -> HTMLResponse:
    latest = history.latest()
    club = latest.rulebook
    own = [rule.name for rule in club.chosen.own_rules]
    examples = {name: _example(club, name) for name in gallery(club.game)}
    return _page(
        "workshop/rulebook.html",
        latest,
        own=[rule for rule in club.on_offer if rule.name in own],
        added=added_rows(club),
        writable=hooks_of(club) is not None,
        examples={n: _blurb(each) for n, each in examples.items() if not has_example(club, each)},
        has_earlier=history.before_last_change(latest.number) is not None,
    )


@router.get("/rules/{name}")
def club_rules(site: TheSite, name: str) -> HTMLResponse:
    """The club's switches, options and charts."""
    latest = _history(site, name).latest()
    club = latest.rulebook
    return _page(
        "workshop/rules.html", latest, charts=chart_rows(club), checksum=form_checksum(club)
    )


@router.post("/rules/{name}")
def save_club_rules(site: TheSite, form: Form, name: str) -> RedirectResponse:
    history = _history(site, name)
    base = history.named_in(form)
    save_edit(history, base, read_rules(base.rulebook, form), "Changed rules and charts", form)
    return redirect("/")


@router.get(f"{WORKSHOP}/file", response_class=Response)
def download_file(history: TheHistory, version: int | None = None) -> Response:
    club = (history.latest() if version is None else history.version(version)).rulebook
    name = f"{club.chosen.club or 'club'} {club.game.name}"
    return download(name, ".toml", club_file(club, whole=True), "application/toml")


@router.post(f"{WORKSHOP}/file")
def load_file(history: TheHistory, base: Opened, form: Form) -> RedirectResponse:
    """Put a club file in place of the club's rules for its game. It asks, if that is another."""
    with blame_input("file"):
        document = next(iter(uploads(form, "file")), None)
        if document is None:
            raise BadInput("Choose a club file first.")
        file = read_club_file(document)
    ask = []
    if file.game.name != history.game.name:
        title = file.game.title
        ask.append(
            f"This file is for {title}, not {history.game.title}. "
            f"It would take the place of the club’s rules for {title}."
        )
        history = History(history.store, file.game)
        base = history.latest()
    edited = in_place_of(base.rulebook, file.chosen)
    save_edit(history, base, edited, f"Loaded {document.name}", form, ask)
    return _to_workshop(history)


@router.post(f"{WORKSHOP}/change")
def change(history: TheHistory, base: Opened, form: Form) -> RedirectResponse:
    """Name the club, add an example, move or remove something, or go back to an earlier version."""
    if "up" in form or "down" in form:
        shown, base = base.rulebook, history.latest()
        edited = moved(shown, base.rulebook, text(form, "up") or text(form, "down"), "up" in form)
        note = "Moved a rule"
    elif "undo" in form:
        edited = (history.before_last_change(base.number) or base).rulebook
        is_latest = base.number == history.latest().number
        note = TOOK_BACK if is_latest else f"Took back version {base.number}"
    elif "restore" in form:
        earlier = history.version(number_in(form, "restore"))
        edited, note = earlier.rulebook, f"Restored version {earlier.number}"
    else:
        edited, note = _changed(base.rulebook, form)
    save_edit(history, base, edited, note, form)
    return _to_workshop(history)


def _changed(club: Rulebook, form: FormData) -> tuple[Rulebook, str]:
    """The rulebook after one small change, and the note for its history."""
    if "club" in form:
        with blame_input("club", "Name of the club"):
            rules = validated(ClubRules, dict(club.whole) | {"club": text(form, "club")})
        return club.changed_to(rules), "Named the club"
    if "example" in form:
        return with_example(club, _example(club, text(form, "example"))), "Borrowed a rule"
    if "remove" in form:
        return _without(club, "own_rules", text(form, "remove")), "Deleted a rule"
    if "remove_row" in form:
        chart, _, key = text(form, "remove_row").partition(".")
        return _without(club, "charts", chart, key), "Deleted a row"
    for each in club.left_out:
        if ".".join(each.path) == text(form, "remove_left_out"):
            return _without(club, *each.path), "Deleted what could not be loaded"
    return club, ""


def _without(club: Rulebook, *path: str) -> Rulebook:
    """Refuses to delete what one of the club's other rules or rows needs."""
    smaller = load_what_fits(club.game, split(club.whole, path)[0])
    already = [each.path for each in club.left_out]
    if users := [each.what for each in smaller.left_out if each.path not in already]:
        raise BadInput(f"That is used by {' and '.join(users)}. Change or delete that first.")
    return smaller


def _example(club: Rulebook, name: str) -> Rulebook:
    files = gallery(club.game)
    if name not in files:
        raise BadInput(unknown("example", name, files))
    return read_club_file(Document.open(files[name]))


def _blurb(example: Rulebook) -> tuple[str, str]:
    for rule in example.chosen.own_rules:
        return rule.title, rule.summary
    row = added_rows(example)[0]
    return row.label, f"{row.chart_title} · {row.cells}"


# Its history


@router.get(f"{WORKSHOP}/history")
def history_page(history: TheHistory, last: int | None = None) -> HTMLResponse:
    """The versions, newest first, each with what it changed."""
    versions = history.versions(VERSIONS_SHOWN + 1, last)
    changes = [(new, differences(old.rulebook, new.rulebook)) for new, old in pairwise(versions)]
    return _page("workshop/history.html", history.latest(), changes=changes, older=versions[-1])


@router.get(f"{WORKSHOP}/history/{{number}}")
def version_page(history: TheHistory, number: int, against: int | None = None) -> HTMLResponse:
    """All that one version holds, and how it differs from another: by default, the latest."""
    latest, shown = history.latest(), history.version(number)
    other = latest if against is None else history.version(against)
    return _page(
        "workshop/version.html",
        latest,
        shown=shown,
        other=other,
        compared=differences(other.rulebook, shown.rulebook),
        contents=differences(Rulebook(history.game), shown.rulebook),
    )


# A rule


@router.get(f"{WORKSHOP}/rule")
async def rule_page(history: TheHistory, name: str = "") -> HTMLResponse:
    """The menus for a new rule, or for the club's rule of this name."""
    return await run_queued(_rule_page, history, name)


def _rule_page(history: History, name: str) -> HTMLResponse:
    latest = history.latest()
    rules = {rule.name: rule for rule in latest.rulebook.chosen.own_rules}
    if name and name not in rules:
        raise BadInput(unknown("rule", name, rules))
    form = form_of(hooks_for(latest.rulebook), rules[name]) if name else FormData()
    return _with_odds("workshop/rule.html", history.store, latest, form)


@router.post(f"{WORKSHOP}/rule/menus")
def redraw_menus(base: Opened, form: Form) -> HTMLResponse:
    return page("workshop/menus.html", **_drafted(base.rulebook, form))


@router.post(f"{WORKSHOP}/rule/odds")
async def rework_odds(site: TheSite, base: Opened, form: Form) -> HTMLResponse:
    return await run_queued(_with_odds, "calculator/panel.html", site.store, base, form)


@router.post(f"{WORKSHOP}/rule")
def save_rule(history: TheHistory, base: Opened, form: Form) -> RedirectResponse:
    menus = read_menus(base.rulebook, form)
    edited, _ = with_rule(base.rulebook, menus)
    save_edit(history, base, edited, "Changed a rule" if menus.name else "Wrote a rule", form)
    return _to_workshop(history)


def _drafted(club: Rulebook, form: FormData) -> dict[str, Any]:
    """The menus, and the club's rulebook with their rule on in it, or what that still lacks."""
    menus = read_menus(club, form)
    try:
        edited, name = with_rule(club, menus, untitled="Untitled rule")
    except BadInput as error:
        return {"menus": menus, "draft": club, "sentences": [], "problem": error.problem}
    if name not in edited.chosen.house_rules:
        edited = edited.changed_to(ClubRules(house_rules=(name,)).over(edited.whole))
    sentences = next(each for each in edited.on_offer if each.name == name).text_in(edited)
    return {"menus": menus, "draft": edited, "sentences": sentences, "problem": ""}


def _with_odds(template: str, store: ClubStore, base: ClubVersion, form: FormData) -> HTMLResponse:
    drafted = _drafted(base.rulebook, form)
    return _page(
        template, base, calculator=read_calculator(store, drafted["draft"], form), **drafted
    )


# A row


@router.get(f"{WORKSHOP}/row")
def row_page(history: TheHistory) -> HTMLResponse:
    """A new weapon, piece of equipment or other row, starting from a copy of one."""
    latest = history.latest()
    return _page("workshop/row.html", latest, row=NewRow(latest.rulebook, FormData()))


@router.post(f"{WORKSHOP}/row/cells")
def redraw_row(base: Opened, form: Form) -> HTMLResponse:
    return page("workshop/cells.html", row=NewRow(base.rulebook, form))


@router.post(f"{WORKSHOP}/row")
def save_row(history: TheHistory, base: Opened, form: Form) -> RedirectResponse:
    save_edit(history, base, NewRow(base.rulebook, form).added(), "Added a row", form)
    return _to_workshop(history)


def _page(template: str, base: ClubVersion, **context: Any) -> HTMLResponse:
    return page(template, game=base.game, rulebook=base.rulebook, version=base.number, **context)


def _to_workshop(history: History) -> RedirectResponse:
    return redirect(WORKSHOP.format(game=history.game.name))
