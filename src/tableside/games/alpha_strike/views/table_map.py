"""A battle on a map: its picture, and what a unit sees from a place."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from tableside.engine import Board, FrozenMap, Refused, Table, UnitCard
from tableside.engine.widgets.look import Look, Sighting
from tableside.engine.widgets.table_map import Patch, Pin, TableMap, Token
from tableside.games.alpha_strike import sight
from tableside.games.alpha_strike.battle import Battle, Cloud
from tableside.games.alpha_strike.combat import facts, shots
from tableside.games.alpha_strike.equipment.mines import TEMPLATE
from tableside.games.alpha_strike.movement import Moving, move
from tableside.games.alpha_strike.objectives import holder, objectives_in_play
from tableside.games.alpha_strike.positions import HEX, along, distance
from tableside.games.alpha_strike.terrain import OPEN_TABLE, point_of, terrain_at
from tableside.games.alpha_strike.units import Mode, ThisTurn, Unit
from tableside.geometry.plane import Point
from tableside.open_table.views import labels, picture

_MARKS = {
    Mode.STANDSTILL: "St",
    Mode.GROUND: "Mv",
    Mode.JUMP: "Jp",
    Mode.SPRINT: "Sp",
    Mode.MINIMUM: "Mv",
}


def table_map(table: Table, battle: Battle, cards: Mapping[str, UnitCard]) -> TableMap:
    """The map, with a token for each unit on the table."""
    tokens = (token(battle, unit, cards[unit.name]) for unit in battle.living() if unit.at)
    shown = picture(table, OPEN_TABLE, battle, battle.before_play, _pins(table, battle), tokens)
    clouds = (_strip(c, c.at) for c in battle.smoke.values() if isinstance(c.at, tuple))
    return shown.but(patches=(*shown.patches, *clouds))


def token(battle: Battle, unit: Unit, card: UnitCard) -> Token:
    """A unit's token. A rider, a drone or a sensor is drawn small, and a little to one side."""
    (x, y), small = point_of(unit) or (0, 0), bool(unit.riding or unit.token)
    names = tuple(u.name for u in battle.units.values() if u.side == unit.side)
    names += (unit.name,) * (unit.name not in names)
    state = f"armour {unit.armour}, structure {unit.structure}"
    return Token(
        (x + 0.9 * small, y + 0.9 * small),
        unit.name,
        battle.sides.index(unit.side),
        labels(names)[unit.name],
        OPEN_TABLE.radius * (0.8 if small else 1.2),
        text=", ".join((state, *(badge.text for badge in card.badges))),
        mark="✕" if unit.doomed else _MARKS.get(unit.turn.mode or Mode.IMMOBILE, ""),
        strength=(unit.armour + unit.structure) / (unit.card.armour + unit.card.structure),
        facing=None if small or unit.card.is_infantry else unit.faces,
        ready=card.ready or (battle.before_play and not small),
    )


def _strip(cloud: Cloud, at: Point) -> Patch:
    ends = [along(at, cloud.heading, way * cloud.length / 2) for way in (1, -1)]
    sides = ((ends[0], 1), (ends[1], 1), (ends[1], -1), (ends[0], -1))
    corners = tuple(along(end, cloud.heading + 90, way * HEX / 2) for end, way in sides)
    return Patch(corners, "smoke", cloud.name + ", still forming" * cloud.forming, "Smoke")


def _pins(table: Table, battle: Battle) -> Iterator[Pin]:
    for objective in objectives_in_play(battle):
        side = holder(table, battle, objective)
        text = f"Objective, {objective.points} points a turn, held by {side or 'nobody'}"
        index = battle.sides.index(side) if side else None
        yield Pin(objective.at, "objective", objective.radius, "", text, index)
    for name, at in battle.crates.items():
        yield Pin(at, "item", 0.6, "Crate", name)
    for field in battle.minefields.values():
        if field.at:
            yield Pin(
                field.at, "hazard", TEMPLATE, "Mines", f"{field.name}, density {field.density}"
            )


def look(table: Table, battle: Battle, name: str, keys: Mapping[str, Any] | None) -> Look:
    """The enemies that a unit sees, as they stand now, with its weapons' shot at each."""
    if not (battle.ground and name in battle.units and battle[name].at):
        return Look()
    there = battle.but(order=None, result=None, minefields=FrozenMap())
    if keys and keys["do"] == "move":
        there = _moved(table, there, Moving(name, keys["mode"], to=tuple(keys["to"])))
    elif keys:
        there = OPEN_TABLE.set_down(there, there[name], tuple(keys["to"]))
    unit = there[name]
    if unit.turn.finished:
        there = there.put(unit := unit.but(turn=ThisTurn(unit.turn.mode)))
    bands, sightings = shots.bands(table, there), []
    for enemy in sorted(there.enemies(unit), key=lambda u: distance(unit.at, u.at) or 0):
        inches = distance(unit.at, enemy.at) or 0
        if (band := shots.band_at(bands, inches)) and sight.has_sight(table, there, unit, enemy):
            theirs, ours = (_cover(table, there, *pair) for pair in ((unit, enemy), (enemy, unit)))
            parts = [
                f"{inches:.0f}″ ({band})",
                theirs,
                *["its rear"] * bool(sight.has_behind(enemy, unit.at)),
            ]
            shot = FrozenMap(do="attack", unit=name, target=enemy.name)
            sightings.append(Sighting(enemy.name, f"{', '.join(parts)}. {name} has {ours}", shot))
    terrain = terrain_at(table, battle.ground, point_of(unit) or (0, 0))
    return Look(
        f"{terrain.label}: {terrain}" if terrain else "Open ground", tuple(sightings), there
    )


def _moved(table: Table, battle: Battle, moving: Moving) -> Battle:
    with suppress(Refused):
        return move(table, battle, moving)
    return battle


def _cover(table: Table, battle: Battle, eyes: Unit, target: Unit) -> str:
    cover = sight.cover_from(table, battle, eyes, target) or "open"
    words = {
        "open": "no cover",
        "partial": "partial cover",
        "partial-woods": "partial cover and woods",
    }
    return words.get(cover) or facts.COVERS[cover].lower()


def with_pins(board: Board, pins: Iterable[Pin]) -> Board:
    """The board with more pins on its map, if it has one."""
    if not isinstance(board.map, TableMap):
        return board
    return board.but(map=board.map.but(pins=(*board.map.pins, *pins)))
