"""The chart of items, and the state of the one that a unit carries."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from tableside.engine import Chart, FrozenMap, Kept, Row, Table, Value
from tableside.errors import BadInput, match_spelling, unknown
from tableside.games.alpha_strike.cards import NO_DAMAGE, DamageValue, Specials
from tableside.games.alpha_strike.units import Unit

Count = Annotated[int, Field(ge=0, le=999)]


class ItemEffect(StrEnum):
    """What using an item does."""

    PASSIVE = "passive"
    GUN = "gun"
    MORTAR = "mortar"
    SMOKE = "smoke"
    SHIELD = "shield"
    JUMP = "jump"
    DRONE = "drone"
    MINES = "mines"


class Item(Row):
    """An effect and the cells that it needs. Any item may also have weight, or grant specials."""

    effect: ItemEffect = ItemEffect.PASSIVE
    uses: Annotated[int, Field(ge=1, le=99)] | None = None
    lost: Literal["roll", "roll-or-rear", "when-spent"] = "roll"
    move: Count = 0  # inches that it costs
    tmm: Count = 0
    grounds: bool = False  # no jumping
    grants: Specials = FrozenMap()
    cargo_percent: Count = 0  # of the unit's tonnage
    nearest: Count = 0
    reach: Count = 0  # for a drone, its tether
    damage: DamageValue = NO_DAMAGE
    splash: DamageValue = NO_DAMAGE
    radius: Count = 0
    check: int | None = None  # added to skill for a block; None: it always blocks
    absorbs: Count = 0
    length: Count = 0  # of its line of smoke
    turns: Count = 0  # that the smoke lasts
    drone_move: Count = 0
    drone_tmm: Annotated[int, Field(ge=0, le=9)] = 0


class _Items(Chart[Item]):
    def check(self, row: Item) -> None:
        for cell in _NEEDED.get(row.effect, ()):
            if not getattr(row, cell):
                raise BadInput(f"a {row.effect} needs this. Give it a value above 0.", cell)


_NEEDED = {
    ItemEffect.GUN: ("reach", "damage"),
    ItemEffect.MORTAR: ("reach", "damage"),
    ItemEffect.SMOKE: ("reach", "length", "turns"),
    ItemEffect.SHIELD: ("absorbs",),
    ItemEffect.DRONE: ("reach", "drone_move"),
}

ITEMS = _Items(Path(__file__).with_name("items.toml"), "bolt-ons", Item)


def _on_the_chart(name: str, info: ValidationInfo) -> str:
    rulebook = (info.context or {}).get("rulebook")
    if rulebook is None:
        return name
    items = rulebook.corrected.get(ITEMS) or ITEMS.printed
    name = match_spelling(name, (*items, "none"))
    if name not in (*items, "none", ""):
        raise ValueError(unknown("bolt-on", name, items))
    return "" if name == "none" else name


class Wear(Value):
    """How much of its item a unit has used, and whether it has lost it."""

    spent: int = 0  # uses
    used: bool = False  # this turn
    lost: Literal["", "marked", "gone"] = ""  # one that is marked works until the End Phase


BOLT_ON = Kept("bolt_on", Annotated[str, AfterValidator(_on_the_chart)], "", in_files=True)
WEAR = Kept("bolt_on_wear", Wear, Wear())


def fitted(table: Table, unit: Unit) -> Item | None:
    """The item that it set out with."""
    return ITEMS.rows(table).get(BOLT_ON.of(unit))


def carried(table: Table, unit: Unit, *effects: ItemEffect) -> Item | None:
    """The item that is still on it, if it has one of these effects, or any."""
    item = fitted(table, unit) if unit.extras else None
    if item is None or WEAR.of(unit).lost == "gone" or (effects and item.effect not in effects):
        return None
    return item


def worn(unit: Unit, **changes: object) -> Unit:
    """The unit with these changes to its item's `Wear`."""
    return WEAR.set(unit, WEAR.of(unit).but(**changes))


def uses_left(item: Item, unit: Unit) -> int | None:
    """The uses that the unit's item has left; None if it has no limit."""
    return None if item.uses is None else max(0, item.uses - WEAR.of(unit).spent)


def why_not_use(table: Table, unit: Unit) -> str | None:
    """Why a unit may not use its item: each works once a turn, while it has uses left."""
    item = fitted(table, unit)
    if unit.helpless or item is None:
        return unit.helpless or f"{unit.name} has no bolt-on."
    whose = f"{unit.name}'s {item.label.lower()}"
    if not carried(table, unit):
        return f"{whose} is lost."
    if WEAR.of(unit).used:
        return f"{whose} works once a turn, and has been used."
    if uses_left(item, unit) == 0:
        return f"{whose} has none of its {item.uses} uses left."
    return None


def spend_use(unit: Unit) -> Unit:
    """The unit, having used its item once more."""
    return worn(unit, spent=WEAR.of(unit).spent + 1, used=True)
