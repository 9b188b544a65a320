"""The web application: its routes, and what a player sees when something is refused."""

import mimetypes
from functools import cache, partial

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
from tableside.web.calculator.routes import router as calculator
from tableside.web.forces.routes import router as forces
from tableside.web.maps.routes import router as maps
from tableside.web.openapi import described
from tableside.web.play.actions import router as acting
from tableside.web.play.events import router as live
from tableside.web.play.views import router as viewing
from tableside.web.play.views import table
from tableside.web.playtests.routes import router as playtests
from tableside.web.server.guard import Guard, is_fragment
from tableside.web.server.pages import WEB, page
from tableside.web.server.site import Website
from tableside.web.setup.backups import router as backups
from tableside.web.setup.in_game import router as managing
from tableside.web.setup.lobby import router as lobby
from tableside.web.setup.new_game import router as new_game
from tableside.web.sheets.routes import router as printing
from tableside.web.widgets.form_errors import error_headers, reason
from tableside.web.workshop.routes import router as workshop

_STATUS = {NotYours: 403, Stale: 409, EditConflict: 409, NotSaved: 507}

# Windows may have other types on record, and a browser would then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(site: Website) -> FastAPI:
    # FastAPI's documentation pages load their scripts from the internet, so only the schema is on.
    app = FastAPI(title="Tableside", version=CODE_VERSION, docs_url=None, redoc_url=None)
    app.openapi = cache(partial(described, app))  # type: ignore[method-assign]
    app.state.site = site
    for router in (
        acting,
        playtests,
        viewing,
        live,
        managing,
        lobby,
        backups,
        new_game,
        forces,
        maps,
        calculator,
        printing,
        workshop,
    ):
        app.include_router(router)
    # Each package keeps its own styles and scripts, and they are served as one folder.
    packages = [f"tableside.web.{folder.parent.name}" for folder in WEB.glob("*/static")]
    app.mount("/static", StaticFiles(packages=[(package, "static") for package in packages]))
    app.add_exception_handler(BadInput, _refused)
    app.add_exception_handler(HTTPException, _refused)
    app.add_exception_handler(RequestValidationError, _refused)
    app.add_exception_handler(Exception, _failed)
    # A table shrinks to a seventh, which on a hall's wifi matters most in the event stream.
    app.add_middleware(GZipMiddleware, compresslevel=1, exclude_content_types=("application/pdf",))
    app.add_middleware(Guard)
    return app


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _problem(request, error.detail, error.status_code)
    if isinstance(error, RequestValidationError):
        part = error.errors()[0]["loc"][-1]
        return _problem(request, f'This address has no proper "{part}". Go back and reload.', 422)
    assert isinstance(error, BadInput)
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)
    if isinstance(error, Stale) and is_fragment(request):
        return table(request.state.view, status=status, reason=str(error))
    response = _problem(request, reason(error), status)
    response.headers.update(error_headers(error))
    return response


def _failed(request: Request, error: Exception) -> Response:
    problem = "Tableside has a fault here; its terminal says where. Nothing saved is lost."
    return _problem(request, problem, 500)


def _problem(request: Request, problem: str, status: int) -> Response:
    if is_fragment(request):
        return PlainTextResponse(problem, status)
    return page("server/problem.html", status, problem=problem)
