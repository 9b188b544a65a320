"""What every kind of player has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import starmap
from math import dist
from typing import Any

from tableside.engine import Value
from tableside.engine.core.questions import AskedQuestion
from tableside.games.alpha_strike import movement, turns
from tableside.games.alpha_strike.battle import Phase
from tableside.games.alpha_strike.bots.arena import Skirmish
from tableside.games.alpha_strike.bots.field import Spot
from tableside.games.alpha_strike.bots.forms import Attack, Gait
from tableside.games.alpha_strike.bots.pieces import Piece
from tableside.games.alpha_strike.combat import weapons
from tableside.games.alpha_strike.positions import Point
from tableside.games.alpha_strike.units import Mode

Order = tuple[Attack, Value]
Way = tuple[Gait, Spot, Point]  # how a unit moves, where to, and a point that it ends facing


class Commander(ABC):
    def __init__(self, arena: Skirmish, side: str) -> None:
        self.arena, self.side = arena, side

    @abstractmethod
    def way(self, piece: Piece, gaits: tuple[Gait, ...]) -> Way: ...

    @abstractmethod
    def orders(self, piece: Piece) -> Iterator[Order]:
        """The attacks to try, until the rules allow one."""

    def deploy(self, spots: list[Spot]) -> Spot:
        """Somewhere in the middle half of the edge."""
        quarter = len(spots) // 4
        return self.arena.choice_rng.choice(spots[quarter : len(spots) - quarter])

    def prepare(self) -> None:  # noqa: B027
        """Before the initiative is rolled."""

    def choose(self, asking: AskedQuestion[Any]) -> Any:
        return asking.default

    def next_to_move(self, pieces: list[Piece]) -> Piece:
        return pieces[0]

    def firing_order(self, pieces: list[Piece]) -> list[Piece]:
        return pieces

    def move(self) -> None:
        """One unit's move."""
        arena = self.arena
        unmoved = turns.unmoved(arena, arena.battle, self.side)
        piece = self.next_to_move([arena.pieces[unit.name] for unit in unmoved])
        if movement.must_withdraw(arena.appraiser.table, arena.battle, piece.unit):
            self._withdraw(piece)
        else:
            self.manoeuvre(piece)
        arena.activated()

    def manoeuvre(self, piece: Piece) -> None:
        """A house rule may look at more than a form shows, so on a refusal the unit itself asks."""
        gaits = piece.form.gaits
        if not (gaits and self.arena.go(piece, *self.way(piece, gaits))):
            self._insist(piece, self.way(piece, self.arena.gaits(piece)))

    def attack(self) -> None:
        """All the side's attacks."""
        arena = self.arena
        ready = turns.yet_to_attack(arena, arena.battle, self.side)
        for piece in self.firing_order([arena.pieces[unit.name] for unit in ready]):
            while not piece.unit.turn.finished and any(starmap(arena.try_to, self.orders(piece))):
                arena.activated()
        order = arena.battle.order
        if order and order.phase is Phase.COMBAT and order.due[0] == self.side:
            arena.do(weapons.cease_fire, weapons.BySide(self.side))

    def moves(self, piece: Piece, gaits: tuple[Gait, ...]) -> list[tuple[Gait, Spot]]:
        """One that is boxed in goes through the motions."""
        arena, taken = self.arena, self.arena.taken()
        still = [(gait, piece.spot) for gait in gaits if gait.mode is Mode.STANDSTILL]
        return still + [
            (gait, end)
            for gait in gaits
            for end in piece.spot.moves[gait.inches, gait.going]
            if end not in taken and not arena.in_the_way(piece, gait, end)
        ] or [(gaits[-1], piece.spot)]

    def toward(self, piece: Piece, gaits: tuple[Gait, ...], goal: Point) -> Way:
        return *min(self.moves(piece, gaits), key=lambda move: dist(move[1].point, goal)), goal

    def _withdraw(self, piece: Piece) -> None:
        (x, y), home = piece.point, self.arena.home(self.side)
        gaits = self.arena.gaits(piece)
        if abs(y - home) <= max(gait.inches for gait in gaits):
            self.arena.do(movement.withdraw, movement.ByUnit(piece.name))
        else:
            self._insist(piece, self.toward(piece, gaits, (x, home)))

    def _insist(self, piece: Piece, way: Way) -> None:
        """It has to take its slot, if only by staying where it is."""
        if not self.arena.go(piece, *way):
            self.arena.do(movement.move, way[0].order(piece.name, piece.point))
