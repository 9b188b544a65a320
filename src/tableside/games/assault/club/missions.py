"""How missions are played in Assault, on a map or beside a real board."""

from tableside.engine import Table
from tableside.engine.own_rules import MissionSupport
from tableside.engine.own_rules.missions.support import OnMap
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.corrections import with_strength
from tableside.games.assault.deployment import ROWS, point_of
from tableside.games.assault.turns import end_turn, score, verdict
from tableside.games.assault.views.board import board
from tableside.geometry.hexes import Hex
from tableside.geometry.plane import Point


def _with_last_turn(battle: Battle, turn: int) -> Battle:
    return battle.with_turn(last=turn) if battle.turn else battle.but(last_turn=turn)


def _started(battle: Battle) -> bool:
    if battle.turn:
        return (battle.turn.number, battle.turn.phase) != (1, Phase.INITIATIVE)
    return bool(battle.turns_ended) or not all(unit.fresh for unit in battle.living())


def _take_off(table: Table, battle: Battle, name: str) -> Battle:
    return battle.put(battle[name].eliminated())


def _bring_back(table: Table, battle: Battle, name: str, strength: int | None) -> Battle:
    """One that has not been on the map yet, or is as new, is set up before the next turn."""
    unit, was = battle[name], battle.fallen.get(name)
    if strength and was and not was.fresh:
        return with_strength(table, battle, unit, strength)
    arrives = battle.turn_number + _started(battle)
    back = unit.but(strength=strength or unit.card.strength, arrives=arrives)
    return battle.but(fallen=battle.fallen.without(name)).put(back)


def hex_at(battle: Battle, point: Point) -> Hex:
    """The hex at a point of a mission's table, on which each hex is a square."""
    column, row = (
        min(int(point[0]) + 1, battle.map.columns),
        min(int(point[1]) + 1, battle.map.rows),
    )
    return Hex.at(max(column, 1), max(row, 1))


MISSIONS = MissionSupport(
    turn=lambda battle: battle.turn_number,
    last_turn=lambda battle: battle.turn.last if battle.turn else battle.last_turn,
    with_last_turn=_with_last_turn,
    started=_started,
    end_turn=end_turn,
    verdict=verdict,
    score=score,
    score_stat="Objectives",
    secrets=board,
    strength=lambda unit: unit.strength,
    take_off=_take_off,
    bring_back=_bring_back,
    riders=Battle.riders,
    may_leave=lambda unit: bool(unit.marker) and not unit.riding,
    marked=lambda battle: sorted(hex for hex, it in battle.map.places.items() if it.objective),
    on_map=OnMap(
        size=lambda battle: (battle.map.columns, battle.map.rows) if battle.mapped else None,
        where=lambda battle, unit: point_of(unit.at) if unit.at and not unit.riding else None,
        strip=lambda battle: battle.deployment or ROWS,
        reach=0,
        hex_at=hex_at,
        apart=lambda hex, unit: unit.at.distance(Hex.named(hex)),
    ),
)
