"""Play on a map: planning a unit's move, the bot's moves, and its suggestions."""

from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import HTMLResponse

from tableside.drawing.maps import outline, xy
from tableside.engine import HexMap
from tableside.errors import BadInput
from tableside.match.bots import Pick, suggested_answer, suggested_move
from tableside.match.match import MatchState
from tableside.match.plans import plan
from tableside.match.wording import value_in_words
from tableside.web.play.screen import table
from tableside.web.play.seats import SEAT, SeatView, TapForm, TheView
from tableside.web.server.routing import new_router
from tableside.web.widgets.fields import read_point
from tableside.web.widgets.forms import Sent, posted

router = new_router("acting", SEAT, host_only=False)

_Unit = Annotated[str, Query(description="A unit's name.")]
_To = Annotated[str, Query(description='Where it might go: a hex, or inches like "12, 30".')]


class _BotForm(TapForm):
    seen: int = posted("The last entry that the player has seen: the table's `data-seen`.", ...)


@router.get("/plan")
def plan_a_move(view: TheView, unit: _Unit, to: _To = "") -> HTMLResponse:
    """See where a unit can go and what it can hit, from where it is or from `to`."""
    now = view.match.now
    on_hexes = isinstance(now.position.board(view.seat).map, HexMap)
    return _plan_page(view, now, unit, (to.upper() if on_hexes else read_point(to)) if to else None)


@router.get("/suggest")
def suggest(view: TheView) -> HTMLResponse:
    """See what the bot would do in this seat. Nothing is changed."""
    now, seat = view.match.now, view.seat
    seat.must_act_for(None)
    if not now.position.takes_bots:
        raise BadInput("The bot needs a map. Start a game on screen.")
    for action in now.position.open_actions(seat):
        for prompt in (each for each in action.prompts if each.side and each.asked):
            answer = suggested_answer(now.position, action.pending, prompt)
            return table(
                view, reason=f"The bot would answer: {value_in_words(prompt.field, answer)}."
            )
    pick = suggested_move(now.position, seat)
    moves = pick.offer.moves
    return _plan_page(view, now, pick.offer.unit, moves and pick.values.get(moves.name), pick)


def _plan_page(
    view: SeatView, now: MatchState, unit: str | None, to: Any, pick: Pick | None = None
) -> HTMLResponse:
    shown = now.position.board(view.seat).map
    return view.page(
        "play/plan.html",
        now,
        plan=plan(now.position, view.seat, unit, to) if unit else None,
        pick=pick,
        counters={counter.name: counter for counter in (shown.counters if shown else ())},
        xy=xy,
        outline=outline,
    )


@router.post("/bot")
def let_the_bot_move(view: TheView, form: Sent[_BotForm]) -> HTMLResponse:
    """Have the bot make its next move, unless the game has moved on since `seen`."""
    view.match.let_bots_move(view.seat, form.seen)
    return table(view)
