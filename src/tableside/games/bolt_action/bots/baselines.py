"""Two simple players, by which the bot is measured."""

from typing import Any

from tableside.engine.core.questions import AskedQuestion
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.commander import Commander, ordered
from tableside.games.bolt_action.bots.field import Piece, Plan
from tableside.games.bolt_action.bots.ground import Spot


class _Simple(Commander):
    def free(self, piece: Piece, order: Order) -> list[Spot]:
        """Where the order could leave it."""
        reach = self.field.reach(piece, order)
        return [piece.spot, *(spot for spot in reach if spot not in self.field.taken)]


class AtRandom(_Simple):
    """Any unit takes any legal order, to any spot, and shoots at any enemy in sight."""

    def plan(self, ready: list[Piece]) -> Plan:
        pick = self.arena.choice_rng.choice
        piece = pick(ready)
        while True:
            order = pick(self.allowed(piece))
            moves = {each.name: pick(self.free(each, order)) for each in self.group(piece)}
            shots = [
                (firer, pick(seen))
                for firer in self.armed(piece, order)
                if (seen := self.field.in_sight(self.side, moves[firer.name]))
            ]
            if shots or order is not Order.FIRE:
                return ordered(piece, order, moves, shots)

    def choose(self, asking: AskedQuestion[Any]) -> Any:
        return self.arena.at_random(asking)


class Nearest(_Simple):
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
                    return ordered(piece, order, moves, shots)
        return ordered(piece, allowed[-1], {}, ())

    def _closer(self, piece: Piece, order: Order) -> Spot:
        foe = self.field.nearest_enemy(self.side, piece.spot)
        inches = self.field.inches[(foe or piece).spot]
        return min(self.free(piece, order), key=inches.__getitem__)

    def _target(self, firer: Piece, spot: Spot) -> Piece | None:
        views, inches = self.field.views[spot], self.field.inches[spot]
        open_to_harm = (foe for foe in self.enemies if firer.standing[foe.prey][views[foe.spot]])
        return min(open_to_harm, key=lambda foe: inches[foe.spot], default=None)
