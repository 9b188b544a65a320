"""The bot: it scores each legal order by its shot, its danger and its progress."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, filterfalse, islice
from math import dist, inf
from operator import itemgetter
from typing import Any, NamedTuple

from tableside.engine import TWO_D6
from tableside.engine.core.dice import distribution_of
from tableside.engine.core.questions import AskedQuestion, GivenAnswer, GivenAnswers
from tableside.engine.own_rules.missions.scoring import MissionInPlay
from tableside.engine.own_rules.missions.state import has_mission
from tableside.games.bolt_action import actions
from tableside.games.bolt_action.actions import Aimed, Given, Sprung, reach_on_order
from tableside.games.bolt_action.activation import must_test
from tableside.games.bolt_action.aiming import FIRES_AT, HOLD_FIRE, SHELL, may_shoot
from tableside.games.bolt_action.ambushes import SPRINGS
from tableside.games.bolt_action.armament import movement
from tableside.games.bolt_action.assaults import DEFENSIVE_FIRE, EVADE
from tableside.games.bolt_action.bag import Drawing, all_given, draw
from tableside.games.bolt_action.battle import MOVING, Battle, Order, Place, Shell
from tableside.games.bolt_action.bots.battlefield import (
    NO_SHOT,
    Aim,
    Battlefield,
    Piece,
    points_of,
    view_from,
)
from tableside.games.bolt_action.bots.deployment import deployment
from tableside.games.bolt_action.bots.evaluation import FIRER, PIN, TARGET, View
from tableside.games.bolt_action.bots.exits import run_for_edge
from tableside.games.bolt_action.bots.kills import KillField, is_fragile
from tableside.games.bolt_action.bots.shortlist import shortlist
from tableside.games.bolt_action.bots.special_orders import best_shell, special_orders
from tableside.games.bolt_action.leaders import SNAP
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.morale import Purpose, morale_needed
from tableside.games.bolt_action.orders import SCENARIO, allowed_orders
from tableside.games.bolt_action.reactions import REACTION, Reaction
from tableside.games.bolt_action.support import STRAY_TARGET
from tableside.games.bolt_action.turns import KEEP
from tableside.simulation.bot import Bot
from tableside.simulation.goals import Goal, counts_kills, is_ahead, share_out
from tableside.simulation.lattice import Spot
from tableside.simulation.player import Decision

SPOTS_TRIED = {Order.ADVANCE: 4, Order.RUN: 3}  # spots that it weighs for each order
NEXT_SHOT = 0.5  # the worth of a shot that a spot offers next turn, against one now
MARCH = 0.35  # points for each inch nearer an objective
RUSH = 24  # how many times more that is worth by the last turn
COVERED = 0.07  # the share of its points that cover is worth, against enemies yet to appear
HOLDING = 5  # inches of progress that it is worth to be on the objective
CROWDING = 12  # inches farther that it will go for an objective with one friend fewer
RESTING = 3  # pins at which it stays Down to shed them


class Style(NamedTuple):
    """The weights that depend on whether kills score, and on who leads."""

    hunt: float = 0.004  # the share of its own points for each inch nearer its best target
    down: float = 0.5  # the share that counts, of the fire that a Down order would save it from
    leading: float = 25  # points for a leader or an observer to act early
    smoke: bool = True


USUAL = Style()
WARY = Style(hunt=0.0004, down=1, leading=0, smoke=False)
PRESSING = WARY._replace(hunt=0.002)
PRESS_FROM = 3  # the turn from which it closes in, unless it leads


class Plan(NamedTuple):
    """One way to carry out an order: what it is worth, where it ends, and its shot."""

    worth: float
    spot: Spot[View]
    aim: Aim = NO_SHOT


class BoltActionBot(Bot[Battle]):
    """Gives the order with the best expected gain in points, looking one order ahead."""

    battlefield: Battlefield
    _goals: dict[str, Goal]
    _style = USUAL
    _deployment: list[Decision] | None = None

    def is_due(self, battle: Battle) -> bool:
        snapped = (u for u in battle.units.values() if u.snapped_by and u.side == self.side)
        return self.side in battle.hand or any(unit.alive for unit in snapped)

    def setting_up(self, battle: Battle) -> Iterator[Decision]:
        if battle.turn or (self.table.rulebook.written.mission and not has_mission(battle)):
            return
        if self._deployment is None:
            self.battlefield.follow(battle)
            self._deployment = deployment(self.appraiser, self.battlefield, self.side, self.rng)
        while self._deployment:
            yield self._deployment.pop(0)

    def orders(self, battle: Battle) -> Iterator[Decision]:
        if not battle.turn:
            return
        if self.is_due(battle):
            self._look_at(battle)
            yield from self.free_actions(battle, self.side)
            idle = [p for p in self._ours() if p.unit.order is None]
            ready = [piece for piece in idle if piece.unit.snapped_by] or idle
            for piece in sorted(ready, key=self._urgency, reverse=True) if ready[1:] else ready:
                yield from self.with_club_actions(battle, piece.name, self._orders(battle, piece))
        elif not battle.hand:
            yield Decision(draw, Drawing())
            yield from self._last_shots(battle)

    def _ours(self) -> list[Piece]:
        return [
            p for p in self.battlefield.pieces.values() if p.side == self.side and p.unit.models
        ]

    def _look_at(self, battle: Battle) -> None:
        """Each turn, squads share out the objectives. In the last two, so do all who walk."""
        self._turns_left = battle.last_turn - battle.turn
        if mission := self.mission(battle):
            self._play_for_kills(battle, mission)
        self.battlefield.follow(battle)
        if self.first_time(battle, "goals"):
            reach, marked = SCENARIO(self.table, "objective-reach"), battle.ground
            usual = (
                Goal("an objective", o.at, reach) for o in (marked.objectives if marked else ())
            )
            goals, places = self.goals(battle, usual), {}
            for piece in self._ours():
                unit, late = piece.unit, self._turns_left < 2
                walks = unit.is_infantry and (
                    piece.is_squad or piece.leads or unit.has("medic") or late
                )
                raids = unit.is_vehicle and any(g.soon and g.units is None for g in goals)
                named = late and any(g.units and unit.name in g.units for g in goals)
                if walks or raids or named or any(g.across for g in goals):
                    places[piece.name] = piece.spot.point
            squads = {n: at for n, at in places.items() if self.battlefield.pieces[n].is_squad}
            self._goals = share_out(goals, places, CROWDING) | share_out(goals, squads, CROWDING)

    def _play_for_kills(self, battle: Battle, mission: MissionInPlay) -> None:
        """Where each kill scores the same, it keeps a battlefield of its own, and takes care."""
        scored = {side for side in battle.sides if counts_kills(mission, battle.opponent(side))}
        if not scored:
            return
        if not isinstance(self.battlefield, KillField):
            self.battlefield = KillField(self.appraiser, battle, self.side, scored)
        presses = battle.turn >= PRESS_FROM and not is_ahead(mission, self.side)
        self._style = PRESSING if presses else WARY

    def _exit_for(self, piece: Piece) -> Goal | None:
        """The edge that a vehicle is to leave by, if any."""
        goal = self._goals.get(piece.name)
        if not (goal and goal.is_exit and piece.unit.is_vehicle):
            return None
        return None if self.wants_out(self.battlefield.battle, piece.unit) else goal

    def _urgency(self, piece: Piece) -> float:
        """Leaders and observers go first; then the best shots; passengers last.

        A vehicle that is to get through comes on last, and then moves first. Where kills score,
        cheap units come on before dear ones, which then have targets.
        """
        if self._exit_for(piece):
            return inf if piece.unit.on_table else -2
        if not piece.unit.on_table:
            cheapness = 0 if self._style is USUAL else 1 / points_of(piece.unit) - 1
            return -1 if piece.unit.aboard else cheapness
        first = piece.leads or (piece.unit.is_observer and not piece.unit.has_called_strike)
        return self.battlefield.best_shot(piece, piece.spot)[0] + self._style.leading * first

    def _orders(self, battle: Battle, piece: Piece) -> Iterator[Decision]:
        """The orders for a piece's die, the best first. Its partners keep beside it."""
        table, field = self.table, self.battlefield
        group = [field.pieces[name] for name in acts_together(table, battle, piece.name)]
        tester, barred = group[0], allowed_orders(table, battle, piece.name).barred
        allowed = [order for order in Order if order not in barred]
        if group[1:]:
            piece = max(group, key=lambda p: (p.is_squad, field.best_shot(p, p.spot)[0]))
        if piece.unit.aboard and not group[1:] and self._rides(battle, piece):
            yield Decision(actions.down, Given(piece.name), "It stays aboard")
        if self.wants_out(battle, piece.unit):  # only a unit that has moved may be pulled out
            leaving = Decision(actions.advance, Aimed(piece.name), "Pulling out")
            waiting = Decision(actions.down, Given(piece.name), "It would not get through")
            yield leaving if piece.unit.on_table else waiting
        edge = self._exit_for(piece) if Order.RUN in allowed else None
        if edge and (spot := run_for_edge(field, piece, edge)):
            yield self._giving(piece, Order.RUN, Plan(0, spot))
        plans = self._plans(battle, piece, allowed)
        obeys, staying = self._obeys(battle, tester, Order.FIRE), plans[Order.DOWN].worth
        partners = sum(field.best_shot(p, p.spot)[0] for p in group if p is not piece)
        found: list[tuple[float, Order | Decision]] = []
        for order in (each for each in allowed if each in plans):
            gain = plans[order].worth - staying
            gain += (
                partners
                * {Order.FIRE: 1, Order.ADVANCE: 0.7}.get(order, 0)
                * bool(plans[order].aim[1])
            )
            rallies = order is Order.RALLY and piece.unit.pins
            chance = self._obeys(battle, tester, order, Purpose.RALLY) if rallies else obeys
            found.append((chance * gain, order))
        for each in (each for each in group if each.unit.on_table):
            specials = special_orders(field, each, allowed, self._style.smoke)
            found += ((gain * obeys, decision) for gain, decision in specials if gain > 0)
        for _, order_ in sorted(found, key=itemgetter(0), reverse=True):
            yield (
                order_
                if isinstance(order_, Decision)
                else self._giving(piece, order_, plans[order_])
            )

    def _rides(self, battle: Battle, piece: Piece) -> bool:
        goal, _ = self._destination(battle, piece)
        far = dist(piece.spot.point, goal.at) > 15
        return piece.unit.place is not Place.TABLE or (battle.turn < 3 and far)

    def _destination(self, battle: Battle, piece: Piece) -> tuple[Goal, float]:
        """Where a unit is heading, and the points that each inch of the way is worth."""
        if goal := self._goals.get(piece.name):
            haste = 1 + RUSH / (1 + min(self._turns_left, 2 if goal.soon else 99)) ** 2
            return goal, MARCH * haste * goal.worth * (1 if piece.is_squad or goal.across else 0.5)
        riders = battle.passengers(piece.name) if piece.unit.card.transport else None
        if riders:
            return self._destination(battle, self.battlefield.pieces[riders[0].name])
        here, shares, view = piece.spot.point, piece.shares, piece.fair_view
        prey = max(
            self.battlefield.enemies[self.side] if riders is None else (),
            key=lambda foe: (
                shares[foe.upright][view] * foe.points / (dist(here, foe.spot.point) + 12)
            ),
            default=piece,
        )
        hides = self._style is not USUAL and is_fragile(piece.unit)
        hunts = not (prey is piece or piece.indirect_weapon or hides)
        pull = self._style.hunt * piece.points * hunts
        return Goal(prey.name, self.battlefield.lattice.nearest(prey.spot.point).point, 0), pull

    def _plans(self, battle: Battle, piece: Piece, allowed: list[Order]) -> dict[Order, Plan]:
        """The best way for one unit to carry out each order that has any point."""
        field, here, unit = self.battlefield, piece.spot, piece.unit
        goal, pull = self._destination(battle, piece)
        ahead = NEXT_SHOT if self._turns_left else NEXT_SHOT / 2
        shelter = COVERED * piece.points * (not unit.is_vehicle)

        def worth_of(spot: Spot[View], shot: float) -> float:
            short = dist(spot.point, goal.at) - goal.radius
            progress = HOLDING if short <= 0 < goal.radius else -short
            return pull * progress + ahead * shot + shelter * (spot.kind in field.shelters)

        lobs = piece.indirect_weapon and unit.on_table
        shot = best_shell(field, piece) if lobs else field.best_shot(piece, here)
        exposed = field.danger(piece, here, piece.upright)
        sheltered = exposed and exposed - field.danger(piece, here, piece.prone)
        stay = worth_of(here, shot[0]) - exposed - piece.points * (unit.place is not Place.TABLE)
        plans = {
            Order.AMBUSH: Plan(stay + piece.points / 50, here),
            Order.RALLY: Plan(stay + PIN * piece.points * (unit.pins - 1), here),
            Order.DOWN: Plan(stay + sheltered * self._style.down, here),
        }
        if shot[1] and unit.on_table and may_shoot(self.table, battle, piece.name, Order.FIRE):
            plans[Order.FIRE] = Plan(stay + shot[0], here, shot)
        taken = field.taken_but_by(piece)
        for order in (each for each in MOVING if each in allowed):
            best = stay - 1 if unit.on_table else -1e9
            shoots = order is Order.ADVANCE and may_shoot(self.table, battle, piece.name, order)
            for spot in self._spots(battle, piece, order, goal, taken):
                later = field.best_shot(piece, spot)
                now = field.best_shot(piece, spot, order) if shoots and later[1] else NO_SHOT
                worth = worth_of(spot, later[0]) + now[0]
                if (
                    worth > best
                    and (worth := worth - field.danger(piece, spot, piece.upright)) > best
                ):
                    best, plans[order] = worth, Plan(worth, spot, now)
        return plans

    def _spots(
        self, battle: Battle, piece: Piece, order: Order, goal: Goal, taken: set[Spot[View]]
    ) -> Iterable[Spot[View]]:
        """The few free spots that are worth weighing."""
        field, reach = self.battlefield, reach_on_order(self.table, battle, piece.name, order)
        spots = shortlist(field.lattice, reach, goal.at)
        onward = islice(filterfalse(taken.__contains__, spots), SPOTS_TRIED[order])
        others = field.other_spots(piece, reach)
        return chain(onward, filterfalse(taken.__contains__, others)) if others else onward

    def _obeys(
        self, battle: Battle, piece: Piece, order: Order, why: Purpose = Purpose.ORDER
    ) -> float:
        """The chance that it carries out an order."""
        if not must_test(self.table, battle, piece.name, order, why):
            return 1
        return _chance_of_at_most(morale_needed(self.table, battle, piece.name, why).value)

    def _giving(self, piece: Piece, order: Order, plan: Plan) -> Decision:
        action, (_, target, view) = getattr(actions, order), plan.aim
        if order not in (Order.FIRE, *MOVING):
            return Decision(action, Given(piece.name), _REASONS[order])
        to, reason = None if order is Order.FIRE else plan.spot.point, _REASONS[order]
        if to and (goal := self._goals.get(piece.name)):
            reason = f"Making for {goal.name}"
        elif to and plan.spot.kind in self.battlefield.shelters:
            reason = "Into cover"
        if not target:
            return Decision(action, Aimed(piece.name, to=to), reason)
        names = {FIRER: piece.name, TARGET: target.name}
        answers = tuple(
            GivenAnswer(key, tuple(names.get(each, each) for each in about), answer)
            for key, about, answer in piece.as_firer.best_shot(
                order, target.as_target, view
            ).choices
        )
        given = GivenAnswers(answers) if answers else None
        return Decision(action, Aimed(piece.name, target.name, to=to), reason, given)

    def _last_shots(self, battle: Battle) -> Iterator[Decision]:
        waiting = [u for u in battle.living(self.side) if u.order is Order.AMBUSH]
        if waiting and all_given(self.table, battle):
            self.battlefield.follow(battle)
            for piece in (self.battlefield.pieces[unit.name] for unit in waiting):
                if target := self.battlefield.best_shot(piece, piece.spot)[1]:
                    sprung = Sprung(piece.name, target.name, at_turn_end=True)
                    yield Decision(actions.spring_ambush, sprung, "Its last chance to shoot")

    # Choices during an action

    def choose(self, battle: Battle, asked: AskedQuestion[Any], actor: str | None) -> Any:
        question = asked.question
        if question not in _WEIGHED and asked.default != HOLD_FIRE:
            return question is DEFENSIVE_FIRE or super().choose(battle, asked, actor)
        self._look_at(battle)
        field = self.battlefield
        pieces, about = field.pieces, field.pieces.get(asked.subjects[-1] if asked.subjects else "")
        if question is SNAP:
            by_urgency = sorted((pieces[name] for name in asked.options), key=self._urgency)[::-1]
            return tuple(piece.name for piece in by_urgency[: asked.most])
        if question is KEEP:
            return tuple(name for name in asked.options if pieces[name].unit.pins >= RESTING)
        if question is SHELL and len(asked.subjects) == 1:
            armour = any(foe.unit.is_armoured for foe in field.enemies[self.side])
            return Shell.ANTI_TANK if armour else Shell.HE
        if about and question is REACTION:
            return self._react(battle, about, pieces.get(actor or ""), list(asked.options))
        if about and question is EVADE:  # cavalry would rather fight
            return Reaction.NONE if about.unit.has("cavalry") else list(asked.options)[-1]
        if about and question is SPRINGS:
            mover = pieces[asked.subjects[0]]
            view = view_from(about.spot, mover.spot)
            return mover is about or about.shares[mover.as_target][view] > 0.02
        foes = [foe for foe in field.enemies[self.side] if foe.name in asked.options]
        if about and question is FIRES_AT:
            worth = {
                foe.name: about.shares[foe.as_target][view_from(about.spot, foe.spot)] * foe.points
                for foe in foes
            }
            return max(worth, key=worth.__getitem__) if any(worth.values()) else asked.default
        return max(foes, key=lambda foe: foe.points).name if foes else asked.default

    def _react(
        self, battle: Battle, piece: Piece, firer: Piece | None, options: list[Reaction]
    ) -> Reaction:
        """Give up the turn's order if that saves more than the order would gain."""
        if firer is None or firer.side == self.side:
            return Reaction.NONE
        view = view_from(firer.spot, piece.spot) or firer.fair_view
        share = firer.shares[piece.upright][view]
        share -= firer.shares[piece.prone][view] * (Reaction.DOWN in options)
        order = self.battlefield.best_shot(piece, piece.spot)[0]
        goal = self._goals.get(piece.name)
        if goal and dist(piece.spot.point, goal.at) > goal.radius:
            order += self._destination(battle, piece)[1] * movement(self.table, piece.unit).run
        saves = share * firer.strength * piece.points > order + piece.points / 50
        return options[-1] if saves else Reaction.NONE


_WEIGHED = (SNAP, KEEP, SHELL, REACTION, EVADE, SPRINGS, FIRES_AT, STRAY_TARGET)
_REASONS = {
    Order.FIRE: "Its best shot",
    Order.ADVANCE: "For a better shot",
    Order.RUN: "Closing in",
    Order.AMBUSH: "Waiting for a target",
    Order.RALLY: "Too many pins",
    Order.DOWN: "Keeping its head down",
}


@lru_cache
def _chance_of_at_most(total: int) -> float:
    return float(sum(p for each, p in distribution_of(TWO_D6).chances().items() if each <= total))
