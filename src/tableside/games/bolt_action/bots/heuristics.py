"""How the bot sizes up a shot and a position. Everything is reckoned in points."""

from functools import lru_cache

from tableside.engine import TWO_D6
from tableside.engine.core.dice import distribution_of
from tableside.games.bolt_action.activation import must_test
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.battlefield import Piece
from tableside.games.bolt_action.bots.evaluation import SECOND_SHELL, Target
from tableside.games.bolt_action.bots.player import Player
from tableside.games.bolt_action.bots.terrain import Barriers, Lattice, Spot, View, view_of
from tableside.games.bolt_action.indirect import ranging_in
from tableside.games.bolt_action.morale import Purpose, morale_needed
from tableside.games.bolt_action.volleys import Cover

ATTENTION = 0.3  # the share of the fire that could reach a unit which it expects to draw
SHELTER = 4.5  # inches of progress that it would give up for cover, in drawing up a shortlist

Aim = tuple[float, Piece | None, View]  # what a shot is worth, at whom, and how they are seen
NO_SHOT: Aim = (0, None, 0)


class HeuristicPlayer(Player):
    """A player that can put a value in points on a shot or a position."""

    def best_shot(self, piece: Piece, spot: Spot, order: Order = Order.FIRE) -> Aim:
        """The most valuable direct shot that a piece would have from a spot."""
        views, shares = self.battlefield.views[spot], piece.as_firer.shares[order]
        most, target = 0.0, None
        for foe in self.enemies:
            if view := views[foe.spot]:
                worth = shares[foe.as_target][view] * foe.points
                if worth > most:
                    most, target = worth, foe
        return (most * piece.strength, target, views[target.spot]) if target else NO_SHOT

    def best_shell(self, piece: Piece) -> Aim:
        """The best shot of an indirect weapon, which may use a spotter and gains by ranging in."""
        battlefield, ranging = self.battlefield, piece.unit.ranging
        viewpoints = [battlefield.views[spot] for spot in self.viewpoints(piece)]
        best = self.best_shot(piece, piece.spot) if piece.indirect_weapon.range else NO_SHOT
        shortest, longest = piece.indirect_weapon.indirect
        for foe in self.enemies:
            inches = battlefield.inches[piece.spot][foe.spot]
            if shortest <= inches <= longest and any(views[foe.spot] for views in viewpoints):
                view = view_of(max(inches, shortest + 1), Cover.OPEN)
                worth = piece.shares[foe.as_target][view] * foe.points
                if ranging and ranging.target == foe.name:
                    now, usual = (ranging_in(self.table, r).value for r in (ranging, SECOND_SHELL))
                    worth *= (8 - now) / (7 - usual)
                best = (worth, foe, view) if worth > best[0] else best
        return best

    def danger(self, piece: Piece, spot: Spot, as_target: Target) -> float:
        """What it expects to lose by standing there."""
        views, share = self.battlefield.views, 0.0
        for foe in self.enemies:
            if view := views[foe.spot][spot]:
                share += foe.shares[as_target][view] * foe.strength
        return min(share * ATTENTION, 0.6) * piece.points

    def obeys(self, piece: Piece, order: Order, purpose: Purpose = Purpose.ORDER) -> float:
        """The chance that it carries out an order."""
        battle = self.battlefield.battle
        if not must_test(self.table, battle, piece.name, order, purpose):
            return 1
        return _chance_of_at_most(morale_needed(self.table, battle, piece.name, purpose).value)


@lru_cache
def _chance_of_at_most(total: int) -> float:
    return float(sum(p for each, p in distribution_of(TWO_D6).chances().items() if each <= total))


@lru_cache(maxsize=60_000)
def shortlist(
    lattice: Lattice, start: Spot, inches: float, barred: Barriers, goal: Spot
) -> tuple[Spot, ...]:
    """The moves worth a closer look, best first: toward the goal, and into cover."""
    reach = lattice.reach(start, inches, barred)
    direct = sorted(reach, key=lattice.inches[goal].__getitem__)[:1]
    sheltered = sorted(reach, key=_costs(lattice, goal).__getitem__)[:7]
    return tuple(dict.fromkeys(direct + sheltered))


@lru_cache(maxsize=2_000)
def _costs(lattice: Lattice, goal: Spot) -> list[float]:
    spots = zip(lattice.inches[goal], lattice.terrain, lattice.views[goal], strict=True)
    return [inches - SHELTER * bool(terrain) - bool(view) for inches, terrain, view in spots]
