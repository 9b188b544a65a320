"""The forms for a unit's keys and a force's settings."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from tableside.engine import Field, Option, Row, Table
from tableside.games.bolt_action.cards import (
    NATIONS,
    QUALITY,
    SOFT_SKIN,
    TRAITS,
    Mobility,
    Quality,
    Role,
    UnitType,
)
from tableside.games.bolt_action.weapons import WEAPONS


def unit_fields(table: Table) -> tuple[Field, ...]:
    weapons = tuple(Option(key, row.label, str(row)) for key, row in WEAPONS.rows(table).items())
    armour = (Option(value, f"{value}+") for value in range(SOFT_SKIN, 12))
    none = Option(None, "None")
    return (
        Field("name", "Name", "text"),
        Field("quality", "Quality", "pick", _rows(QUALITY.rows(table)), Quality.REGULAR.value),
        Field("type", "Type", "pick", _members(UnitType), UnitType.INFANTRY.value),
        Field("models", "Men", "number", value=1, low=1, high=50, hint="Not counting a spotter"),
        Field("armour", "Damage value", "pick", (none, *armour), hint="Vehicles only"),
        Field("weapons", "Weapons", "counts", weapons, high=50),
        Field("points", "Points", "number", value=0, low=0),
        Field("platoon", "Platoon", "text", hint="Such as 1st rifle platoon, or Armoured platoon"),
        Field("role", "Place in its platoon", "pick", (none, *_members(Role))),
        Field("traits", "Special rules", "many", _rows(TRAITS.rows(table)), minor=True),
        Field("mobility", "Running gear", "pick", (none, *_members(Mobility)), minor=True),
        Field("transport", "Seats", "number", value=0, low=0, high=100, minor=True),
        Field("tow", "Can tow a gun", "toggle", value=False, minor=True),
    )


def force_fields(table: Table) -> tuple[Field, ...]:
    nations = (Option(None, "None"), *_rows(NATIONS.rows(table)))
    return (Field("nation", "Nation", "pick", nations, hint="Brings its national rules"),)


def _rows(rows: Mapping[str, Row]) -> tuple[Option, ...]:
    return tuple(Option(key, row.label) for key, row in rows.items())


def _members(members: Iterable[StrEnum]) -> tuple[Option, ...]:
    return tuple(Option(each.value, each.capitalize()) for each in members)
