import json
import re
import tomllib
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from tableside.club.situation import read_situation
from tableside.engine.play.saving import Codec
from tableside.errors import BadInput
from tableside.games.alpha_strike.game import AlphaStrike
from tests.games.alpha_strike.support import (
    END,
    RIFLES,
    TANK,
    act,
    blue,
    bolted,
    chances,
    fire,
    one_on_one,
)


def test_a_shot_needs_a_range_or_positions():
    shot = act("attack", target="Quarry")
    with pytest.raises(BadInput, match="`range`"):
        chances(one_on_one(), shot)
    placed = one_on_one({"at": "A1"}, {"at": "A5"})
    assert chances(placed, shot) == chances(one_on_one(), fire(range=8))


def test_positions_survive_saving():
    battle, codec = (
        one_on_one({"at": "A1"}, {"at": [3, 4.5]}).battle,
        Codec(AlphaStrike.battle_type),
    )
    assert codec.load(json.loads(json.dumps(codec.dump(battle)))) == battle


def test_a_misspelt_target_is_given_the_likely_name():
    with pytest.raises(BadInput, match='Did you mean "Quarry"'):
        chances(one_on_one(), fire(target="Quary"))


def test_sixteen_shots_at_a_shield_agree_with_icepool():
    """Infantry make no critical rolls, which leaves a chain small enough to state again."""
    hits, blocks = 2 @ icepool.d6 >= 6, 2 @ icepool.d6 >= 7

    def turn(damage, used, hit, block):
        blocked = hit and block and used < 3
        return min(30, damage + 3 * hit - 2 * blocked), used + blocked

    chain = icepool.Die([(0, 0)])
    for _ in range(16):
        chain = icepool.map(
            lambda state, hit, block: turn(*state, hit, block), chain, hits, blocks, star=False
        )
    quarry = RIFLES | {"move": '4"f', "armour": 29, "bolt_on": "medium-shield"}
    ours = chances(bolted(None, quarry), *[fire(), END] * 16)["armour"]
    damage = chain.marginals[0]
    expected = {
        "destroyed" if n == 30 else str(29 - n): Fraction(damage.probability(n)) for n in damage
    }
    assert ours == expected


def test_sixteen_shots_at_a_shielded_mech_are_solved_exactly():
    odds = chances(bolted(None, "light-shield"), *[fire(), END] * 16)
    assert odds["armour"]["10"] == Fraction(21, 36) ** 16


@pytest.mark.parametrize("quarry", [{"damage": "1/0*/0"}, TANK])
def test_forgetting_a_bystanders_hits_never_changes_the_odds(quarry, monkeypatch):
    state = one_on_one({"damage": "1/1/1"}, quarry | {"armour": 0, "structure": 4}, blue("Second"))
    actions = [fire(), fire("Second"), END, fire(), END]
    quick = chances(state, *actions)
    monkeypatch.setattr(AlphaStrike, "forget", lambda self, battle, actors: battle)
    assert chances(state, *actions) == quick


def test_the_manuals_examples_run_together():
    manual = (Path(__file__).parents[3] / "docs" / "alpha-strike.md").read_text(encoding="utf-8")
    plate, example = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    data = tomllib.loads(example.replace("medium-shield", "armour-plate")) | tomllib.loads(plate)
    # It misses on 7 or less: skill 4, medium range 2, TMM 1, woods 1.
    assert read_situation(data).odds().subjects["Bastion"]["armour"]["8"] == Fraction(21, 36)
