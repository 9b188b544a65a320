"""The units on the map as the players see them, and what their shots are worth in points."""

from collections.abc import Iterable
from functools import partial
from operator import itemgetter
from typing import Any, TypeVar

from tableside.engine import FrozenMap
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle
from tableside.games.assault.bots import evaluation
from tableside.games.assault.bots.evaluation import StandIn, as_target, stand_ins, state_reader
from tableside.games.assault.bots.terrain import SightLine, TerrainAnalysis
from tableside.games.assault.cards import Aspect, Card
from tableside.games.assault.sight import aspect
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex
from tableside.simulation.appraiser import Appraiser

TRIED = 3  # of the best orders of a kind, in case the rules refuse the first
FINISHING = 0.6  # how much more a unit that is all but gone is worth as a target

Scored = TypeVar("Scored", bound=tuple[Any, ...])


def best_first(options: Iterable[Scored]) -> list[Scored]:
    """Tuples that begin with their points, from the most points to the fewest."""
    return sorted(options, key=itemgetter(0), reverse=True)


class Piece:
    """A unit on the map, with its stand-ins and its shots. It is replaced when those change."""

    firer: StandIn
    target: StandIn
    recovered: StandIn

    def __init__(self, battlefield: "Battlefield", unit: Unit, hex: Hex) -> None:
        card, place = unit.card, battlefield.battle.place(hex)
        self.unit, self.name, self.hex = unit, unit.name, hex
        self.lines, self.apart = battlefield.terrain.lines[hex], battlefield.terrain.apart[hex]
        self.state = battlefield.state_of(unit)
        self.firer, self.target, self.recovered = battlefield.once(
            stand_ins, card, place, unit.flipped, unit.morale, unit.dug_in, self.state
        )
        lost = 1 - unit.strength / card.strength
        self.points = evaluation.points_of(card) * (1 + FINISHING * lost)
        #: What its shot at each enemy is worth.
        self.shot: LazyDict[Piece, float] = LazyDict(partial(battlefield.weigh, self))


class Battlefield:
    """The pieces on the map, which both sides share."""

    def __init__(self, appraiser: Appraiser, battle: Battle) -> None:
        self.appraiser, self.table, self.once = appraiser, appraiser.table, appraiser.once
        self.terrain: TerrainAnalysis = appraiser.once(TerrainAnalysis, battle.map)
        self.state_of = state_reader(appraiser)
        self.battle = Battle(battle.sides, battle.map)
        self.pieces: dict[str, Piece] = {}
        #: By side. Riders are no enemies, since they are reached through their carrier.
        self.friends: dict[str, list[Piece]] = {side: [] for side in battle.sides}
        self.enemies = dict(self.friends)
        self._smoke: set[Hex] = set()
        self.mines_about = False

    def follow(self, battle: Battle) -> "Battlefield":
        """Bring the pieces up to date with a battle, and return self."""
        if battle is self.battle:
            return self
        before, self.battle, pieces = self.battle, battle, self.pieces
        regroup: list[str] = []
        changed = battle.units.changed_from(before.units)
        if battle.changed is not before.changed:
            self._smoke = {hex for hex, place in battle.changed.items() if place.smoke}
            self.mines_about = bool(battle.minefields())
            pieces.clear()
            changed, regroup = iter(battle.units.values()), list(battle.sides)
        for unit in changed:
            piece = pieces.get(unit.name)
            if piece and self._still_fits(piece, unit):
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
        return self

    def _still_fits(self, piece: Piece, unit: Unit) -> bool:
        alike = unit == piece.unit.but(marker=unit.marker, winded=unit.winded)
        return alike and self.state_of(unit) == piece.state

    def ready(self, side: str) -> list[Piece]:
        """A side's pieces that have not been activated."""
        return [piece for piece in self.friends[side] if piece.unit.fresh]

    def line(self, near: Piece, far: Hex) -> SightLine | None:
        """The line of sight from a piece to a hex, counting smoke."""
        seen = near.lines[far]
        if seen and self._smoke and not self._smoke.isdisjoint(self.terrain.crossed[near.hex][far]):
            return self.terrain.trace(self.battle, near.hex, far)
        return seen

    def weigh(self, firer: Piece, target: Piece, moving: bool = False) -> float:
        """The points that one piece's direct fire at another is worth."""
        in_reach = firer.apart[target.hex] <= firer.firer.reach
        if not (in_reach and (seen := self.line(firer, target.hex))):
            return 0
        side, once = Aspect.FRONT, self.appraiser.once
        if target.unit.faces:
            side = aspect(self.appraiser.table, target.hex, target.unit.faces, firer.hex)
        share: float = once(evaluation.direct_harm, firer.firer, target.target, seen, moving, side)
        return share * target.points

    def shots(self, firer: Piece, moving: bool = False) -> list[tuple[float, Piece]]:
        """The points and the target of each shot that is worth any, the best first."""
        return best_first(
            (points, target)
            for target in self.enemies[firer.unit.side]
            if (points := self.weigh(firer, target, moving) if moving else firer.shot[target])
        )

    def best_shot(self, firer: Piece) -> float:
        """The points that a piece's best shot is worth."""
        return max(map(firer.shot.__getitem__, self.enemies[firer.unit.side]), default=0)

    def prospects(self, piece: Piece, hexes: Iterable[Hex]) -> dict[Hex, tuple[float, float]]:
        """Per hex: (points its best shot should destroy, points it should lose to enemy fire)."""
        stride, reach = piece.unit.card.movement + 1, piece.firer.reach
        near = [
            (enemy.lines, enemy.firer.harm_to, piece.firer.harm_to[enemy.recovered], enemy.points)
            for enemy in self.enemies[piece.unit.side]
            if piece.apart[enemy.hex] - stride <= max(enemy.firer.reach, reach)
        ]
        found, targets = {}, self.appraiser.once(_as_target_by_hex, self.terrain, piece.unit.card)
        for hex in hexes:
            best, drawn, target = 0.0, 0.0, targets[hex]
            for lines, theirs, ours, points in near:
                if seen := lines[hex]:
                    drawn += theirs[target][seen]
                    if (worth := ours[seen] * points) > best:
                        best = worth
            found[hex] = best, drawn * piece.points
        return found


def _as_target_by_hex(
    appraiser: Appraiser, terrain: TerrainAnalysis, card: Card
) -> LazyDict[Hex, StandIn]:
    return LazyDict(lambda hex: as_target(appraiser, card, terrain.board.place(hex), FrozenMap()))
