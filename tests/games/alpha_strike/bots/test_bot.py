from itertools import product
from math import dist

import pytest

from tableside.club.files import gallery
from tableside.engine import Footprint
from tableside.engine.game.registry import add_modules, find_game
from tableside.games.alpha_strike.bots.evaluation import CRITICAL, AttackFacts, Evaluator, view
from tableside.games.alpha_strike.combat import facts, spotting, weapons
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import ITEMS, WEAR, fitted
from tableside.games.alpha_strike.house_rules.multiple_attack_rolls import Salvo
from tableside.games.alpha_strike.units import Hit, Mode
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.player import PlayerKind
from tests.games.alpha_strike.on_a_map import EAST, WEST, bots_move, facing_off
from tests.games.alpha_strike.support import BOLT_ONS, GAME, RIFLES, SUITS, TANK, bolted, one_on_one
from tests.games.bot_battles import (
    appraiser_of,
    deeds,
    opening,
    played,
    scenario_of,
    wins_against,
    with_setup,
)

pytestmark = pytest.mark.slow

NIGHT_RAID = "alpha-strike-night-raid"

#: The items that grant a special, which has an action of its own.
WORKED_BY = {
    "cargo-container": "load",
    "mine-sweeper": "sweep",
    "remote-sensor-dispenser": "drop-sensor",
    "searchlight": "switch-light",
}

LIMPING = """
[[own_rules]]
title = "Limping"
[[own_rules.clauses]]
at = "move"
when = "armour <= 3"
then = [{ do = "add", amount = -4 }]
[[own_rules.clauses]]
at = "may-attack"
when = "moved = ground"
then = [{ do = "forbid" }]
"""


def outfitted(scenario, label=None):
    """With an item on all the first side's units that can carry it, and with no other."""
    table = opening(scenario).appraiser.table
    (bolt_ons,) = (rule for rule in table.rulebook.house_rules if rule.name == BOLT_ONS)
    market = find_game(GAME).tactics.pricing_setups(table, scenario.setup, bolt_ons)
    setups = {None: market.bare} | {each.label: each.setup for each in market.pieces}
    return with_setup(scenario, sides=setups[label].sides)


@pytest.fixture(scope="module")
def battles():
    return [played(scenario_of(GAME), seed) for seed in range(8)]


@pytest.mark.parametrize("name", ITEMS.printed)
def test_it_uses_each_bolt_on(name):
    scenario = outfitted(scenario_of(NIGHT_RAID), ITEMS.printed[name].label)
    table = opening(scenario).appraiser.table

    def uses(deed):
        carriers = [unit for unit in deed.after.units.values() if fitted(table, unit)]
        if name not in WORKED_BY:
            return any(WEAR.of(unit).spent for unit in carriers)
        needing = [
            u.name for u in carriers if u.card.type != "BM" and "SRCH" not in u.card.specials
        ]
        return deed.do == WORKED_BY[name] and deed.params.unit in needing

    assert any(map(uses, deeds(scenario, 20)))


@pytest.mark.parametrize("spotter", ["Lurcher", "drone"])
def test_it_fires_at_what_only_a_spotter_sees(spotter):
    assert any(spotter in getattr(d.params, "spotter", "") for d in deeds(scenario_of(GAME), 30))


def test_its_sensors_spot_too():
    scenario = outfitted(scenario_of(NIGHT_RAID), "Remote sensor dispenser")
    assert any("sensor" in getattr(deed.params, "spotter", "") for deed in deeds(scenario, 100))


def test_it_lays_smoke_that_later_lies_across_a_shot():
    arenas = (played(scenario_of(GAME), seed) for seed in range(20))
    assert any((facts.SMOKE, "heavy") in arena.asked for arena in arenas)


def test_it_makes_for_the_objectives(battles):
    # Of three objectives at 3 points a turn, it holds most of one throughout, on average.
    assert sum(sum(arena.battle.held.values()) for arena in battles) / len(battles) > 18


@pytest.mark.parametrize("kind", ["woods", "ruins"])
@pytest.mark.parametrize("y", [16, 24])
def test_it_steps_into_cover_that_is_at_hand(kind, y):
    cover = {"kind": kind, "at": (10, y), "size": (2, 2)}
    arena = facing_off(cover, objectives=[{"at": WEST, "radius": 12}])
    bots_move(arena)
    assert arena.battle["Hunter"].at == (11, y + 1)


def test_it_finds_the_way_round_a_building():
    wall = {"kind": "building", "at": (14, 8), "size": (4, 26)}
    arena = facing_off(
        wall, quarry={"damage": "1/0/0"}, east=(71.0, 47.0), objectives=[{"at": EAST}]
    )
    for _ in range(6):
        bots_move(arena)
    assert dist(arena.battle["Hunter"].at, EAST) <= 4


def test_with_no_objectives_it_closes_with_the_enemy():
    arena = facing_off(quarry={"damage": "1/0/0"}, east=(71.0, 47.0))
    bots_move(arena)
    assert dist(arena.battle["Hunter"].at, (71, 47)) < dist(WEST, (71, 47)) - 10


def test_no_two_units_ever_share_a_spot(battles):
    for deed in (deed for arena in battles for deed in arena.deeds):
        spots = [unit.at for unit in deed.after.living() if not unit.token]
        assert len(set(spots)) == len(spots)


@pytest.mark.parametrize(("rival", "wins"), [(PlayerKind.RANDOM, 18), (PlayerKind.NEAREST, 14)])
def test_it_beats_a_simple_player(rival, wins):
    assert wins_against(scenario_of(GAME), rival, 20) >= wins


def test_an_item_that_is_never_used_leaves_the_battle_as_it_was():
    bare, lit = (played(outfitted(scenario_of(GAME), label)) for label in (None, "Searchlight"))
    assert lit.dice_rolled > bare.dice_rolled  # for the loss of the lamps
    assert [deed.params for deed in lit.deeds] == [deed.params for deed in bare.deeds]


@pytest.mark.parametrize("player", PlayerKind)
def test_every_player_keeps_to_a_clubs_rule_that_it_has_never_seen(player):
    arena = played(scenario_of(GAME, LIMPING), players=(player, player))
    assert "limping" in arena.fired
    for deed in arena.deeds:
        unit = deed.before.units.get(getattr(deed.params, "unit", ""))
        if deed.do == "move" and unit.armour <= 3 and deed.params.mode == "ground":
            assert dist(unit.at, deed.params.to) <= max(0, unit.card.move.ground - 4)
        assert not (deed.do == "attack" and unit.turn.mode is Mode.GROUND)


def test_it_stands_still_to_shoot_when_a_club_forbids_walking_fire(battles):
    def stands(arena):
        return sum(deed.do == "move" and deed.params.mode == "standstill" for deed in arena.deeds)

    limping = [played(scenario_of(GAME, LIMPING), seed) for seed in range(4)]
    assert sum(map(stands, limping)) > 1.5 * sum(map(stands, battles[:4]))


@pytest.mark.parametrize(
    "rule",
    ["anti-infantry-damage", "multiple-attack-rolls", "multiple-damage-rolls", "pilot-die"],
)
def test_it_plays_under_each_other_house_rule(rule, own_modules):
    add_modules(gallery(find_game(GAME), ".py").values())
    club = f'house_rules = ["{rule}", "split-skills"]'
    assert rule in played(scenario_of(NIGHT_RAID, club, forced_withdrawal=True)).fired


def test_it_reveals_its_hidden_units_before_the_battle():
    scenario = scenario_of(GAME, 'house_rules = ["hidden-units"]', turns=1)
    scenario.setup.sides[0] = side = scenario.setup.sides[0].model_copy(deep=True)
    side.forces[0].units[0]["hidden"] = "In the woods"
    arena = played(scenario)
    assert arena.deeds[0].before.concealed
    assert (arena.deeds[0].do, arena.battle.concealed) == ("reveal", {})


def test_a_roll_for_each_point_counts_two_dice_a_point():
    arena = opening(scenario_of(GAME))
    arena.roll(Salvo(3, 8), "Hunter rolls to hit")
    assert arena.dice_rolled == 6


def test_it_plays_under_the_gallerys_motive_criticals():
    club = gallery(find_game(GAME))["motive-criticals"].read_text(encoding="utf-8")
    scenario = scenario_of(NIGHT_RAID, club)
    assert any("motive-criticals" in played(scenario, seed).fired for seed in range(10))


def test_it_blocks_with_the_gallerys_armour_plate():
    club = gallery(find_game(GAME))["armour-plate"].read_text(encoding="utf-8")
    arena = played(outfitted(scenario_of(GAME, club), "Armour plate"))
    assert any(WEAR.of(unit).spent for deed in arena.deeds for unit in deed.after.units.values())


def pips(told, hunter=None, quarry=None, rules="{}", action=weapons.attack, card=None):
    battle = one_on_one(card).battle
    evaluator = Evaluator(appraiser_of(GAME, rules), battle.scenario)
    ours, theirs = (
        evaluator.stand_ins.of(battle[name].but(**changes or {}))
        for name, changes in (("Hunter", hunter), ("Quarry", quarry))
    )
    spotted = told.but(spotter=ours.as_attacker) if action is spotting.indirect else told
    return evaluator.attack(action, ours.as_attacker, theirs.as_target, spotted)


@pytest.mark.parametrize(
    ("told", "hunter", "quarry", "hits"),
    [
        (AttackFacts(24), None, None, 15),  # skill 4, range 2 and TMM 2 need 8
        (AttackFacts(24, "woods"), None, None, 10),
        (AttackFacts(6, "partial", "heavy"), {"heat": 1}, None, 6),  # 4 + 2 + 1 + 2 + 1
        (AttackFacts(24, "woods"), {"hits": (Hit.FIRE_CONTROL,)}, {"hits": (Hit.MP,)}, 6),  # TMM 1
    ],
)
def test_a_shot_is_worth_its_chance_of_three_damage(told, hunter, quarry, hits):
    # A natural 12 adds a critical roll, which is worth a few pips at most.
    assert 0 < pips(told, hunter, quarry) - 3 * hits / 36 < 3 * CRITICAL / 36


@pytest.mark.parametrize(
    "quarry",
    [
        {"specials": "STL, LG"},
        {"specials": "MAS, JMPS1", "move": '8"j'},
        TANK,
        TANK | {"move": '20"v'},
        RIFLES,
        SUITS | {"specials": "STL"},
    ],
)
def test_a_shot_is_worth_the_same_when_each_target_is_tried_on_its_own(quarry):
    battle = one_on_one({"specials": "FLK1/1/1, HT1/1/-"}, quarry).battle
    rulebook = appraiser_of(GAME, '{"house_rules": ["anti-infantry-damage"]}').rulebook
    hunter, target = battle["Hunter"], battle["Quarry"]
    attackers = hunter, hunter.but(heat=1, hits=(Hit.WEAPON,)).doing(mode=Mode.STANDSTILL)
    targets = target.but(hits=(Hit.IMMOBILISED,)), *(target.doing(mode=mode) for mode in Mode)
    seen = [AttackFacts(*f) for f in product((6, 42), ("open", "partial-woods"), ("none", "light"))]

    def worths(footprint):
        evaluator = Evaluator(Appraiser(rulebook, footprint), battle.scenario)
        of = evaluator.stand_ins.of
        return [
            evaluator.attack(weapons.attack, of(ours).as_attacker, of(theirs).as_target, told)
            for ours, theirs, told in product(attackers, targets, seen)
        ]

    assert worths(Footprint()) == worths(Footprint(words=frozenset({"size"})))


def test_a_house_rule_changes_what_a_shot_is_worth():
    # Each of 3 points counts on 3+, and one counts anyway: 2 + 1/27 on average.
    rules = '{"house_rules": ["multiple-damage-rolls"]}'
    assert pips(AttackFacts(24)) - pips(AttackFacts(24), rules=rules) == pytest.approx(
        (1 - 1 / 27) * 15 / 36, abs=0.01
    )


def test_indirect_fire_is_worth_its_own_value_at_one_more():
    worth = pips(AttackFacts(24), action=spotting.indirect, card={"specials": "IF2"})
    assert worth == pytest.approx(2 * 10 / 36, abs=3 * CRITICAL / 36)


def test_a_laden_target_is_easier_to_hit_though_no_reason_is_given():
    battle = bolted(None, {"bolt_on": "cargo-container", "tonnage": 50}).battle
    evaluator = Evaluator(appraiser_of(GAME, f'{{"house_rules": ["{BOLT_ONS}"]}}'), battle.scenario)
    ours, theirs = map(evaluator.stand_ins.of, (battle["Hunter"], battle["Quarry"]))
    worth = evaluator.attack(weapons.attack, ours.as_attacker, theirs.as_target, AttackFacts(24))
    assert worth == pytest.approx(3 * 21 / 36, abs=3 * CRITICAL / 36)  # 4 + 2 + TMM 1 need 7


@pytest.mark.parametrize(("mode", "hits"), [(Mode.GROUND, 15), (Mode.SPRINT, 0)])
def test_direct_fire_is_worth_nothing_after_a_sprint(mode, hits):
    battle = one_on_one().battle
    evaluator = Evaluator(appraiser_of(GAME, "{}"), battle.scenario)
    ours, theirs = map(
        evaluator.stand_ins.of, (battle["Hunter"].doing(mode=mode), battle["Quarry"])
    )
    worth = evaluator.direct_fire[ours.as_attacker][theirs.as_target][view(24, "open")]
    assert worth == pytest.approx(3 * hits / 36, abs=3 * CRITICAL / 36)
