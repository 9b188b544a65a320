"""Checking, listing and building Alpha Strike forces."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tableside.engine import Armoury, Detail, Field, Force, Review, Table
from tableside.errors import within
from tableside.games.alpha_strike import fielding
from tableside.reading.document import Document


class AlphaStrikeArmoury(Armoury):
    def read(self, document: Document) -> Force | None:
        return None

    def review(self, table: Table, force: Force) -> Review:
        units = []
        for index, keys in enumerate(force.units):
            with within("units", index):
                units.append(fielding.field_unit(table, fielding.read_unit(table, keys)))
        warnings = (each for unit in units for each in fielding.unit_warnings(table, unit))
        points = sum(unit.card.points for unit in units)
        return Review(points, (Detail("Units", str(len(units))),), tuple(warnings))

    def summary(self, table: Table, unit: dict[str, Any]) -> str:
        return fielding.unit_summary(table, fielding.read_unit(table, unit))

    def unit_fields(self, table: Table) -> tuple[Field, ...]:
        return fielding.unit_fields(table)

    def catalogue(self) -> Force:
        units = [
            {key: value for key, value in unit.items() if key not in ("bolt_on", "skill")}
            for force in self.bundled()
            for unit in force.units
        ]
        return Force(game="alpha-strike", name="Invented units", units=units, library=True)

    def bundled(self) -> Sequence[Force]:
        return list(lances().values())


@cache
def lances() -> dict[str, Force]:
    """The bundled forces, by the names of their files."""
    files = sorted(Path(__file__).with_name("lances").glob("*.toml"))
    return {file.stem: Force(**tomllib.loads(file.read_text(encoding="utf-8"))) for file in files}
