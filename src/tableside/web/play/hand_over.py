"""Two players with secrets share one device: each looks only from their own side's seat."""

from fastapi.responses import HTMLResponse

from tableside.match.position import Position
from tableside.match.seats import Seat
from tableside.web.play.seats import SEAT, SeatView, TheView
from tableside.web.server.routing import new_router

# Only the host's own device may go from one side's seat to another's.
router = new_router("viewing", SEAT)


@router.get("/hand-over")
def hand_over_page(view: TheView) -> HTMLResponse:
    """Cover the game while the device changes hands, and say whose turn it is to look."""
    now = view.match.now
    sides = [seat for seat in view.match.seats if seat.side and not seat.is_host]
    awaited = [seat for seat in sides if _is_awaited(now.position, seat)]
    # When both sides have something to do, it goes to the one that has not just had it.
    awaited.sort(key=lambda seat: seat == view.seat)
    return view.page(
        "play/hand_over.html",
        now,
        next=next(iter(awaited), None),
        seats=sides,
        host=next(seat for seat in view.match.seats if seat.is_host),
    )


def shows_both_sides_secrets(view: SeatView) -> bool:
    """Whether this is the host's seat at a game that has secrets and is not over."""
    position = view.match.now.position
    sees_all = view.seat.is_host and not position.bots
    return sees_all and position.rulebook.secrets and not position.board(view.seat).result


def _is_awaited(position: Position, seat: Seat) -> bool:
    if open_actions := position.open_actions(seat):
        asked = {
            prompt.side or each.pending.side for each in open_actions for prompt in each.prompts
        }
        return seat.side in asked
    return seat.side in position.board(seat).to_move
