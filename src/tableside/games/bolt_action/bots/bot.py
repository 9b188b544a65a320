"""The bot: it scores each legal order by its shot, its danger and its progress."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from tableside.engine.core.questions import AskedQuestion
from tableside.games.bolt_action.aiming import HOLD_FIRE, SHELL, may_shoot
from tableside.games.bolt_action.assaults import DEFENSIVE_FIRE, EVADE
from tableside.games.bolt_action.battle import MOVING, Order, Shell
from tableside.games.bolt_action.bots.battlefield import Piece, Plan
from tableside.games.bolt_action.bots.evaluation import PIN
from tableside.games.bolt_action.bots.heuristics import NO_SHOT, Aim, HeuristicPlayer, shortlist
from tableside.games.bolt_action.bots.player import plan_order
from tableside.games.bolt_action.bots.special_orders import (
    charges,
    dismounts,
    smoke_screens,
    support_calls,
)
from tableside.games.bolt_action.bots.terrain import PITCH, Spot
from tableside.games.bolt_action.leaders import SNAP
from tableside.games.bolt_action.morale import Purpose
from tableside.games.bolt_action.reactions import REACTION, Reaction
from tableside.games.bolt_action.support import STRAY_TARGET
from tableside.games.bolt_action.turns import KEEP

SPOTS_TRIED = {Order.ADVANCE: 4, Order.RUN: 3}  # spots that it weighs for each order
NEXT_SHOT = 0.5  # the worth of a shot that a spot offers next turn, against one now
MARCH = 0.35  # points for each inch nearer an objective
RUSH = 24  # how many times more that is worth by the last turn
COVERED = 0.07  # the share of its points that cover is worth, against enemies yet to appear
HUNT = 0.004  # the share of its own points for each inch nearer its best target
HOLDING = 8  # inches of progress that it is worth to be on the objective
CROWDING = 12  # inches farther that it will go for an objective with one friend fewer
RESTING = 3  # pins at which it stays Down to shed them

Move = tuple[float, Spot, Aim]


class Bot(HeuristicPlayer):
    """Gives the order with the best expected gain in points, looking one order ahead."""

    turns_left = 0

    def begin_turn(self) -> None:
        """Squads share out the objectives. In the last two turns, so does all that can walk."""
        battlefield, battle = self.battlefield, self.battlefield.battle
        goals = battlefield.goals
        self.turns_left = battle.last_turn - battle.turn
        ours = [p for p in battlefield.pieces.values() if p.side == self.side and p.unit.alive]
        bound = dict.fromkeys(goals, 0.0)
        for piece in sorted(ours, key=lambda piece: not piece.is_squad) if goals else ():
            escort = piece.leads or piece.unit.has("medic")
            if piece.unit.is_infantry and (piece.is_squad or escort or self.turns_left < 2):
                inches = battlefield.inches[piece.spot]
                piece.goal = min(goals, key=lambda goal: inches[goal] + CROWDING * bound[goal])
                bound[piece.goal] += 1 if piece.is_squad else 0.4

    def plan(self, ready: list[Piece]) -> Plan:
        piece = max(ready, key=self._urgency) if len(ready) > 1 else ready[0]
        group, allowed = self.group(piece), self.allowed(piece)
        if piece.unit.aboard and len(group) == 1 and Order.DOWN in allowed and self._rides(piece):
            return plan_order(piece, Order.DOWN, {}, ())
        choices: list[dict[Order, Move]] = []
        for each in group:
            choices.append(self._moves(each, allowed, choices))
        staying = sum(moves[Order.DOWN][0] for moves in choices)
        obeys = self.obeys(group[0], Order.FIRE)
        gains = {}
        for order in allowed:
            if order is not Order.FIRE or any(moves[order][2][1] for moves in choices):
                rallies = order is Order.RALLY and piece.unit.pins
                chance = self.obeys(group[0], order, Purpose.RALLY) if rallies else obeys
                gains[order] = chance * (sum(moves[order][0] for moves in choices) - staying)
        order = max(gains, key=gains.__getitem__)
        gain, special = max(
            self._special_orders(group, allowed), key=itemgetter(0), default=(0, None)
        )
        if special and gain * obeys > max(gains[order], 0):
            return special
        return self._to_plan(piece, order, group, [moves[order] for moves in choices])

    def _urgency(self, piece: Piece) -> float:
        """Leaders and observers go first; then the best shots; passengers last."""
        if piece.unit.aboard:
            return -1
        first = piece.leads or (piece.unit.is_observer and not piece.unit.has_called_strike)
        return self.best_shot(piece, piece.spot)[0] + 25 * first

    def _rides(self, piece: Piece) -> bool:
        goal, _ = self._destination(piece)
        return self.battlefield.battle.turn < 3 and self.battlefield.inches[piece.spot][goal] > 15

    def _destination(self, piece: Piece) -> tuple[Spot, float]:
        """Where a unit is heading, and the points that each inch of the way is worth."""
        battlefield = self.battlefield
        if piece.goal is not None:
            haste = 1 + RUSH / (1 + self.turns_left) ** 2
            return piece.goal, MARCH * haste * (1 if piece.is_squad else 0.5)
        if piece.unit.card.transport:
            riders = battlefield.battle.passengers(piece.name)
            return (
                self._destination(battlefield.pieces[riders[0].name]) if riders else (piece.spot, 0)
            )
        inches, shares = battlefield.inches[piece.spot], piece.shares
        best_target = max(
            self.enemies,
            key=lambda foe: (
                shares[foe.upright][piece.fair_view] * foe.points / (inches[foe.spot] + 12)
            ),
            default=piece,
        )
        return best_target.spot, HUNT * piece.points * (not piece.indirect_weapon)

    def _moves(
        self, piece: Piece, allowed: list[Order], partners: list[dict[Order, Move]]
    ) -> dict[Order, Move]:
        """The best way for one unit to carry out each order, clear of its partners."""
        battlefield, here = self.battlefield, piece.spot
        goal, pull = self._destination(piece)
        to_goal, holds = battlefield.inches[goal], piece.goal is not None
        ahead = NEXT_SHOT if self.turns_left else NEXT_SHOT / 2
        terrain = battlefield.lattice.terrain
        shelter = COVERED * piece.points * (not piece.unit.is_vehicle)

        def worth_of(spot: Spot, shot: float) -> float:
            inches = to_goal[spot]
            progress = HOLDING if holds and inches <= PITCH else -inches
            return pull * progress + ahead * shot + (shelter if terrain[spot] else 0)

        shot = self.best_shell(piece) if piece.indirect_weapon else self.best_shot(piece, here)
        exposed = self.danger(piece, here, piece.upright)
        sheltered = exposed and exposed - self.danger(piece, here, piece.prone)
        stay = worth_of(here, shot[0]) - exposed
        if not (piece.unit.on_table and self._may_shoot(piece, Order.FIRE)):
            shot = NO_SHOT
        moves: dict[Order, Move] = {
            Order.FIRE: (stay + shot[0], here, shot),
            Order.AMBUSH: (stay + piece.points / 50, here, NO_SHOT),
            Order.RALLY: (stay + PIN * piece.points * (piece.unit.pins - 1), here, NO_SHOT),
            Order.DOWN: (stay + sheltered / 2, here, NO_SHOT),
        }
        for order in MOVING:
            best: Move = (stay - 1, here, NO_SHOT)
            shoots = order is Order.ADVANCE and self._may_shoot(piece, order)
            for spot in (
                self._candidate_spots(piece, order, goal, partners) if order in allowed else ()
            ):
                later = self.best_shot(piece, spot)
                now = self.best_shot(piece, spot, order) if shoots and later[1] else NO_SHOT
                hoped = worth_of(spot, later[0])
                if hoped + now[0] > best[0]:
                    worth = hoped - self.danger(piece, spot, piece.upright) + now[0]
                    best = (worth, spot, now) if worth > best[0] else best
            moves[order] = best
        return moves

    def _candidate_spots(
        self, piece: Piece, order: Order, goal: Spot, partners: list[dict[Order, Move]]
    ) -> list[Spot]:
        """The few free spots that are worth weighing."""
        taken, claimed = self.battlefield.taken, [moves[order][1] for moves in partners]
        spots = shortlist(self.battlefield.lattice, piece.spot, *piece.paces[order], goal)
        return [spot for spot in spots if spot not in taken and spot not in claimed][
            : SPOTS_TRIED[order]
        ]

    def _may_shoot(self, piece: Piece, order: Order) -> bool:
        return may_shoot(self.table, self.battlefield.battle, piece.name, order)

    def _special_orders(
        self, group: list[Piece], allowed: list[Order]
    ) -> Iterator[tuple[float, Plan]]:
        for piece in group:
            if piece.unit.on_table:
                if piece.is_squad and Order.RUN in allowed:
                    yield from charges(self, piece)
                if piece.unit.is_mounted and Order.ADVANCE in allowed:
                    yield from dismounts(self, piece)
                if piece.indirect_weapon and piece.indirect_weapon.smoke and Order.FIRE in allowed:
                    yield from smoke_screens(self, piece)
                if piece.unit.is_observer:
                    yield from support_calls(self, piece)

    def _to_plan(self, piece: Piece, order: Order, group: list[Piece], moves: list[Move]) -> Plan:
        spots, shots, choices = {}, [], {}
        for member, (_, spot, (_, target, view)) in zip(group, moves, strict=True):
            spots[member.name] = spot
            if target:
                shots.append((member, target))
                choices[member.name] = dict(
                    member.as_firer.best_shot(order, target.as_target, view).choices
                )
        plan = plan_order(piece, order, spots, shots)
        plan.choices = choices
        return plan

    def springs(self, ambusher: Piece, mover: Piece) -> bool:
        if ambusher.unit.loaded is Shell.ANTI_TANK and not mover.unit.is_vehicle:
            return False
        return (
            ambusher.shares[mover.as_target][self.battlefield.views[ambusher.spot][mover.spot]]
            > 0.02
        )

    def choose(self, asked: AskedQuestion[Any]) -> Any:
        question, pieces = asked.question, self.battlefield.pieces
        if question is REACTION:
            return self._react(pieces[asked.subjects[0]], list(asked.options))
        if question is EVADE:  # cavalry would rather fight
            stands = pieces[asked.subjects[0]].unit.has("cavalry")
            return Reaction.NONE if stands else list(asked.options)[-1]
        if question is SNAP:
            by_urgency = sorted((pieces[name] for name in asked.options), key=self._urgency)[::-1]
            return tuple(piece.name for piece in by_urgency[: asked.most])
        if question is KEEP:
            return tuple(name for name in asked.options if pieces[name].unit.pins >= RESTING)
        if question is SHELL and len(asked.subjects) == 1:
            armour = any(foe.unit.is_armoured for foe in self.enemies)
            return Shell.ANTI_TANK if armour else Shell.HE
        if question is STRAY_TARGET or asked.default == HOLD_FIRE:
            foes = (foe for foe in self.enemies if foe.name in asked.options)
            costliest = max(foes, key=lambda foe: foe.points, default=None)
            return costliest.name if costliest else asked.default
        return question is DEFENSIVE_FIRE or asked.default

    def _react(self, piece: Piece, options: list[Reaction]) -> Reaction:
        """Give up the turn's order if that saves more than the order would gain."""
        firer, view = piece.shot_from
        loss = firer.shares[piece.upright][view] * firer.strength * piece.points
        if Reaction.DOWN in options:
            loss -= firer.shares[piece.prone][view] * firer.strength * piece.points
        order = self.best_shot(piece, piece.spot)[0]
        if piece.goal is not None and self.battlefield.inches[piece.spot][piece.goal] > PITCH:
            order += self._destination(piece)[1] * piece.paces[Order.RUN][0]
        return options[-1] if loss > order + piece.points / 50 else Reaction.NONE
