"""Playtests from the browser: starting one, watching it, cancelling it, and its report."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, Response

from tableside.engine.forms import Field, Option
from tableside.engine.game import find_game
from tableside.engine.rulebook import Rulebook
from tableside.errors import BadInput
from tableside.playtest import report
from tableside.playtest.jobs import Job
from tableside.playtest.requests import Request
from tableside.playtest.running import MOST_BATTLES, USUAL_BATTLES
from tableside.playtest.scenario import bundled_scenarios, find_scenario, read_scenario, tactics_of
from tableside.reading.document import Document
from tableside.web.fields import read_fields
from tableside.web.pages import download, go_to, page
from tableside.web.rules_editor import club_rulebook
from tableside.web.site import HOST_ONLY, Form, TheSite, uploads

_MEDIA = {"css": "text/css", "js": "text/javascript"}


@asynccontextmanager
async def _stopping_with_the_server(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.site.playtests.stop()


router = APIRouter(
    prefix="/playtests",
    tags=["playtests"],
    dependencies=[HOST_ONLY],
    default_response_class=HTMLResponse,
    lifespan=_stopping_with_the_server,
)


def _job(site: TheSite, name: str, job_id: str) -> Job:
    for job in site.playtests.listed():
        if (job.game, job.id) == (name, job_id):
            return job
    raise HTTPException(404, "This playtest is no longer kept. Run it again.")


TheJob = Annotated[Job, Depends(_job)]


def _fields(rulebook: Rulebook) -> tuple[Field, ...]:
    tactics_of(rulebook.game.name)
    scenarios = tuple(
        Option(name, find_scenario(str(file)).title)
        for name, file in bundled_scenarios(rulebook.game.name).items()
    )
    rules = tuple(Option(each.name, each.title) for each in rulebook.on_offer)
    keys = "; ".join(
        f"{each.title}: {', '.join(each.schema.model_fields)}"
        for each in rulebook.on_offer
        if each.schema.model_fields
    )
    return (
        Field("rule", "House rule to test", "pick", rules, rules[0].value if rules else None),
        Field("scenario", "Scenario", "pick", scenarios, scenarios[0].value),
        Field("battles", "Battles each way", "number", (), USUAL_BATTLES, low=2, high=MOST_BATTLES),
        Field("club", "Play our other house rules too", "toggle", value=False),
        Field("worth", "Price its equipment in points", "toggle", value=False),
        Field("sweep", "Sweep an option, as key=a,b,c", "text", value="", hint=keys),
        Field("precision", "Stop early at ± points of win rate", "number", (), 0, low=0, high=50),
        Field("seed", "Seed", "number", (), 0, low=0),
    )


@router.get("/report.{kind}", response_class=Response)
def asset(kind: Literal["css", "js"]) -> Response:
    return FileResponse(report.FOLDER / f"report.{kind}", media_type=_MEDIA[kind])


@router.get("/{name}")
def playtests(site: TheSite, name: str) -> HTMLResponse:
    game = find_game(name)
    fields = _fields(club_rulebook(site.shelf, game))
    return page("playtests/new.html", game=game, fields=fields, jobs=site.playtests.listed())


@router.post("/{name}")
def start(site: TheSite, form: Form, name: str) -> RedirectResponse:
    """The rule is played with the club's options and corrected charts."""
    rulebook = club_rulebook(site.shelf, find_game(name))
    given: dict[str, Any] = read_fields(_fields(rulebook), form)
    files = uploads(form, "file")
    if not (given.get("rule") and given.get("scenario")):
        raise BadInput("Pick a house rule and a scenario.")
    bundled = bundled_scenarios(rulebook.game.name)
    document = files[0] if files else Document.open(bundled[given["scenario"]])
    scenario = read_scenario(document, club=rulebook)
    club = rulebook.chosen
    request = Request(
        [given["rule"]],
        sweep=given.get("sweep") or None,
        worth=given.get("worth", False),
        battles=given.get("battles"),
        precision=given.get("precision") or None,
        seed=given.get("seed") or 0,
    )
    club = club if given.get("club") else club.model_copy(update={"house_rules": ()})
    job = site.playtests.start(request.run(scenario, club))
    return go_to(f"/playtests/{job.game}/{job.id}")


@router.get("/{name}/{job_id}")
def watch(job: TheJob) -> HTMLResponse:
    return page("playtests/job.html", game=find_game(job.game), job=job)


@router.get("/{name}/{job_id}/progress")
def progress(job: TheJob) -> HTMLResponse:
    return page("playtests/progress.html", job=job)


@router.post("/{name}/{job_id}/cancel")
def cancel(job: TheJob) -> RedirectResponse:
    """What has finished is kept."""
    job.run.stop.set()
    return go_to(f"/playtests/{job.game}/{job.id}")


@router.get("/{name}/{job_id}/report")
def read_report(job: TheJob) -> HTMLResponse:
    return HTMLResponse(report.report(job.findings, job.films, assets=router.prefix))


@router.get("/{name}/{job_id}/download", response_class=Response)
def save_report(job: TheJob) -> Response:
    body = report.report(job.findings, job.films)
    return download(f"Playtest {job.run.study.title}", ".html", body, "text/html")
