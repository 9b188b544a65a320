"""An action that is wholly secret leaves the other side nothing to count."""

import pytest

from tableside.match.position import Stale


def view(referee, seat):
    match = referee.match
    log = [(each.number, each.title, each.undone, each.older) for each in match.log(seat)]
    return log, match.now.entry.number_for(seat), match.can_undo(seat), match.can_redo(seat)


def plot(referee, seat):
    drafted = referee.draft("plot", seat=seat)
    assert drafted.offer.side == seat.side
    referee.start("plot", seat=seat)


def test_a_private_action_and_its_undo_and_redo_change_nothing_for_others(referee):
    referee.start("end-turn")
    before = [view(referee, seat) for seat in (referee.south, referee.spectator)]
    for step in (plot, type(referee).undo, type(referee).redo):
        step(referee, referee.north)
        assert [view(referee, seat) for seat in (referee.south, referee.spectator)] == before
    assert referee.position.done == {"side:": 1}


def test_with_nothing_else_done_the_other_side_has_nothing_to_undo(referee):
    plot(referee, referee.north)
    with pytest.raises(Stale, match="nothing to undo"):
        referee.undo(referee.south)


def test_undo_and_redo_pass_beneath_the_other_sides_private_action_and_leave_it_standing(referee):
    plot(referee, referee.south)
    plot(referee, referee.north)
    north = view(referee, referee.north)
    referee.undo(referee.south)
    referee.restart()
    assert dict(referee.position.battle.plans) == {"North": "ambush"}
    assert view(referee, referee.north) == north
    assert [each.undone for each in referee.match.log(referee.south)] == [False, True, False]
    referee.redo(referee.south)
    assert set(referee.position.battle.plans) == {"North", "South"}
    assert view(referee, referee.north) == north


def test_redo_keeps_a_private_action_taken_since_the_undo(referee):
    referee.start("end-turn", seat=referee.south)
    referee.undo(referee.south)
    plot(referee, referee.north)
    referee.redo(referee.south)
    assert (referee.position.battle.turn, list(referee.position.battle.plans)) == (2, ["North"])
