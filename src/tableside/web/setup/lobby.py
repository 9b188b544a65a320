"""The first page: demos, saved games and imports. It is the host's alone."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from tableside.engine.game.registry import find_game, game_names
from tableside.errors import BadInput, unknown
from tableside.web.play.seats import url_of
from tableside.web.rulebook.history import club_rulebook, rule_problems
from tableside.web.server.pages import page, redirect
from tableside.web.server.site import HOST_COOKIE, HOST_ONLY, Form, TheSite, uploads
from tableside.web.setup.backups import RESTORED
from tableside.web.widgets.fields import tap_of, text

router = APIRouter(tags=["lobby"], default_response_class=HTMLResponse)


@router.get("/", dependencies=[HOST_ONLY])
def first_page(site: TheSite, restored: Annotated[Sequence[int], Query()] = ()) -> HTMLResponse:
    games = {name: find_game(name) for name in game_names()}
    left_out = {name: rule_problems(site.store, game) for name, game in games.items()}
    return page(
        "setup/lobby.html",
        games=games,
        saved=site.matches.listed(),
        left_out=left_out,
        restored=dict(zip(RESTORED.values(), restored, strict=False)),
    )


@router.get("/host/{key}")
def become_host(site: TheSite, key: str) -> RedirectResponse:
    """The link in the terminal, which lets another device be the host."""
    if not site.admits_host(key):
        raise HTTPException(403, "This host's link is out of date. Use the one in the terminal.")
    response = redirect("/")
    response.set_cookie(HOST_COOKIE, key, httponly=True, samesite="lax")
    return response


@router.post("/demo/{name}", dependencies=[HOST_ONLY])
def start_demo(site: TheSite, form: Form, name: str) -> RedirectResponse:
    """Start a demo, with the club's own rules and its corrections to the charts."""
    game, title = find_game(name), text(form, "title")
    demos = {demo.title: demo.setup for demo in game.demos()}
    if title not in demos:
        raise BadInput(unknown("demo", title, demos))
    setup = demos[title]
    club = club_rulebook(site.store, game).chosen
    own = tuple(rule.name for rule in club.own_rules if rule.name in club.house_rules)
    rules = club.model_copy(update={"house_rules": own, "options": {}}).over(setup.rules)
    host = site.matches.begin(setup.model_copy(update={"rules": rules}), title, tap_of(form))
    return redirect(url_of(host))


@router.post("/import", dependencies=[HOST_ONLY])
def import_game(site: TheSite, form: Form) -> RedirectResponse:
    """Open an exported game as a new saved game."""
    for document in uploads(form, "file"):
        return redirect(url_of(site.matches.import_(document, tap_of(form))))
    raise BadInput("Choose an exported game first.")


@router.post("/delete", dependencies=[HOST_ONLY])
def delete_game(site: TheSite, form: Form) -> RedirectResponse:
    site.matches.remove(text(form, "token"))
    return redirect("/")


@router.get("/themes/{name}.css", response_class=Response)
def theme(name: str) -> Response:
    """A game's accent, for a whole page or for one part of the first."""
    rule = f'[data-game="{name}"] {{ --accent: {find_game(name).theme}; }}'
    return Response(rule, media_type="text/css")
