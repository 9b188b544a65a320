"""Building a battle: from a scenario and forces, or from a situation file."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from tableside.engine import Refused, Table, Value
from tableside.engine.core.values import unused_name
from tableside.errors import BadInput, unknown, within
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Card, Strength, card_keys
from tableside.games.assault.deployment import set_down
from tableside.games.assault.ground import MapKeys
from tableside.games.assault.movement import check_mount
from tableside.games.assault.units import Concealment, Corner, Marker, Morale, Unit
from tableside.geometry.hexes import Hex


class UnitKeys(Card):
    """A unit in a file: its card, and the state it starts in."""

    side: str = ""
    at: Hex | None = None
    faces: Corner | None = None
    remaining: Strength | None = None
    morale: Morale = Morale.STEADY
    marker: Marker | None = None
    concealed: Concealment | None = None
    dug_in: bool = False
    winded: bool = False
    immobilised: bool = False
    riding: str | None = None
    arrives: Strength = 1


class SituationKeys(Value):
    map: MapKeys | None = None
    units: tuple[dict[str, Any], ...] = ()


_PRINTED = [each.name for each in fields(Card)]


def read_unit(table: Table, data: Mapping[str, Any]) -> Unit:
    keys, extras = table.rulebook.read_unit(UnitKeys, card_keys(data))
    state = dict(vars(keys))
    card = Card(**{key: state.pop(key) for key in _PRINTED})
    if card.half_strength > card.strength:
        problem = "a flipped card cannot be stronger than its front. Give the strength on the back."
        raise BadInput(problem, "half")
    strength = state.pop("remaining") or card.strength
    if strength > card.strength:
        raise BadInput(
            f"this is more than its strength. Give {card.strength} at most.", "remaining"
        )
    return Unit(card.name, card=card, strength=strength, extras=extras, **state)


def on_map(table: Table, battle: Battle, keys: MapKeys | None) -> Battle:
    if not keys:
        return battle
    with within("map"):
        printed, smoked = keys.read(table)
    return battle.but(map=printed, changed=smoked)


def enlist_unit(battle: Battle, unit: Unit, side: str) -> Battle:
    """A list's `at` holds only if that hex is on this map and free."""
    hex = unit.at
    unit = unit.but(name=unused_name(unit.name, battle.units), side=side, at=None, riding=None)
    due = battle.turn and unit.arrives <= battle.turn.number
    if hex and due and battle.map.holds(hex) and hex not in battle.standing():
        return set_down(battle, unit, hex, unit.faces)
    return battle.put(unit)


def read_situation(table: Table, keys: SituationKeys) -> Battle:
    battle = on_map(table, Battle(()), keys.map)
    for index, data in enumerate(keys.units):
        with within("units", index):
            battle = _join(battle, read_unit(table, data))
    for index, unit in enumerate(battle.units.values()):
        with within("units", index, "riding"):
            battle = _seat(table, battle, unit) if unit.riding else battle
    return battle.but(sides=tuple(dict.fromkeys(unit.side for unit in battle.units.values())))


def _join(battle: Battle, unit: Unit) -> Battle:
    if unit.name in battle.units:
        raise BadInput(f'there are two units called "{unit.name}". Rename one.', "name")
    if not unit.side:
        raise BadInput("this key is missing. Say whose unit it is.", "side")
    if unit.at and not unit.riding:
        with within("at"):
            if other := battle.standing().get(battle.map.check(unit.at)):
                raise BadInput(f"{other.name} is in {unit.at} already. A hex holds one unit.")
    return battle.put(unit)


def _seat(table: Table, battle: Battle, rider: Unit) -> Battle:
    if not rider.riding or rider.riding not in battle.units:
        raise BadInput(unknown("unit", rider.riding, battle.units))
    carrier, on_foot = battle[rider.riding], rider.but(riding=None, at=None)
    at_rest = carrier.but(marker=None, morale=Morale.STEADY, immobilised=False)  # when it mounted
    try:
        check_mount(table, battle.put(on_foot), on_foot, at_rest)
    except Refused as reason:
        raise BadInput(str(reason)) from None
    return battle.put(rider.but(at=carrier.at))
