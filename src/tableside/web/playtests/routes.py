"""Playtests from the browser: starting one, watching it, cancelling it, and its report."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, Response

from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.widgets.forms import Field, Option
from tableside.playtest.jobs import Job
from tableside.playtest.report import FOLDER, Report
from tableside.playtest.requests import PlaytestRequest
from tableside.playtest.running import MOST_BATTLES, USUAL_BATTLES
from tableside.playtest.scenario import bundled_scenarios, find_scenario, read_scenario, tactics_of
from tableside.reading.document import Document
from tableside.web.rulebook.history import club_rulebook
from tableside.web.server.pages import download, page, redirect
from tableside.web.server.site import HOST_ONLY, Form, TheSite, Website, uploads
from tableside.web.widgets.fields import read_fields
from tableside.web.widgets.form_errors import FieldError, blame_fields, blame_input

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


@dataclass(frozen=True)
class Playtest:
    """A saved report, with its job while the server still holds that."""

    id: int
    report: Report
    at: datetime
    job: Job | None
    running: bool

    @property
    def url(self) -> str:
        return f"/playtests/{self.report.game}/{self.id}"


def _opened(site: Website, id: int) -> Playtest:
    job = next((each for each in site.playtests.listed() if each.id == id), None)
    # Asked first, so that a job which is shown as over is shown with its last report.
    running = bool(job and job.running)
    saved = site.store.version("report", id)
    report = job.report if job else Report.model_validate(saved.document)
    return Playtest(id, report, saved.at, job, running)


def _playtest(site: TheSite, name: str, job_id: str) -> Playtest:
    for each in site.store.listed(name, "report"):
        if str(each.id) == job_id:
            return _opened(site, each.id)
    raise HTTPException(404, "This playtest is no longer kept. Run it again.")


ThePlaytest = Annotated[Playtest, Depends(_playtest)]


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


@router.get("/report.{kind}", response_class=Response)
def asset(kind: Literal["css", "js"]) -> Response:
    return FileResponse(FOLDER / f"report.{kind}", media_type=_MEDIA[kind])


@router.get("/{name}")
def playtests(site: TheSite, name: str) -> HTMLResponse:
    game = find_game(name)
    rulebook = club_rulebook(site.store, game)
    ids = sorted((each.id for each in site.store.listed(game.name, "report")), reverse=True)
    return page(
        "playtests/new.html",
        game=game,
        fields=_fields(rulebook),
        left_out=rulebook.left_out,
        playtests=[_opened(site, id) for id in ids],
    )


@router.post("/{name}")
def start(site: TheSite, form: Form, name: str) -> RedirectResponse:
    """The rule is played with the club's options and corrected charts."""
    rulebook = club_rulebook(site.store, find_game(name))
    fields = _fields(rulebook)
    given: dict[str, Any] = read_fields(fields, form)
    files = uploads(form, "file")
    for field in fields[:2]:
        if not given.get(field.name):
            raise FieldError("Pick one.", field.name, field.label)
    bundled = bundled_scenarios(rulebook.game.name)
    document = files[0] if files else Document.open(bundled[given["scenario"]])
    with blame_input("file" if files else "scenario"):
        scenario = read_scenario(document, club=rulebook)
    club = rulebook.chosen
    request = PlaytestRequest(
        [given["rule"]],
        sweep=given.get("sweep") or None,
        worth=given.get("worth", False),
        battles=given.get("battles"),
        precision=given.get("precision") or None,
        seed=given.get("seed") or 0,
    )
    club = club if given.get("club") else club.model_copy(update={"house_rules": ()})
    # An option's faults can only have come from the sweep.
    with blame_input("sweep") if request.sweep else nullcontext(), blame_fields(fields):
        run = request.run(scenario, club)
    return redirect(f"/playtests/{rulebook.game.name}/{site.playtests.start(run, site.store).id}")


@router.get("/{name}/{job_id}")
def watch(playtest: ThePlaytest) -> HTMLResponse:
    return page("playtests/job.html", game=find_game(playtest.report.game), playtest=playtest)


@router.get("/{name}/{job_id}/progress")
def progress(playtest: ThePlaytest) -> HTMLResponse:
    return page("playtests/progress.html", playtest=playtest)


@router.post("/{name}/{job_id}/cancel")
def cancel(playtest: ThePlaytest) -> RedirectResponse:
    """What has finished is kept."""
    if playtest.job:
        playtest.job.run.stop.set()
    return redirect(playtest.url)


@router.post("/{name}/{job_id}/delete")
def delete(site: TheSite, playtest: ThePlaytest) -> RedirectResponse:
    """One that is still running is stopped."""
    if playtest.job:
        playtest.job.close()
    site.store.remove("report", playtest.id)
    return redirect(f"/playtests/{playtest.report.game}")


@router.get("/{name}/{job_id}/report")
def read_report(playtest: ThePlaytest) -> HTMLResponse:
    report = playtest.report
    return HTMLResponse(report.html(assets=router.prefix, back=f"/playtests/{report.game}"))


@router.get("/{name}/{job_id}/download", response_class=Response)
def save_report(playtest: ThePlaytest) -> Response:
    report = playtest.report
    return download(f"Playtest {report.title}", ".html", report.html(), "text/html")
