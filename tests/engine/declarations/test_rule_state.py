"""House rules that keep state under one name."""

import pytest

from tableside.engine import BadInput, ClubRules, Kept, Rulebook
from tableside.engine.game.registry import add_modules, find_game

MODULE = """
from tableside.engine import HouseRule, Kept, Options
from tableside.games.bolt_action.gunnery import to_hit

jumpy = HouseRule("jumpy", title="Jumpy", summary="Jumpy.", options=Options)
jumpy.adjusts(to_hit)(lambda table, need, shot: need)
SHAKEN = Kept("shaken", bool, False)
"""


def test_two_rules_that_would_share_a_slot_are_refused_together_by_name(own_modules, tmp_path):
    (tmp_path / "jumpy.py").write_text(MODULE)
    add_modules([tmp_path / "jumpy.py"])
    game = find_game("bolt-action")
    assert Rulebook(game, ClubRules(house_rules=["jumpy"])).house_rules
    with pytest.raises(BadInput, match=r'"shaken-morale" and "jumpy" both keep .* "shaken"'):
        Rulebook(game, ClubRules(house_rules=["jumpy", "shaken-morale"]))


def test_a_name_cannot_be_kept_as_two_types():
    Kept("test_slot", bool, False)
    with pytest.raises(BadInput, match='keep different things as "test_slot"'):
        Kept("test_slot", int, 0)
