"""The part of the play screen that changes. Its cards, entries and map are cached."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from fastapi.responses import HTMLResponse
from markupsafe import Markup

from tableside.drawing.maps import AnyMap, draw
from tableside.engine import Board, Rulebook, UnitCard
from tableside.match.lists import waiting_for
from tableside.match.log import LogItem
from tableside.match.match import MatchState
from tableside.match.position import OpenAction
from tableside.match.seats import Seat
from tableside.web.play.seats import SeatView
from tableside.web.play.unit_order import cards_by_side
from tableside.web.server.pages import templates

RECENT = 6


def screen(view: SeatView, now: MatchState) -> Markup:
    """The element `#table` for this seat. It is rendered once for each state of the game."""
    seat, position = view.seat, now.position
    with now.drawing:
        if seat not in now.views:
            board, open_actions = position.board(seat), position.open_actions(seat)
            bot_due = seat.plays and view.match.bots.have_a_move(position)
            recent = view.match.log(seat, RECENT, now=now)
            now.views[seat] = view.render(
                "play/table.html",
                now,
                seen=now.entry.number_for(seat),
                can_undo=view.match.can_undo(seat, now),
                can_redo=view.match.can_redo(seat, now),
                has_rematch=view.match.has_rematch,
                waiting=list(waiting_for(position, seat)),
                side_cards=cards_by_side(board, position.sides, seat.side),
                offers=position.offers(seat, None),
                open_actions=open_actions,
                status_line=("The bot is moving.", False)
                if bot_due
                else _status_line(board, seat, open_actions),
                bot_due=bot_due,
                latest=now.entry.action.data if now.entry.action and not now.entry.secret else {},
                recent=[_entry(position.rulebook, logged) for logged in recent],
                tiled=_tile,
                drawn=_map,
            )
    return Markup(now.views[seat])


def table(view: SeatView, status: int = 200, reason: str = "") -> HTMLResponse:
    """A reply with the present `screen`, and with the reason if a request was refused."""
    toast = Markup('<div id="toast">{}</div>').format(reason) if reason else ""
    return HTMLResponse(screen(view, view.match.now) + toast, status)


def _status_line(board: Board, seat: Seat, open_actions: Sequence[OpenAction]) -> tuple[str, bool]:
    """What is to happen next, and whether it is this seat's move."""
    if board.result:
        return board.result, False
    choosing = [prompt.side for each in open_actions for prompt in each.prompts if prompt.side]
    awaited = [side for each in open_actions for side in each.waiting_for]
    if choosing:
        return f"{choosing[0]} has a choice to make.", seat.side in choosing
    if awaited:
        return f"Waiting for {awaited[0]}.", False
    prompt = "Enter what happens at the table." if open_actions else board.prompt
    return prompt, seat.side in board.to_move


@lru_cache(maxsize=4096)
def _tile(card: UnitCard) -> Markup:
    return Markup(_macros("play/cards.html").tile(card, "name", card.unit))


@lru_cache(maxsize=512)
def _entry(rulebook: Rulebook, logged: LogItem) -> Markup:
    return Markup(_log_macros(rulebook).entry(logged, "recent"))


@lru_cache(maxsize=64)
def _map(shown: AnyMap) -> Markup:
    return draw(shown)


@lru_cache(maxsize=64)
def _log_macros(rulebook: Rulebook) -> Any:
    titles = {each.name: each.title for each in rulebook.on_offer}
    return templates.get_template("play/log_entry.html").make_module({"house_rules": titles})


def _macros(template: str) -> Any:
    return templates.get_template(template).module
