from tableside.engine.play.replay import Speed
from tests.games.alpha_strike.support import (
    END,
    HIT,
    MISS,
    act,
    blue,
    blue_first,
    board,
    card,
    correct,
    fire,
    game,
    move,
    offers,
    pips,
    red,
    refusal,
    take,
)


def one_each(hunter=None, quarry=None, **scenario):
    return blue_first(
        game([blue("Hunter", **hunter or {})], [red("Quarry", **quarry or {})], **scenario)
    )


def to_combat(state):
    return state.then(move("Hunter")).then(move("Quarry"))


def test_tied_initiative_rolls_again_and_the_loser_moves_first():
    state = game([blue("A")], [red("B")]).then({"do": "initiative"}, 7, 7, 9, 4)
    assert board(state).to_move == ("Red",)
    assert "Red goes next" in refusal(state, move("A"))


def test_initiative_can_be_recorded_in_one_pick():
    state = game([blue("A")], [red("B")]).then({"do": "initiative"}, "Red", speed=Speed.RECORD)
    assert board(state).to_move == ("Blue",)


def test_five_units_against_eight_alternate_as_published():
    state = blue_first(game([blue(f"B{n}") for n in range(5)], [red(f"R{n}") for n in range(8)]))
    moved = ""
    for _ in range(5 + 8):
        unit = next(each.unit for each in board(state).cards if each.ready)
        state, moved = state.then(move(unit)), moved + unit[0]
    assert moved == "BR" + "BR" + "BRR" + "BRR" + "BRR"
    assert "Movement" not in board(state).stage


def test_a_unit_that_cannot_move_has_no_slot_but_still_attacks():
    state = one_each({"move": '0"'})
    assert board(state).to_move == ("Red",)
    assert card(state.then(move("Quarry")), "Hunter").ready


def test_the_loser_makes_all_its_attacks_before_the_winner():
    state = blue_first(game([blue("Hunter"), blue("Second")], [red("Quarry")]))
    for unit in ("Hunter", "Second", "Quarry"):
        assert "Combat Phase" in refusal(state, fire())
        state = state.then(move(unit))
    state = state.then(fire(), MISS)
    assert "Blue goes next" in refusal(state, fire("Quarry", "Hunter"))
    assert board(take(state, None, "No more attacks")).to_move == ("Red",)


def test_a_unit_destroyed_this_turn_still_fires_and_the_battle_ends_in_the_end_phase():
    state = to_combat(one_each(quarry={"armour": 1, "structure": 2})).then(fire(), HIT)
    state = state.then(fire("Quarry", "Hunter"), HIT)
    assert pips(state, "Hunter") == (7, 5)
    assert board(state).result is None
    assert board(state.then(END)).result == "Victory for Blue."


def test_at_the_turn_limit_the_side_that_lost_fewer_points_wins():
    state = game([blue("Hunter", pv=30)], [red("Quarry", pv=20), red("Other", pv=20)], turns=1)
    state = correct(to_combat(blue_first(state)).then(move("Other")), "Other", "structure", 0)
    state = take(take(state, None, "No more attacks"), None, "No more attacks")
    assert board(state.then(END)).result == "Victory for Blue, 20 points to 0."


def test_a_crippled_unit_must_withdraw_and_then_counts_as_defeated():
    state = one_each(forced_withdrawal=True)
    assert not offers(state, "Hunter")["Stand still"].blocked
    state = correct(correct(state, "Hunter", "armour", 0), "Hunter", "structure", 3)
    assert "crippled" in offers(state, "Hunter")["Stand still"].blocked
    state = take(state, "Hunter", "Leave the table").then(move("Quarry", "sprint"))
    assert board(state.then(END)).result == "Victory for Red."


def test_losing_its_reach_or_its_legs_also_cripples_a_unit():
    def crippled(dial, hits):
        state = correct(one_each(forced_withdrawal=True), "Hunter", dial, hits)
        return any("Crippled" in badge.text for badge in card(state, "Hunter").badges)

    assert [crippled("weapon", 3), crippled("weapon", 4)] == [False, True]
    assert [crippled("mp", 2), crippled("mp", 3)] == [False, True]


def test_a_charge_is_declared_while_moving_against_a_unit_that_has_moved():
    state = one_each()
    assert "yet to move" in offers(state, "Hunter")["Charge"].blocked
    state = state.then(move("Hunter"))
    undeclared = state.then(move("Quarry")).then(act("hold-fire"))
    assert "did not declare" in refusal(
        undeclared, act("physical", "Quarry", target="Hunter", kind="charge")
    )
    state = take(state, "Quarry", "Charge", target="Hunter").then(act("hold-fire"))
    assert pips(take(state, "Quarry", "Charge", HIT, target="Hunter"), "Hunter") == (6, 5)
