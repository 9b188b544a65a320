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
from tableside.games.bolt_action.bots.field import Field, Piece, Plan
from tableside.games.bolt_action.bots.ground import Spot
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


class Commander(ABC):
    def __init__(self, arena: Arena[Battle], field: Field, side: str) -> None:
        self.arena, self.field, self.side = arena, field, side
        self.table = arena.appraiser.table
        self.friends, self.enemies = field.friends[side], field.enemies[side]

    @abstractmethod
    def plan(self, ready: list[Piece]) -> Plan:
        """An order for one of the units that could take the die."""

    def begin_turn(self) -> None:  # noqa: B027
        """Think ahead."""

    def choose(self, asking: AskedQuestion[Any]) -> Any:
        return asking.default

    def springs(self, ambusher: Piece, mover: Piece) -> bool:
        """Whether to open fire from Ambush on an enemy that has moved into sight."""
        return True

    def group(self, piece: Piece) -> list[Piece]:
        """Those on its die."""
        names = acts_together(self.table, self.field.battle, piece.name)
        return [self.field.pieces[name] for name in names]

    def allowed(self, piece: Piece) -> list[Order]:
        barred = allowed_orders(self.arena, self.field.battle, piece.name).barred
        return [order for order in _ORDERS if order not in barred]

    def armed(self, piece: Piece, order: Order) -> list[Piece]:
        """Those on its die that the rules would let shoot under an order."""
        names = shooters(self.table, self.field.battle, piece.name, order)
        return [self.field.pieces[name] for name in names]

    def eyes(self, piece: Piece) -> Iterator[Spot]:
        """Where its indirect weapon sees from: its own spot, and those of its legal spotters."""
        yield piece.spot
        table = self.arena.appraiser.table_with()
        try:
            usual = choose_spotter(table, self.field.battle, piece.name, "", piece.lobbed)
        except Refused:
            return
        offered = (name for asking, _ in table.observed.answers.values() for name in asking.options)
        yield from (eyes_of(self.field, piece, name) for name in (usual, *offered))


def eyes_of(field: Field, piece: Piece, spotter: str) -> Spot:
    if spotter == piece.name and piece.lookout is not None:
        return piece.lookout
    return field.pieces[spotter].spot


def ordered(
    piece: Piece, order: Order, moves: Mapping[str, Spot], shots: Iterable[tuple[Piece, Piece]]
) -> Plan:
    """One of the six orders. `shots` pairs each firer with its target."""
    aimed = tuple(Shot(target.name, firer.name) for firer, target in shots)
    params = Aimed(piece.name, shots=aimed) if order in _AIMED else Given(piece.name)
    return Plan(ACTIONS[order], params, moves)
