"""What players may correct by hand."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Any

from tableside.engine import Dial, Field, Table, options_of, query
from tableside.games.assault.battle import Battle
from tableside.games.assault.turns import carry_on
from tableside.games.assault.units import CORNERS, Concealment, Marker, Morale, Unit
from tableside.games.assault.views.offers import hex_field
from tableside.geometry.hexes import Hex, grid

_TOGGLES = {"dug_in": "Dug in", "winded": "Attack die −1", "immobilised": "Immobilised"}
_HALFWAY = (Marker.MAY_FIRE, Marker.MAY_MOVE)


def _dial(unit: Unit, field: Field, read: Callable[[Any], Any]) -> Dial[Battle]:
    def set_(table: Table, battle: Battle, value: Any) -> Battle:
        changed = battle[unit.name].but(**{field.name: read(value)})
        return _corrected(table, battle, changed.eliminated() if changed.gone else changed)

    return Dial(field, set_)


def _corrected(table: Table, battle: Battle, unit: Unit) -> Battle:
    """Riders follow their carrier, or are left standing if it is gone."""
    riders = battle.riders(unit.name)
    for index, rider in enumerate(riders):
        left = rider.but(riding=None, at=None if index else rider.at)
        battle = battle.with_unit(left if unit.gone else rider.but(at=unit.at))
    if battle.turn and battle.turn.march and battle.turn.march.unit == unit.name:
        battle = battle.with_turn(march=battle.turn.march.but(ahead=()))
    return carry_on(table, battle.with_unit(unit))


def _pick(
    unit: Unit, name: str, label: str, kind: type[StrEnum], blank: bool = True
) -> Dial[Battle]:
    now = getattr(unit, name) or ""
    labels = {each: each.title() for each in kind if each not in _HALFWAY or each == now}
    field = Field(name, label, "pick", options_of({"": "None"} | labels if blank else labels), now)
    return _dial(unit, field, lambda value: kind(value) if value else None)


def _unit_dials(battle: Battle, unit: Unit) -> Iterator[Dial[Battle]]:
    strength = Field(
        "strength", "Strength", "number", value=unit.strength, low=0, high=unit.card.strength
    )
    yield _dial(unit, strength, int)
    if unit.gone:
        return
    yield _pick(unit, "morale", "Morale", Morale, blank=False)
    yield _pick(unit, "marker", "Action marker", Marker)
    yield _pick(unit, "concealed", "Concealment", Concealment)
    for name, label in _TOGGLES.items():
        if unit.vehicle or name != "immobilised":
            yield _dial(unit, Field(name, label, "toggle", value=getattr(unit, name)), bool)
    if battle.mapped and not unit.riding:
        taken = battle.standing()
        free = (
            h for h in grid(battle.map.columns, battle.map.rows) if h == unit.at or h not in taken
        )
        yield _dial(
            unit,
            hex_field("at", "Hex", free).but(value=unit.at),
            lambda hex: hex and Hex.named(hex),
        )
    if unit.faces:
        yield _dial(unit, Field("faces", "Facing", "pick", options_of(CORNERS), unit.faces), int)


@query
def dials(table: Table, battle: Battle, unit: str | None) -> tuple[Dial[Battle], ...]:
    """A unit's strength, markers and place; the battle's turn and length."""
    if unit is not None:
        return tuple(_unit_dials(battle, battle[unit]))
    turn = battle.turn
    if not turn:
        return ()
    number = Field("turn", "Turn", "number", value=turn.number, low=1, high=turn.last)
    last = Field("turns", "Last turn", "number", value=turn.last, low=turn.number, high=30)
    return (
        Dial(number, lambda _, now, value: now.with_turn(number=value)),
        Dial(last, lambda _, now, value: now.with_turn(last=value, result=None)),
    )
