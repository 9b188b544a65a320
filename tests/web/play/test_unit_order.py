from tableside.engine import Board, UnitCard
from tableside.web.play.unit_order import cards_by_side

CARDS = (
    UnitCard("Dead", "B", "", "First", gone=True),
    UnitCard("Spent", "B", "", "First"),
    UnitCard("Fresh", "B", "", "Second", ready=True),
    UnitCard("Foe", "A", ""),
)


def sides(to_move, own):
    return [each.side for each in cards_by_side(Board("", "", to_move, CARDS), ("A", "B"), own)]


def test_a_player_sees_their_own_side_first_and_the_host_the_side_to_move():
    assert sides(("A",), "B") == ["B", "A"]
    assert sides(("B",), None) == ["B", "A"]
    assert sides((), None) == ["A", "B"]


def test_ready_units_are_set_apart_from_the_rest_and_the_lost():
    side = cards_by_side(Board("", "", (), CARDS), ("A", "B"), "B")[0]
    assert side.ready == {"Second": [CARDS[2]]}
    assert side.waiting == {"First": [CARDS[1]]}
    assert (side.gone, side.fighting) == ([CARDS[0]], 2)
