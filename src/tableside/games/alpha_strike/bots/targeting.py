"""The attacks that a unit could make now, and what each is worth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import dist
from typing import Any

from tableside.engine import Refused
from tableside.engine.core.questions import GivenAnswer, GivenAnswers, Question
from tableside.games.alpha_strike import sight
from tableside.games.alpha_strike.bots.battlefield import Battlefield, Piece
from tableside.games.alpha_strike.bots.evaluation import AttackFacts, View
from tableside.games.alpha_strike.bots.hints import Attack, Scored
from tableside.games.alpha_strike.bots.stand_ins import StandIn
from tableside.games.alpha_strike.combat import networks, physical, spotting, structures, weapons
from tableside.games.alpha_strike.combat.artillery import artillery
from tableside.games.alpha_strike.combat.extra_attacks import extra_attack
from tableside.games.alpha_strike.combat.extra_weapons import unfired_extras
from tableside.games.alpha_strike.positions import HEX
from tableside.games.alpha_strike.terrain import OPEN_TABLE
from tableside.simulation.player import Decision

HEAT_DRAG = 0.3  # the share of a shot that a level of heat costs, in each turn to come
SPOTTING_DRAG = 0.5  # points that a spotter's own attack loses
EXTRA_ATTACK = 0.01  # pips: a beacon or taser costs nothing, so it is fired last
HORIZON = 2  # turns
DEMOLITION = 8  # points that a point of damage to an objective is worth


def options(field: Battlefield, piece: Piece) -> Iterator[Scored]:
    """Each attack on an enemy that a unit could make now."""
    stand_in, unit = piece.stand_in.as_attacker, piece.unit
    if unit.turn.attack:
        further: dict[str, Attack] = {"weapon": weapons.attack, "indirect": spotting.indirect}
        again = partial(weapons.may_attack_again, field.table, unit)
        # Artillery comes on top of an attack.
        actions: tuple[Attack, ...] = (
            artillery,
            *(further[k] for k in weapons.ATTACK_KINDS[:2] if again(k)),
        )
    else:
        actions = stand_in.direct + stand_in.indirect
    if (unit.turn.worked or unit.turn.attack) and not weapons.unfired_artillery(unit):
        actions = tuple(action for action in actions if action is not artillery)
    extras = unfired_extras(field.table, unit)
    indirect = [action for action in stand_in.indirect if action in actions]
    for enemy in field.enemies[unit.side]:
        if enemy.unit.structure:
            line = piece.line_to(enemy)
            if line and (smoke := field.smoke_between(unit, enemy.point)) != "thick":
                yield from _in_sight(field, piece, actions, enemy, line.out, smoke)
                for code in extras:
                    yield _scored(EXTRA_ATTACK * enemy.pip, extra_attack, piece, enemy, weapon=code)
            elif indirect:
                yield from _spotted(field, piece, indirect, enemy)


def at_objectives(field: Battlefield, piece: Piece) -> Iterator[Scored]:
    """Each attack on a mission's objective that a unit could make now."""
    for label in structures.structures(field.table, field.battle, piece.unit.side):
        with suppress(Refused):
            band = structures.aim_at_structure(field.table, field.battle, piece.unit, label).band
            aimed = structures.AtObjective(piece.name, label)
            points = DEMOLITION * weapons.card_damage(piece.unit, "main", band).points
            yield points, Decision(structures.attack_objective, aimed, "For the mission")


def _scored(
    points: float,
    action: Attack,
    piece: Piece,
    enemy: Piece,
    answer: tuple[Question[Any], Any] | None = None,
    **params: str,
) -> Scored:
    if action is artillery:
        params["gun"] = next(iter(weapons.unfired_artillery(piece.unit)), "")
    answers = GivenAnswers((GivenAnswer(answer[0].key, (), answer[1]),)) if answer else None
    aimed = action.schema(piece.name, target=enemy.name, **params)
    return points, Decision(action, aimed, "Its best attack", answers)


def rounded_range(field: Battlefield, stand_in: StandIn, inches: float) -> float:
    """A range rounded up to the next at which anything changes."""
    marks = (*field.bands, *stand_in.ranges)
    return min([mark for mark in marks if mark >= inches] or [max(marks) + 1])


def _in_sight(
    field: Battlefield,
    piece: Piece,
    actions: Sequence[Attack],
    enemy: Piece,
    seen: View,
    smoke: str,
) -> Iterator[Scored]:
    attack, attacker, target = (
        field.evaluator.attack,
        piece.stand_in.as_attacker,
        enemy.stand_in.as_target,
    )
    inches, rear = dist(piece.point, enemy.point), bool(sight.has_behind(enemy.unit, piece.point))
    facts = AttackFacts(seen.inches, seen.cover, smoke, rear)
    for action in actions:
        if action is weapons.attack:
            linked = facts.but(network=_c3_range(field, piece, enemy))
            pips, overheat = _best_overheat(field, piece, target, linked)
            heat = (weapons.OVERHEAT, overheat) if overheat else None
            yield _scored(enemy.pip * pips, action, piece, enemy, heat)
        elif action is not spotting.indirect:
            ranged = facts.but(inches=rounded_range(field, attacker, inches))
            yield _scored(
                enemy.pip * attack(action, attacker, target, ranged), action, piece, enemy
            )
    if inches <= 2 * HEX and not piece.unit.turn.attack:
        close = facts.but(inches=round(OPEN_TABLE.gap(piece.unit, enemy.unit) + 0.49))
        pips = attack(physical.physical, attacker, target, close)
        yield _scored(enemy.pip * pips, physical.physical, piece, enemy)


def _c3_range(field: Battlefield, piece: Piece, enemy: Piece) -> float | None:
    """From a target to the nearest of a unit's working C3 partners that sees it."""
    if not networks.has_c3(piece.unit.card):
        return None
    partners = networks.c3_partners(field.table, field.battle, piece.unit)
    lines = (field.pieces[unit.name].line_to(enemy) for unit in partners)
    return min((line.out.inches for line in lines if line), default=None)


def _best_overheat(
    field: Battlefield, piece: Piece, target: StandIn, facts: AttackFacts
) -> tuple[float, int]:
    """Pips, less what the heat will cost later. A unit that holds its fire cools."""
    attack, unit, stand_in = field.evaluator.attack, piece.unit, piece.stand_in.as_attacker
    plain = attack(weapons.attack, stand_in, target, facts)
    if not (plain and (unit.card.overheat or unit.heat)):
        return plain, 0
    later = 0 if unit.doomed else min(field.turns_left, HORIZON)
    drag = HEAT_DRAG * later * max(plain, 1)
    best = plain, 0
    for more in range(1, unit.card.overheat + 1):
        pips = attack(weapons.attack, stand_in, target, facts.but(overheat=more)) - drag * more
        best = max(best, (pips, more))
    return best[0] - drag * unit.heat / 2, best[1]


def _spotted(
    field: Battlefield, piece: Piece, actions: Sequence[Attack], enemy: Piece
) -> Iterator[Scored]:
    """With each friend that could spot. For a drone, its controller's movement counts."""
    table, battle, stand_in = field.table, field.battle, piece.stand_in.as_attacker
    for eyes in field.friends[piece.unit.side]:
        line = eyes is not piece and eyes.line_to(enemy)
        if not line or spotting.why_not_spot(table, battle, eyes.unit, enemy.name):
            continue
        spotter = field.pieces[spotting.stand_in_for(table, battle, eyes.unit).name]
        busy = spotter is piece or _has_a_shot(field, spotter)
        facts = AttackFacts(
            rounded_range(field, stand_in, dist(piece.point, enemy.point)),
            line.out.cover,
            field.smoke_between(eyes.unit, enemy.point),
            spotter=spotter.stand_in.as_spotter,
            spotter_attacks=busy,
        )
        for action in actions:
            pips = field.evaluator.attack(action, stand_in, enemy.stand_in.as_target, facts)
            points = enemy.pip * pips - SPOTTING_DRAG * (busy and not spotter.unit.turn.spotting)
            yield _scored(
                points, action, piece, enemy, (spotting.SPOTTER_ATTACKS, busy), spotter=eyes.name
            )


def _has_a_shot(field: Battlefield, piece: Piece) -> bool:
    if piece.unit.token or piece.unit.turn.finished:
        return False
    lines = ((enemy, piece.line_to(enemy)) for enemy in field.enemies[piece.unit.side])
    shot = field.evaluator.shot
    return any(line and shot(piece.stand_in, enemy.stand_in, line.out) for enemy, line in lines)
