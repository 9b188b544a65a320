"""One whole battle of Bolt Action."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from tableside.engine import Choice, Refused, Value
from tableside.engine.core.questions import AskedQuestion
from tableside.engine.core.rules import Action
from tableside.games.bolt_action.actions import Sprung, move, spring_ambush
from tableside.games.bolt_action.activation import FRIEND_HIT, NOBODY
from tableside.games.bolt_action.aiming import HOLD_FIRE, Shot
from tableside.games.bolt_action.bag import Drawing, draw
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.bots.baselines import AtRandom, Nearest
from tableside.games.bolt_action.bots.bot import Bot
from tableside.games.bolt_action.bots.commander import Commander, eyes_of, ordered
from tableside.games.bolt_action.bots.deploying import deploy_sides
from tableside.games.bolt_action.bots.field import Field, Plan
from tableside.games.bolt_action.bots.ground import Terrain, survey_of
from tableside.games.bolt_action.bots.umpire import Proceed, Umpire
from tableside.games.bolt_action.deployment import Nothing, start_battle
from tableside.games.bolt_action.indirect import NEW_SPOTTER, SPOTTER
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.orders import Orders, allowed_orders
from tableside.games.bolt_action.support import CAUGHT
from tableside.games.bolt_action.turns import end_turn
from tableside.games.bolt_action.victory import winner_of
from tableside.games.bolt_action.wording import counted
from tableside.simulation.arena import Arena, Backdrop, BattleSpec, Ending, Patch, PlayerKind, Token

T = TypeVar("T")

COMMANDERS: dict[PlayerKind, type[Commander]] = {
    PlayerKind.BOT: Bot,
    PlayerKind.RANDOM: AtRandom,
    PlayerKind.NEAREST: Nearest,
}
COLOURS = {
    Terrain.WOODS: "#5f8f57",
    Terrain.RUINS: "#a89f93",
    Terrain.BUILDING: "#8a6a55",
    Terrain.CROPS: "#d9c36a",
    Terrain.HEDGE: "#3f6b3a",
    Terrain.WALL: "#6d6a66",
}
_BLIND = Drawing()


class BoltActionArena(Arena[Battle]):
    players: dict[str, Commander]

    def __init__(self, spec: BattleSpec) -> None:
        super().__init__(spec)
        self.survey = survey_of(spec.ground)
        self.refusals = 0  # of orders, by house rules that a player did not foresee
        self._choices: dict[str, dict[str, Any]] = {}
        self._last_orders: tuple[Battle, str, Orders] | None = None
        self.intercept(allowed_orders, self._recall_orders)
        self.intercept(move, self._draw_ambushes)

    def play(self, battle: Battle) -> Ending:
        self.set_up(battle)
        while not self.battle.result:
            self._play_turn()
        losses = {side: self._share_lost(side) for side in battle.sides}
        return Ending(winner_of(self.battle), losses, self.battle.turn)

    def set_up(self, battle: Battle) -> None:
        self.field = field = Field(self.appraiser, self.survey, battle)
        self.umpire = Umpire(self, field)
        self.players = {s: COMMANDERS[self.spec.players[s]](self, field, s) for s in battle.sides}
        self.battle = deploy_sides(self, field, battle)
        self.do(start_battle, Nothing())
        self.record_frame(self.battle)

    def do(self, action: Action[Battle, Any], params: Value) -> None:
        super().do(action, params)
        self.field.look(self.battle)

    def _play_turn(self) -> None:
        for commander in self.players.values():
            commander.begin_turn()
        ready = list(self.field.pieces.values())
        while ready := [p for p in ready if p.unit.order is None and p.unit.models]:
            able = [piece for piece in ready if piece.unit.snapped_by]
            if not able:
                self.field.battle = self.battle = draw(self, self.battle, _BLIND)
                able = [piece for piece in ready if piece.side in self.battle.hand]
            if not able:  # the die went back in the bag
                continue
            self.carry_out(self.players[able[0].side].plan(able))
            if self.battle.result:
                return
        self.do(end_turn, Nothing())
        self.umpire.blow_smoke(self.battle)
        self.record_frame(self.battle)

    def carry_out(self, plan: Plan) -> None:
        self._choices = plan.choices
        self.umpire.before(plan)
        if not self.try_to(plan.action, plan.params):
            self.refusals += 1
            plan = ordered(self.field.pieces[plan.params.unit], Order.DOWN, {}, ())
            self.do(plan.action, plan.params)
        self.umpire.after(plan, self.battle)
        self._choices = {}
        self.activated()

    def _draw_ambushes(self, proceed: Proceed, battle: Battle, unit: str) -> Battle:
        field = self.field
        battle = proceed(battle, unit)
        enemies = field.enemies[battle[unit].side]
        for waiting in [piece for piece in enemies if piece.unit.order is Order.AMBUSH]:
            for name in acts_together(self, battle, unit):
                mover = field.pieces[name]
                if (
                    battle[waiting.name].order is Order.AMBUSH
                    and battle[name].on_table
                    and field.views[waiting.spot][mover.spot]
                    and waiting.standing[mover.prey][waiting.ideal]
                    and self.players[waiting.side].springs(waiting, mover)
                ):
                    sprung = Sprung(waiting.name, shots=(Shot(name, waiting.name),))
                    with suppress(Refused):
                        battle = spring_ambush(self, battle, sprung)
        return battle

    def _recall_orders(self, proceed: Proceed, battle: Battle, unit: str) -> Orders:
        """The rules check the orders that the player has only just asked about."""
        last = self._last_orders
        if not (last and last[0] is battle and last[1] == unit):
            last = self._last_orders = battle, unit, proceed(battle, unit)
        return last[2]

    def _share_lost(self, side: str) -> float:
        force = [piece for piece in self.field.pieces.values() if piece.side == side]
        left = sum(p.points * p.unit.models / p.unit.card.models for p in force)
        return 1 - left / sum(piece.points for piece in force)

    def _ask(self, asking: AskedQuestion[T]) -> T:
        question = asking.question
        answer: Any
        if asking.foregone:
            answer = asking.default if asking.known is None else asking.known
        elif fact := self.umpire.facts.get(question):
            answer = fact(*asking.subjects)
        elif question is CAUGHT:
            answer = self.umpire.caught(asking)
        elif isinstance(question, Choice):
            answer = self._choice(asking)
        else:
            answer = asking.default if asking.known is None else asking.known
        result: T = answer
        return result

    def _choice(self, asking: AskedQuestion[Any]) -> Any:
        """The rules leave it to the players to pick only among those that can see, or be seen."""
        question, unit = asking.question, asking.subjects[0] if asking.subjects else ""
        if question is NEW_SPOTTER:
            return asking.default
        if question is SPOTTER:
            piece, target = self.field.pieces[unit], self.umpire.spot(asking.subjects[1])
            eyes = {n: eyes_of(self.field, piece, n) for n in (asking.default, *asking.options)}
            able = (name for name, spot in eyes.items() if self.field.views[spot][target])
            return next(able, asking.default)
        if question is FRIEND_HIT:
            friends = (name for name in asking.options if name != NOBODY)
            return next((name for name in friends if self.umpire.sees(unit, name)), NOBODY)
        if question.key in self._choices.get(unit, ()):
            return self._choices[unit][question.key]
        if HOLD_FIRE in asking.options:
            firer = asking.subjects[-1]
            in_sight = {
                name: label
                for name, label in asking.options.items()
                if name == HOLD_FIRE or self.umpire.sees(firer, name)
            }
            asking = asking.but(options=in_sight)
        return self.players[asking.side or ""].choose(asking)

    # For stepping through

    def turn(self, battle: Battle) -> int:
        return battle.turn

    def backdrop(self) -> Backdrop:
        ground = self.survey.ground
        patches = (Patch(a.corners, a.kind.title(), COLOURS[a.kind]) for a in ground.terrain)
        return Backdrop(ground.width, ground.depth, tuple(patches))

    def tokens(self, battle: Battle) -> Iterator[Token]:
        for point in self.field.objectives:
            yield Token("Objective", point, radius=3)
        for name, (centre, radius) in self.field.clouds.items():
            yield Token(name, centre, radius=radius)
        for unit in battle.living():
            if unit.on_table:
                state = [
                    "" if unit.is_vehicle else counted(unit.models, "man", "men"),
                    counted(unit.pins, "pin") if unit.pins else "",
                    unit.order.label if unit.order else "",
                    *(f"carrying {rider.name}" for rider in battle.passengers(unit.name)),
                ]
                at = self.survey.points[self.field.pieces[unit.name].spot]
                text, left = ", ".join(filter(None, state)), unit.models / unit.card.models
                yield Token(unit.name, at, unit.side, text, 1.4, left)
