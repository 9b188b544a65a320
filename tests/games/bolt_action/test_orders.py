from fractions import Fraction as F

import pytest

from tableside.engine import Refused
from tableside.engine.odds.odds import odds as odds_of
from tableside.engine.rulebook.steps import read_step
from tableside.games.bolt_action.bag import bag
from tests.games.bolt_action.troops import (
    END_TURN,
    chances,
    drawn,
    fire,
    foe,
    gun,
    needs,
    offers,
    officer,
    order,
    scene,
    squad,
    started,
    tank,
    team,
)

FUBAR = 12


@pytest.mark.parametrize(("pins", "passes"), [*enumerate([30, 26, 21, 15, 10, 6, 3, 1], start=1)])
def test_a_pinned_veteran_passes_as_often_as_2d6_allows(pins, passes):
    odds = chances([squad(quality="veteran", pins=pins)], order("ambush"))
    assert odds["Rifles"]["order"]["ambush"] == F(passes, 36)


def test_an_unpinned_unit_needs_no_test_and_down_never_does():
    assert scene([squad()]).then(order("run")).battle["Rifles"].order == "run"
    unit = scene([squad(pins=5)]).then(order("down")).battle["Rifles"]
    assert (unit.order, unit.pins) == ("down", 5)


@pytest.mark.parametrize(("roll", "order_", "pins"), [(7, "run", 1), (8, "down", 2), (2, "run", 0)])
def test_a_regular_with_two_pins_passes_on_seven(roll, order_, pins):
    unit = scene([squad(pins=2)]).then(order("run"), roll).battle["Rifles"]
    assert (unit.order, unit.pins) == (order_, pins)


def test_a_veteran_with_a_pin_and_no_leader_tests_on_eight():
    game = scene([squad(quality="veteran", pins=1, leader_lost=True)]).then(order("run"), 8)
    assert needs(game, "Order test") == 8


def test_morale_is_held_between_two_and_ten():
    assert needs(scene([squad(pins=8)]).then(order("run"), 3), "Order test") == 2
    best = officer(quality="veteran", pins=1, traits=["company-commander"])
    assert needs(scene([best]).then(order("run", "Officer"), 5), "Order test") == 10


def test_a_rally_ignores_pins_and_sheds_them_all():
    assert chances([squad(pins=6)], order("rally"))["Rifles"]["pins"] == {
        "0": F(5, 6),
        "6": F(1, 6),
    }


def test_shirkers_always_test_and_count_pins_twice():
    assert needs(scene([squad(traits=["shirkers"])]).then(order("run"), 5), "Order test") == 9
    assert (
        needs(scene([squad(traits=["shirkers"], pins=2)]).then(order("run"), 5), "Order test") == 5
    )


def test_stubborn_troops_still_count_pins_on_order_tests():
    assert (
        needs(scene([squad(traits=["stubborn"], pins=2)]).then(order("run"), 5), "Order test") == 7
    )


def test_a_one_man_turret_always_tests_to_advance():
    game = scene([tank(traits=["one-man-turret"])])
    assert game.then(order("advance", "Tank"), 10).battle["Tank"].order == "down"
    assert game.then(order("run", "Tank")).battle["Tank"].order == "run"


def test_panic_comes_once_in_54_tests():
    assert chances([squad(pins=1)], order("ambush"))["Rifles"]["order"]["run"] == F(1, 54)


def test_panic_with_no_enemy_in_sight_is_down():
    game = scene([squad(pins=1)]).then(order("ambush", enemy_in_sight=False), FUBAR, 5)
    assert game.battle["Rifles"].order == "down"


def test_a_vehicle_reverses_and_goes_down_on_panic_or_failure():
    game = scene([tank(pins=1)])
    assert "panicked, and must reverse" in game.then(order("run", "Tank"), FUBAR, 3).log
    failed = game.then(order("run", "Tank"), 10)
    assert "front arc" in failed.log
    assert failed.battle["Tank"].order == "down"


def test_friendly_fire_hits_a_friend_with_an_enemy_within_12_inches():
    def odds(enemy_at):
        units = [squad(pins=1, at=[0, 0]), squad("Friend", at=[10, 0]), foe(at=[enemy_at, 0])]
        return chances(units, order("ambush"))

    assert odds(22)["Rifles"]["order"]["fire"] == F(1, 108)
    assert odds(22)["Friend"]["pins"]["0"] == 1 - F(1, 108) * (1 - F(2, 3) ** 10)
    assert "fire" not in odds(23)["Rifles"]["order"]


def test_the_target_numbers_ahead_of_a_shot_leave_out_friendly_fire():
    units = [squad(pins=1, at=[0, 0]), squad("Friend", at=[10, 0]), foe(at=[20, 0])]
    game = scene(units)
    step = read_step(game.rulebook, game.battle, order("fire", target="Foe"))
    found = odds_of(game.rulebook, game.battle, [step], ["Friend"])
    assert found.subjects["Friend"]["pins"]["0"] < 1
    assert [what for what in found.observed.rolls if "to hit" in what] == [
        "Rifles, Rifle, to hit Foe"
    ]


def test_friendly_fire_with_a_shell_needs_no_facts_from_the_file():
    mortar = squad(pins=1, weapons={"medium-mortar": 1}, at=[0, 0])
    odds = chances([mortar, squad("Friend", at=[20, 0]), foe(at=[30, 0])], order("rally"))
    assert odds["Friend"]["pins"]["0"] == 1 - F(1, 108) * F(1, 6)


@pytest.mark.parametrize(
    ("trait", "inches", "value"),
    [
        ("officer", 6, 7),
        ("officer", 7, 6),
        ("company-commander", 12, 8),
        ("company-commander", 13, 6),
    ],
)
def test_a_leader_in_reach_adds_his_bonus(trait, inches, value):
    units = [squad(pins=3, at=[0, 0]), officer(traits=[trait], at=[inches, 0])]
    assert needs(scene(units).then(order("run"), 5), "Order test") == value


def test_bonuses_do_not_add_up_and_do_not_cross_between_men_and_vehicles():
    units = [
        squad(pins=3, at=[0, 0]),
        officer(at=[1, 0]),
        officer("Second", at=[2, 0]),
        tank(side="Blue", pins=3, at=[0, 1]),
    ]
    assert needs(scene(units).then(order("run"), 5), "Order test") == 7
    assert needs(scene(units).then(order("run", "Tank"), 5), "Order test") == 6
    units = [squad(pins=3, at=[0, 0]), tank(side="Blue", role="command", at=[1, 0])]
    assert needs(scene(units).then(order("run"), 5), "Order test") == 6


def test_nobody_is_asked_about_an_officer_who_could_change_nothing():
    assert scene([squad(pins=1), officer()]).then(order("run"), 5).asked("Officer within 6")
    game = scene([squad(pins=1, quality="veteran"), officer()]).then(order("rally"), 5)
    assert not game.asked("Officer within")


def test_a_unit_has_one_order_a_turn():
    with pytest.raises(Refused, match="Rifles already had an order"):
        scene([squad()]).then(order("run")).then(order("down"))


@pytest.mark.parametrize(
    ("unit", "reason"),
    [
        (gun("It", "heavy-at-gun"), "tow"),
        (gun("It", "light-at-gun", models=1), "tow"),
        (tank("It", immobilised=True), "immobilised"),
    ],
)
def test_what_cannot_move_cannot_run(unit, reason):
    with pytest.raises(Refused, match=reason):
        scene([unit]).then(order("run", "It"))


def test_a_mortar_cannot_wait_in_ambush():
    with pytest.raises(Refused, match="nothing to fire"):
        scene([team("Mortar", "medium-mortar")]).then(order("ambush", "Mortar"))


def test_slow_load_waits_for_another_unit():
    game = drawn(started([squad(), tank(side="Blue", traits=["slow-load"]), foe()]))
    assert "slow to load" in offers(game, "Tank")["Run"].blocked
    assert not offers(drawn(game.then(order("run"))), "Tank")["Run"].blocked


class TestTheBag:
    def test_it_holds_a_die_for_each_unit(self):
        game = started([squad(), squad("Second"), foe()])
        assert bag(game.table, game.battle) == {"Blue": 2, "Red": 1}
        blind = game.then({"do": "draw"}, "Red")
        assert dict(blind.prompts[0].dice.ways().chances()) == {"Blue": F(2, 3), "Red": F(1, 3)}

    def test_an_order_needs_a_die_of_that_side(self):
        with pytest.raises(Refused, match="No Blue die"):
            drawn(started([squad(), foe()]), "Red").then(order("run"))

    def test_one_die_is_in_play_at_a_time_unless_teams_ask_for_more(self):
        with pytest.raises(Refused, match="last die"):
            drawn(drawn(started([squad(), foe()])), "Red")
        game = drawn(drawn(started([squad(), foe()], dice_at_once=2)), "Red")
        assert game.battle.hand == ("Blue", "Red")

    def test_going_down_under_fire_or_dying_takes_a_die_out(self):
        game = drawn(started([squad(), foe(models=2), foe("Other")]))
        for after in (game.then(fire(reaction="down"), 0), game.then(fire(), 5, 2)):
            assert bag(after.table, after.battle) == {"Blue": 0, "Red": 1}


class TestSnapToAction:
    UNITS = (officer(), squad(), squad("B"), squad("C"), officer("Peer"), foe())

    def snap(self, *units, game=None):
        return drawn(game or started(self.UNITS)).then(
            order("run", "Officer", snap_to_action=units)
        )

    def test_the_extra_dice_come_from_the_bag_and_are_given_before_the_next_draw(self):
        game = self.snap("Rifles", "B")
        assert bag(game.table, game.battle)["Blue"] == 2
        assert "Draw a die" not in offers(game)
        assert "Draw a die" in offers(game.then(order("run", "B")).then(order("down")))

    def test_an_officer_has_two_dice_and_a_german_three(self):
        assert not self.snap("Rifles", "B", "C").battle["C"].snapped_by
        german = started([officer(nation="germany"), *self.UNITS[1:]])
        assert self.snap("Rifles", "B", "C", game=german).battle["C"].snapped_by == "Officer"

    def test_it_does_not_chain_through_equal_ranks(self):
        game = self.snap("Peer").then(order("run", "Peer", snap_to_action=["B"]))
        assert not game.battle["B"].snapped_by

    def test_it_needs_a_successful_order_other_than_down(self):
        game = scene([officer(pins=1), squad()])
        snap = {"snap_to_action": ["Rifles"]}
        assert game.then(order("run", "Officer", **snap), 5).battle["Rifles"].snapped_by
        assert not game.then(order("run", "Officer", **snap), 11).battle["Rifles"].snapped_by
        assert not game.then(order("down", "Officer", **snap)).battle["Rifles"].snapped_by


class TestAmbush:
    def test_springing_it_turns_the_die_to_fire_with_no_test(self):
        game = scene([squad(order="ambush", pins=2), foe()])
        after = game.then(order("spring-ambush", target="Foe", range=18), 0)
        assert after.battle["Rifles"].order == "fire"

    def test_a_last_shot_needs_a_four(self):
        last = order("spring-ambush", target="Foe", range=18, at_turn_end=True)
        odds = chances([squad(models=1, order="ambush"), foe()], last)
        assert odds["Foe"]["models"]["9"] == F(1, 2) * F(1, 4)

    def test_a_gun_fires_only_the_shell_it_declared(self):
        game = scene([gun(), foe()]).then(order("ambush", "Gun", shell="anti-tank"))
        assert not game.then(order("spring-ambush", "Gun", target="Foe", range=18)).asked("to hit")

    def test_a_kept_down_sheds_all_pins_and_a_kept_ambush_none(self):
        game = scene(
            [
                squad(order="down", pins=4),
                squad("B", order="ambush", pins=2),
                foe(order="down", pins=1),
            ]
        )
        battle = game.then(END_TURN | {"keep_orders": ["Rifles", "B"]}).battle
        states = [(unit.order, unit.pins) for unit in battle.units.values()]
        assert states == [("down", 0), ("ambush", 2), (None, 1)]
