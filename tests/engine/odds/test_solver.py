from fractions import Fraction as F
from random import Random

import icepool
import pytest

from tableside.engine import D6, TWO_D6, Successes, SymbolDie, Symbols, Total, rule
from tableside.engine.core.dice import parse_total
from tableside.engine.odds.solver import OverBudget
from tests.engine.coins import solved


def by_icepool(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        (Total(3, 6, 1), 3 @ icepool.d6 + 1),
        (Successes(7, 5), 7 @ (icepool.d6 >= 5)),
        (Successes(3, 8, TWO_D6), 3 @ (2 @ icepool.d6 >= 8)),
    ],
)
def test_dice_agree_with_icepool(dice, expected):
    assert dice.ways().chances() == by_icepool(expected)


def test_symbol_dice_are_read_in_any_order():
    pool = Symbols((SymbolDie("red", ("H", "H", "")), SymbolDie("blue", ("H", ""))))
    assert pool.ways().chances() == {("H", "H"): F(1, 3), ("", "H"): F(1, 2), ("", ""): F(1, 6)}
    assert pool.read(["H", ""]) == ("", "H")


@pytest.mark.parametrize("dice", [Total(2, 3, 1), Successes(4, 5), Successes(2, 7, TWO_D6)])
def test_throwing_and_sampling_follow_the_exact_odds(dice):
    rng, exact = Random(0), dice.ways().chances()
    for results in (
        [dice.sample(rng) for _ in range(4000)],
        [dice.throw(rng)[0] for _ in range(4000)],
    ):
        assert {n: results.count(n) / 4000 for n in exact} == pytest.approx(exact, abs=0.03)


@pytest.mark.parametrize(
    ("text", "dice"), [("d3 + 1", Total(1, 3, 1)), ("2D6", TWO_D6), (3, Total(0, 6, 3))]
)
def test_dice_expressions(text, dice):
    assert parse_total(text) == dice


@rule
def shoot(table, men, need):
    return max(men - table.roll(Successes(3, need), "shots"), 0)


def test_a_fold_merges_equal_states_and_so_stays_within_a_small_budget():
    odds = solved(lambda table: table.fold(shoot, 10, [6] * 30), budget=500)
    assert odds == by_icepool((10 - 90 @ (icepool.d6 == 6)).clip(0, None))


@rule
def roll_off(table, _):
    return table.roll(D6, "ours") + 1 - table.roll(D6, "theirs")


def test_until_solves_ties_that_could_go_on_for_ever():
    odds = solved(lambda table: table.until(lambda lead: lead != 0, roll_off, 0) > 0)
    assert odds == {True: F(21, 31), False: F(10, 31)}


def test_past_its_budget_or_in_a_longer_circle_it_gives_up():
    with pytest.raises(OverBudget):
        solved(lambda table: sum(table.roll(D6, "a die") for _ in range(9)), budget=1000)
    wander = rule(lambda table, at: (at + table.roll(Total(1, 2), "step")) % 5)
    with pytest.raises(OverBudget):
        solved(lambda table: table.until(lambda at: at == 4, wander, 0))


def test_folds_that_begin_alike_share_the_work_and_keep_their_own_results():
    def volleys(table):
        return table.fold(shoot, 10, [6] * (24 + table.roll(D6, "volleys")))

    hits = (24 + icepool.d6) @ (3 @ (icepool.d6 == 6))
    assert solved(volleys, budget=600) == by_icepool((10 - hits).clip(0, None))
