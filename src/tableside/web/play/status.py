"""What the top of the play screen tells a seat: what happens next, and whether it is their move."""

from collections.abc import Sequence

from tableside.engine.widgets.board import Board
from tableside.match.position import OpenAction
from tableside.match.seats import Seat


def cue(board: Board, seat: Seat, open_actions: Sequence[OpenAction]) -> tuple[str, bool]:
    """A choice that holds an action up comes before whose turn it is."""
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
