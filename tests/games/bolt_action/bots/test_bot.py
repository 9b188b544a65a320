"""Whole battles on the bundled table. Each is fixed by its seed."""

from collections import Counter
from math import dist

import pytest

from tableside.club.files import gallery
from tableside.engine import FrozenMap
from tableside.engine.game.registry import find_game
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.evaluation import (
    MEN,
    PIN,
    stand_in_firer,
    stand_in_target,
    view_of,
)
from tableside.games.bolt_action.cards import Card
from tableside.games.bolt_action.indirect import SPOTTER
from tableside.games.bolt_action.volleys import Cover
from tableside.simulation.player import PlayerKind
from tests.games.bot_battles import opening, played, scenario_of, wins_against

pytestmark = pytest.mark.slow

GAME = find_game("bolt-action")

HAMPERED = """
game = "bolt-action"
[[own_rules]]
title = "Hampered"
[[own_rules.clauses]]
at = "may-shoot"
when = "pinned"
then = [{ do = "forbid" }]
[[own_rules.clauses]]
at = "orders"
then = [{ do = "forbid", amount = "run" }]
[[own_rules.clauses]]
at = "advance-move"
when = "pinned"
then = [{ do = "set", amount = 3 }]
"""


def village(club=""):
    return scenario_of("bolt-action", club)


def spotters(arena):
    return [arena.battle[name] for asked, name in arena.asked if asked is SPOTTER and name]


def orders(arena):
    return [deed for deed in arena.deeds if deed.before.turn and hasattr(deed.params, "unit")]


@pytest.fixture(scope="module")
def battles():
    return [played(village(), seed) for seed in range(8)]


def test_it_gives_every_kind_of_order(battles):
    given = Counter(deed.do for arena in battles for deed in orders(arena))
    assert set(given) >= {*Order, "assault", "fire-smoke", "call-support"}


def test_the_map_answers_every_question_but_what_an_aircraft_hits(battles):
    assert not set().union(*(arena.unanswered for arena in battles))


def test_it_snaps_units_to_action_and_uses_spotters(battles):
    for arena in battles:
        assert any(deed.before[deed.params.unit].snapped_by for deed in orders(arena))
    assert any(map(spotters, battles))
    assert not any(unit.is_officer for arena in battles for unit in spotters(arena))


def test_a_rule_that_offers_spotters_fires_only_when_one_is_used():
    scenario = village('house_rules = ["hq-recce-spotting"]')
    arenas = [played(scenario, seed) for seed in range(8)]
    lent = [any(u.is_officer or u.has("recce") for u in spotters(arena)) for arena in arenas]
    assert any(lent)
    assert [bool(arena.fired) for arena in arenas] == lent


def test_its_squads_keep_to_cover_and_end_on_objectives(battles):
    halts = [
        deed.after.ground.under(unit.at) is not None
        for arena in battles
        for deed in orders(arena)
        if (unit := deed.after[deed.params.unit]).at and unit.is_infantry and unit.card.models >= 5
    ]
    assert sum(halts) / len(halts) > 1 / 3  # where a quarter of the table is terrain
    for battle in (arena.battle for arena in battles):
        places = [unit.at for unit in battle.living() if unit.on_table]
        near = [any(dist(at, each.at) <= 3 for at in places) for each in battle.ground.objectives]
        assert sum(near) >= 2


@pytest.mark.parametrize(("rival", "wins"), [(PlayerKind.RANDOM, 8), (PlayerKind.NEAREST, 6)])
def test_it_beats_a_simple_player(rival, wins):
    assert wins_against(village(), rival, 8) >= wins


def test_it_keeps_to_a_clubs_rule_that_it_has_never_seen():
    arena = played(village(HAMPERED))
    assert arena.fired == {"hampered"}
    assert not any(deed.do in ("run", "assault") for deed in arena.deeds)
    crawls = [
        dist(unit.at, deed.params.to)
        for deed in orders(arena)
        if deed.do == "advance" and (unit := deed.before[deed.params.unit]).pins and unit.on_table
    ]
    assert max(crawls) == 3


def test_a_unit_whose_order_is_refused_takes_another():
    club = "[[own_rules]]\ntitle = 'Hush'\nclauses = [{ at = 'fire', then = [{ do = 'forbid' }] }]"
    given = {deed.do for deed in played(village(club)).deeds}
    assert "advance" in given
    assert "fire" not in given


@pytest.mark.parametrize("rival", PlayerKind)
def test_every_player_gets_through_a_big_battle_under_all_the_house_rules(rival):
    club = f"house_rules = {[rule.name for rule in GAME.house_rules]}"
    arena = played(scenario_of("bolt-action-2500", club, turns=3), players=(PlayerKind.BOT, rival))
    assert {"armoured-platoons", "command-groups", "target-acquisition"} <= arena.fired
    assert not GAME.open_table.is_crowded(arena.battle)


def share(club, weapon, men):
    """What one shot from 12″ should cost ten regulars in the open."""
    appraiser = opening(village(club)).appraiser
    firer = stand_in_firer(
        appraiser, Card("Firer", models=men, weapons=FrozenMap({weapon: 1})), FrozenMap()
    )
    target = stand_in_target(appraiser, Card("Target", models=10), down=False)
    return firer.shares[Order.FIRE][target][view_of(12, Cover.OPEN)]


def test_a_shot_is_worth_its_pin_and_its_casualty():
    # It hits on 4+, which pins, and then kills one man in ten on 4+.
    assert share("", "rifle", 1) == pytest.approx((PIN + MEN / 10 / 2) / 2)


def test_a_clubs_extra_pin_is_counted_in_a_shots_worth():
    suppressing = gallery(GAME)["suppressing-fire"].read_text(encoding="utf-8")
    assert share(suppressing, "mmg", 3) - share("", "mmg", 3) == pytest.approx(PIN, abs=0.005)
