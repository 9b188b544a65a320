"""How the bot sizes up a shot and a position. Everything is reckoned in points."""

from functools import lru_cache

from tableside.engine import TWO_D6
from tableside.engine.core.dice import distribution_of
from tableside.games.bolt_action.activation import must_test
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.appraisal import SECOND_SHELL, Prey
from tableside.games.bolt_action.bots.commander import Commander
from tableside.games.bolt_action.bots.field import Piece
from tableside.games.bolt_action.bots.ground import Barriers, Spot, Survey, View, view_of
from tableside.games.bolt_action.indirect import ranging_in
from tableside.games.bolt_action.morale import Purpose, morale_needed
from tableside.games.bolt_action.volleys import Cover

ATTENTION = 0.3  # the share of the fire that could reach a unit which it expects to draw
SHELTER = 4.5  # inches of progress that it would give up for cover, in drawing up a shortlist

Aim = tuple[float, Piece | None, View]  # what a shot is worth, at whom, and how they are seen
NO_SHOT: Aim = (0, None, 0)


class Weigher(Commander):
    def best_shot(self, piece: Piece, spot: Spot, order: Order = Order.FIRE) -> Aim:
        views, shares = self.field.views[spot], piece.guns.shares[order]
        most, target = 0.0, None
        for foe in self.enemies:
            if view := views[foe.spot]:
                worth = shares[foe.prey][view] * foe.points
                if worth > most:
                    most, target = worth, foe
        return (most * piece.strength, target, views[target.spot]) if target else NO_SHOT

    def best_shell(self, piece: Piece) -> Aim:
        """The best shot of an indirect weapon, which may use a spotter and gains by ranging in."""
        field, ranging = self.field, piece.unit.ranging
        eyes = [field.views[spot] for spot in self.eyes(piece)]
        best = self.best_shot(piece, piece.spot) if piece.lobbed.range else NO_SHOT
        shortest, longest = piece.lobbed.indirect
        for foe in self.enemies:
            inches = field.inches[piece.spot][foe.spot]
            if shortest <= inches <= longest and any(views[foe.spot] for views in eyes):
                view = view_of(max(inches, shortest + 1), Cover.OPEN)
                worth = piece.standing[foe.prey][view] * foe.points
                if ranging and ranging.target == foe.name:
                    now, usual = (ranging_in(self.table, r).value for r in (ranging, SECOND_SHELL))
                    worth *= (8 - now) / (7 - usual)
                best = (worth, foe, view) if worth > best[0] else best
        return best

    def danger(self, piece: Piece, spot: Spot, prey: Prey) -> float:
        """What it expects to lose by standing there."""
        views, share = self.field.views, 0.0
        for foe in self.enemies:
            if view := views[foe.spot][spot]:
                share += foe.standing[prey][view] * foe.strength
        return min(share * ATTENTION, 0.6) * piece.points

    def obeys(self, piece: Piece, order: Order, purpose: Purpose = Purpose.ORDER) -> float:
        """The chance that it carries out an order."""
        battle = self.field.battle
        if not must_test(self.table, battle, piece.name, order, purpose):
            return 1
        return _chance_of_at_most(morale_needed(self.table, battle, piece.name, purpose).value)


@lru_cache
def _chance_of_at_most(total: int) -> float:
    return float(sum(p for each, p in distribution_of(TWO_D6).chances().items() if each <= total))


@lru_cache(maxsize=60_000)
def shortlist(
    survey: Survey, start: Spot, inches: float, barred: Barriers, goal: Spot
) -> tuple[Spot, ...]:
    """The moves worth a closer look, best first: toward the goal, and into cover."""
    reach = survey.reach(start, inches, barred)
    direct = sorted(reach, key=survey.inches[goal].__getitem__)[:1]
    sheltered = sorted(reach, key=_costs(survey, goal).__getitem__)[:7]
    return tuple(dict.fromkeys(direct + sheltered))


@lru_cache(maxsize=2_000)
def _costs(survey: Survey, goal: Spot) -> list[float]:
    spots = zip(survey.inches[goal], survey.terrain, survey.views[goal], strict=True)
    return [inches - SHELTER * bool(terrain) - bool(view) for inches, terrain, view in spots]
