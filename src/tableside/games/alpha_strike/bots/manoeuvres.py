"""Where a unit should move: for the shot it gets, the fire it draws and the goal it nears."""

from collections.abc import Iterator
from math import dist, inf
from operator import itemgetter

from tableside.engine import Value
from tableside.games.alpha_strike.bots.arena import AlphaStrikeArena
from tableside.games.alpha_strike.bots.battlefield import Spot
from tableside.games.alpha_strike.bots.evaluation import AttackFacts
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.bots.stand_ins import MoveType, StandIn
from tableside.games.alpha_strike.bots.targeting import rounded_range
from tableside.games.alpha_strike.combat.artillery import artillery
from tableside.games.alpha_strike.equipment.cargo import room
from tableside.games.alpha_strike.positions import HEX, Point
from tableside.games.alpha_strike.units import Mode

CAUTION = 0.4  # the share of enemy fire that a unit expects to draw; with more, it prizes cover
HASTE = 0.05  # of a goal's points, lost for each inch short of it
PURSUIT = 2  # points that closing with the enemy is worth, to a unit with no other goal
CLOSE = 6  # inches
BESIDE = 1.5 * HEX  # near enough to touch a crate or a minefield
SWEPT = 1.5  # points that clearing a minefield is worth, for each level of its density
CROWDED = 30  # inches that a unit will go out of its way for a goal that no friend has
RECHECKED = 4  # the best moves that are weighed again for mines and smoke
SMOKED = 0.5  # the share of fire that gets through smoke

ScoredMove = tuple[float, MoveType, Spot]
_POINTS = itemgetter(0)


class Goal(Value):
    """A place for a unit to make for, and what reaching it is worth."""

    key: object
    at: Point
    radius: float
    points: float
    bonus: float  # for being there


def goal_of(arena: AlphaStrikeArena, piece: Piece, claimed: list[object]) -> Goal:
    """A crate or a minefield if it is equipped for one, else an objective, else the enemy."""
    objectives = arena.ground.objectives
    goals = [goal for goal in _equipment_goals(arena, piece) if goal.key not in claimed]
    goals = goals or [Goal(o.at, o.at, o.radius, o.points, o.points) for o in objectives]
    if not goals:
        # Roughly where it is, so that there are few routes to work out.
        enemy = arena.nearest_enemy(piece, piece.point)
        x, y = ((inches // CLOSE + 0.5) * CLOSE for inches in enemy.point)
        return Goal(None, (x, y), CLOSE, PURSUIT, 0)
    goal = min(goals, key=lambda g: dist(piece.point, g.at) + CROWDED * claimed.count(g.key))
    if goal.key in claimed:
        return goal.but(points=goal.points / 2, bonus=0, radius=2 * goal.radius)
    return goal


def _equipment_goals(arena: AlphaStrikeArena, piece: Piece) -> Iterator[Goal]:
    if "CT" in piece.stand_in.specials:
        free = room(arena.appraiser.table, piece.unit)
        for name, crate in arena.loose_crates.items():
            if crate.tons <= free:
                yield Goal(name, crate.at, BESIDE, crate.points / 2, crate.points)
    if "MSW" in piece.stand_in.specials:
        for name, spot in arena.minefields.items():
            points = SWEPT * arena.battle.minefields[name].density
            yield Goal(name, spot.point, BESIDE, points, points)


def best_move(
    arena: AlphaStrikeArena, piece: Piece, move_types: tuple[MoveType, ...], goal: Goal
) -> tuple[MoveType, Spot]:
    """The move with the best sum of damage dealt, damage risked and progress to the goal.

    Cover counts through the damage risked, which `CAUTION` weighs.
    """
    here, field, fire = piece.spot, arena.field, arena.evaluator.direct_fire
    enemies = [enemy for enemy in arena.enemies[piece.unit.side] if not enemy.unit.token]
    foes = [
        (e.sights(piece), e.pip, e.stand_in.as_target, fire[e.stand_in.as_attacker])
        for e in enemies
    ]
    distances, lines = field.distances_to(goal.at, goal.radius, piece.mobility), field.lines
    bonus, fear = goal.bonus, CAUTION * piece.pip
    slope = HASTE * goal.points * bool(arena.turns_left)
    taken = arena.taken() - {here}
    moves: list[ScoredMove] = []
    for move_type in move_types:
        as_attacker, as_target = move_type.after.as_attacker, move_type.after.as_target
        shelling = _shelling(arena, piece, as_attacker) if artillery in as_attacker.indirect else 0
        at = fire[as_attacker]
        exchanges = [(s.codes, s.trace, pip, at[them], by[as_target]) for s, pip, them, by in foes]
        # With no shot to hope for, a spot is worth its progress at most.
        floor = -inf if as_attacker.may_attack else max(map(_POINTS, moves), default=-inf)
        still = move_type.mode is Mode.STANDSTILL
        inches, mobility = move_type.inches, move_type.mobility
        for end in (here,) if still else field.ends(here, inches, mobility, goal.at):
            progress = -slope * short if (short := distances[index := end.index]) else bonus
            if progress < floor or end in taken:
                continue
            best = drawn = 0.0
            for codes, trace, pip, ours, theirs in exchanges:
                if line := lines[codes[index] or trace(end)]:  # `sights[end]`, without the call
                    drawn += theirs[line.out]
                    if (shot := pip * ours[line.back]) > best:
                        best = shot
            moves.append((shelling + best - fear * drawn + progress, move_type, end))
    moves.sort(key=_POINTS, reverse=True)
    return _best_clear_move(arena, piece, moves) or (move_types[-1], here)


def _shelling(arena: AlphaStrikeArena, piece: Piece, stand_in: StandIn) -> float:
    """What its artillery should do from anywhere near here, with a friend to spot."""
    enemy = arena.nearest_enemy(piece, piece.point)
    inches = rounded_range(arena, stand_in, dist(piece.point, enemy.point))
    facts = AttackFacts(inches, spotter=stand_in.plain.as_spotter)
    return enemy.pip * arena.evaluator.attack(artillery, stand_in, enemy.stand_in.as_target, facts)


def _best_clear_move(
    arena: AlphaStrikeArena, piece: Piece, moves: list[ScoredMove]
) -> tuple[MoveType, Spot] | None:
    """The best move that is not barred by an enemy, once mines and smoke are counted."""
    looked: list[ScoredMove] = []
    for points, move_type, end in moves:
        if arena.in_the_way(piece, move_type, end):
            continue
        if not (arena.minefields or arena.clouds):
            return move_type, end
        for name in arena.mines_on(piece, move_type, end):
            density = arena.battle.minefields[name].density
            points -= piece.pip * arena.evaluator.minefield(piece.stand_in.as_target, density)
        looked.append((points + _smoke_shift(arena, piece, move_type.after, end), move_type, end))
        if len(looked) == RECHECKED:
            break
    return max(looked, key=_POINTS)[1:] if looked else None


def _smoke_shift(arena: AlphaStrikeArena, piece: Piece, stand_in: StandIn, end: Spot) -> float:
    """The fire that smoke would spare it there, less the shot that smoke would spoil."""
    damage, spared, clear, hazy = arena.evaluator.shot, 0.0, 0.0, 0.0
    for enemy in arena.enemies[piece.unit.side] if arena.clouds else ():
        if line := enemy.spot.lines[end]:
            shot = enemy.pip * damage(stand_in, enemy.stand_in, line.back)
            clear = max(clear, shot)
            if arena.clouds_between(end.point, enemy.point):
                shot *= SMOKED
                spared += (1 - SMOKED) * damage(enemy.stand_in, stand_in, line.out)
            hazy = max(hazy, shot)
    return CAUTION * piece.pip * spared - (clear - hazy)
