"""What shots and hexes are worth to the bot, in points."""

from collections.abc import Iterable
from functools import partial
from operator import itemgetter

from tableside.engine import Extras
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle
from tableside.games.assault.bots import appraisal
from tableside.games.assault.bots.appraisal import (
    Form,
    State,
    as_firer,
    as_target,
    duel,
    points_of,
    state_of,
)
from tableside.games.assault.bots.ground import Survey, View
from tableside.games.assault.cards import Aspect, Card
from tableside.games.assault.ground import Place
from tableside.games.assault.sight import aspect
from tableside.games.assault.units import Morale, Unit
from tableside.geometry.hexes import Hex
from tableside.simulation.appraiser import Appraiser

FINISHING = 0.6  # how much more a unit that is all but gone is worth as a target


class Piece:
    """A unit, with what a player sees of it at a glance. It lasts until any of that changes."""

    def __init__(self, scales: "Scales", unit: Unit, hex: Hex) -> None:
        card, place = unit.card, scales.battle.place(hex)
        self.unit, self.name, self.hex = unit, unit.name, hex
        self.views, self.apart = scales.survey.views[hex], scales.survey.apart[hex]
        self._appraiser, self._state = scales.appraiser, state_of(scales.appraiser, unit)
        state = unit.flipped, unit.morale, unit.dug_in, unit.extras, self._state
        forms: tuple[Form, Form, Form] = scales.once(_forms, card, place, *state)
        self.firer, self.target, self.steady = forms
        self.points = points_of(card) * (1 + FINISHING * (1 - unit.strength / card.strength))
        #: What its shot at each enemy is worth.
        self.shot: LazyDict[Piece, float] = LazyDict(partial(scales.weigh, self))

    def stands_for(self, unit: Unit) -> bool:
        alike = unit == self.unit.but(marker=unit.marker, winded=unit.winded)
        return alike and state_of(self._appraiser, unit) == self._state


def _forms(
    appraiser: Appraiser,
    card: Card,
    place: Place,
    flipped: bool,
    morale: Morale,
    dug_in: bool,
    extras: Extras,
    state: State,
) -> tuple[Form, Form, Form]:
    """A unit as a firer, as a target, and as a target that has recovered."""
    return (
        as_firer(appraiser, card, flipped, extras, state),
        as_target(appraiser, card, place, morale, dug_in, extras, state),
        as_target(appraiser, card, place, extras=extras, state=state),
    )


class Scales:
    """The pieces on the map, which both sides share."""

    def __init__(self, appraiser: Appraiser, battle: Battle) -> None:
        self.appraiser = appraiser
        self.once, self._table = appraiser.once, appraiser.table
        self.survey: Survey = appraiser.once(Survey, battle.map)
        self.battle = Battle(battle.sides, battle.map)
        self.pieces: dict[str, Piece] = {}
        #: By side. Riders are no enemies, since they are reached through their carrier.
        self.friends: dict[str, list[Piece]] = {side: [] for side in battle.sides}
        self.enemies = dict(self.friends)
        self._smoke: set[Hex] = set()

    def follow(self, battle: Battle) -> None:
        """Bring the pieces up to date."""
        before, self.battle, pieces = self.battle, battle, self.pieces
        regroup: list[str] = []
        changed = battle.units.changed_from(before.units)
        if battle.changed is not before.changed:
            self._smoke = {hex for hex, place in battle.changed.items() if place.smoke}
            pieces.clear()
            changed, regroup = iter(battle.units.values()), list(battle.sides)
        for unit in changed:
            piece = pieces.get(unit.name)
            if piece and piece.stands_for(unit):
                piece.unit = unit
                continue
            if unit.at:
                pieces[unit.name] = Piece(self, unit, unit.at)
            elif piece:
                del pieces[unit.name]
            regroup.append(unit.side)
        for side in dict.fromkeys(regroup):
            friends = self.friends[side] = [p for p in pieces.values() if p.unit.side == side]
            self.enemies[battle.opponent(side)] = [p for p in friends if not p.unit.riding]

    def view(self, near: Piece, far: Hex) -> View | None:
        """As things stand, smoke and all."""
        seen = near.views[far]
        if seen and self._smoke and not self._smoke.isdisjoint(self.survey.crossed[near.hex][far]):
            return self.survey.trace(self.battle, near.hex, far)
        return seen

    def weigh(self, firer: Piece, target: Piece, moving: bool = False) -> float:
        seen = firer.views[target.hex]
        if not seen or seen.hexes > firer.firer.reach:
            return 0
        if self._smoke and not (seen := self.view(firer, target.hex)):
            return 0
        side = Aspect.FRONT
        if target.unit.faces:
            side = aspect(self._table, target.hex, target.unit.faces, firer.hex)
        share: float = self.once(appraisal.shot, firer.firer, target.target, seen, moving, side)
        return share * target.points

    def shots(self, firer: Piece, moving: bool = False) -> list[tuple[float, Piece]]:
        """Those worth taking, the best first."""
        found = [
            (points, target)
            for target in self.enemies[firer.unit.side]
            if (points := self.weigh(firer, target, moving) if moving else firer.shot[target])
        ]
        return sorted(found, key=itemgetter(0), reverse=True)

    def best_shot(self, firer: Piece) -> float:
        return max(map(firer.shot.__getitem__, self.enemies[firer.unit.side]), default=0)

    def outlooks(self, piece: Piece, hexes: Iterable[Hex]) -> dict[Hex, tuple[float, float]]:
        """For each hex, the best shot from it, and all the fire that could fall on it."""
        once, card, survey = self.once, piece.unit.card, self.survey
        stride, reach = card.movement + 1, piece.firer.reach
        duels, threats = once(_duels, piece.firer), once(_threats, survey, card)
        near = [
            (enemy.views.codes, enemy.views.trace, duels[enemy.steady], enemy.points, enemy.firer)
            for enemy in self.enemies[piece.unit.side]
            if piece.hex.distance(enemy.hex) - stride <= max(enemy.firer.reach, reach)
        ]
        found, lines = {}, survey.lines
        for hex in hexes:
            best = drawn = 0.0
            index, fire = survey.index[hex], threats[hex]
            for codes, trace, shares, points, firer in near:
                if seen := lines[codes[index] or trace(hex)]:  # `views[hex]`, without the call
                    drawn += fire[firer][seen]
                    if (worth := shares[seen] * points) > best:
                        best = worth
            found[hex] = best, drawn * piece.points
        return found


Duels = LazyDict[Form, LazyDict[View, float]]


def _duels(appraiser: Appraiser, firer: Form) -> Duels:
    """A firer's, by its target."""
    return LazyDict(partial(appraiser.once, duel, firer))


def _duels_against(appraiser: Appraiser, target: Form) -> Duels:
    """By the firer."""
    return LazyDict(lambda firer: appraiser.once(duel, firer, target))


def _threats(appraiser: Appraiser, survey: Survey, card: Card) -> LazyDict[Hex, Duels]:
    """The duels against a unit that stands in each hex."""
    once = appraiser.once
    return LazyDict(
        lambda hex: once(_duels_against, once(as_target, card, survey.board.place(hex)))
    )
