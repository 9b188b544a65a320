"""Whole battles on the bundled table. Each is fixed by its seed."""

import tomllib
from collections import Counter
from functools import cache
from math import dist

import pytest

from tableside.club.files import gallery, rules_in
from tableside.engine import ClubRules, FrozenMap, Refused
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.games.bolt_action import actions
from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.bots.arena import BoltActionArena
from tableside.games.bolt_action.bots.evaluation import MEN, PIN, stand_in_firer, stand_in_target
from tableside.games.bolt_action.bots.terrain import view_of
from tableside.games.bolt_action.cards import Card
from tableside.games.bolt_action.indirect import SPOTTER
from tableside.games.bolt_action.losses import fail_casualty_check
from tableside.games.bolt_action.smoke import smoke_misses
from tableside.games.bolt_action.volleys import Cover
from tableside.playtest.scenario import find_scenario
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.arena import BattleSpec, PlayerKind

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


class Watched(BoltActionArena):
    """Keeps each order with the battle before and after it, and each spotter used."""

    def __init__(self, spec):
        super().__init__(spec)
        self.orders, self.spotters = [], []

    def carry_out(self, plan):
        before = self.battle
        super().carry_out(plan)
        self.orders.append((plan, before, self.battle))

    def _ask(self, asked):
        answer = super()._ask(asked)
        if asked.question is SPOTTER:
            self.spotters.append(self.battle[answer])
        return answer


@cache
def appraiser(*house_rules, club="", **options):
    rules = ClubRules(house_rules=house_rules, options={house_rules[0]: options} if options else {})
    return Appraiser(Rulebook(GAME, rules_in(tomllib.loads(club)) if club else rules))


def opening(appraiser, seed=0, german=PlayerKind.BOT, name="bolt-action"):
    scenario = find_scenario(name)
    players = dict(zip(scenario.sides, (PlayerKind.BOT, german), strict=True))
    arena = Watched(BattleSpec(appraiser, scenario.ground, players, str(seed)))
    return arena, GAME.tactics.opening_battle(
        appraiser.table, scenario.setup, scenario.ground, seed % 2
    )


def played(*args, **keys):
    arena, battle = opening(*args, **keys)
    arena.ending = arena.play(battle)
    return arena


@pytest.fixture(scope="module")
def battles():
    return [played(appraiser(), seed) for seed in range(6)]


def test_it_gives_every_kind_of_order_and_none_is_refused(battles):
    given = Counter(plan.action.do for arena in battles for plan, _, _ in arena.orders)
    assert set(given) == {*Order, "assault", "fire-smoke", "call-support"}
    assert not any(arena.refusals for arena in battles)


def test_it_snaps_units_to_action_and_uses_spotters(battles):
    for arena in battles:
        assert any(before[plan.params.unit].snapped_by for plan, before, _ in arena.orders)
    assert any(arena.spotters for arena in battles)
    assert not any(unit.is_officer for arena in battles for unit in arena.spotters)


def test_a_rule_that_offers_spotters_fires_only_when_one_is_used():
    arenas = [played(appraiser("hq-recce-spotting"), seed) for seed in range(6)]
    lent = [any(u.is_officer or u.has("recce") for u in arena.spotters) for arena in arenas]
    assert any(lent)
    assert [bool(arena.fired) for arena in arenas] == lent


def test_its_squads_keep_to_cover_and_end_on_objectives(battles):
    halts = [
        arena.lattice.ground.under(unit.at) is not None
        for arena in battles
        for plan, _, after in arena.orders
        if (unit := after[plan.params.unit]).at and arena.battlefield.pieces[unit.name].is_squad
    ]
    assert sum(halts) / len(halts) > 1 / 3  # where a quarter of the table is terrain
    for arena in battles:
        assert sum(map(arena.umpire.objectives_held, arena.battle.sides)) >= 2


@pytest.mark.parametrize(("rival", "wins"), [(PlayerKind.RANDOM, 9), (PlayerKind.NEAREST, 7)])
def test_it_beats_a_simple_player_even_with_the_weaker_force(rival, wins):
    winners = Counter(played(appraiser(), seed, rival).ending.winner for seed in range(10))
    assert winners["US"] >= wins


def test_it_keeps_to_a_clubs_rule_that_it_has_never_seen():
    arena = played(appraiser(club=HAMPERED))
    assert (arena.fired, arena.refusals) == ({"hampered"}, 0)
    assert not any(plan.action.do in ("run", "assault") for plan, _, _ in arena.orders)
    crawls = [
        dist(unit.at, arena.lattice.points[plan.moves[unit.name]])
        for plan, before, _ in arena.orders
        if plan.action is actions.advance and (unit := before[plan.params.unit]).pins and unit.at
    ]
    assert max(crawls) == 3


def test_a_unit_whose_order_is_refused_goes_down():
    def refuse(*_):
        raise Refused("No.")

    arena, battle = opening(appraiser())
    arena.intercept(actions.fire, refuse)
    arena.play(battle)
    refused = [
        after[p.params.unit].order for p, _, after in arena.orders if p.action is actions.fire
    ]
    assert refused == [Order.DOWN] * arena.refusals != []


@pytest.mark.parametrize("rival", PlayerKind)
def test_every_player_gets_through_a_big_battle_under_all_the_house_rules(rival):
    everything = appraiser(*(rule.name for rule in GAME.house_rules))
    arena = played(everything, german=rival, name="bolt-action-2500")
    assert {"armoured-platoons", "command-groups", "target-acquisition"} <= arena.fired
    assert list(GAME.faults(everything.table, arena.battle)) == []
    spots = [unit.at for unit in arena.battle.living() if unit.on_table]
    assert len(set(spots)) == len(spots)


@pytest.mark.parametrize(("inches", "fewest", "most"), [(1, 0, 0), (24, 3, 24)])
def test_the_map_moves_a_shaken_unit_as_far_as_the_rule_says(inches, fewest, most):
    arena, battle = opening(appraiser("shaken-morale", distance=inches))
    arena.set_up(battle)
    after = fail_casualty_check(arena, arena.battle, "Rifle squad")
    assert fewest <= dist(arena.battle["Rifle squad"].at, after["Rifle squad"].at) <= most


def test_the_map_loses_smoke_that_scatters_off_the_table():
    # No part of a 72″ by 48″ table is 20D6 from its middle, unless the dice fall very low.
    landed = {}
    for distance in ("D6", "20D6"):
        arena, battle = opening(appraiser("smoke-scatter", distance=distance))
        arena.set_up(battle)
        arena.umpire.aim = arena.lattice.middle
        landed[distance] = smoke_misses(arena, arena.battle, "Mortar")
    assert landed == {"D6": True, "20D6": False}


def share(appraiser, weapon, men):
    """What one shot from 12″ should cost ten regulars in the open."""
    firer = stand_in_firer(
        appraiser, Card("Firer", models=men, weapons=FrozenMap({weapon: 1})), FrozenMap()
    )
    target = stand_in_target(appraiser, Card("Target", models=10), down=False)
    return firer.shares[Order.FIRE][target][view_of(12, Cover.OPEN)]


def test_a_shot_is_worth_its_pin_and_its_casualty():
    # It hits on 4+, which pins, and then kills one man in ten on 4+.
    assert share(appraiser(), "rifle", 1) == pytest.approx((PIN + MEN / 10 / 2) / 2)


def test_a_clubs_extra_pin_is_counted_in_a_shots_worth():
    suppressing = appraiser(club=gallery(GAME)["suppressing-fire"].read_text(encoding="utf-8"))
    assert share(suppressing, "mmg", 3) - share(appraiser(), "mmg", 3) == pytest.approx(
        PIN, abs=0.005
    )
