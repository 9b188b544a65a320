"""What shots and hexes are worth to the bot, in points."""

from collections.abc import Iterable
from operator import itemgetter

from tableside.engine.values import Lazy
from tableside.games.assault.cards import Aspect
from tableside.games.assault.ground import OPEN_GROUND, Place
from tableside.games.assault.sight import aspect
from tableside.games.assault.tactics import appraisal
from tableside.games.assault.tactics.appraisal import Form, as_firer, as_target, duel, points_of
from tableside.games.assault.tactics.arena import AssaultArena
from tableside.games.assault.tactics.commander import hex_of
from tableside.games.assault.tactics.ground import View
from tableside.games.assault.units import Morale, Unit
from tableside.geometry.hexes import Hex

FINISHING = 0.6  # how much more a unit that is all but gone is worth as a target


class Piece:
    """A unit, with what a player sees of it at a glance."""

    def __init__(self, arena: AssaultArena, unit: Unit) -> None:
        once, card = arena.appraiser.once, unit.card
        self.unit, self.hex = unit, hex_of(unit)
        self.views = arena.survey.views[self.hex]
        place = arena.battle.place(self.hex)
        self.firer: Form = once(as_firer, card, unit.flipped)
        self.target: Form = once(as_target, card, place, unit.morale, unit.dug_in)
        self.steady: Form = once(as_target, card, place)
        self.points = points_of(card) * (1 + FINISHING * (1 - unit.strength / card.strength))


class Scales:
    def __init__(self, arena: AssaultArena) -> None:
        self.arena, self.survey, self.once = arena, arena.survey, arena.appraiser.once
        self._pieces: dict[str, Piece] = {}
        self._changed: object = None
        self._smoke: set[Hex] = set()

    def pieces(self, units: Iterable[Unit]) -> list[Piece]:
        known = self._pieces
        return [
            piece if (piece := known.get(unit.name)) and piece.unit is unit else self._meet(unit)
            for unit in units
        ]

    def _meet(self, unit: Unit) -> Piece:
        piece = self._pieces[unit.name] = Piece(self.arena, unit)
        return piece

    def view(self, near: Piece, far: Hex) -> View | None:
        """As things stand, smoke and all."""
        seen, battle = near.views[far], self.arena.battle
        if battle.changed is not self._changed:
            self._changed = battle.changed
            self._smoke = {hex for hex, place in battle.changed.items() if place.smoke}
        if seen and self._smoke and not self._smoke.isdisjoint(self.survey.crossed[near.hex][far]):
            return self.survey.trace(battle, near.hex, far)
        return seen

    def shot(self, firer: Piece, target: Piece, moving: bool = False) -> float:
        seen = firer.views[target.hex]
        if not seen or seen.hexes > firer.firer.reach or not (seen := self.view(firer, target.hex)):
            return 0
        side = Aspect.FRONT
        if target.unit.faces:
            side = aspect(self.arena.appraiser.table, target.hex, target.unit.faces, firer.hex)
        share: float = self.once(appraisal.shot, firer.firer, target.target, seen, moving, side)
        return share * target.points

    def shots(
        self, firer: Piece, targets: list[Piece], moving: bool = False
    ) -> list[tuple[float, Piece]]:
        """Those worth taking, the best first."""
        views = firer.views
        found = [
            (points, target)
            for target in targets
            if views[target.hex] and (points := self.shot(firer, target, moving))
        ]
        return sorted(found, key=itemgetter(0), reverse=True)

    def best_shot(self, firer: Piece, targets: list[Piece]) -> float:
        return next((points for points, _ in self.shots(firer, targets)), 0)

    def outlooks(
        self, piece: Piece, enemies: list[Piece], hexes: Iterable[Hex]
    ) -> dict[Hex, tuple[float, float]]:
        """For each hex, the best shot from it, and all the fire that could fall on it."""
        once, card, places = self.once, piece.unit.card, self.survey.board.map.places
        apart, stride = self.survey.apart[piece.hex], card.movement + 1
        near = [
            enemy
            for enemy in enemies
            if apart[enemy.hex] - stride <= max(enemy.firer.reach, piece.firer.reach)
        ]
        ours = [(e.views, once(duel, piece.firer, e.steady, False), e.points) for e in near]

        def fire_on(place: Place) -> list[Lazy[View, float]]:
            target = once(as_target, card, place, Morale.STEADY, False)
            return [once(duel, enemy.firer, target, False) for enemy in near]

        theirs, found = Lazy(fire_on), {}
        for hex in hexes:
            best = drawn = 0.0
            for (views, shares, points), threat in zip(
                ours, theirs[places.get(hex, OPEN_GROUND)], strict=True
            ):
                if seen := views[hex]:
                    drawn += threat[seen]
                    if (worth := shares[seen] * points) > best:
                        best = worth
            found[hex] = best, drawn * piece.points
        return found
