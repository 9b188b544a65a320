"""The web application: its routes, and what a player sees when something is refused."""

import mimetypes
from functools import cache, partial
from pathlib import Path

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
from tableside.web import (
    acting,
    backups,
    calculator,
    forces,
    live,
    lobby,
    managing,
    maps,
    new_game,
    playtests,
    printing,
    viewing,
    workshop,
)
from tableside.web.form_errors import error_headers, reason
from tableside.web.guard import Guard, is_fragment
from tableside.web.openapi import described
from tableside.web.pages import page
from tableside.web.site import Site

_STATUS = {NotYours: 403, Stale: 409, EditConflict: 409, NotSaved: 507}

# Windows may have other types on record, and a browser would then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(site: Site) -> FastAPI:
    # FastAPI's documentation pages load their scripts from the internet, so only the schema is on.
    app = FastAPI(title="Tableside", version=CODE_VERSION, docs_url=None, redoc_url=None)
    app.openapi = cache(partial(described, app))  # type: ignore[method-assign]
    app.state.site = site
    for module in (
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
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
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
        return viewing.table(request.state.sitting, status=status, reason=str(error))
    response = _problem(request, reason(error), status)
    response.headers.update(error_headers(error))
    return response


def _failed(request: Request, error: Exception) -> Response:
    problem = "Tableside has a fault here; its terminal says where. Nothing saved is lost."
    return _problem(request, problem, 500)


def _problem(request: Request, problem: str, status: int) -> Response:
    if is_fragment(request):
        return PlainTextResponse(problem, status)
    return page("problem.html", status, problem=problem)
