"""The web application: its routes, and what a player sees when something is refused."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from tableside.errors import BadInput
from tableside.match.position import CODE_VERSION, Stale
from tableside.match.seats import NotYours
from tableside.store.database import NotSaved
from tableside.store.merge import EditConflict
from tableside.web.calculator import routes as calculator
from tableside.web.forces import routes as forces
from tableside.web.forces import unit_routes
from tableside.web.leagues import round_routes
from tableside.web.leagues import routes as leagues
from tableside.web.maps import routes as maps
from tableside.web.play import actions, events, hand_over, on_screen, rematch, report, views
from tableside.web.play.screen import table
from tableside.web.playtests import routes as playtests
from tableside.web.server.edition import edition
from tableside.web.server.guard import Guard, is_fragment
from tableside.web.server.pages import WEB, page
from tableside.web.server.routing import REFUSALS
from tableside.web.server.site import Website
from tableside.web.setup import (
    backups,
    changing,
    in_game,
    lobby,
    new_game,
    seat_lists,
    seat_odds,
    waiting_lists,
)
from tableside.web.sharing import routes as sharing
from tableside.web.sheets import routes as sheets
from tableside.web.widgets.form_errors import error_headers, reason
from tableside.web.workshop import routes as workshop
from tableside.web.workshop import rule_routes

_ROUTERS = (
    *(actions.router, views.router, events.router, in_game.router, waiting_lists.router),
    *(changing.router, on_screen.router),
    *(rematch.router, report.router, seat_lists.router, seat_lists.editor, seat_odds.router),
    *(lobby.router, lobby.open_router, new_game.router, backups.router),
    *(forces.router, unit_routes.router, maps.router, workshop.router, rule_routes.router),
    *(leagues.router, round_routes.router),
    *(calculator.router, playtests.router, sheets.router, sheets.open_router),
    *(sharing.router, hand_over.router),
)
_STATUS = {NotYours: 403, Stale: 409, EditConflict: 409, NotSaved: 507}

# Windows may have other types on record, and a browser would then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(site: Website) -> FastAPI:
    """The ASGI application that serves `site`."""
    app = FastAPI(
        title="Tableside",
        version=CODE_VERSION,
        description="Requests are forms, and replies are HTML unless stated. With the header "
        "`X-Fragment: yes`, a refusal is plain text, and a redirect is a 200 with `X-Go-To`.",
        docs_url=None,  # FastAPI's documentation pages load their scripts from the internet
        redoc_url=None,
        responses=REFUSALS,
        lifespan=_stop_playtests_at_exit,
        form_limits={"max_fields": 20_000, "max_part_size": 4 * 2**20},
    )
    app.state.site = site
    for router in _ROUTERS:
        app.include_router(router)
    # Each package keeps its own styles and scripts, and they are served as one folder.
    packages = [f"tableside.web.{folder.parent.name}" for folder in WEB.glob("*/static")]
    packages.append("tableside.drawing")
    app.mount("/static", StaticFiles(packages=[(package, "static") for package in packages]))
    for refusal in (BadInput, HTTPException, RequestValidationError):
        app.add_exception_handler(refusal, _refused)
    app.add_exception_handler(Exception, _failed)
    # A table shrinks to a seventh, which on a hall's wifi matters most in the event stream.
    app.add_middleware(GZipMiddleware, compresslevel=1, exclude_content_types=("application/pdf",))
    app.add_middleware(Guard)
    return app


@asynccontextmanager
async def _stop_playtests_at_exit(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.site.playtests.stop()


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem_reply(request, error.detail, error.status_code)
    if isinstance(error, RequestValidationError):
        source, part, *_ = error.errors()[0]["loc"]
        what = "form" if source == "body" else "address"
        return problem_reply(
            request, f'This {what} has no proper "{part}". Go back and reload.', 422
        )
    assert isinstance(error, BadInput)
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)
    if isinstance(error, Stale) and is_fragment(request):
        return table(request.state.view, status=status, reason=str(error))
    response = problem_reply(request, reason(error), status)
    response.headers.update(error_headers(error))
    return response


def _failed(request: Request, error: Exception) -> Response:
    log = "the browser’s console" if edition.pocket else "its terminal"
    problem = f"Tableside has a fault here; {log} says where. Nothing saved is lost."
    return problem_reply(request, problem, 500)


def problem_reply(request: Request, problem: str, status: int) -> Response:
    """A refusal: as plain text for a script, or else as a page."""
    if is_fragment(request):
        return PlainTextResponse(problem, status)
    view = getattr(request.state, "view", None)  # a seat has no first page to go back to
    return page("server/problem.html", status, problem=problem, back=view.url if view else "/")
