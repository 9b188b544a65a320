"""Two simple players, by which the bot is measured."""

from typing import Any

from tableside.engine.core.questions import AskedQuestion
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.battlefield import Piece, Plan
from tableside.games.bolt_action.bots.player import Player, plan_order
from tableside.games.bolt_action.bots.terrain import Spot


class AtRandom(Player):
    """Any unit takes any legal order, to any spot, and shoots at any enemy in sight."""

    def plan(self, ready: list[Piece]) -> Plan:
        pick = self.arena.choice_rng.choice
        piece = pick(ready)
        while True:
            order = pick(self.allowed(piece))
            moves = {each.name: pick(self.destinations(each, order)) for each in self.group(piece)}
            shots = [
                (firer, pick(seen))
                for firer in self.armed(piece, order)
                if (seen := self.battlefield.in_sight(self.side, moves[firer.name]))
            ]
            if shots or order is not Order.FIRE:
                return plan_order(piece, order, moves, shots)

    def choose(self, asked: AskedQuestion[Any]) -> Any:
        return self.arena.at_random(asked)


class Nearest(Player):
    """Advances on the nearest enemy, and shoots the nearest that it can harm.

    A fixed weapon stands and fires, or Runs on if it has no target.
    """

    def plan(self, ready: list[Piece]) -> Plan:
        piece = ready[0]
        allowed = self.allowed(piece)
        walks = piece.paces[Order.ADVANCE][0] > 0
        for order in (Order.ADVANCE,) * walks + (Order.FIRE, Order.RUN):
            if order in allowed:
                moves = {each.name: self._closer(each, order) for each in self.group(piece)}
                shots = [
                    (firer, target)
                    for firer in self.armed(piece, order)
                    if (target := self._target(firer, moves[firer.name]))
                ]
                if shots or order is not Order.FIRE:
                    return plan_order(piece, order, moves, shots)
        return plan_order(piece, allowed[-1], {}, ())

    def _closer(self, piece: Piece, order: Order) -> Spot:
        foe = self.battlefield.nearest_enemy(self.side, piece.spot)
        inches = self.inches[(foe or piece).spot]
        return min(self.destinations(piece, order), key=inches.__getitem__)

    def _target(self, firer: Piece, spot: Spot) -> Piece | None:
        views, inches = self.views[spot], self.inches[spot]
        open_to_harm = (foe for foe in self.enemies if firer.shares[foe.as_target][views[foe.spot]])
        return min(open_to_harm, key=lambda foe: inches[foe.spot], default=None)
