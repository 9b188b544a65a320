"""Where a unit should move: for the shot it gets, the fire it draws and the goal it nears."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, inf
from operator import itemgetter

from tableside.engine import Value
from tableside.games.alpha_strike.bots.appraisal import Facts
from tableside.games.alpha_strike.bots.arena import Skirmish
from tableside.games.alpha_strike.bots.field import Field, Spot
from tableside.games.alpha_strike.bots.forms import Form, Gait
from tableside.games.alpha_strike.bots.gunnery import marked
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.combat.artillery import artillery
from tableside.games.alpha_strike.equipment.cargo import room
from tableside.games.alpha_strike.positions import HEX, Point
from tableside.games.alpha_strike.units import Mode

CAUTION = 0.4  # the share of the enemy's fire that a unit expects to draw
HASTE = 0.05  # of a goal's points, lost for each inch short of it
PURSUIT = 2  # points that closing with the enemy is worth, to a unit with no other goal
CLOSE = 6  # inches
BESIDE = 1.5 * HEX  # near enough to touch a crate or a minefield
SWEPT = 1.5  # points that clearing a minefield is worth, for each level of its density
CROWDED = 30  # inches that a unit will go out of its way for a goal that no friend has
SECOND_LOOKS = 4  # the best moves that are weighed again for mines and smoke
SMOKED = 0.5  # the share of fire that gets through smoke

Move = tuple[float, Gait, Spot]
_POINTS = itemgetter(0)


class Goal(Value):
    prize: object
    at: Point
    radius: float
    points: float
    bonus: float  # for being there


def goal_of(arena: Skirmish, piece: Piece, claimed: list[object]) -> Goal:
    """A crate or a minefield if it is equipped for one, else an objective, else the enemy."""
    goals = [goal for goal in _errands(arena, piece) if goal.prize not in claimed]
    goals = goals or _objectives(arena.field)
    if not goals:
        # Roughly where it is, so that there are few ways to work out.
        x, y = (
            (inches // CLOSE + 0.5) * CLOSE
            for inches in arena.nearest_enemy(piece, piece.point).point
        )
        return Goal(None, (x, y), CLOSE, PURSUIT, 0)
    goal = min(goals, key=lambda g: dist(piece.point, g.at) + CROWDED * claimed.count(g.prize))
    if goal.prize in claimed:
        return goal.but(points=goal.points / 2, bonus=0, radius=2 * goal.radius)
    return goal


@lru_cache(maxsize=2)
def _objectives(field: Field) -> list[Goal]:
    objectives = field.ground.objectives
    return [Goal(each.at, each.at, each.radius, each.points, each.points) for each in objectives]


def _errands(arena: Skirmish, piece: Piece) -> Iterator[Goal]:
    if "CT" in piece.form.specials:
        free = room(arena.appraiser.table, piece.unit)
        for name, crate in arena.lying.items():
            if crate.tons <= free:
                yield Goal(name, crate.at, BESIDE, crate.points / 2, crate.points)
    if "MSW" in piece.form.specials:
        for name, spot in arena.minefields.items():
            points = SWEPT * arena.battle.minefields[name].density
            yield Goal(name, spot.point, BESIDE, points, points)


def best_move(
    arena: Skirmish, piece: Piece, gaits: tuple[Gait, ...], goal: Goal
) -> tuple[Gait, Spot]:
    here, field, duels = piece.spot, arena.field, arena.appraisal.duels
    enemies = [enemy for enemy in arena.enemies[piece.unit.side] if not enemy.unit.token]
    foes = [(e.sights(piece), e.pip, e.form.exposed, duels[e.form.armed]) for e in enemies]
    way, lines = field.way_to(goal.at, goal.radius, piece.going), field.lines
    bonus, fear = goal.bonus, CAUTION * piece.pip
    slope = HASTE * goal.points * bool(arena.turns_left)
    taken = arena.taken() - {here}
    moves: list[Move] = []
    for gait in gaits:
        armed, exposed = gait.after.armed, gait.after.exposed
        shelling = _shelling(arena, piece, armed) if artillery in armed.lobbed else 0
        at = duels[armed]
        exchanges = [(s.codes, s.trace, pip, at[them], by[exposed]) for s, pip, them, by in foes]
        # With no shot to hope for, a spot is worth its progress at most.
        floor = -inf if armed.may_attack else max(map(_POINTS, moves), default=-inf)
        still = gait.mode is Mode.STANDSTILL
        for end in (here,) if still else field.ends(here, gait.inches, gait.going, goal.at):
            progress = -slope * short if (short := way[index := end.index]) else bonus
            if progress < floor or end in taken:
                continue
            best = drawn = 0.0
            for codes, trace, pip, ours, theirs in exchanges:
                if line := lines[codes[index] or trace(end)]:  # `sights[end]`, without the call
                    drawn += theirs[line.out]
                    if (shot := pip * ours[line.back]) > best:
                        best = shot
            moves.append((shelling + best - fear * drawn + progress, gait, end))
    moves.sort(key=_POINTS, reverse=True)
    return _second_look(arena, piece, moves) or (gaits[-1], here)


def _shelling(arena: Skirmish, piece: Piece, form: Form) -> float:
    """What its artillery should do from anywhere near here, with a friend to spot."""
    enemy = arena.nearest_enemy(piece, piece.point)
    facts = Facts(marked(arena, form, dist(piece.point, enemy.point)), spotter=form.plain.watching)
    return enemy.pip * arena.appraisal.attack(artillery, form, enemy.form.exposed, facts)


def _second_look(arena: Skirmish, piece: Piece, moves: list[Move]) -> tuple[Gait, Spot] | None:
    """The best move that is not barred by an enemy, once mines and smoke are counted."""
    looked: list[Move] = []
    for points, gait, end in moves:
        if arena.in_the_way(piece, gait, end):
            continue
        if not (arena.minefields or arena.clouds):
            return gait, end
        for name in arena.mines_on(piece, gait, end):
            density = arena.battle.minefields[name].density
            points -= piece.pip * arena.appraisal.minefield(piece.form.exposed, density)
        looked.append((points + _smoke_shift(arena, piece, gait.after, end), gait, end))
        if len(looked) == SECOND_LOOKS:
            break
    return max(looked, key=_POINTS)[1:] if looked else None


def _smoke_shift(arena: Skirmish, piece: Piece, form: Form, end: Spot) -> float:
    """The fire that smoke would spare it there, less the shot that smoke would spoil."""
    duels, spared, clear, hazy = arena.appraisal.duels, 0.0, 0.0, 0.0
    for enemy in arena.enemies[piece.unit.side] if arena.clouds else ():
        if line := enemy.spot.lines[end]:
            shot = enemy.pip * duels[form.armed][enemy.form.exposed][line.back]
            clear = max(clear, shot)
            if arena.clouds_between(end.point, enemy.point):
                shot *= SMOKED
                spared += (1 - SMOKED) * duels[enemy.form.armed][form.exposed][line.out]
            hazy = max(hazy, shot)
    return CAUTION * piece.pip * spared - (clear - hazy)
