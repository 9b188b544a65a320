"""The part of the play screen that changes. An action changes little, so its pieces are kept."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.widgets.board import UnitCard
from tableside.engine.widgets.hexmap import HexMap
from tableside.match.log import LogItem
from tableside.match.match import MatchState
from tableside.web.play.seats import SeatView
from tableside.web.play.unit_order import cards_by_side
from tableside.web.server.pages import templates

RECENT = 6


def screen(view: SeatView, now: MatchState) -> Markup:
    """Drawn once for everyone who shares the seat."""
    seat, position = view.seat, now.position
    with now.drawing:
        if seat not in now.views:
            recent = view.match.log(seat, RECENT, now=now)
            now.views[seat] = view.render(
                "play/table.html",
                now,
                seen=now.entry.number_for(seat),
                can_undo=view.match.can_undo(seat, now),
                can_redo=view.match.can_redo(seat, now),
                side_cards=cards_by_side(position.board(seat), position.sides, seat.side),
                offers=position.offers(seat, None),
                open_actions=position.open_actions(seat),
                recent=[_entry(position.rulebook, logged) for logged in recent],
                tiled=_tiles,
                drawn=_map,
            )
    return Markup(now.views[seat])


def _tiles(cards: Iterable[UnitCard]) -> Markup:
    return Markup("".join(map(_tile, cards)))


@lru_cache(maxsize=4096)
def _tile(card: UnitCard) -> Markup:
    return Markup(_macros("play/cards.html").tile(card, "name", card.unit))


@lru_cache(maxsize=512)
def _entry(rulebook: Rulebook, logged: LogItem) -> Markup:
    return Markup(_log_macros(rulebook).entry(logged, "recent"))


@lru_cache(maxsize=64)
def _map(hexmap: HexMap) -> Markup:
    return Markup(_macros("widgets/hexmap.html").hexmap(hexmap))


@lru_cache(maxsize=64)
def _log_macros(rulebook: Rulebook) -> Any:
    titles = {each.name: each.title for each in rulebook.on_offer}
    return templates.get_template("play/log_entry.html").make_module({"house_rules": titles})


def _macros(template: str) -> Any:
    return templates.get_template(template).module
