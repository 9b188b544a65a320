"""Bots play the gallery's missions for their scores. Each battle is fixed by its seed."""

import pytest

from tableside.club.files import gallery
from tableside.engine.game.registry import find_game
from tableside.simulation.player import PlayerKind
from tests.games.bot_battles import played, scenario_of

pytestmark = pytest.mark.slow

SEATS = (PlayerKind.BOT, PlayerKind.NO_MISSION)


def mission(game, name):
    return scenario_of(game, gallery(find_game(game))[name].read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("alpha-strike", "bunkers"),
        ("alpha-strike", "capture-the-flag"),
        ("alpha-strike", "king-of-the-hill"),
        ("assault", "hold-the-line"),
        ("bolt-action", "breakout"),
        ("bolt-action", "hidden-agenda"),
        ("bolt-action", "weighted-domination"),
    ],
)
def test_it_beats_a_bot_that_ignores_the_mission_two_times_in_three(game, name):
    scenario, wins = mission(game, name), 0
    for seed in range(12):
        players = SEATS if seed < 6 else SEATS[::-1]
        side = scenario.sides[players.index(PlayerKind.BOT)]
        wins += played(scenario, seed, players).ending.winner == side
    assert wins >= 8


def test_in_a_breakout_it_risks_only_its_quickest_armour():
    # On an odd seed the US attacks. Its Greyhound Runs 24 inches, and its Sherman 18.
    arena = played(mission("bolt-action", "breakout"), 1, SEATS)
    left = (deed for deed in arena.deeds if deed.do == "leave-the-table" and deed.before.turn == 1)
    pulled_out = {deed.params.unit for deed in left}
    assert {unit.name for unit in arena.deeds[0].before.living("US")} - pulled_out == {"Greyhound"}
    moves = (d for d in arena.deeds if d.do in ("advance", "run") and d.before.turn > 1)
    assert {d.params.unit for d in moves if d.before[d.params.unit].side == "US"} == {"Greyhound"}
