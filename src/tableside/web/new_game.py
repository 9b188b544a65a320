"""Setting up a game. It takes a copy of the club's rules, and never changes them."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.engine.forces import Setup, Side
from tableside.engine.game import find_game
from tableside.web.club_rules import History
from tableside.web.fields import read_fields, tap_of, text
from tableside.web.force_picker import forces_on_offer, keep_new_forces, picked_forces
from tableside.web.form_errors import explained
from tableside.web.list_reviews import reviews_page, with_rules_for
from tableside.web.maps import scenario_fields
from tableside.web.pages import go_to, page
from tableside.web.rules_editor import chart_rows, read_rules
from tableside.web.seated import url_of
from tableside.web.site import HOST_ONLY, Form, TheSite

router = APIRouter(tags=["lobby"], dependencies=[HOST_ONLY], default_response_class=HTMLResponse)

SLOTS = (0, 1)
MOST_NAME = 40


@router.get("/new/{name}")
def set_up(site: TheSite, name: str) -> HTMLResponse:
    game = find_game(name)
    latest = History(site.shelf, game).latest()
    return page(
        "new.html",
        game=game,
        version=latest.number,
        rulebook=latest.rulebook,
        charts=chart_rows(latest.rulebook),
        forces=forces_on_offer(site.shelf, game),
        scenario=scenario_fields(site.shelf, game),
    )


@router.post("/new/{name}/review")
def review(site: TheSite, form: Form, name: str) -> HTMLResponse:
    """What the chosen rules make of the chosen lists. Nothing is saved."""
    shown = History(site.shelf, find_game(name)).named_in(form).rulebook
    return reviews_page(site.shelf, shown, read_rules(shown, form), form, SLOTS)


@router.post("/new/{name}")
def begin(site: TheSite, form: Form, name: str) -> RedirectResponse:
    """Start the game by the rules on the page, and keep its lists for the next one."""
    game = find_game(name)
    shown = History(site.shelf, game).named_in(form).rulebook
    sides = [
        Side(
            name=text(form, f"side.{slot}")[:MOST_NAME],
            forces=picked_forces(site.shelf, game, form, slot),
        )
        for slot in SLOTS
    ]
    forces = [force for side in sides for force in side.forces]
    rules = with_rules_for(forces, shown, read_rules(shown, form), form).chosen
    fields = game.scenario().fields()
    given = read_fields(fields, form, "scenario.")
    scenario = {key: value for key, value in given.items() if value is not None}
    with explained(fields, "scenario.", ("scenario",)):
        setup = Setup(game=name, sides=sides, rules=rules, scenario=scenario)
        host = site.matches.begin(setup, tap=tap_of(form))
    keep_new_forces(site.shelf, game, forces)
    return go_to(url_of(host))
