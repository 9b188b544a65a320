"""Whole strikes against icepool, and odds settled in part against odds settled whole."""

from fractions import Fraction as F
from functools import partial

import icepool
import pytest

from tableside.engine import Refused
from tableside.engine.core.distribution import Distribution
from tableside.engine.odds.odds import measure_subject
from tableside.engine.odds.solver import Solver
from tableside.engine.rulebook.steps import read_step
from tests.games.assault.house_rules.off_board_artillery.barrage import (
    CARD,
    OBSERVER,
    RING,
    scene,
    spot,
    target,
)
from tests.games.assault.support import RULE, infantry, sheet, tank
from tests.support import chances, situation

FACES = {"Y": "CH HH H H S -", "G": "CH H H S - -", "B": "H H S - - -"}
SPOT = {"do": "spot", "unit": "Observer", "card": "Battery", "hex": "J9"}
STRIKE = {"do": "strike", "card": "Battery", "mode": "effect"}
ON_TARGET = {
    "drift": {"suppress": {"hexes": 0}, "blank": {"hexes": 0}, "critical": {"bonus": False}}
}


def symbols(pool):
    """Criticals and hits."""
    dice = [[icepool.Vector((f.count("C"), f.count("H"))) for f in FACES[d].split()] for d in pool]
    return sum(map(icepool.Die, dice), icepool.Die([icepool.Vector((0, 0))]))


def damage(attack, defence):
    """Hits never cancel criticals; otherwise symbols cancel one for one."""
    return max(attack[0] - defence[0], sum(attack) - sum(defence), 0)


def odds(*units, actions=(SPOT, STRIKE), card=CARD, **keys):
    keys = {"map": sheet(), "cards": [card], "rules": [RULE]} | keys
    return chances("assault", [OBSERVER, *units], *actions, **keys)


def test_damage_to_infantry_in_a_wood_matches_icepool():
    lost = icepool.map(damage, symbols("YYGB"), symbols("YY"))
    strength = odds(target(strength=12), map=sheet({"J9": "light-forest"}), charts=ON_TARGET)["It"][
        "strength"
    ]
    assert strength == {str(12 - n): lost.probability(n) for n in lost.outcomes()}


def test_damage_to_a_tank_matches_icepool():
    def after_filter(yellow, green):
        pool = "Y" * (sum(yellow) > 0) + "G" * (sum(green) > 0)
        return symbols(pool).map(
            lambda roll: symbols("G" if roll[0] else "Y").map(
                lambda d: damage(roll, d), star=False
            ),
            star=False,
        )

    lost = icepool.map(after_filter, symbols("Y"), symbols("G"))
    seen = odds(target(make=tank, strength=12), card=CARD | {"primary": "YG"}, charts=ON_TARGET)
    assert seen["It"]["strength"] == {str(12 - n): lost.probability(n) for n in lost.outcomes()}


def test_the_chance_that_the_spotted_hex_is_hit_is_as_worked_by_hand():
    # From 0, 1 and 2 hexes off, the strike ends within a hex of J9 30, 28 and 2 times in 36.
    hit = F(1, 2) * F(30, 36) + F(1, 6) * F(28, 36) + F(1, 3) * F(2, 36)
    assert odds(watch=["J9"])["J9"]["smoke"]["1"] == hit == F(61, 108)


def test_a_strike_is_skipped_where_the_marker_has_drifted_out_of_sight():
    # The wood hides J11, where the marker lands 1 time in 18, and whence 2 strikes in 36 hit J9.
    seen = odds(watch=["J9"], map=sheet({"J10": "heavy-forest"}))
    assert seen["J9"]["smoke"]["1"] == F(61, 108) - F(1, 18) * F(2, 36)


def test_a_smoke_screen_thins_at_the_end_of_the_turn():
    actions = (SPOT, STRIKE | {"mode": "smoke"})
    before = odds(actions=actions, watch=["J9"])["J9"]["smoke"]
    after = odds(actions=(*actions, END), watch=["J9"])["J9"]["smoke"]
    assert (after["0"], after["4"]) == (before["0"] + before["1"], before["5"])


def test_seven_occupied_hexes_are_solved_exactly():
    crowd = [infantry(f"In {hex}", "Blue", hex) for hex in RING]
    assert odds(target(), *crowd)["It"] == odds(target())["It"]


SECOND = SPOT | {"unit": "Eye", "card": "Two"}, STRIKE | {"card": "Two", "mode": "smoke"}
END = {"do": "end-turn"}


@pytest.mark.parametrize("later", [(), SECOND, (END, END), (END, *SECOND), (*SECOND, END)])
@pytest.mark.parametrize(
    ("mode", "ground"), [("effect", "clear"), ("effect", "brush"), ("smoke", "clear")]
)
def test_settling_one_subject_gives_the_odds_of_settling_everything(mode, ground, later):
    """The squad's only way back is through a gun that the same shells may remove."""
    lake = dict.fromkeys(("K10", "I10", "K9", "I9"), "water")
    units = [
        OBSERVER,
        infantry("Eye", "Red", "J3"),
        target(),
        infantry("Gun", "Red", "J10", type="gun", strength=1),
    ]
    cards = [
        CARD
        | {"primary": "G", "secondary": "G", "pattern": "1 4", "smoke": "G", "smoke_pattern": "1"},
        CARD | {"name": "Two", "smoke": "B", "smoke_pattern": "1"},
    ]
    actions = [SPOT, STRIKE | {"mode": mode}, *later]
    keys = {
        "map": sheet(lake | {"J8": ground}, {"J8": 1}),
        "cards": cards,
        "charts": ON_TARGET,
        "watch": ["It", "J9", "J8"],
    }
    made = situation("assault", units, *actions, rules=[RULE], **keys)
    solver, battles = Solver(made.rulebook, budget=10**6), Distribution.certain(made.battle)

    def attempt(step, battle):
        try:
            return solver.solve(step.take, battle)
        except Refused:
            return Distribution.certain(battle)

    for step in made.steps:
        battles = battles.then(partial(attempt, step))
    for subject, measures in made.odds().subjects.items():
        for measure, expected in measures.items():
            whole = battles.map(
                lambda b, s=subject, m=measure: dict(measure_subject(solver, b, s))[m]
            )
            assert whole.chances() == expected


def outlook(played, action):
    step = read_step(played.rulebook, played.battle, action)
    return played.rulebook.game.outlook(played.table, played.battle, step.params)


def test_the_heat_map_has_each_hexs_exact_chance_and_flags_own_troops():
    seen = outlook(spot(scene(target(), infantry("Friends", "Red", "J7"))), STRIKE)
    heat = [seen.map.cells[hex].heat for hex in ("J9", "J8", "J7", "J6")]
    assert heat == pytest.approx([30 / 36, 28 / 36, 2 / 36, 1 / 36])
    assert (seen.map.cells["J7"].ring, seen.warnings) == (
        "warn",
        ("Your own troops may be hit: Friends (6%).",),
    )
    assert "reconstructed dice" in seen.assumed


def test_the_three_modes_stand_side_by_side_and_agree_with_the_odds():
    seen = outlook(scene(target()), SPOT)
    rows = {label: figures for label, *figures in seen.rows}
    unhurt = odds(target(), actions=(SPOT, STRIKE | {"shift": 1}))["It"]["strength"]["4"]
    assert seen.columns == ("Smoke", "Suppress", "Effect")
    assert rows["It weakened"] == ["–", "–", f"{float(1 - unhurt):.0%}"]


def test_a_card_may_be_named_in_another_letter_case():
    shouted = [action | {"card": "BATTERY "} for action in (SPOT, STRIKE)]
    assert odds(target(), actions=shouted) == odds(target())
