"""Where a unit should move: for the shot it gets, the fire it draws and the goal it nears."""

from dataclasses import dataclass
from math import dist, inf
from operator import itemgetter

from tableside.games.alpha_strike.equipment.cargo import room
from tableside.games.alpha_strike.positions import HEX, Point, depth_in_strip
from tableside.games.alpha_strike.tactics.appraisal import Form, Gait
from tableside.games.alpha_strike.tactics.arena import Skirmish
from tableside.games.alpha_strike.tactics.ground import Spot
from tableside.games.alpha_strike.tactics.gunnery import turns_left, worth_of_a_pip
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.open_table import toward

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


@dataclass(slots=True)
class Goal:
    prize: object
    at: Point
    radius: float
    points: float
    bonus: float  # for being there


def goal_of(arena: Skirmish, unit: Unit, claimed: list[object]) -> Goal:
    """A crate or a minefield if it is equipped for one, else an objective, else the enemy."""
    here, form = arena.pieces[unit.name].spot.point, arena.form(unit)
    goals = [Goal(o, o.at, o.radius, o.points, o.points) for o in arena.ground.objectives]
    errands = []
    if "CT" in form.specials:
        free = room(arena.appraiser.table, unit)
        crates = (crate for crate in arena.lying.values() if crate.tons <= free)
        errands += [
            Goal(crate, crate.at, BESIDE, crate.points / 2, crate.points) for crate in crates
        ]
    if "MSW" in form.specials:
        for name, spot in arena.fields():
            points = SWEPT * arena.battle.minefields[name].density
            errands.append(Goal(name, spot.point, BESIDE, points, points))
    goals = [goal for goal in errands if goal.prize not in claimed] or goals
    if not goals:
        enemies = (arena.pieces[e.name].spot.point for e in arena.battle.enemies(unit))
        return Goal(None, min(enemies, key=lambda at: dist(here, at)), CLOSE, PURSUIT, 0)
    goal = min(goals, key=lambda each: dist(here, each.at) + CROWDED * claimed.count(each.prize))
    if goal.prize in claimed:
        goal.points, goal.bonus, goal.radius = goal.points / 2, 0, 2 * goal.radius
    return goal


def best_move(arena: Skirmish, unit: Unit, goal: Goal) -> tuple[Gait, Spot]:
    form, here = arena.form(unit), arena.pieces[unit.name].spot
    enemies = [
        (arena.pieces[enemy.name], arena.form(enemy), worth_of_a_pip(enemy))
        for enemy in arena.battle.enemies(unit)
        if not enemy.token
    ]
    duel, taken, fear = arena.appraisal.duel, arena.taken(), CAUTION * worth_of_a_pip(unit)
    at, radius, bonus = goal.at, goal.radius, goal.bonus
    slope = HASTE * goal.points * bool(turns_left(arena))
    moves: list[Move] = []
    for gait in form.gaits:
        after = gait.after
        foes = [
            (
                piece.spot.lines_aloft if piece.aloft or form.aloft else piece.spot.lines,
                duel(after, other),
                pip,
                duel(other, after),
            )
            for piece, other, pip in enemies
        ]
        for end in _ends(arena, here, gait, goal):
            if end in taken and end is not here:
                continue
            best = drawn = 0.0
            for lines, ours, pip, theirs in foes:
                if line := lines[end]:
                    drawn += theirs[line.out]
                    if (shot := pip * ours[line.back]) > best:
                        best = shot
            short = dist(end.point, at) - radius
            moves.append(
                (best - fear * drawn + (bonus if short <= 0 else -slope * short), gait, end)
            )
    moves.sort(key=itemgetter(0), reverse=True)
    return _second_look(arena, unit, form, moves)


def _ends(arena: Skirmish, here: Spot, gait: Gait, goal: Goal) -> tuple[Spot, ...]:
    """The usual few, and a spot at the goal if that is in reach."""
    if gait.mode is Mode.STANDSTILL:
        return (here,)
    ends = here.moves[gait.inches, gait.going]
    if HEX < dist(here.point, goal.at) <= gait.inches + HEX:
        end = arena.field.spot(toward(goal.at, here.point, HEX))
        if end is not here and arena.field.can_go(here, end, gait.inches, gait.going):
            return (*ends, end)
    return ends


def _second_look(arena: Skirmish, unit: Unit, form: Form, moves: list[Move]) -> tuple[Gait, Spot]:
    battle, best, looks = arena.battle, (-inf, *moves[0][1:]), 0
    for points, gait, end in moves:
        if arena.in_the_way(unit, gait, end):
            continue
        if not (battle.minefields or battle.smoke):
            return gait, end
        for name in arena.mines_on(unit, gait, end):
            density = battle.minefields[name].density
            points -= worth_of_a_pip(unit) * arena.appraisal.minefield(form, density)
        points += _smoke_shift(arena, unit, gait.after, end)
        if points > best[0]:
            best = points, gait, end
        if (looks := looks + 1) == SECOND_LOOKS:
            break
    return best[1], best[2]


def _smoke_shift(arena: Skirmish, unit: Unit, form: Form, end: Spot) -> float:
    """The fire that smoke would spare it there, less the shot that smoke would spoil."""
    clouds = [c for c in arena.battle.smoke.values() if c.at and not c.forming]
    if not clouds:
        return 0
    appraisal, spared, shots = arena.appraisal, 0.0, [(0.0, 0.0)]
    for enemy in arena.battle.enemies(unit):
        there, other = arena.pieces[enemy.name].spot, arena.form(enemy)
        if line := end.lines[there]:
            shot = worth_of_a_pip(enemy) * appraisal.duel(form, other)[line.out]
            smoked = any(
                c.at and depth_in_strip(end.point, there.point, c.at, c.heading, c.length)
                for c in clouds
            )
            shots.append((shot, shot * SMOKED if smoked else shot))
            spared += smoked * (1 - SMOKED) * appraisal.duel(other, form)[line.back]
    clear, hazy = max(shot[0] for shot in shots), max(shot[1] for shot in shots)
    return CAUTION * worth_of_a_pip(unit) * spared - (clear - hazy)


def facing(arena: Skirmish, unit: Unit, end: Spot) -> Point:
    """Toward the nearest enemy."""
    enemies = (arena.pieces[e.name].spot.point for e in arena.battle.enemies(unit) if not e.token)
    return min(enemies, key=lambda at: dist(end.point, at))
