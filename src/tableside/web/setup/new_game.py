"""Setting up a game. It takes a copy of the club's rules, and never changes them."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.engine.game.forces import Setup, Side
from tableside.engine.game.registry import find_game
from tableside.web.forces.picker import forces_on_offer, keep_new_forces, picked_forces
from tableside.web.forces.reviews import reviews_page, with_rules_for
from tableside.web.maps.routes import scenario_fields
from tableside.web.play.seats import url_of
from tableside.web.rulebook.form import chart_rows, read_rules
from tableside.web.rulebook.history import History
from tableside.web.server.pages import page, redirect
from tableside.web.server.site import HOST_ONLY, Form, TheSite
from tableside.web.widgets.fields import read_fields, tap_of, text
from tableside.web.widgets.form_errors import blame_fields

router = APIRouter(tags=["lobby"], dependencies=[HOST_ONLY], default_response_class=HTMLResponse)

SLOTS = (0, 1)
MOST_NAME = 40


@router.get("/new/{name}")
def set_up(site: TheSite, name: str) -> HTMLResponse:
    game = find_game(name)
    latest = History(site.store, game).latest()
    return page(
        "setup/new.html",
        game=game,
        version=latest.number,
        rulebook=latest.rulebook,
        charts=chart_rows(latest.rulebook),
        forces=forces_on_offer(site.store, game),
        scenario=scenario_fields(site.store, game),
    )


@router.post("/new/{name}/review")
def review(site: TheSite, form: Form, name: str) -> HTMLResponse:
    """What the chosen rules make of the chosen lists. Nothing is saved."""
    shown = History(site.store, find_game(name)).named_in(form).rulebook
    return reviews_page(site.store, shown, read_rules(shown, form), form, SLOTS)


@router.post("/new/{name}")
def begin(site: TheSite, form: Form, name: str) -> RedirectResponse:
    """Start the game by the rules on the page, and keep its lists for the next one."""
    game = find_game(name)
    shown = History(site.store, game).named_in(form).rulebook
    sides = [
        Side(
            name=text(form, f"side.{slot}")[:MOST_NAME],
            forces=picked_forces(site.store, game, form, slot),
        )
        for slot in SLOTS
    ]
    forces = [force for side in sides for force in side.forces]
    rules = with_rules_for(forces, shown, read_rules(shown, form), form).chosen
    fields = game.scenario().fields()
    given = read_fields(fields, form, "scenario.")
    scenario = {key: value for key, value in given.items() if value is not None}
    with blame_fields(fields, "scenario.", ("scenario",)):
        setup = Setup(game=name, sides=sides, rules=rules, scenario=scenario)
        host = site.matches.begin(setup, tap=tap_of(form))
    keep_new_forces(site.store, game, forces)
    return redirect(url_of(host))
