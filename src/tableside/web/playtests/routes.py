"""Playtests from the browser: starting one, watching it, cancelling it, and its report."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import Depends, HTTPException, Path
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, Response

from tableside.club.events import missions_on_offer, with_mission
from tableside.engine import ClubRules, Field, Option, Rulebook, Side, options_of
from tableside.engine.core.values import unused_name
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.equipment import unused_equipment
from tableside.playtest.report import FOLDER, Report
from tableside.playtest.requests import PlaytestRequest
from tableside.playtest.running import MOST_BATTLES, USUAL_BATTLES
from tableside.playtest.scenario import (
    Scenario,
    bundled_scenarios,
    find_scenario,
    read_scenario,
    tactics_of,
)
from tableside.playtest.studies import under, with_setup
from tableside.store.club_store import ClubStore
from tableside.web.forces.saved import forces_on_offer
from tableside.web.maps.choices import chosen_map, map_options
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.pages import download, page, redirect
from tableside.web.server.routing import new_router, reply
from tableside.web.server.site import GameName, NamedGame, TheSite, Website
from tableside.web.widgets.fields import read_fields
from tableside.web.widgets.form_errors import FieldError, blame_fields, blame_input
from tableside.web.widgets.forms import Files, Form, Sent, TapId, documents, posted, uploaded

_MEDIA = {"css": "text/css", "js": "text/javascript"}


router = new_router("playtests", "/playtests")

USUAL = "-"

_JobId = Annotated[str, Path(description="From the address that starting the playtest leads to.")]
_Kind = Annotated[Literal["css", "js"], Path(description="The style or the script.")]


class _PlaytestForm(Form):
    rule: str = posted("The house rule to test, or `-` to see whether the fight is fair.")
    scenario: str = posted("A bundled scenario's name.")
    file: Files = uploaded("A scenario to play in place of that.")
    mission: str = posted("A mission to play for, in place of the scenario's objectives.")
    map: str = posted("`bundled-NAME`, `saved-NUMBER` or `random`, in place of the scenario's.")
    first: str = posted("`saved-NUMBER` or `bundled-NAME`: the first side's list.", alias="force.0")
    second: str = posted("The second side's list.", alias="force.1")
    battles: str = posted("How many battles each way.")
    tap: TapId = None


class _Playtest:
    """A saved report, with its job while the server still holds that."""

    def __init__(self, site: Website, id: int) -> None:
        self.id = id
        self.job = next((each for each in site.playtests.listed() if each.id == id), None)
        # Asked first, so that a job which is shown as over is shown with its last report.
        self.running = bool(self.job and self.job.running)
        saved = site.store.version("report", id)
        self.at = saved.at
        self.report = self.job.report if self.job else Report.model_validate(saved.document)
        self.url = f"/playtests/{self.report.game}/{id}"


def _playtest(site: TheSite, name: GameName, job_id: _JobId) -> _Playtest:
    for each in site.store.listed(name, "report"):
        if str(each.id) == job_id:
            return _Playtest(site, each.id)
    raise HTTPException(404, "This playtest is no longer kept. Run it again.")


ThePlaytest = Annotated[_Playtest, Depends(_playtest)]


def _own_fields(store: ClubStore, rulebook: Rulebook) -> tuple[Field, ...]:
    """The picks that put the club's own lists, mission and map in a scenario."""
    usual, forces = Option(USUAL, "The scenario’s"), forces_on_offer(store, rulebook.game)
    lists = (usual, *(Option(key, force.name) for key, force in forces.items()))
    return (
        Field("force.0", "First side’s list", "pick", lists, USUAL),
        Field("force.1", "Second side’s list", "pick", lists, USUAL),
        Field(
            "mission", "Mission", "pick", (usual, *options_of(missions_on_offer(rulebook))), USUAL
        ),
        Field("map", "Map", "pick", (usual, *map_options(store, rulebook)), USUAL),
    )


def _made_own(
    store: ClubStore, club: Rulebook, scenario: Scenario, picks: dict[str, Any]
) -> Scenario:
    """The scenario with the club's picks, and with any house rules on that their lists need."""
    picks = {name: value for name, value in picks.items() if value not in (None, USUAL)}
    setup, forces = scenario.setup, forces_on_offer(store, club.game)
    rulebook, sides = Rulebook(club.game, setup.rules), list(setup.sides)
    for slot in (slot for slot in (0, 1) if f"force.{slot}" in picks):
        force = forces[picks[f"force.{slot}"]]
        name = unused_name(force.name, {sides[1 - slot].name: None})
        sides[slot] = Side(name=name, forces=[force])
        needed = tuple(rule.name for rule in unused_equipment(rulebook, force.units))
        rulebook = rulebook.changed_to(ClubRules(house_rules=needed).over(rulebook.whole))
    if "mission" in picks:
        rulebook = with_mission(rulebook, picks["mission"])
    changes: dict[str, Any] = {"sides": sides, "rules": rulebook.chosen}
    if "map" in picks:
        keys = chosen_map(store, rulebook, picks["map"], str(picks.get("seed")))
        changes |= (
            {"ground": keys}
            if club.game.open_table
            else {"scenario": setup.scenario | {"map": keys}}
        )
    if picks.keys() <= {"seed"}:
        return scenario
    title = " against ".join(side.name for side in sides)
    title += f", {mission.rule.title}" if (mission := rulebook.written.mission) else ""
    return with_setup(replace(scenario, title=title), setup.model_copy(update=changes))


def _fields(rulebook: Rulebook) -> tuple[Field, ...]:
    tactics_of(rulebook.game.name)
    scenarios = tuple(
        Option(name, find_scenario(str(file)).title)
        for name, file in bundled_scenarios(rulebook.game.name).items()
    )
    missions = {rule.name for rule in rulebook.chosen.own_rules if rule.mission}
    rules = tuple(Option(r.name, r.title) for r in rulebook.on_offer if r.name not in missions)
    rules += (Option(USUAL, "None: is it a fair fight?"),)
    keys = "; ".join(
        f"{each.title}: {', '.join(each.schema.model_fields)}"
        for each in rulebook.on_offer
        if each.schema.model_fields
    )
    sweep = f"Like distance=6,12,18. {keys}"
    return (
        Field("rule", "House rule to test", "pick", rules, rules[0].value if rules else None),
        Field("scenario", "Scenario", "pick", scenarios, scenarios[0].value),
        Field("battles", "Battles each way", "number", (), USUAL_BATTLES, low=2, high=MOST_BATTLES),
        Field("club", "Play our other house rules too", "toggle", value=False),
        Field("worth", "Price its equipment in points", "toggle", value=False),
        Field("sweep", "Try several values of an option", "text", value="", hint=sweep),
        Field("precision", "Stop early at ± points of win rate", "number", (), 0, low=0, high=50),
        Field("seed", "Seed", "number", (), 0, low=0),
    )


@router.get("/report.{kind}", responses=reply("The file.", *_MEDIA.values()))
def report_asset(kind: _Kind) -> Response:
    """Get the reports' style or script."""
    return FileResponse(FOLDER / f"report.{kind}", media_type=_MEDIA[kind])


@router.get("/{name}")
def list_playtests(site: TheSite, game: NamedGame) -> HTMLResponse:
    """List the playtests, above the form for a new one."""
    rulebook = club_rulebook(site.store, game)
    ids = sorted((each.id for each in site.store.listed(game.name, "report")), reverse=True)
    return page(
        "playtests/new.html",
        game=game,
        fields=_fields(rulebook),
        own=_own_fields(site.store, rulebook),
        left_out=rulebook.left_out,
        playtests=[_Playtest(site, id) for id in ids],
    )


@router.post("/{name}")
def start_playtest(site: TheSite, game: NamedGame, form: Sent[_PlaytestForm]) -> RedirectResponse:
    """Start a playtest. `club`, `worth`, `sweep`, `precision` and `seed` are optional."""
    rulebook = club_rulebook(site.store, game)
    fields = _fields(rulebook)
    given: dict[str, Any] = read_fields(fields, form.inputs)
    files = documents(form.file)
    for field in fields[:2]:
        if not given.get(field.name):
            raise FieldError("Pick one.", field.name, field.label)
    bundled = bundled_scenarios(game.name)
    with blame_input("file" if files else "scenario"):
        scenario = (
            read_scenario(files[0], club=rulebook)
            if files
            else find_scenario(str(bundled[given["scenario"]]), rulebook)
        )
    picks = read_fields(_own_fields(site.store, rulebook), form.inputs)
    scenario = _made_own(site.store, rulebook, scenario, picks | {"seed": given.get("seed")})
    club, rules = rulebook.chosen.without_mission(), [given["rule"]] * (given["rule"] != USUAL)
    request = PlaytestRequest(
        rules,
        sweep=given.get("sweep") or None,
        worth=given.get("worth", False),
        battles=given.get("battles"),
        precision=given.get("precision") or None,
        seed=given.get("seed") or 0,
    )
    club = club if given.get("club") else club.model_copy(update={"house_rules": ()})
    # An option's faults can only have come from the sweep.
    with blame_input("sweep") if request.sweep else nullcontext(), blame_fields(fields):
        run = request.run(scenario, club) if rules else request.run(under(scenario, club))
    return redirect(f"/playtests/{game.name}/{site.playtests.start(run, site.store, form.tap)}")


@router.get("/{name}/{job_id}")
def watch_playtest(playtest: ThePlaytest) -> HTMLResponse:
    """Open the page that follows a playtest."""
    return page("playtests/job.html", game=find_game(playtest.report.game), playtest=playtest)


@router.get("/{name}/{job_id}/progress")
def progress(playtest: ThePlaytest) -> HTMLResponse:
    """Get a playtest's findings so far."""
    return page("playtests/progress.html", playtest=playtest)


@router.post("/{name}/{job_id}/cancel")
def cancel_playtest(playtest: ThePlaytest) -> RedirectResponse:
    """Stop a playtest, and keep the battles that have finished."""
    if playtest.job:
        playtest.job.run.stop.set()
    return redirect(playtest.url)


@router.post("/{name}/{job_id}/delete")
def delete_playtest(site: TheSite, playtest: ThePlaytest) -> RedirectResponse:
    """Delete a playtest and its report, stopping it if need be."""
    if playtest.job:
        playtest.job.close()
    site.store.remove("report", playtest.id)
    return redirect(f"/playtests/{playtest.report.game}")


@router.get("/{name}/{job_id}/report")
def read_report(playtest: ThePlaytest) -> HTMLResponse:
    """Read a playtest's report."""
    report = playtest.report
    return HTMLResponse(report.html(assets=router.prefix, back=f"/playtests/{report.game}"))


@router.get("/{name}/{job_id}/download", responses=reply("A file to save.", "text/html"))
def download_report(playtest: ThePlaytest) -> Response:
    """Download the report as one file."""
    report = playtest.report
    return download(f"Playtest {report.title}", ".html", report.html(), "text/html")
