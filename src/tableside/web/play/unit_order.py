"""The order in which a seat sees the units: its own side first, and the ready ones first."""

from collections.abc import Iterable

from tableside.engine import Board, UnitCard


class SideCards:
    """One side's cards. Those still fighting are by platoon or lance."""

    def __init__(self, board: Board, side: str) -> None:
        cards = [card for card in board.cards if card.side == side]
        self.side = side
        self.ready = grouped(card for card in cards if card.ready and not card.gone)
        self.waiting = grouped(card for card in cards if not card.ready and not card.gone)
        self.gone = [card for card in cards if card.gone]
        self.fighting = len(cards) - len(self.gone)


def cards_by_side(board: Board, sides: tuple[str, ...], own: str | None) -> list[SideCards]:
    """Each side's cards: the side `own` first, or without one the side whose move it is."""
    first = (own,) if own else board.to_move
    return [SideCards(board, side) for side in sorted(sides, key=lambda side: side not in first)]


def grouped(cards: Iterable[UnitCard]) -> dict[str, list[UnitCard]]:
    """The cards by their platoon or lance."""
    groups: dict[str, list[UnitCard]] = {}
    for card in cards:
        groups.setdefault(card.group, []).append(card)
    return groups
