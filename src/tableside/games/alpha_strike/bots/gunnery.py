"""The attacks that a unit could make now, and what each is worth."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Any

from tableside.engine import Value
from tableside.games.alpha_strike.bots.appraisal import Facts
from tableside.games.alpha_strike.bots.arena import Skirmish
from tableside.games.alpha_strike.bots.field import Line, Spot
from tableside.games.alpha_strike.bots.forms import Attack, Form
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.combat import physical, spotting, weapons
from tableside.games.alpha_strike.combat.artillery import artillery
from tableside.games.alpha_strike.positions import HEX

HEAT_DRAG = 0.3  # the share of a shot that a level of heat costs, in each turn to come
SPOTTING_DRAG = 0.5  # points that a spotter's own attack loses
HORIZON = 2  # turns


class Option(Value):
    points: float
    action: Attack
    params: dict[str, Any]  # but for the unit
    answers: dict[Any, Any] | None = None
    aim_point: Spot | None = None


def options(arena: Skirmish, piece: Piece) -> Iterator[Option]:
    form, unit = piece.form.armed, piece.unit
    if unit.turn.attack:
        actions: tuple[Attack, ...] = (artillery,)  # which comes on top of an attack
    else:
        actions = form.direct + form.lobbed
    if unit.turn.worked and not weapons.unfired_artillery(unit):
        actions = tuple(action for action in actions if action is not artillery)
    lobbed = [action for action in form.lobbed if action in actions]
    for enemy in arena.enemies[unit.side]:
        if enemy.unit.structure:
            line = piece.line_to(enemy)
            if line and (smoke := arena.smoke_between(piece, enemy)) != "thick":
                yield from _in_sight(arena, piece, actions, enemy, line, smoke)
            elif lobbed:
                yield from _spotted(arena, piece, lobbed, enemy)


def marked(arena: Skirmish, form: Form, inches: float) -> float:
    """A range rounded up to the next at which anything changes."""
    item = form.item
    marks = (*arena.bands, item.nearest - 0.01, item.reach) if item else arena.bands
    return min([mark for mark in marks if mark >= inches] or [max(marks) + 1])


def _in_sight(
    arena: Skirmish, piece: Piece, actions: Sequence[Attack], enemy: Piece, line: Line, smoke: str
) -> Iterator[Option]:
    attack, form, target = arena.appraisal.attack, piece.form.armed, enemy.form.exposed
    inches, aim = dist(piece.point, enemy.point), {"target": enemy.name}
    facts = Facts(line.out.inches, line.out.cover, smoke, enemy.has_behind(piece.point))
    for action in actions:
        if action is weapons.attack:
            linked = facts.but(network=arena.c3_range(piece.name, enemy.name))
            pips, overheat = _best_overheat(arena, piece, target, linked)
            yield Option(enemy.pip * pips, action, aim, {weapons.OVERHEAT: overheat})
        elif action is not spotting.indirect:
            pips = attack(action, form, target, facts.but(inches=marked(arena, form, inches)))
            yield Option(enemy.pip * pips, action, aim)
    if inches <= HEX and not piece.unit.turn.attack:
        pips = attack(physical.physical, form, target, facts.but(inches=HEX))
        yield Option(enemy.pip * pips, physical.physical, aim)


def _best_overheat(arena: Skirmish, piece: Piece, target: Form, facts: Facts) -> tuple[float, int]:
    """Pips, less what the heat will cost later. A unit that holds its fire cools."""
    attack, unit, form = arena.appraisal.attack, piece.unit, piece.form.armed
    plain = attack(weapons.attack, form, target, facts)
    if not (plain and (unit.card.overheat or unit.heat)):
        return plain, 0
    later = 0 if unit.doomed else min(arena.turns_left, HORIZON)
    drag = HEAT_DRAG * later * max(plain, 1)
    best = plain, 0
    for more in range(1, unit.card.overheat + 1):
        pips = attack(weapons.attack, form, target, facts.but(overheat=more)) - drag * more
        best = max(best, (pips, more))
    return best[0] - drag * unit.heat / 2, best[1]


def _spotted(
    arena: Skirmish, piece: Piece, actions: Sequence[Attack], enemy: Piece
) -> Iterator[Option]:
    """With each friend that could spot. A drone has a stand-in, whose movement counts."""
    table, battle, form = arena.appraiser.table, arena.battle, piece.form.armed
    for eyes in arena.friends[piece.unit.side]:
        line = eyes is not piece and eyes.line_to(enemy)
        if not line or spotting.why_not_spot(table, battle, eyes.unit, enemy.name):
            continue
        stand_in = arena.pieces[spotting.stand_in_for(table, battle, eyes.unit).name]
        busy = stand_in is piece or _has_a_shot(arena, stand_in)
        facts = Facts(
            marked(arena, form, dist(piece.point, enemy.point)),
            line.out.cover,
            arena.smoke_between(eyes, enemy),
            spotter=stand_in.form.watching,
            spotter_attacks=busy,
        )
        params = {"target": enemy.name, "spotter": eyes.name}
        for action in actions:
            points = enemy.pip * arena.appraisal.attack(action, form, enemy.form.exposed, facts)
            points -= SPOTTING_DRAG * (busy and not stand_in.unit.turn.spotting)
            yield Option(points, action, params, {spotting.SPOTTER_ATTACKS: busy})


def _has_a_shot(arena: Skirmish, piece: Piece) -> bool:
    if piece.unit.token or piece.unit.turn.finished:
        return False
    duels = arena.appraisal.duels[piece.form.armed]
    for enemy in arena.enemies[piece.unit.side]:
        if (line := piece.line_to(enemy)) and duels[enemy.form.exposed][line.out]:
            return True
    return False
