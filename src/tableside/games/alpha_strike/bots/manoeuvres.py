"""Where a unit should move: for the shot it gets, the fire it draws and the goal it nears."""

from collections.abc import Iterator
from math import dist, inf
from operator import itemgetter

from tableside.games.alpha_strike.bots.battlefield import Battlefield, Piece, Place
from tableside.games.alpha_strike.bots.evaluation import AttackFacts
from tableside.games.alpha_strike.bots.stand_ins import MoveType, StandIn
from tableside.games.alpha_strike.bots.targeting import rounded_range
from tableside.games.alpha_strike.combat.artillery import artillery
from tableside.games.alpha_strike.equipment.mines import mines_on
from tableside.games.alpha_strike.units import Mode
from tableside.simulation.goals import Goal

CAUTION = 0.4  # the share of enemy fire that a unit expects to draw; with more, it prizes cover
OBJECTIVE = 3  # points that an ordinary goal is worth
HASTE = 0.05  # of a goal's points, lost for each inch short of it
RECHECKED = 4  # the best moves that are weighed again for mines and smoke
SMOKED = 0.5  # the share of fire that gets through smoke

ScoredMove = tuple[float, MoveType, Place]
_POINTS = itemgetter(0)


def best_moves(
    field: Battlefield, piece: Piece, move_types: tuple[MoveType, ...], goal: Goal
) -> Iterator[ScoredMove]:
    """Moves by their sum of damage dealt, damage risked and progress to the goal, the best first.

    Cover counts through the damage risked, which `CAUTION` weighs.
    """
    here, fire, lattice = piece.spot, field.evaluator.direct_fire, field.lattice
    enemies = [enemy for enemy in field.enemies[piece.unit.side] if not enemy.unit.token]
    foes = [
        (e.sights(piece), e.pip, e.stand_in.as_target, fire[e.stand_in.as_attacker])
        for e in enemies
    ]
    distances = lattice.inches_to(goal.at, goal.radius, piece.stand_in.going)
    points, fear = OBJECTIVE * goal.worth, CAUTION * piece.pip
    bonus, slope = points * bool(goal.name), HASTE * points * bool(field.turns_left)
    taken = {p.spot for side in field.friends.values() for p in side if not p.unit.token}
    moves: list[ScoredMove] = []
    for move_type in move_types:
        as_attacker, as_target = move_type.after.as_attacker, move_type.after.as_target
        shelling = _shelling(field, piece, as_attacker) if artillery in as_attacker.indirect else 0
        # With no shot to hope for, a spot is worth its progress at most.
        floor = -inf if as_attacker.may_attack else max(map(_POINTS, moves), default=-inf)
        if floor > bonus:
            continue
        at = fire[as_attacker]
        exchanges = [(sights, pip, at[them], by[as_target]) for sights, pip, them, by in foes]
        still = move_type.mode is Mode.STANDSTILL
        for end in (
            [here] if still else field.ends(here, move_type.inches, move_type.going, goal.at)
        ):
            short = distances[lattice.nearest(end.point) if still else end]
            progress = -slope * short if short else bonus
            if progress < floor or (end in taken and not still):
                continue
            best = drawn = 0.0
            for sights, pip, ours, theirs in exchanges:
                if line := sights[end]:
                    drawn += theirs[line.out]
                    if (shot := pip * ours[line.back]) > best:
                        best = shot
            moves.append((shelling + best - fear * drawn + progress, move_type, end))
    moves.sort(key=_POINTS, reverse=True)
    if field.battle.minefields or field.battle.smoke:
        rechecked = [
            (p + _hazards(field, piece, how, to), how, to) for p, how, to in moves[:RECHECKED]
        ]
        moves[:RECHECKED] = sorted(rechecked, key=_POINTS, reverse=True)
    return iter(moves)


def _shelling(field: Battlefield, piece: Piece, stand_in: StandIn) -> float:
    """What its artillery should do from anywhere near here, with a friend to spot."""
    enemy = field.nearest_enemy(piece)
    inches = rounded_range(field, stand_in, dist(piece.point, enemy.point))
    facts = AttackFacts(inches, spotter=stand_in.plain.as_spotter)
    return enemy.pip * field.evaluator.attack(artillery, stand_in, enemy.stand_in.as_target, facts)


def _hazards(field: Battlefield, piece: Piece, move_type: MoveType, end: Place) -> float:
    """The fire that smoke would spare it, less the shot that smoke would spoil, less any mines."""
    evaluator, stand_in, spared, clear, hazy = field.evaluator, move_type.after, 0.0, 0.0, 0.0
    for enemy in field.enemies[piece.unit.side] if field.battle.smoke else ():
        if line := enemy.spot.lines[end]:
            shot = enemy.pip * evaluator.shot(stand_in, enemy.stand_in, line.back)
            clear = max(clear, shot)
            if field.smoke_between(enemy.unit, end.point) != "none":
                shot *= SMOKED
                spared += (1 - SMOKED) * evaluator.shot(enemy.stand_in, stand_in, line.out)
            hazy = max(hazy, shot)
    entered = mines_on(field.battle, (piece.point, end.point), move_type.mode is Mode.JUMP)
    mined = sum(evaluator.minefield(piece.stand_in.as_target, each.density) for each in entered)
    return piece.pip * (CAUTION * spared - mined) - (clear - hazy)
