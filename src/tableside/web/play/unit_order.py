"""The order in which a seat sees the units: its own side first, and the ready ones first."""

from collections.abc import Iterable
from dataclasses import dataclass

from tableside.engine import Board, UnitCard


@dataclass(frozen=True)
class SideCards:
    """One side's cards. Those still fighting are by platoon or lance."""

    side: str
    ready: dict[str, list[UnitCard]]
    waiting: dict[str, list[UnitCard]]
    gone: list[UnitCard]

    @property
    def fighting(self) -> int:
        return sum(map(len, (*self.ready.values(), *self.waiting.values())))


def cards_by_side(board: Board, sides: tuple[str, ...], own: str | None) -> list[SideCards]:
    """Each side's cards: the side `own` first, or without one the side whose move it is."""
    first = (own,) if own else board.to_move
    side_cards = []
    for side in sorted(sides, key=lambda side: side not in first):
        cards = [card for card in board.cards if card.side == side]
        ready = grouped(card for card in cards if card.ready and not card.gone)
        waiting = grouped(card for card in cards if not card.ready and not card.gone)
        side_cards.append(SideCards(side, ready, waiting, [card for card in cards if card.gone]))
    return side_cards


def grouped(cards: Iterable[UnitCard]) -> dict[str, list[UnitCard]]:
    """The cards by their platoon or lance."""
    groups: dict[str, list[UnitCard]] = {}
    for card in cards:
        groups.setdefault(card.group, []).append(card)
    return groups
