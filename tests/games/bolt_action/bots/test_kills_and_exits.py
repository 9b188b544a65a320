"""How the bot plays where kills score, and where leaving by the far edge does."""

import pytest

from tableside.club.files import gallery
from tableside.engine.game.registry import find_game
from tableside.games.bolt_action.battle import Order, Place
from tableside.games.bolt_action.bots.battlefield import Battlefield
from tableside.games.bolt_action.bots.exits import run_for_edge
from tableside.games.bolt_action.bots.kills import KillField
from tableside.simulation.goals import Goal
from tableside.simulation.player import PlayerKind
from tests.games.bot_battles import opening, played, scenario_of

pytestmark = pytest.mark.slow

SEATS = (PlayerKind.BOT, PlayerKind.NO_MISSION)
FAR_EDGE = Goal("the far edge", (36, 0), 1.5, is_exit=True)
IN_THE_OPEN, IN_A_WOOD = (37.5, 22.5), (7.5, 19.5)


def mission(name):
    file = gallery(find_game("bolt-action"))[name]
    return scenario_of("bolt-action", file.read_text(encoding="utf-8"))


def village(changes, scored=None):
    """The battlefield with only these units left, as the US sees it from the bottom edge."""
    arena = opening(scenario_of("bolt-action"), 1)
    battle, appraiser = arena.battle, arena.appraiser
    for name in battle.units:
        battle = battle.change(name, **changes.get(name, {"models": 0}))
    field = KillField(appraiser, battle, "US", scored) if scored else Battlefield(appraiser, battle)
    field.follow(battle)
    return field


def danger(field, name, point):
    piece = field.pieces[name]
    return field.danger(piece, field.lattice.at[point], piece.upright)


def test_a_lone_man_avoids_open_ground_only_if_his_loss_would_score():
    field = village({"Medic": {}, "Rifle squad": {}}, {"US"})
    assert danger(field, "Medic", IN_THE_OPEN) > danger(field, "Medic", IN_A_WOOD)
    assert danger(field, "Rifle squad", IN_THE_OPEN) == 0
    assert danger(village({"Medic": {}}, {"German"}), "Medic", IN_THE_OPEN) == 0


def test_it_fears_an_enemy_that_has_yet_to_come_on():
    units = {"Rifle squad": {}, "Panzer III": {"place": Place.RESERVE, "at": None}}
    assert danger(village(units, {"US"}), "Rifle squad", (34.5, 10.5)) > 0
    assert danger(village(units), "Rifle squad", (34.5, 10.5)) == 0


def target_of(first, second):
    """Which of two like squads, side by side in the open, the machine gun would shoot at."""
    units = {
        "Browning MMG": {"at": (37.5, 28.5)},
        "Pioneers A": {"at": (34.5, 19.5), **first},
        "Pioneers B": {"at": (40.5, 19.5), **second},
    }
    field = village(units, {"German"})
    gun = field.pieces["Browning MMG"]
    return field.best_shot(gun, gun.spot)[1].name


@pytest.mark.parametrize(
    ("better", "worse"),
    [({"models": 1}, {}), ({"order": Order.RUN}, {"order": None})],
    ids=["a last man", "a squad that can no longer go Down"],
)
def test_it_shoots_at_the_likelier_kill(better, worse):
    assert (target_of(better, worse), target_of(worse, better)) == ("Pioneers A", "Pioneers B")


def test_a_vehicle_takes_a_lane_that_its_second_run_can_finish():
    # The Greyhound Runs 24 inches of the table's 48, so neither Run may meet an obstacle.
    at, place = None, Place.RESERVE
    for row in (25.5, 1.5):
        field = village({"Greyhound": {"at": at, "place": place}})
        at, place = run_for_edge(field, field.pieces["Greyhound"], FAR_EDGE).point, Place.TABLE
        assert at[1] == row


def test_its_whole_first_wave_comes_on_and_the_dearest_unit_last():
    for seed in range(2):
        arena = played(mission("major-minor-victory"), seed, SEATS)
        deeds = (deed for deed in arena.deeds if deed.before.turn == 1)
        moved = [d.before[d.params.unit] for d in deeds if d.do in ("advance", "run")]
        ours = [unit.name for unit in moved if unit.side == "US"]
        assert (len(set(ours)), ours[-1]) == (13, "Sherman 75mm")
