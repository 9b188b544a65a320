"""Editing an open table."""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import Annotated, Any

import pydantic

from tableside.engine import Field, Paint, Rulebook
from tableside.engine.rulebook.unattended import Unattended
from tableside.engine.widgets.table_map import TableMap
from tableside.errors import BadInput, unknown, validated
from tableside.geometry.open_table import MOST_OBJECTIVES, Area, OpenTable, Place
from tableside.geometry.plane import Point
from tableside.open_table.random_tables import random_table
from tableside.open_table.rules import OpenTableRules
from tableside.open_table.views import empty_table, scenery_of
from tableside.playtest.scenario import bundled_grounds
from tableside.web.maps.editor import ERASER, Editor
from tableside.web.widgets.edit_merging import Conflicts, merge_fields

OBJECTIVE, RANDOM = "+objective", "+random"
THINNEST = 0.6  # inches
_TAP = 1.5  # inches within which a stroke is a tap, or the eraser finds a marker

_Inches = Annotated[float, pydantic.Field(ge=-999, le=999, allow_inf_nan=False)]
Stroke = tuple[str, tuple[tuple[_Inches, _Inches], tuple[_Inches, _Inches]]]  # between two corners


class TableEditor(Editor[Any]):
    """Draws rectangles of a game's terrain, and places its objectives."""

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__(rulebook)
        self._rules: OpenTableRules = self.game.open_table
        self._table, self.document = Unattended(rulebook), self._rules.ground

    @property
    def paints(self) -> Sequence[Paint]:
        kinds = self._rules.terrain.rows(self._table).items()
        terrain = (
            Paint(k, row.label, "terrain", scenery_of(self._rules, k).colour) for k, row in kinds
        )
        return (*terrain, Paint(OBJECTIVE, "Objective", "markers", glyph="⚑"))

    def bundled(self) -> dict[str, Any]:
        return bundled_grounds(self.game.name)

    def fields(self, plan: OpenTable) -> tuple[Field, ...]:
        bounds = type(plan).model_json_schema()["properties"]

        def size(key: str, label: str) -> Field:
            low, high = bounds[key]["minimum"], bounds[key]["maximum"]
            return Field(
                key, f"{label}, in inches", "number", (), int(getattr(plan, key)), low, high
            )

        sizes = {"width": "Width", "depth": "Depth", "deployment": "Set up within"}
        return Field("name", "Name", "text", value=plan.name), *map(size, sizes, sizes.values())

    def painted(self, plan: OpenTable, strokes: Any) -> OpenTable:
        for brush, corners in validated(list[Stroke], strokes):
            start, end = (plan.clamped((round(2 * x) / 2, round(2 * y) / 2)) for x, y in corners)
            if brush == RANDOM:
                keys = random_table(self._rules, plan.width, plan.depth, Random(str(corners)))
                plan = self._changed(plan, **keys)
            elif brush == ERASER:
                plan = self._erased(plan, end)
            elif brush != OBJECTIVE:
                plan = self._changed(plan, terrain=(self._area(brush, start, end), *plan.terrain))
            elif len(plan.objectives) < MOST_OBJECTIVES:
                plan = self._changed(plan, objectives=(*plan.objectives, {"at": end}))
        return self._without(plan, lambda each: not plan.holds(each.at))

    def _area(self, kind: str, start: Point, end: Point) -> Area:
        """The rectangle between two corners; or, for a tap, a piece of the usual size."""
        if kind not in (kinds := self._rules.terrain.rows(self._table)):
            raise BadInput(unknown("terrain", kind, kinds))
        if dist(start, end) < _TAP:
            across, down = next(iter(scenery_of(self._rules, kind).sizes), (6, 6))
            return Area(
                kind, (max(end[0] - across / 2, 0), max(end[1] - down / 2, 0)), (across, down)
            )
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        return Area(kind, (left, top), (max(right - left, THINNEST), max(bottom - top, THINNEST)))

    def _erased(self, plan: OpenTable, at: Point) -> OpenTable:
        """Without the marker at a point, or else the topmost terrain there."""
        markers = (e for things in _lists(plan).values() for e in things if isinstance(e, Place))
        near = (area for area in plan.terrain if dist(area.nearest(at, 0), at) < THINNEST)
        found = next((e for e in markers if dist(e.at, at) < _TAP), None) or next(near, None)
        return self._without(plan, lambda each: each is found)

    def _without(self, plan: OpenTable, goes: Any) -> OpenTable:
        kept = {key: [e for e in things if not goes(e)] for key, things in _lists(plan).items()}
        return self._changed(plan, **kept)

    def _changed(self, plan: OpenTable, **changes: Any) -> OpenTable:
        return validated(self._rules.ground, dict(plan) | changes)

    def picture(self, plan: OpenTable) -> TableMap:
        return empty_table(self._table, self._rules, plan)

    def merged(self, *maps: OpenTable) -> tuple[OpenTable, Conflicts]:
        """Each keeps what the other has added, and loses what the other has erased."""
        base, ours, theirs = map(_lists, maps)
        headings = (each.model_dump(exclude=set(ours)) for each in maps)
        heading, conflicts = merge_fields(self.fields(maps[1]), "", *headings)
        things = {
            key: [
                each
                for each in dict.fromkeys((*ours[key], *theirs[key]))
                if each not in base[key] or (each in ours[key] and each in theirs[key])
            ]
            for key in ours
        }
        return self.painted(self._changed(maps[1], **heading, **things), []), conflicts


def _lists(plan: OpenTable) -> dict[str, tuple[Any, ...]]:
    """Its terrain, its objectives and whatever else lies on it."""
    return {key: value for key, value in plan if isinstance(value, tuple)}
