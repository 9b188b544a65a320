"""The map editor, and the maps that the club keeps."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, BeforeValidator
from pydantic import Field as Limits
from starlette.datastructures import FormData

from tableside.engine import Cell, Field, FrozenMap, Game, HexMap, Option, Paint
from tableside.engine.game.registry import find_game
from tableside.errors import BadInput, unknown, validated
from tableside.geometry.hexes import Hex, grid
from tableside.store.club_store import ClubStore, Version
from tableside.store.merge import merge
from tableside.web.server.pages import page, redirect
from tableside.web.server.site import HOST_ONLY, Form, TheSite
from tableside.web.widgets.conflicts import merged_fields, version_of
from tableside.web.widgets.fields import from_json, read_fields, tap_of, text
from tableside.web.widgets.form_errors import FieldError, blame_fields

router = APIRouter(
    prefix="/maps/{name}",
    tags=["maps"],
    dependencies=[HOST_ONLY],
    default_response_class=HTMLResponse,
)

LARGEST = 52
ERASER = "-"

Words = Annotated[list[str], BeforeValidator(lambda w: w.split() if isinstance(w, str) else w)]
Stroke = tuple[str, list[Hex]]


class MapDocument(BaseModel):
    """A map as it is kept, and as a field of kind "map" holds it: each hex's paints, by word."""

    name: str = Limits("", max_length=80)
    columns: int = Limits(13, ge=1, le=LARGEST)
    rows: int = Limits(11, ge=1, le=LARGEST)
    terrain: dict[Hex, Words] = {}

    def fields(self) -> tuple[Field, ...]:
        return (
            Field("name", "Name", "text", value=self.name),
            Field("columns", "Columns", "number", value=self.columns, low=1, high=LARGEST),
            Field("rows", "Rows", "number", value=self.rows, low=1, high=LARGEST),
        )

    def picture(self, game: Game[Any]) -> HexMap:
        cells = ((hex, Cell(tuple(words))) for hex, words in self.terrain.items())
        return HexMap(self.columns, self.rows, FrozenMap(cells), paints=tuple(game.paints))


def painted(plan: MapDocument, paints: Iterable[Paint], strokes: Iterable[Stroke]) -> MapDocument:
    """A paint replaces the one of its layer; a tap on a hex that has the paint takes it off."""
    layers = {paint.word: paint.layer for paint in paints}
    terrain = dict(plan.terrain)
    for brush, hexes in strokes:
        if brush != ERASER and brush not in layers:
            raise BadInput(unknown("paint", brush, layers))
        is_tap_on_own = len(set(hexes)) == 1 and brush in terrain.get(hexes[0], ())
        adds = brush != ERASER and not is_tap_on_own
        for hex in hexes:
            words = [] if brush == ERASER else terrain.get(hex, [])
            kept = [w for w in words if (layers.get(w) != layers[brush] if adds else w != brush)]
            terrain[hex] = [*kept, brush] if adds else kept
    on_sheet = {hex: terrain[hex] for hex in grid(plan.columns, plan.rows) if terrain.get(hex)}
    return plan.model_copy(update={"terrain": on_sheet})


def scenario_fields(store: ClubStore, game: Game[Any]) -> tuple[Field, ...]:
    """The form for a game's scenario, with the club's own maps on offer too."""
    kept = store.listed(game.name, "map")
    own = tuple(Option(store.get("map", each.id), each.name, "Your map") for each in kept)
    return tuple(
        field.but(options=(*field.options, *own)) if field.kind == "map" else field
        for field in game.scenario().fields()
    )


def _mapped_game(name: str) -> Game[Any]:
    game = find_game(name)
    if not game.paints:
        raise HTTPException(404, f"{game.title} is not played on a hex map.")
    return game


def _bundled(game: Game[Any]) -> dict[str, Any]:
    fields = (field for field in game.scenario().fields() if field.kind == "map")
    return {each.label: each.value for field in fields for each in field.options if each.value}


def _as_opened(form: FormData) -> MapDocument:
    return validated(MapDocument, from_json(text(form, "plan")))


def _as_edited(game: Game[Any], form: FormData) -> MapDocument:
    start = _as_opened(form)
    given = {k: v for k, v in read_fields(start.fields(), form).items() if v is not None}
    strokes = validated(list[Stroke], from_json(text(form, "strokes")))
    with blame_fields(start.fields()):
        plan = validated(MapDocument, start.model_dump() | given)
    return painted(plan, game.paints, strokes)


def _merged(game: Game[Any], ours: MapDocument, latest: Version, form: FormData) -> MapDocument:
    """The edited map, with whatever has been saved since the editor was opened."""
    plans = (_as_opened(form), ours, validated(MapDocument, latest.document))
    layers = {paint.word: paint.layer for paint in game.paints}
    every_hex = {hex for plan in plans for hex in plan.terrain}
    terrain, conflicts = merge(
        *(
            {hex: {layers.get(w, w): w for w in plan.terrain.get(hex, ())} for hex in every_hex}
            for plan in plans
        )
    )
    headings = [plan.model_dump(exclude={"terrain"}) for plan in plans]
    size = merge(*headings)[0]
    # One edit may have painted where the other cut the map off.
    cut_off = {hex for hex in terrain if terrain[hex]} - set(grid(size["columns"], size["rows"]))
    hexes = ", ".join(sorted(cut_off | {str(conflict.path[0]) for conflict in conflicts}))
    also = f"Both of you changed {hexes}." if hexes else ""
    heading = merged_fields(headings, ours.fields(), form, latest.number, also=also)
    if cut_off:
        heading |= {"columns": ours.columns, "rows": ours.rows}
    words = {hex: list(paints.values()) for hex, paints in terrain.items()}
    return painted(MapDocument(**heading, terrain=words), game.paints, ())


@router.get("")
def list_maps(site: TheSite, name: str) -> HTMLResponse:
    game = _mapped_game(name)
    kept = site.store.listed(game.name, "map")
    return page("maps/list.html", game=game, kept=kept, bundled=_bundled(game))


@router.get("/edit")
def edit_map(site: TheSite, name: str, id: int | None = None, copy: str = "") -> HTMLResponse:
    """A kept map, a copy of one that comes with the game, or a blank one."""
    game = _mapped_game(name)
    if id is not None:
        latest = site.store.version("map", id)
        plan, version = validated(MapDocument, latest.document), latest.number
    else:
        plan, version = validated(MapDocument, _bundled(game).get(copy, {}) | {"name": ""}), 0
    return page("maps/edit.html", game=game, plan=plan, id=id, version=version, eraser=ERASER)


@router.post("/paint")
def paint_map(form: Form, name: str) -> HTMLResponse:
    """The map as the strokes so far leave it. Nothing is saved."""
    game = _mapped_game(name)
    return page("maps/canvas.html", game=game, plan=_as_edited(game, form))


@router.post("")
def keep_map(site: TheSite, form: Form, name: str, id: int | None = None) -> RedirectResponse:
    """Save the map. One that has been deleted meanwhile is saved anew."""
    game, store, tap = _mapped_game(name), site.store, tap_of(form)
    plan = _as_edited(game, form)
    with store.transaction():
        if store.saved_by(tap) is not None:
            return redirect(f"/maps/{game.name}")
        kept = {each.id: each.name for each in store.listed(game.name, "map")}
        if id in kept and version_of(form) is not None:
            plan = _merged(game, plan, store.version("map", id), form)
        taken = [*_bundled(game), *(title for each, title in kept.items() if each != id)]
        if not plan.name or plan.name in taken:
            raise FieldError("Give the map a name that no other map has.", "name")
        document = plan.model_dump(mode="json")
        if id in kept:
            store.update("map", id, lambda _: document, tap=tap)
        else:
            store.add(game.name, "map", plan.name, document, tap=tap)
    return redirect(f"/maps/{game.name}")


@router.post("/delete")
def delete_map(site: TheSite, name: str, id: int) -> RedirectResponse:
    game = _mapped_game(name)
    site.store.remove("map", id)
    return redirect(f"/maps/{game.name}")
