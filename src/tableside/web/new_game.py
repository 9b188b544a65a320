"""Setting up a game, and the rules that the club keeps between games."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse

from tableside.engine.forces import Setup, Side
from tableside.engine.game import find_game
from tableside.web.fields import read_fields, text
from tableside.web.force_picker import forces_on_offer, keep_new_forces, picked_forces, reviewed
from tableside.web.maps import scenario_fields
from tableside.web.pages import go_to, page
from tableside.web.rules_editor import chart_rows, club_rulebook, keep_rules, read_rules
from tableside.web.seated import url_of
from tableside.web.site import HOST_ONLY, Form, TheSite

router = APIRouter(tags=["lobby"], dependencies=[HOST_ONLY], default_response_class=HTMLResponse)

SLOTS = (0, 1)
MOST_NAME = 40


@router.get("/new/{name}")
def set_up(site: TheSite, name: str) -> HTMLResponse:
    game = find_game(name)
    rulebook = club_rulebook(site.shelf, game)
    forces = forces_on_offer(site.shelf, game)
    return page(
        "new.html",
        game=game,
        rulebook=rulebook,
        charts=chart_rows(rulebook),
        forces=forces,
        scenario=scenario_fields(site.shelf, game),
    )


@router.post("/new/{name}/review")
def review(site: TheSite, form: Form, name: str) -> HTMLResponse:
    """What the chosen rules make of the chosen lists. Nothing is saved."""
    rulebook = read_rules(club_rulebook(site.shelf, find_game(name)), form)
    reviews = {slot: reviewed(site.shelf, rulebook, form, slot) for slot in SLOTS}
    return page("reviews.html", reviews=reviews)


@router.post("/new/{name}")
def begin(site: TheSite, form: Form, name: str) -> RedirectResponse:
    """Start the game, and keep its rules and lists for the next one."""
    game = find_game(name)
    rules = read_rules(club_rulebook(site.shelf, game), form).chosen
    sides = [
        Side(
            name=text(form, f"side.{slot}")[:MOST_NAME],
            forces=picked_forces(site.shelf, game, form, slot),
        )
        for slot in SLOTS
    ]
    given = read_fields(game.scenario().fields(), form, "scenario.")
    scenario = {key: value for key, value in given.items() if value is not None}
    host = site.matches.begin(Setup(game=name, sides=sides, rules=rules, scenario=scenario))
    keep_rules(site.shelf, game, rules)
    keep_new_forces(site.shelf, game, [force for side in sides for force in side.forces])
    return go_to(url_of(host))


@router.get("/rules/{name}")
def club_rules(site: TheSite, name: str) -> HTMLResponse:
    rulebook = club_rulebook(site.shelf, find_game(name))
    return page("rules.html", game=rulebook.game, rulebook=rulebook, charts=chart_rows(rulebook))


@router.post("/rules/{name}")
def keep_club_rules(site: TheSite, form: Form, name: str) -> RedirectResponse:
    game = find_game(name)
    keep_rules(site.shelf, game, read_rules(club_rulebook(site.shelf, game), form).chosen)
    return go_to("/")
