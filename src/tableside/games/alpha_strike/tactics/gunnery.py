"""The attacks that a unit could make now, and what each is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist
from typing import Any

from tableside.engine import Refused
from tableside.games.alpha_strike.combat import physical, shots, spotting, weapons
from tableside.games.alpha_strike.positions import HEX
from tableside.games.alpha_strike.tactics.appraisal import Attack, Form
from tableside.games.alpha_strike.tactics.arena import Skirmish
from tableside.games.alpha_strike.tactics.ground import Line, Spot
from tableside.games.alpha_strike.units import Unit

TOKEN = 1.5  # points that a drone or a sensor is worth
HEAT_DRAG = 0.3  # the share of a shot that a level of heat costs, in each turn to come
SPOTTING_DRAG = 0.5  # points that a spotter's own attack loses
HORIZON = 2  # turns


@dataclass(slots=True)
class Option:
    points: float
    action: Attack
    params: dict[str, Any]  # but for the unit
    answers: dict[Any, Any] = field(default_factory=dict)
    aim_point: Spot | None = None


def worth_of_a_pip(unit: Unit) -> float:
    """More as it nears its end, which is what makes a side finish what it has begun."""
    if unit.doomed or unit.token:
        return TOKEN * unit.structure / 2
    card, left = unit.card, unit.armour + unit.structure
    return 2 * (card.points or 1) / (card.armour + card.structure + max(left, 2))


def turns_left(arena: Skirmish) -> int:
    """After this one."""
    return arena.battle.scenario.turns - arena.turn(arena.battle)


def smoke_between(arena: Skirmish, eyes: Unit, target: Unit) -> str:
    if not arena.battle.smoke:
        return "none"
    try:
        return shots.smoke_on(arena.appraiser.table, arena.battle, eyes, target.name, target.at)
    except Refused:
        return "thick"


def options(arena: Skirmish, unit: Unit) -> Iterator[Option]:
    form, piece = arena.form(unit), arena.pieces[unit.name]
    for enemy in arena.battle.enemies(unit):
        if enemy.doomed:
            continue
        line = piece.line_to(arena.pieces[enemy.name])
        if line:
            yield from _in_sight(arena, unit, form, enemy, line)
        if form.lobbed:
            yield from _lobbed(arena, unit, form, enemy, line)


def _in_sight(arena: Skirmish, unit: Unit, form: Form, enemy: Unit, line: Line) -> Iterator[Option]:
    attack, target = arena.appraisal.attack, arena.form(enemy)
    here, there = arena.pieces[unit.name].spot.point, arena.pieces[enemy.name]
    inches, pip, aim = dist(here, there.spot.point), worth_of_a_pip(enemy), {"target": enemy.name}
    facts = line.out.cover, smoke_between(arena, unit, enemy), there.has_behind(here)
    for action in form.direct:
        if action is weapons.attack:
            pips, overheat = _best_overheat(arena, unit, form, target, line.out.inches, facts)
            yield Option(pip * pips, action, aim, {weapons.OVERHEAT: overheat})
        else:
            yield Option(
                pip * attack(action, form, target, _marked(arena, form, inches), *facts),
                action,
                aim,
            )
    if inches <= HEX:
        yield Option(pip * arena.appraisal.blow(form, target), physical.physical, aim)


def _best_overheat(
    arena: Skirmish,
    unit: Unit,
    form: Form,
    target: Form,
    inches: float,
    facts: tuple[str, str, bool],
) -> tuple[float, int]:
    """Pips, less what the heat will cost later. A unit that holds its fire cools."""
    attack = arena.appraisal.attack
    plain = attack(weapons.attack, form, target, inches, *facts)
    if not (plain and (unit.card.overheat or unit.heat)):
        return plain, 0
    later = 0 if unit.doomed else min(turns_left(arena), HORIZON)
    drag = HEAT_DRAG * later * max(plain, 1)
    return max(
        (
            attack(weapons.attack, form, target, inches, *facts, more)
            - drag * (more + unit.heat / 2),
            more,
        )
        for more in range(unit.card.overheat + 1)
    )


def _marked(arena: Skirmish, form: Form, inches: float) -> float:
    """A range rounded up to the next at which anything changes."""
    item = form.item
    marks = (*arena.bands, item.nearest - 0.01, item.reach) if item else arena.bands
    return min((mark for mark in marks if mark >= inches), default=max(marks) + 1)


def _lobbed(
    arena: Skirmish, unit: Unit, form: Form, enemy: Unit, line: Line | None
) -> Iterator[Option]:
    appraisal, there = arena.appraisal, arena.pieces[enemy.name]
    target, pip = arena.form(enemy), worth_of_a_pip(enemy)
    inches = _marked(arena, form, dist(arena.pieces[unit.name].spot.point, there.spot.point))
    smoke = smoke_between(arena, unit, enemy) if line else "thick"
    if line and smoke != "thick":
        for action in form.lobbed:
            if action is not spotting.indirect:
                pips = appraisal.attack(action, form, target, inches, line.out.cover, smoke)
                yield Option(pip * pips, action, {"target": enemy.name})
        return
    for spotter, stand_in, cover in _spotters(arena, unit, enemy):
        busy = stand_in.name == unit.name or _has_a_shot(arena, stand_in)
        seen = cover, smoke_between(arena, spotter, enemy), False, 0, arena.form(stand_in), busy
        params = {"target": enemy.name, "spotter": spotter.name}
        for action in form.lobbed:
            points = pip * appraisal.attack(action, form, target, inches, *seen)
            points -= SPOTTING_DRAG * (busy and not stand_in.turn.spotting)
            yield Option(points, action, params, {spotting.SPOTTER_ATTACKS: busy})


def _spotters(arena: Skirmish, unit: Unit, enemy: Unit) -> Iterator[tuple[Unit, Unit, str]]:
    """Each friend that could spot, the unit whose movement counts, and the cover that it sees."""
    table, battle, there = arena.appraiser.table, arena.battle, arena.pieces[enemy.name]
    for friend in battle.standing(unit.side):
        line = friend is not unit and arena.pieces[friend.name].line_to(there)
        if line and not spotting.why_not_spot(table, battle, friend, enemy.name):
            yield friend, spotting.stand_in_for(table, battle, friend), line.out.cover


def _has_a_shot(arena: Skirmish, unit: Unit) -> bool:
    if unit.token or unit.turn.finished:
        return False
    appraisal, piece = arena.appraisal, arena.pieces[unit.name]
    form = arena.form(unit)
    return any(
        appraisal.duel(form, arena.form(enemy))[line.out]
        for enemy in arena.battle.enemies(unit)
        if (line := piece.line_to(arena.pieces[enemy.name]))
    )
