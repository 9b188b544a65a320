from dataclasses import replace
from fractions import Fraction as F

import icepool
import pytest

from tableside.engine import Refused
from tableside.engine.play.replay import Speed
from tableside.errors import BadInput
from tableside.games.bolt_action.selectors import SELECTORS
from tableside.games.bolt_action.weapons import WEAPONS
from tests.games.bolt_action.troops import (
    END_TURN,
    GAME,
    chances,
    dice,
    fire,
    foe,
    gun,
    needs,
    officer,
    order,
    scene,
    squad,
    tank,
    team,
    truck,
)


@pytest.mark.parametrize(
    ("cover", "order_", "kills"),
    [
        ("open", None, F(1, 4)),
        ("soft", None, F(1, 6)),
        ("hard", None, F(1, 8)),
        ("hard", "down", F(1, 24)),
    ],
)
def test_one_rifle_at_a_regular(cover, order_, kills):
    odds = chances([squad(models=1), foe(order=order_)], fire(cover=cover))
    assert odds["Foe"]["models"]["9"] == kills


def test_a_mixed_squad_agrees_with_icepool():
    # At 10 inches, advancing: 6 rifles and the LMG hit on 5+, the SMG on 4+; the loader is idle.
    def kills(shots, hit):
        return shots @ ((icepool.d6 >= hit) & (icepool.d6 < 5) & (icepool.d6 >= 4))

    dead = kills(6 + 4, 5) + kills(2, 4)
    mixed = squad(models=9, weapons={"rifle": 7, "smg": 1, "lmg": 1})
    odds = chances([mixed, foe(models=30)], order("advance", target="Foe", range=10, cover="soft"))
    assert odds["Foe"]["models"] == {str(30 - n): dead.probability(n) for n in dead.outcomes()}


@pytest.mark.parametrize(
    ("do", "keys", "inches", "need"),
    [
        ("fire", {}, 18, 4),
        ("fire", {}, 6, 2),
        ("advance", {}, 18, 5),
        ("fire", {"quality": "inexperienced"}, 18, 5),
        ("advance", {"weapons": {"assault-rifle": 10}}, 18, 4),
    ],
)
def test_to_hit(do, keys, inches, need):
    game = scene([squad(**keys), foe()]).then(order(do, target="Foe", range=inches), 0)
    assert needs(game, "to hit") == need


def test_any_number_of_pins_is_minus_one_and_a_six_always_hits():
    advance = order("advance", target="Foe", range=18)
    assert needs(scene([squad(pins=4), foe()]).then(advance, 3, 0), "to hit") == 6
    game = scene([squad(pins=4, quality="inexperienced"), foe()]).then(advance, 3, 0)
    assert needs(game, "to hit") == 6
    assert any("more than the die" in value for line in game.lines for value in line.assumed)


@pytest.mark.parametrize(
    ("keys", "cover", "inches", "save"),
    [
        ({"order": "down"}, "open", 18, 5),
        ({"order": "down"}, "soft", 18, 3),
        ({"order": "down"}, "soft", 6, 5),
        ({"traits": ["infiltrators"]}, "soft", 18, 4),
        ({"traits": ["infiltrators"], "order": "advance"}, "soft", 18, 5),
        ({"traits": ["cavalry"], "order": "down"}, "hard", 18, 5),
        ({"traits": ["gun-shield"], "type": "artillery"}, "open", 18, 5),
    ],
)
def test_cover_saves(keys, cover, inches, save):
    game = scene([squad(), foe(**keys)]).then(fire(cover=cover, range=inches), 1, 1)
    assert needs(game, "Cover saves") == save
    assert game.battle["Foe"].pins == 1


def test_a_gun_shield_is_no_use_from_the_side():
    game = scene([squad(), foe(type="artillery", traits=["gun-shield"])])
    assert not game.then(fire(facing="side"), 1, 0).asked("Cover saves")


@pytest.mark.parametrize(
    ("unit", "shots"),
    [
        (team("It", "mmg"), 6),
        (team("It", "mmg", nation="germany"), 7),
        (team("It", "hmg", nation="germany"), 6),
        (tank("It", "Blue", weapons={"mmg": 1}), 3),
        (tank("It", "Blue", weapons={"mmg": 1}, nation="germany"), 4),
        (squad("It", models=8, nation="us"), 10),
        (squad("It", models=3, weapons={"rifle": 8, "lmg": 1}), 4 + 1),
    ],
)
def test_dice_rolled(unit, shots):
    assert dice(scene([unit, foe()]).then(fire("It"), 0), "to hit") == shots


def test_a_club_may_zero_the_extra_rifle_dice():
    charts = {"shooting": {"riflemen-per-die": {"value": 0}}}
    assert dice(scene([squad(nation="us"), foe()], charts=charts).then(fire(), 0), "to hit") == 10


def test_a_unit_plays_on_when_its_weapon_leaves_the_clubs_chart():
    units = [officer(platoon="1st"), squad(platoon="1st", weapons={"rifle": 9, "sling": 1}), foe()]
    armed = scene(units, charts={"weapons": {"sling": {"label": "Sling", "range": 24}}})
    game = replace(scene([foe()], ["command-groups"]), battle=armed.battle)
    game = replace(game, battle=GAME.adapt(game.table, game.battle))
    assert dice(game.then(fire(fires_at="hold-fire"), 0), "to hit") == 9
    assert "sling left" in [d.field.label for d in GAME.dials(game.table, game.battle, "Rifles")]


def test_a_team_down_to_one_man_is_at_minus_one():
    assert needs(scene([team("It", "mmg", models=1), foe()]).then(fire("It"), 0), "to hit") == 5


def test_weapons_out_of_range_do_not_fire_but_the_order_is_spent():
    game = scene([squad(weapons={"rifle": 8, "smg": 2}), foe()])
    assert dice(game.then(fire(range=13), 0), "to hit") == 8
    assert game.then(fire(range=25)).battle["Rifles"].order == "fire"


def test_a_panzerfaust_is_kept_for_vehicles_and_fires_once():
    game = scene([squad(weapons={"rifle": 10, "panzerfaust": 1}), foe(), tank()])
    assert dice(game.then(fire(range=10), 0), "to hit") == 10
    fired = game.then(fire(target="Tank", range=10), 0)
    assert not fired.then(END_TURN).then(fire(target="Tank", range=10)).asked("to hit")


def test_weapons_may_be_sent_at_their_own_targets():
    shots = [
        {"weapon": "medium-at-gun", "target": "Truck", "range": 20},
        {"weapon": "mmg", "target": "Foe", "range": 5},
    ]
    units = [tank(side="Blue", weapons={"medium-at-gun": 1, "mmg": 1}), truck(), foe()]
    game = scene(units).then(order("fire", "Tank", shots=shots), 0, 0)
    assert (needs(game, "to hit Truck"), needs(game, "to hit Foe")) == (3, 2)
    assert any("its own target" in value for line in game.lines for value in line.assumed)


def test_a_turret_fires_its_gun_or_its_coaxial_mg():
    game = scene([tank(side="Blue", weapons={"medium-at-gun": 1, "coaxial-mmg": 1}), truck()])
    assert dice(game.then(fire("Tank", "Truck"), 0), "to hit") == 1
    game = game.then(fire("Tank", "Truck", coaxial=True), 0)
    assert dice(game, "to hit") == 3
    assert any("not both" in value for line in game.lines for value in line.assumed)


class TestMorale:
    def test_three_of_five_brings_a_check_and_two_does_not(self):
        game = scene([squad(), foe(models=5)])
        assert game.then(fire(), 5, 2).battle["Foe"].models == 3
        checked = game.then(fire(), 5, 3, 8)
        assert (needs(checked, "Morale check"), checked.battle["Foe"].pins) == (8, 1)
        assert not game.then(fire(), 5, 3, 9).battle["Foe"].alive

    @pytest.mark.parametrize("trait", ["stubborn", "fanatics"])
    def test_some_troops_ignore_pins_on_the_check(self, trait):
        game = scene([squad(), foe(pins=3, traits=[trait])]).then(fire(), 5, 5, 9)
        assert needs(game, "Morale check") == 9

    def test_soviets_re_roll_a_failure(self):
        assert scene([squad(), foe(nation="soviet")]).then(fire(), 5, 5, 11, 4).battle["Foe"].alive

    def test_pins_equal_to_morale_rout_all_but_fanatics(self):
        assert not scene([squad(), foe(pins=8)]).then(fire(), 1, 0).battle["Foe"].alive
        assert scene([squad(), foe(pins=7)]).then(fire(), 1, 0).battle["Foe"].alive
        assert (
            scene([squad(), foe(pins=8, traits=["fanatics"])])
            .then(fire(), 1, 0)
            .battle["Foe"]
            .alive
        )

    def test_green_troops_roll_once_at_their_first_casualty(self):
        game = scene([squad(), squad("B"), foe(quality="inexperienced", traits=["green"])])
        panicked = game.then(fire(), 1, 1, 1, 3).battle["Foe"]
        assert (panicked.pins, panicked.order) == (4, "down")
        blooded = game.then(fire(), 1, 1, 6)
        assert needs(blooded.then(fire("B"), 1, 1), "Damage") == 4

    def test_a_medic_saves_on_a_six_from_small_arms_only(self):
        units = [squad(models=1), team("HMG", "hmg"), foe(), foe("Doc", models=1, traits=["medic"])]
        assert chances(units, fire(medic_near=True))["Foe"]["models"]["9"] == F(1, 4) * F(5, 6)
        assert scene(units).then(fire("HMG", medic_near=True), 1, 1).battle["Foe"].models == 9

    def test_a_man_whom_the_medic_saves_may_fall_to_the_next_wound(self):
        odds = chances([squad(models=3), foe(models=1, traits=["medic"])], fire())
        assert odds["Foe"]["models"]["1"] == (1 - F(1, 4) * F(5, 6)) ** 3


class TestSnipers:
    SNIPER = team("Sniper", "rifle", models=2, traits=["sniper"])

    def test_the_scope_kills_four_times_in_nine_in_any_cover(self):
        odds = chances([self.SNIPER, foe()], fire("Sniper", range=36, cover="hard"))
        assert odds["Foe"]["models"]["9"] == F(4, 9)

    def test_the_scope_misses_inside_12_inches_and_is_no_use_on_the_move(self):
        game = scene([self.SNIPER, foe()])
        assert not game.then(fire("Sniper", range=11)).asked("to hit")
        assert needs(game.then(fire("Sniper", range=11, scope=False), 0), "to hit") == 4
        assert (
            needs(game.then(order("advance", "Sniper", target="Foe", range=18), 0), "to hit") == 5
        )

    def test_killing_the_leader_of_two_leaves_a_check_at_minus_two(self):
        game = scene([self.SNIPER, foe(models=2)]).then(fire("Sniper"), 1, 1, 7)
        assert needs(game, "Morale check") == 7


class TestFlamethrowers:
    GAME = staticmethod(lambda: scene([team("Flamer", "flamethrower", models=2), foe()]))

    def test_a_hit_is_d6_hits_with_no_save_then_pins_and_a_check(self):
        # Hit; 3 pins; 4 hits; 2 dead; morale; fuel.
        game = self.GAME().then(fire("Flamer", range=6, cover="hard"), 1, 3, 4, 2, 6, 1)
        assert (needs(game, "Damage"), needs(game, "Morale check")) == (2, 6)
        assert (game.battle["Foe"].models, game.battle["Flamer"].pins) == (8, 1)

    def test_failing_the_check_destroys_even_with_no_casualties(self):
        assert not self.GAME().then(fire("Flamer", range=6), 1, 2, 1, 0, 8, 1).battle["Foe"].alive

    def test_any_hit_pins_even_veteran_armour_that_it_cannot_damage(self):
        units = [team("Flamer", "flamethrower"), tank(armour=11, quality="veteran")]
        pins = chances(units, fire("Flamer", "Tank", range=6))["Tank"]["pins"]
        assert pins["2"] == F(5, 6) * F(1, 3) * F(26, 36)

    def test_a_vehicles_is_the_larger_kind(self):
        game = scene([tank(side="Blue", weapons={"flamethrower": 1}), foe()])
        game = game.then(fire("Tank", range=12), 1, 2, 2, 0, 2, 1)
        assert str(game.prompt("Hits on").dice) == "D6+1"

    def test_a_team_runs_dry_one_time_in_three_and_stays_in_the_game(self):
        units = [team("Flamer", "flamethrower", models=2), foe(), foe("Next", models=30)]
        odds = chances(units, fire("Flamer", range=6), END_TURN, fire("Flamer", "Next", range=6))
        assert odds["Flamer"]["models"] == {"2": 1}
        assert odds["Flamer"]["order"]["none"] == F(1, 3)


class TestHighExplosive:
    UNITS = (gun(weapon="medium-howitzer"), foe())

    def test_it_hits_those_under_the_template_and_allows_saves(self):
        game = scene(self.UNITS).then(fire("Gun", under_template=4, cover="soft"), 1, 3, 1, 3)
        assert (dice(game, "Cover saves"), needs(game, "Damage")) == (4, 2)
        assert (game.battle["Foe"].models, game.battle["Foe"].pins) == (7, 3)

    def test_going_down_halves_the_hits_rounding_up(self):
        game = scene(self.UNITS).then(fire("Gun", under_template=5, reaction="down"), 1, 1, 3)
        assert dice(game, "Cover saves") == 3

    def test_an_autocannons_two_shells_add_up_but_hit_no_man_twice(self):
        game = scene([gun(weapon="light-autocannon"), foe(models=3)])
        assert dice(game.then(fire("Gun", under_template=2), 2, 1, 0), "Damage") == 3

    @pytest.mark.parametrize(("men", "order_", "rolls"), [(3, None, [2, 1]), (3, "down", [1, 1])])
    def test_shells_of_two_kinds_share_out_the_men_the_heavier_first(self, men, order_, rolls):
        weapons = {"light-at-gun": 1, "light-howitzer": 1}
        game = scene([tank(side="Blue", weapons=weapons), foe(models=men, order=order_)])
        game = game.then(fire("Tank", range=6, under_template=2), 1, 1, 1, 0, 0)
        damage = [prompt for prompt in game.prompts if "Damage" in prompt.field.label]
        assert [(each.why.value, each.dice.dice) for each in damage] == [
            *zip((2, 3), rolls, strict=True)
        ]

    def test_a_building_takes_dice_of_hits(self):
        game = scene(self.UNITS).then(fire("Gun", cover="building"), 1, 1, 7, 7)
        assert str(game.prompt("Hits on").dice) == "2D6"

    def test_an_anti_tank_gun_must_use_it_on_infantry(self):
        game = scene([gun(), foe()]).then(fire("Gun", under_template=2), 1, 1, 0)
        assert (needs(game, "to hit"), needs(game, "Damage")) == (4, 3)

    def test_a_situation_must_say_how_many_are_under_it(self):
        with pytest.raises(BadInput, match=r"Add `under_template` to the action\."):
            chances(self.UNITS, fire("Gun"))

    def test_a_gun_that_a_club_leaves_with_no_he_fires_solid_shot_at_infantry(self):
        charts = {"weapons": {"medium-at-gun": {"he": 0}}}
        odds = chances([gun(), foe()], fire("Gun"), charts=charts)
        assert odds["Foe"]["models"]["9"] == F(1, 2) * F(5, 6)


class TestIndirectFire:
    MORTAR = team("Mortar", "medium-mortar")
    SHELL = fire("Mortar", range=40, under_template=1)

    @pytest.mark.parametrize(
        ("turns", "has_hit"),
        [(1, F(1, 6)), (2, F(4, 9)), (3, F(13, 18)), (4, F(49, 54)), (5, F(319, 324))],
    )
    def test_ranging_in(self, turns, has_hit):
        odds = chances([self.MORTAR, foe()], *[self.SHELL, END_TURN] * turns)
        assert 1 - odds["Foe"]["pins"]["0"] == has_hit

    def test_a_fixed_weapon_that_only_turns_stays_ranged(self):
        game = scene([self.MORTAR, team("Foe", "mmg", "Red")]).then(self.SHELL, 0)
        game = game.then(order("advance", "Foe")).then(END_TURN)
        assert needs(game.then(self.SHELL, 0), "to hit") == 5

    @pytest.mark.parametrize(("keys", "need"), [({}, 5), ({"shifted": True}, 6)])
    def test_with_no_map_a_panic_move_counts_only_if_the_file_says_so(self, keys, need):
        game = scene([self.MORTAR, foe(pins=1)]).then(self.SHELL, 0)
        game = game.then(order("ambush", "Foe", **keys), 12, 6).then(END_TURN)
        assert needs(game.then(self.SHELL, 0), "to hit") == need

    def test_after_a_hit_it_needs_a_two_even_without_sight(self):
        game = scene([self.MORTAR, foe()]).then(self.SHELL, 1, 1, 0).then(END_TURN)
        assert needs(game.then(self.SHELL | {"line_of_sight": False}, 0), "to hit") == 2

    @pytest.mark.parametrize(
        ("between", "need"),
        [
            ([order("run", "Foe")], 6),
            ([order("advance", "Foe", shifted=False)], 5),
            ([order("down", "Mortar"), END_TURN], 6),
        ],
    )
    def test_moving_or_another_order_starts_it_again(self, between, need):
        game = scene([self.MORTAR, foe()]).then(self.SHELL, 0).then(END_TURN)
        for action in between:
            game = game.then(action)
        assert needs(game.then(self.SHELL, 0), "to hit") == need

    def test_it_may_follow_an_advance_but_starts_again_and_is_never_fired_from_ambush(self):
        game = scene([self.MORTAR, foe()]).then(self.SHELL, 1, 1, 0).then(END_TURN)
        assert needs(game.then(self.SHELL | {"do": "advance"}, 0), "to hit") == 6
        with pytest.raises(Refused, match="Mortar: nothing to fire on Ambush"):
            game.then(order("ambush", "Mortar"))

    @pytest.mark.parametrize(("inches", "need"), [(48, 4), (49, 6)])
    def test_a_howitzer_lobs_at_what_it_cannot_reach_directly(self, inches, need):
        game = scene([gun("Mortar", "light-howitzer"), foe()])
        assert needs(game.then(self.SHELL | {"range": inches}, 0), "to hit") == need

    def test_it_misses_inside_its_minimum_range(self):
        assert not scene([self.MORTAR, foe()]).then(self.SHELL | {"range": 11}).asked("to hit")

    def test_a_spotter_or_an_observer_lends_sight(self):
        blind = self.SHELL | {"line_of_sight": False}
        observer = squad("Eyes", traits=["artillery-observer"])
        for units in ([self.MORTAR | {"traits": ["spotter"]}], [self.MORTAR, observer]):
            assert needs(scene([*units, foe()]).then(blind, 0), "to hit") == 6
        for units in ([self.MORTAR], [self.MORTAR | {"quality": "inexperienced"}, observer]):
            with pytest.raises(Refused, match=r"no line of sight from Mortar.*spot"):
                scene([*units, foe()]).then(blind)

    def test_direct_fire_needs_sight(self):
        with pytest.raises(Refused, match="no line of sight from Rifles"):
            scene([squad(), foe()]).then(fire(line_of_sight=False))

    def test_smoke_that_misses_is_moved_by_the_opponent_and_later_clears(self):
        game = scene([self.MORTAR, foe()]).then(order("fire-smoke", "Mortar"), 0)
        assert "Red may move it up to 6″" in game.log
        assert [cloud.inches for cloud in game.battle.smoke] == [4]
        assert "drifted 5″" in game.then(END_TURN, 2, 5).log
        assert game.then(END_TURN, 1).battle.smoke == ()


def test_players_who_have_rolled_pick_the_result_and_the_app_carries_on():
    game = scene([squad(), foe()]).then(fire(), "5 dead, 1 pin", "Passed", speed=Speed.RECORD)
    assert (game.battle["Foe"].models, game.battle["Foe"].pins) == (5, 1)
    labels = [option.label for option in game.prompt("The fire at Foe").field.options]
    assert labels == ["Missed", "No losses, 1 pin", *(f"{n} dead, 1 pin" for n in range(1, 11))]


@pytest.mark.parametrize(
    ("chart", "row", "typed"),
    [
        (WEAPONS, "light-mortar", {"indirect": [40, 10]}),
        (SELECTORS, "rifle", {"slots": {"squad": [6, 2]}}),
    ],
)
def test_a_least_that_is_more_than_its_most_is_refused_when_typed_but_still_opens(
    chart, row, typed
):
    with pytest.raises(BadInput, match="smaller number first"):
        chart.check_bounds(row, typed)
    scene([squad(), foe()], charts={chart.name: {row: typed}})
