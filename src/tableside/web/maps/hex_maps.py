"""Editing a hex map."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import pydantic
from pydantic import BaseModel, BeforeValidator

from tableside.engine import Cell, Field, FrozenMap, Game, HexMap, Paint
from tableside.errors import BadInput, unknown, validated
from tableside.geometry.hexes import Hex, grid
from tableside.store.merge import merge
from tableside.web.maps.editor import ERASER, Editor
from tableside.web.widgets.edit_merging import Conflicts, merge_fields

LARGEST = 52

_Words = Annotated[list[str], BeforeValidator(lambda w: w.split() if isinstance(w, str) else w)]
Stroke = tuple[str, list[Hex]]  # a paint, and the hexes that it was drawn over


class MapDocument(BaseModel):
    """A map as it is kept, and as a field of kind "map" holds it: each hex's paints, by word."""

    name: str = pydantic.Field("", max_length=80)
    columns: int = pydantic.Field(13, ge=1, le=LARGEST)
    rows: int = pydantic.Field(11, ge=1, le=LARGEST)
    terrain: dict[Hex, _Words] = {}

    def fields(self) -> tuple[Field, ...]:
        """The fields for the map's name and size."""
        return (
            Field("name", "Name", "text", value=self.name),
            Field("columns", "Columns", "number", value=self.columns, low=1, high=LARGEST),
            Field("rows", "Rows", "number", value=self.rows, low=1, high=LARGEST),
        )


def painted(plan: MapDocument, paints: Iterable[Paint], strokes: Iterable[Stroke]) -> MapDocument:
    """The map after the strokes. A paint replaces its layer's; tapping it again takes it off."""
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


def _merge_maps(game: Game[Any], *maps: MapDocument) -> tuple[MapDocument, Conflicts]:
    """Merge two edits of a map, given as base, ours and theirs, hex by hex. Ours wins."""
    ours, layers = maps[1], {paint.word: paint.layer for paint in game.paints}
    every_hex = {hex for each in maps for hex in each.terrain}
    terrain, clashes = merge(
        *(
            {hex: {layers.get(w, w): w for w in each.terrain.get(hex, ())} for hex in every_hex}
            for each in maps
        )
    )
    headings = (each.model_dump(exclude={"terrain"}) for each in maps)
    heading, conflicts = merge_fields(ours.fields(), "", *headings)
    # One edit may have painted where the other cut the map off.
    cut_off = {h for h in terrain if terrain[h]} - set(grid(heading["columns"], heading["rows"]))
    if any(hex.column > heading["columns"] for hex in cut_off):
        heading["columns"] = ours.columns
    if any(hex.row > heading["rows"] for hex in cut_off):
        heading["rows"] = ours.rows
    if hexes := sorted(cut_off | {str(each.path[0]) for each in clashes}):
        conflicts[""] = f"Both of you changed {', '.join(hexes)}."
    words = {hex: list(paints.values()) for hex, paints in terrain.items()}
    return painted(MapDocument(**heading, terrain=words), game.paints, ()), conflicts


class HexEditor(Editor[MapDocument]):
    """Paints a game's terrain on hexes."""

    document = MapDocument

    @property
    def paints(self) -> Sequence[Paint]:
        return self.game.paints

    def bundled(self) -> dict[str, Any]:
        fields = (field for field in self.game.scenario().fields() if field.kind == "map")
        return {each.label: each.value for field in fields for each in field.options if each.value}

    def fields(self, plan: MapDocument) -> tuple[Field, ...]:
        return plan.fields()

    def painted(self, plan: MapDocument, strokes: Any) -> MapDocument:
        return painted(plan, self.paints, validated(list[Stroke], strokes))

    def picture(self, plan: MapDocument) -> HexMap:
        cells = FrozenMap((str(hex), Cell(tuple(words))) for hex, words in plan.terrain.items())
        caption = "Drag to paint; tap a painted hex to clear it. Two fingers move the map."
        return HexMap(plan.columns, plan.rows, cells, paints=tuple(self.paints), caption=caption)

    def merged(self, *maps: MapDocument) -> tuple[MapDocument, Conflicts]:
        return _merge_maps(self.game, *maps)
