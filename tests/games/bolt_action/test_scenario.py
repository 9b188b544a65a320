import pytest

from tableside.engine import FrozenMap, Refused, Result
from tableside.engine.game.registry import add_modules, find_game
from tests.games.bolt_action import troops
from tests.games.bolt_action.troops import (
    END_TURN,
    all_down,
    card,
    deployed,
    dice,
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
    truck,
)

ONE_TURN = {"turns": 1, "extra_turn": False}


def test_the_turn_cannot_end_with_dice_left():
    with pytest.raises(Refused, match="dice to give"):
        started([squad(), foe()]).then(END_TURN)


def test_one_more_turn_is_played_on_a_four_but_only_one():
    last = all_down(started([squad(), foe()], turns=1))
    assert last.then(END_TURN, 0).battle.result
    extra = last.then(END_TURN, 1)
    assert (extra.battle.turn, extra.battle.result) == (2, None)
    assert all_down(extra).then(END_TURN).battle.result


@pytest.mark.parametrize(
    ("absent", "result"), [(1, "but a win takes a lead of 2"), (2, "Blue won: 2 to 0")]
)
def test_it_takes_a_lead_of_two_and_reserves_that_never_came_are_lost(absent, result):
    game = deployed([squad(), foe(), foe("A"), foe("B")], **ONE_TURN)
    for name in ("A", "B")[:absent]:
        game = game.then(order("deploy", name, place="reserve"))
    assert result in all_down(game.then({"do": "start-battle"})).then(END_TURN).battle.result.reason


def test_objectives_decide_when_there_are_any_and_vehicles_hold_none():
    game = all_down(started([squad(), tank()], objectives=3, **ONE_TURN))
    ended = game.then(END_TURN | {"objectives_held": 1})
    scores = FrozenMap(Blue=1, Red=0)
    assert ended.battle.result == Result("Blue", "Blue won: 1 to 0 in objectives.", scores)


IN_WORDS = """
from tableside.engine import HouseRule, Options
from tableside.games.bolt_action.turns import end_turn
from tableside.games.bolt_action.victory import verdict

tie_break = HouseRule("tie-break", title="Tie-break", summary="Red wins draws.", options=Options)
tie_break.adjusts(verdict)(
    lambda table, said, battle: "Red wins the tie." if said.startswith("A draw") else said
)
sudden = HouseRule("sudden", title="Sudden", summary="Red wins at once.", options=Options)
sudden.adjusts(end_turn)(lambda table, after, battle, _: after.but(result="Red wins the tie."))
"""


@pytest.mark.parametrize("rule", ["tie-break", "sudden"])
def test_a_house_rule_may_give_the_result_as_a_sentence(rule, own_modules, tmp_path, monkeypatch):
    (tmp_path / "in_words.py").write_text(IN_WORDS)
    add_modules([tmp_path / "in_words.py"])
    monkeypatch.setattr(troops, "GAME", find_game("bolt-action"))
    ended = all_down(started([squad(), foe()], [rule], **ONE_TURN)).then(END_TURN)
    assert ended.battle.result == Result("Red", "Red wins the tie.")


def test_wiping_out_the_enemy_ends_the_game_at_once():
    game = drawn(started([squad(), foe(models=1)])).then(fire(), 3, 1)
    assert (game.battle.result.winner, offers(game)) == ("Blue", {})


def test_reserves_wait_a_turn_then_test_at_minus_one():
    game = (
        deployed([squad(), foe()])
        .then(order("deploy", place="reserve"))
        .then({"do": "start-battle"})
    )
    assert [
        label for label, offer in offers(drawn(game), "Rifles").items() if not offer.blocked
    ] == ["Down"]
    second = drawn(all_down(game).then(END_TURN))
    assert second.then(order("run"), 8).battle["Rifles"].on_table
    assert not second.then(order("run"), 9).battle["Rifles"].on_table


def test_a_first_wave_needs_no_test_and_brings_its_passengers():
    game = deployed([squad(), truck(side="Blue", transport=10), foe()])
    game = game.then(order("deploy", transport="Truck")).then(
        order("deploy", "Truck", place="first-wave")
    )
    battle = drawn(game.then({"do": "start-battle"})).then(order("run", "Truck")).battle
    assert (battle["Rifles"].place, battle["Rifles"].aboard) == ("table", "Truck")


def test_a_first_wave_must_come_on_in_the_first_turn():
    game = deployed([squad(), foe()]).then(order("deploy", place="first-wave"))
    with pytest.raises(Refused, match="Rifles must come on with the first wave"):
        drawn(game.then({"do": "start-battle"})).then(order("down"))


def test_the_opening_bombardment_falls_on_each_enemy():
    game = deployed([squad(), *(foe(name) for name in "ABCD")], bombardment="first")
    battle = game.then({"do": "start-battle", "under_template": 3}, 1, 1, 3, 5, 6, 3).battle
    states = [(unit.pins, unit.models) for unit in battle.units.values()]
    assert states == [(0, 10), (0, 10), (1, 10), (2, 10), (2, 7)]


def test_a_barrage_is_called_once_and_may_be_delayed():
    game = scene([squad(traits=["artillery-observer"]), foe()]).then(order("call-support"))
    delayed = game.then(END_TURN, 3)
    with pytest.raises(Refused, match="one strike"):
        delayed.then(order("call-support"))
    fallen = delayed.then(END_TURN | {"caught": ["Foe"]}, 4, 9, 5, 2)
    assert (fallen.battle["Foe"].pins, fallen.battle.strikes) == (2, ())


def test_an_air_strike_pins_and_takes_the_hits_that_players_enter():
    game = scene([squad(traits=["air-observer"]), foe(), foe("Near")])
    game = game.then(order("call-support", target="Foe"))
    after = game.then(END_TURN | {"caught": ["Near"], "air_hits": 4, "air_pen": 1}, 6, 3, 2)
    assert (dice(after, "Damage"), needs(after, "Damage")) == (4, 3)
    assert [(after.battle[n].pins, after.battle[n].models) for n in ("Foe", "Near")] == [
        (3, 8),
        (1, 10),
    ]


def test_the_opponent_aims_an_air_strike_that_goes_astray():
    game = scene([squad(traits=["air-observer"]), foe()]).then(order("call-support", target="Foe"))
    assert game.then(END_TURN | {"stray_target": "Rifles"}, 1, 2).battle["Rifles"].pins == 2


def test_namesakes_get_letters():
    assert list(deployed([squad(), squad(), foe("Rifles")]).battle.units) == [
        "Rifles A",
        "Rifles B",
        "Rifles C",
    ]


def test_a_trait_that_is_not_automated_stays_on_the_card_and_is_reported():
    units = [squad(traits=["Amphibious"]), foe()]
    assert [each.label for each in card(started(units), "Rifles").details if each.manual] == [
        "Amphibious"
    ]
    assert "not automated" in review(units).warnings[0]


def test_the_selectors_are_checked():
    rifles = [officer(platoon="1st"), squad(platoon="1st"), squad(platoon="1st")]
    assert review(rifles).warnings == ()
    assert "1 × squad" in review(rifles[:2]).warnings[0]
    guns = [unit for name in "AB" for unit in (officer(platoon=name), gun(platoon=name))]
    assert "Too many artillery platoons" in review(rifles + guns).warnings[0]


def test_a_stray_barrage_is_moved_and_a_direct_hit_is_a_heavy_howitzers():
    game = scene([squad(traits=["artillery-observer"]), foe()]).then(order("call-support"))
    # Astray, by 11; a reach of 9; a direct hit; 2 pins; 3 dead of the 4 under the shell.
    game = game.then(END_TURN | {"caught": ["Foe"], "under_template": 4}, 1, 11, 9, 6, 2, 3)
    assert "Red may move the marker up to 11″" in game.log
    assert (dice(game, "Damage"), needs(game, "Damage")) == (4, 2)
    assert (game.battle["Foe"].models, game.battle["Foe"].pins) == (7, 2)
