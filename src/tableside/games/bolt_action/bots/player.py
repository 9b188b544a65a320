"""What every kind of player has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tableside.engine import Refused
from tableside.engine.core.questions import AskedQuestion
from tableside.engine.core.rules import Action
from tableside.games.bolt_action import actions
from tableside.games.bolt_action.actions import Aimed, Given
from tableside.games.bolt_action.aiming import Shot, shooters
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.bots.battlefield import Battlefield, Piece, Plan
from tableside.games.bolt_action.bots.terrain import Spot
from tableside.games.bolt_action.indirect import choose_spotter
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.orders import allowed_orders
from tableside.simulation.arena import Arena

ACTIONS: dict[Order, Action[Battle, Any]] = {
    Order.FIRE: actions.fire,
    Order.ADVANCE: actions.advance,
    Order.RUN: actions.run,
    Order.AMBUSH: actions.ambush,
    Order.RALLY: actions.rally,
    Order.DOWN: actions.down,
}
_AIMED = (Order.FIRE, Order.ADVANCE, Order.RUN)
_ORDERS = tuple(Order)


class Player(ABC):
    def __init__(self, arena: Arena[Battle], battlefield: Battlefield, side: str) -> None:
        self.arena, self.battlefield, self.side = arena, battlefield, side
        self.table = arena.appraiser.table
        self.friends, self.enemies = battlefield.friends[side], battlefield.enemies[side]

    @abstractmethod
    def plan(self, ready: list[Piece]) -> Plan:
        """An order for one of the units that could take the die."""

    def begin_turn(self) -> None:  # noqa: B027
        """Think ahead."""

    def choose(self, asked: AskedQuestion[Any]) -> Any:
        return asked.default

    def springs(self, ambusher: Piece, mover: Piece) -> bool:
        """Whether to open fire from Ambush on an enemy that has moved into sight."""
        return True

    def group(self, piece: Piece) -> list[Piece]:
        """Those on its die."""
        names = acts_together(self.table, self.battlefield.battle, piece.name)
        return [self.battlefield.pieces[name] for name in names]

    def allowed(self, piece: Piece) -> list[Order]:
        barred = allowed_orders(self.arena, self.battlefield.battle, piece.name).barred
        return [order for order in _ORDERS if order not in barred]

    def armed(self, piece: Piece, order: Order) -> list[Piece]:
        """Those on its die that the rules would let shoot under an order."""
        names = shooters(self.table, self.battlefield.battle, piece.name, order)
        return [self.battlefield.pieces[name] for name in names]

    def viewpoints(self, piece: Piece) -> Iterator[Spot]:
        """Where its indirect weapon sees from: its own spot, and those of its legal spotters."""
        yield piece.spot
        table = self.arena.appraiser.table_with()
        try:
            usual = choose_spotter(
                table, self.battlefield.battle, piece.name, "", piece.indirect_weapon
            )
        except Refused:
            return
        offered = (name for asked, _ in table.observed.answers.values() for name in asked.options)
        yield from (spotter_spot(self.battlefield, piece, name) for name in (usual, *offered))


def spotter_spot(battlefield: Battlefield, piece: Piece, spotter: str) -> Spot:
    if spotter == piece.name and piece.lookout is not None:
        return piece.lookout
    return battlefield.pieces[spotter].spot


def plan_order(
    piece: Piece, order: Order, moves: Mapping[str, Spot], shots: Iterable[tuple[Piece, Piece]]
) -> Plan:
    """One of the six orders. `shots` pairs each firer with its target."""
    aimed = tuple(Shot(target.name, firer.name) for firer, target in shots)
    params = Aimed(piece.name, shots=aimed) if order in _AIMED else Given(piece.name)
    return Plan(ACTIONS[order], params, moves)
