from fractions import Fraction as F

import pytest

from tableside.engine import ClubRules, Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.odds.solver import Solver
from tableside.errors import BadInput
from tableside.games.assault.dice import Pool, Tally, cancel, exchange, throw


def solver(**rules):
    return Solver(Rulebook(find_game("assault"), ClubRules(**rules)), budget=10**6)


def mean(rolled, measure):
    return sum(measure(symbols) * chance for symbols, chance in rolled.chances().items())


@pytest.mark.parametrize(
    ("attack", "defence", "damage", "critical", "suppress", "average"),
    [
        ("G", "B", F(7, 18), F(1, 6), F(1, 12), F(1, 2)),
        ("R", "Y", F(17, 36), F(5, 36), F(1, 12), F(23, 36)),
        ("RY", "YG", F(187, 324), F(95, 432), F(55, 432), F(671, 648)),
    ],
)
def test_what_survives_matches_an_enumeration(attack, defence, damage, critical, suppress, average):
    left = solver().solve(exchange, Pool(attack), Pool(defence))
    assert mean(left, lambda symbols: symbols.damage > 0) == damage
    assert mean(left, lambda symbols: symbols.criticals > 0) == critical
    assert mean(left, lambda symbols: symbols.suppresses > 0) == suppress
    assert mean(left, lambda symbols: symbols.damage) == average


@pytest.mark.parametrize(("die", "sixths"), [("R", 8), ("Y", 6), ("G", 4), ("B", 2)])
def test_the_colours_rise_in_even_steps(die, sixths):
    assert mean(solver().solve(throw, Pool(die)), lambda symbols: symbols.damage) == F(sixths, 6)


@pytest.mark.parametrize(
    ("attack", "defence", "left"),
    [
        ((1, 1, 1), (2, 0, 0), (0, 0, 1)),
        ((1, 0, 1), (0, 3, 0), (1, 0, 0)),
        ((0, 1, 1), (0, 0, 3), (0, 1, 0)),
        ((0, 0, 2), (1, 1, 0), (0, 0, 0)),
    ],
)
def test_a_symbol_cancels_its_own_rank_or_lower_worst_first(attack, defence, left):
    assert cancel(solver(), Tally(*attack), Tally(*defence), "") == Tally(*left)


def test_a_single_success_keeps_the_better_symbol_of_each_die():
    chances = solver().solve(throw, Pool("R", single=True)).chances()
    assert chances == {Tally(1, 0, 0): F(1, 6), Tally(0, 1, 0): F(4, 6), Tally(): F(1, 6)}


def test_a_re_roll_goes_to_a_blank_die():
    assert solver().solve(throw, Pool("B", rerolls=1)).chances()[Tally()] == F(1, 4)


def test_odds_say_that_the_dice_are_reconstructed_until_the_owner_enters_them():
    ours, owners = solver(), solver(charts={"dice": {"blue": {"faces": "hc, h h h - -"}}})
    ours.solve(throw, Pool("B"))
    assert mean(owners.solve(throw, Pool("B")), lambda symbols: symbols.damage) == F(5, 6)
    assert list(ours.observed.assumed) == ["reconstructed dice"]
    assert not owners.observed.assumed


@pytest.mark.parametrize("faces", ["H H H", "H H H H H X", "CHS H H H H H"])
def test_a_die_needs_six_faces_of_known_symbols(faces):
    with pytest.raises(BadInput, match=r"dice red faces.*six faces"):
        solver(charts={"dice": {"red": {"faces": faces}}})
