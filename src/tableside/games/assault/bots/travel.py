"""How the bot gets about: the risks of a way, and the use of its transports."""

from collections.abc import Iterator
from itertools import pairwise

from tableside.engine import Refused
from tableside.games.assault import movement, towing
from tableside.games.assault.bots import evaluation
from tableside.games.assault.bots.battlefield import Battlefield, Piece
from tableside.games.assault.mines import mined, suspect
from tableside.games.assault.movement import Pace
from tableside.games.assault.retreat import landings
from tableside.games.assault.terrain_damage import terrain_attacks
from tableside.games.assault.turns import turn_of
from tableside.games.assault.units import Unit, corner_toward
from tableside.geometry.hexes import Hex
from tableside.simulation.player import Decision

REAL = 0.5  # the share of face-down markers that are no dummies
NEAR = 2  # hexes from its goal, at which a passenger walks


def wants_a_lift(unit: Unit) -> bool:
    """Whether a unit is better set up aboard a transport."""
    return unit.gun or "slow" in unit.card.traits


def _step_risk(field: Battlefield, piece: Piece, start: Hex, end: Hex) -> float:
    battle, unit, once = field.battle, piece.unit, field.once
    attacks = terrain_attacks(field.table, battle, unit, start, end)
    share: float = sum(once(evaluation.terrain_harm, piece.recovered, each) for each in attacks)
    if suspect(battle, unit, end):
        known = mined(battle, unit, end)
        harm = sum(once(evaluation.mine_harm, piece.recovered, seen) for seen in (known, True))
        share += harm * (1 if known else REAL)  # in, and out again
    return share * piece.points


def risks(field: Battlefield, piece: Piece, pace: Pace) -> dict[Hex, float]:
    """Where a move could end, and the points that mines and the ground should cost on the way.

    Tracing each way is slow, so with no mines about only the last hex is counted.
    """
    battle, unit = field.battle, piece.unit
    if not field.mines_about:
        ends = dict.fromkeys(field.terrain.ends(unit, pace), 0.0)
        rough = (hex for hex in field.terrain.rough if hex in ends) if unit.vehicle else ()
        return ends | {hex: _step_risk(field, piece, hex, hex) for hex in rough}
    try:
        ways = movement.reach(field.table, battle, unit, pace)
    except Refused:
        return {}
    found: dict[Hex, float] = {}
    for end, route in ways.items():
        if end.hex != piece.hex and end.hex not in found:
            steps = pairwise(dict.fromkeys((piece.hex, *(leg.hex for leg in route))))
            found[end.hex] = sum(_step_risk(field, piece, *step) for step in steps)
    return found


def getting_down(field: Battlefield, rider: Piece, goal: Hex) -> Iterator[Decision]:
    """Orders that put a passenger down, once it has a shot, is near its goal, or is late."""
    battle, unit = field.battle, rider.unit
    turn, hexes = turn_of(battle), landings(field.table, battle, unit)
    prospects = field.prospects(rider, hexes)
    there = rider.apart[goal] <= NEAR or any(shot for shot, _ in prospects.values())
    if not (unit.riding and (there or 2 * turn.number > turn.last)):
        return
    for hex in sorted(hexes, key=lambda hex: prospects[hex][1] - prospects[hex][0]):
        ahead = min(
            (enemy.hex for enemy in field.enemies[unit.side]), key=hex.distance, default=goal
        )
        faces = corner_toward(hex, ahead)
        if unit.card.must_be_towed:
            unhitch = towing.Unhitch(unit.riding, hex, faces, gun=unit.name)
            yield Decision(towing.unhitch, unhitch, "It is far enough forward")
        else:
            dismount = movement.Dismount(unit.name, hex, faces if unit.gun else None)
            yield Decision(movement.dismount, dismount, "It is far enough forward")
