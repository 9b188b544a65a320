import pytest

from tableside.engine import Refused
from tableside.games.bolt_action.bag import bag
from tableside.games.bolt_action.battle import Place
from tableside.games.bolt_action.markers import acts_together, set_place
from tableside.games.bolt_action.victory import kills
from tests.games.bolt_action.troops import (
    END_TURN,
    all_down,
    card,
    deployed,
    drawn,
    fire,
    foe,
    gun,
    needs,
    offers,
    officer,
    order,
    review,
    scene,
    squad,
    started,
    tank,
    team,
    truck,
)

RULE = "armoured-platoons"
HIT, BOUNCE, FULL = 1, 1, 5
STUNNED, IMMOBILISED, ON_FIRE, KNOCKED_OUT = 1, 2, 3, 4
ENEMY = (gun(side="Red"), truck(), truck("Van"))


def member(name, role, **keys):
    return tank(name, "Blue", **{"platoon": "Troop", "role": role, **keys})


PLATOON = (member("Lead", "command"), member("Wing", "mandatory"), member("Extra", "optional"))


def troop(lead=None, wing=None, others=(), options=None, rules=(RULE,)):
    changes = [{"at": [0, 0], **(lead or {})}, {"at": [8, 0], **(wing or {})}, {"at": [0, 5]}]
    units = [unit | keys for unit, keys in zip(PLATOON, changes, strict=True)]
    return scene([*units, *ENEMY, *others], rules, options={RULE: options or {}})


def states(game, measure):
    return [getattr(game.battle[name], measure) for name in ("Lead", "Wing", "Extra")]


def hit(game, *answers, target="Wing"):
    return game.then(fire("Gun", target), HIT, *answers)


def morale(game, unit="Lead"):
    return needs(game.then(order("ambush", unit), 3), "Order test")


class TestComposition:
    RIFLES = (officer(platoon="1st"), squad(platoon="1st"), squad(platoon="1st"))

    def warnings(self, *units):
        return " ".join(review([*self.RIFLES, *units], [RULE]).warnings)

    def test_two_to_five_vehicles(self):
        assert self.warnings(*PLATOON, *PLATOON[2:] * 2) == ""
        assert "5 × vehicle" in self.warnings(*PLATOON, *PLATOON[2:] * 3)
        assert "0 × vehicle" in self.warnings(PLATOON[0])

    @pytest.mark.parametrize(
        ("keys", "eligible"),
        [
            ({"armour": 7, "weapons": {"mmg": 1}, "mobility": "wheeled"}, True),
            ({"armour": 6, "weapons": {"hmg": 1}}, True),
            ({"armour": 6, "weapons": {"light-howitzer": 1}}, True),
            ({"armour": 6, "weapons": {"mmg": 1}}, False),
            ({"transport": 12}, False),
            ({"type": "artillery", "armour": None}, False),
        ],
    )
    def test_types_mix_freely_but_must_be_fighting_vehicles(self, keys, eligible):
        warnings = self.warnings(*PLATOON, member("Odd", "optional", **keys))
        assert warnings == "" if eligible else "Odd cannot be in" in warnings

    def test_a_command_vehicle_without_the_rule_costs_ten_points(self):
        assert review(PLATOON, [RULE]).points == 10
        assert (
            review([PLATOON[0] | {"traits": ["command-vehicle"]}, PLATOON[1]], [RULE]).points == 0
        )

    def test_paying_while_another_has_the_rule_is_a_warning(self):
        assert "the rule is on Wing" in self.warnings(
            PLATOON[0], PLATOON[1] | {"traits": ["command-vehicle"]}
        )
        assert self.warnings(PLATOON[0] | {"traits": ["command-vehicle"]}, PLATOON[1]) == ""

    def test_with_no_command_vehicle_there_is_no_core(self):
        game = scene(PLATOON[1:], [RULE])
        assert acts_together(game.table, game.battle, "Wing") == ("Wing",)
        assert "0 × command" in self.warnings(*PLATOON[1:])

    def test_the_mandatory_vehicle_is_by_default_the_first_and_never_an_optional_one(self):
        game = scene([PLATOON[2], PLATOON[0], member("A", None), member("B", None)], [RULE])
        assert acts_together(game.table, game.battle, "Lead") == ("Lead", "A")


class TestOrders:
    def test_four_tanks_put_three_dice_in_the_bag(self):
        units = [*PLATOON, PLATOON[2], foe()]
        for rules, count in (([RULE], 3), ([], 4)):
            game = started(units, rules)
            assert bag(game.table, game.battle)["Blue"] == count

    def test_the_core_has_one_order_and_the_optional_vehicle_its_own(self):
        game = troop().then(order("ambush", "Extra")).then(order("run", "Wing"))
        assert states(game, "order") == ["run", "run", "ambush"]
        with pytest.raises(Refused, match="already had an order"):
            game.then(order("down", "Lead"))

    def test_each_moves_its_own_distance_with_no_coherency(self):
        game = troop(wing={"mobility": "wheeled", "at": [60, 0]})
        assert [offers(game, name)["Run"].hint for name in ("Lead", "Wing")] == [
            "Move 18″",
            "Move 24″",
        ]

    def test_one_test_on_the_command_vehicles_morale_sheds_one_shared_pin(self):
        game = troop({"pins": 3, "quality": "inexperienced"}, {"quality": "veteran"}).then(
            order("run", "Wing"), 6
        )
        assert (needs(game, "Order test"), states(game, "pins")) == (6, [2, 2, 0])

    def test_failure_puts_both_down(self):
        game = troop({"pins": 3}).then(order("run", "Lead"), 11)
        assert states(game, "order") == ["down", "down", None]
        assert game.log.count("front arc") == 2

    def test_panic_reverses_each_mobile_vehicle_and_both_go_down(self):
        game = troop({"pins": 1}).then(order("run", "Lead"), 12, 3)
        assert (game.log.count("panicked, and must reverse"), states(game, "order")) == (
            2,
            ["down", "down", None],
        )
        stuck = troop({"pins": 1}, {"immobilised": True}).then(order("run", "Lead"), 12, 3)
        assert stuck.log.count("panicked, and must reverse") == 1

    def test_friendly_fire_is_one_roll_aims_both_and_spares_the_partner(self):
        game = troop({"pins": 1})
        asked = game.then(order("run", "Lead"), 12, 1)
        assert [option.value for option in asked.prompt("Aim Lead").field.options] == [
            "nobody",
            "Extra",
        ]
        assert states(asked, "order") == ["down", "down", None]
        aimed = game.then(order("run", "Lead", friendly_fire_at="Extra"), 12, 1, 0, 0)
        assert states(aimed, "order") == ["fire", "fire", None]

    def test_rallying_and_staying_down_clear_the_shared_pool(self):
        assert states(troop({"pins": 4}).then(order("rally", "Wing"), 5), "pins") == [0, 0, 0]
        kept = troop({"pins": 4, "order": "down"}).then(END_TURN | {"keep_orders": ["Lead"]})
        assert (states(kept, "pins"), states(kept, "order")) == ([0, 0, 0], ["down", "down", None])

    def test_a_one_man_turret_or_slow_load_binds_both(self):
        assert (
            troop(wing={"traits": ["one-man-turret"]})
            .then(order("advance", "Lead"), 5)
            .asked("Order test")
        )
        game = drawn(
            started([PLATOON[0], PLATOON[1] | {"traits": ["slow-load"]}, PLATOON[2], foe()], [RULE])
        )
        assert "slow to load" in offers(game, "Lead")["Run"].blocked

    def test_they_arrive_from_reserve_together_on_one_test_and_score_apart(self):
        game = deployed([*PLATOON, foe()], [RULE]).then(order("deploy", "Wing", place="reserve"))
        assert kills(game.battle, "Red", final=True) == 2
        game = drawn(all_down(game.then({"do": "start-battle"})).then(END_TURN))
        assert states(game.then(order("run", "Lead"), 5), "on_table") == [True] * 3


class TestShooting:
    def test_both_fire_each_at_its_own_quality_for_one_pin(self):
        game = troop(wing={"quality": "inexperienced"}).then(fire("Lead", "Truck"), HIT, HIT, 0)
        assert (needs(game, "Lead, "), needs(game, "Wing, "), game.battle["Truck"].pins) == (
            3,
            4,
            1,
        )

    def test_fire_may_be_split_and_all_targets_are_named_before_any_dice(self):
        game = troop({"pins": 1}).then(
            fire("Lead", "Truck", fires_at="Van") | {"range": {"Truck": 20}}, 5, 0, 0
        )
        assert game.asked("Wing, Medium AT gun, to hit Van")
        kinds = [prompt.kind == "roll" for prompt in game.prompts]
        assert kinds == sorted(kinds)

    def test_one_may_hold_its_fire_and_a_mobile_one_advancing_takes_the_minus_one(self):
        game = troop().then(
            order("advance", "Lead", target="Truck", range=20, fires_at="hold-fire"), 0
        )
        assert needs(game, "to hit") == 5

    def test_casualties_are_totalled_for_one_check(self):
        mgs = {"weapons": {"mmg": 1}}
        game = troop(mgs, mgs, [foe()]).then(fire("Lead"), 3, 2, 5, 11)
        assert not game.battle["Foe"].alive

    def test_the_first_ambush_turns_the_die_for_both(self):
        game = troop({"order": "ambush"}).then(
            order("spring-ambush", "Wing", target="Truck", range=20), 0, 0
        )
        assert states(game, "order") == ["fire", "fire", None]

    def test_the_survivor_keeps_shooting(self):
        assert needs(troop(wing={"destroyed": True}).then(fire("Lead", "Truck"), 0), "to hit") == 3

    def test_an_immobilised_vehicle_shoots_unhindered_while_the_other_moves(self):
        stuck = {"immobilised": True}
        game = troop(wing=stuck).then(order("advance", "Lead", target="Truck", range=20), 0, 0)
        assert (needs(game, "Lead, "), needs(game, "Wing, ")) == (5, 4)
        run = order("run", "Lead", target="Truck", range=20)
        assert needs(troop(wing=stuck).then(run, 0), "Wing, ") == 4
        with pytest.raises(Refused, match="nothing to fire"):
            troop(wing=stuck, options={"shoot_on_run": False}).then(run)

    def test_each_acquires_for_itself(self):
        game = troop(rules=[RULE, "target-acquisition"]).then(fire("Lead", "Truck"), 1, 0, 0, 0)
        assert (needs(game, "Lead, "), needs(game, "Wing, ")) == (3, 6)

    def test_ranging_in_is_for_each_vehicle(self):
        howitzer = {"weapons": {"light-howitzer": 1}}
        shell = fire("Lead", "Truck", range=40, indirect=True)
        game = troop(howitzer, howitzer).then(shell, 1, 0, 1, 0).then(END_TURN).then(shell, 0, 0)
        assert (needs(game, "Lead, "), needs(game, "Wing, ")) == (2, 5)


class TestPins:
    def test_the_core_shares_them_and_the_optional_vehicle_does_not(self):
        assert states(hit(troop(), BOUNCE), "pins") == [1, 1, 0]
        assert states(hit(troop(), BOUNCE, target="Extra"), "pins") == [0, 0, 1]

    def test_whether_a_hit_pins_is_judged_for_the_vehicle_hit(self):
        game = troop(
            wing={"quality": "veteran"}, others=[team("Light", "anti-tank-rifle", "Red"), foe()]
        )
        assert states(game.then(fire("Light", "Lead"), HIT), "pins") == [1, 1, 0]
        assert states(game.then(fire("Light", "Wing")), "pins") == [0, 0, 0]
        assert states(game.then(fire("Foe", "Lead")), "pins") == [0, 0, 0]

    def test_one_enemy_hitting_both_gives_one_pin(self):
        shots = [
            {"weapon": "medium-at-gun", "target": "Lead", "range": 20},
            {"weapon": "light-at-gun", "target": "Wing", "range": 20},
        ]
        game = troop(others=[tank(weapons={"medium-at-gun": 1, "light-at-gun": 1})])
        assert states(
            game.then(order("fire", "Tank", shots=shots), HIT, BOUNCE, HIT, BOUNCE), "pins"
        ) == [1, 1, 0]

    def test_unreliable_counts_only_when_that_vehicle_is_hit(self):
        game = troop(wing={"traits": ["unreliable"]})
        assert [
            hit(game, BOUNCE, target=name).battle["Lead"].pins for name in ("Lead", "Wing")
        ] == [1, 2]

    def test_shared_pins_rout_both_or_only_the_one_hit(self):
        assert states(hit(troop({"pins": 8}, {"quality": "veteran"}), BOUNCE), "alive") == [
            False,
            False,
            True,
        ]
        assert states(hit(troop({"pins": 8}, options={"rout": "hit"}), BOUNCE), "alive") == [
            True,
            False,
            True,
        ]

    def test_either_way_they_rout_at_the_cores_morale(self):
        game = troop({"pins": 7}, {"quality": "inexperienced"}, options={"rout": "hit"})
        assert states(hit(game, BOUNCE), "alive") == [True] * 3


class TestDamage:
    def test_a_stun_puts_the_core_down_or_just_the_optional_vehicle(self):
        assert states(hit(troop(), FULL, STUNNED), "order") == ["down", "down", None]
        assert states(hit(troop(), FULL, STUNNED, target="Extra"), "order") == [None, None, "down"]

    def test_immobilised_puts_the_core_down_only_if_it_has_acted(self):
        assert states(hit(troop(), FULL, IMMOBILISED), "order") == [None] * 3
        assert states(hit(troop({"order": "run"}), FULL, IMMOBILISED), "order") == [
            "down",
            "down",
            None,
        ]

    def test_the_survivor_keeps_the_die_and_the_pool_with_the_killing_pin(self):
        game = hit(troop({"pins": 2}), FULL, KNOCKED_OUT)
        assert (game.battle["Lead"].pins, morale(game)) == (3, 7)
        assert bag(game.table, game.battle)["Blue"] == 2

    def test_the_die_goes_when_both_are_gone(self):
        game = hit(troop({"destroyed": True}), FULL, KNOCKED_OUT)
        assert bag(game.table, game.battle)["Blue"] == 1

    def test_a_burning_vehicle_checks_on_its_own_quality_with_the_shared_pins(self):
        game = troop(
            {"pins": 1}, {"quality": "inexperienced", "at": [30, 0]}, rules=[RULE, "shaken-morale"]
        )
        passed, failed = hit(game, FULL, ON_FIRE, 5), hit(game, FULL, ON_FIRE, 6)
        assert (needs(passed, "Morale check"), states(passed, "order")) == (
            5,
            ["down", "down", None],
        )
        assert (states(failed, "alive"), failed.battle["Lead"].pins) == ([True, False, True], 3)
        assert failed.battle["Lead"].order is None

    def test_passing_a_flame_check_leaves_the_core_its_die(self):
        game = troop(others=[team("Flamer", "flamethrower", "Red")])
        flamed = game.then(fire("Flamer", "Wing", range=6), HIT, 2, 1, BOUNCE, 5, 1)
        assert states(flamed, "order") == [None, None, None]

    def test_a_recce_escape_spends_the_die_and_moves_only_the_recce_vehicle(self):
        game = troop(wing={"traits": ["recce"]}).then(fire("Gun", "Wing", reaction="run"))
        assert (states(game, "order"), game.log.count("escaped")) == (["run", "run", None], 1)


class TestTheCommandVehicle:
    def test_the_core_has_the_bonus_only_while_all_of_it_is_within_12_inches(self):
        assert morale(troop({"pins": 2}, {"at": [12, 0]})) == 8
        assert morale(troop({"pins": 2}, {"at": [13, 0]})) == 7
        assert morale(troop({"pins": 2}, {"at": [13, 0]}, options={"command_bonus": "always"})) == 8

    def test_a_burning_command_vehicle_has_its_bonus_wherever_its_partner_is(self):
        game = hit(troop(wing={"at": [30, 0]}), FULL, ON_FIRE, 5, target="Lead")
        assert needs(game, "Morale check") == 9 - 2 + 1

    def test_bonuses_do_not_add_up(self):
        assert (
            morale(troop({"pins": 2}, others=[tank("Other", "Blue", role="command", at=[1, 1])]))
            == 8
        )

    def test_losing_it_costs_the_bonus_and_one_more_for_good(self):
        assert morale(troop({"destroyed": True}, {"pins": 1}), "Wing") == 7
        other = tank("Other", "Blue", role="command", at=[9, 0])
        assert morale(troop({"destroyed": True}, {"pins": 1}, [other]), "Wing") == 8

    def test_losing_it_leaves_the_rout_value_alone(self):
        assert hit(troop({"destroyed": True}, {"pins": 7}), BOUNCE).battle["Wing"].alive

    @pytest.mark.parametrize(
        ("lead", "value"), [({}, 9), ({"at": [0, -8]}, 8), ({"destroyed": True}, 8)]
    )
    def test_an_optional_vehicle_has_the_bonus_in_reach_and_loses_nothing_else(self, lead, value):
        assert morale(hit(troop(lead), BOUNCE, target="Extra"), "Extra") == value

    def snapped(self, game, by, unit):
        return game.then(order("run", by, snap_to_action=[unit])).battle[unit].snapped_by

    def test_it_snaps_a_vehicle_with_its_own_die_within_12_inches(self):
        assert self.snapped(troop(), "Wing", "Extra") == "Lead"
        assert not self.snapped(troop({"at": [0, -8]}), "Lead", "Extra")
        assert not self.snapped(troop({"destroyed": True}), "Wing", "Extra")

    def test_another_core_can_be_snapped_only_once_it_has_lost_its_command_vehicle(self):
        other = [tank("Other", "Blue", role="command", at=[9, 0])]
        assert not self.snapped(troop(others=other), "Other", "Wing")
        assert self.snapped(troop({"destroyed": True}, others=other), "Other", "Wing")


def test_roles_in_a_situation_make_a_core_though_the_platoon_has_no_name():
    game = scene([unit | {"platoon": ""} for unit in PLATOON], [RULE])
    assert acts_together(game.table, game.battle, "Wing") == ("Lead", "Wing")


def test_the_log_says_what_is_shared_and_only_then():
    shared = "The pins are shared with Lead.", "The whole core went Down."
    assert all(words in hit(troop(), FULL, STUNNED).log for words in shared)
    alone = hit(troop({"destroyed": True}), FULL, STUNNED).log
    assert not ("shared" in alone or "whole" in alone)


def test_only_the_cards_of_the_core_are_badged():
    badges = ([badge.text for badge in card(troop(), name).badges] for name in ("Wing", "Extra"))
    assert ["Core" in labels for labels in badges] == [True, False]


def test_putting_one_in_reserve_by_hand_takes_its_partner_too():
    game = troop()
    battle = set_place(game.table, game.battle, "Wing", Place.RESERVE)
    assert [battle[name].on_table for name in ("Lead", "Wing", "Extra")] == [False, False, True]
