"""The OpenAPI document: the routes as FastAPI finds them, filled in from `openapi.toml`.

Forms are read by hand, since a game's own fields are part of them, so FastAPI cannot see them.
"""

import tomllib
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from tableside.web.play.seats import SEAT
from tableside.web.server.site import HOST_COOKIE

Json = dict[str, Any]

_FILE = {"type": "string", "contentMediaType": "application/octet-stream"}
_TEXT = {"type": "string"}


def written() -> Json:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def described(app: FastAPI) -> Json:
    words = written()
    document = get_openapi(
        title=app.title, version=app.version, description=words["about"], routes=app.routes
    )
    document["tags"] = [{"name": tag, "description": text} for tag, text in words["tags"].items()]
    host = {"type": "apiKey", "in": "cookie", "name": HOST_COOKIE, "description": words["host"]}
    document["components"] = {"securitySchemes": {"host": host}}
    for tag, routes in words["routes"].items():
        for name, route in routes.items():
            method, path = name.split()
            if operation := document["paths"].get(path, {}).get(method.lower()):
                operation["tags"] = [tag]
                _fill_in(operation, path, route, words)
    return document


def _fill_in(operation: Json, path: str, route: Json, words: Json) -> None:
    operation["summary"] = route["does"]
    for parameter in operation.get("parameters", ()):
        name, known = parameter["name"], words[parameter["in"]]
        parameter["description"] = route.get(name) or known.get(name, "")
    if "sends" in route:
        operation["requestBody"] = _form({name: words["form"][name] for name in route["sends"]})
    is_seats = path.startswith(SEAT)
    if not (is_seats or route.get("open")):
        operation["security"] = [{"host": []}, {}]
    replies = [route.get("gets", "page"), "refused", "forbidden", "hasty"]
    replies += ["no-seat", "stale"] if is_seats else []
    replies += ["conflict"] if "overwrite" in route.get("sends", ()) and not is_seats else []
    replies += ["not-saved"] if "sends" in route else []
    operation["responses"] = dict(sorted(_response(words["replies"][name]) for name in replies))


def _form(fields: dict[str, str]) -> Json:
    """A name that ends in * stands for all those that begin so."""
    schema: Json = {"type": "object", "properties": {}, "patternProperties": {}}
    has_files = False
    for name, description in fields.items():
        is_file = name.startswith("file")
        has_files |= is_file
        field = (_FILE if is_file else _TEXT) | {"description": description}
        if name.endswith("*"):
            schema["patternProperties"]["^" + name[:-1].replace(".", r"\.")] = field
        else:
            schema["properties"][name] = field
    encoding = "multipart/form-data" if has_files else "application/x-www-form-urlencoded"
    return {"content": {encoding: {"schema": schema}}}


def _response(reply: Json) -> tuple[str, Json]:
    content = {media_type: {"schema": _TEXT} for media_type in reply.get("types", ())}
    return str(reply["status"]), {"description": reply["means"], "content": content}
