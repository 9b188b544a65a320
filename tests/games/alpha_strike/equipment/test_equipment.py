import pytest

from tests.games.alpha_strike.support import (
    END,
    HIT,
    RIFLES,
    SUITS,
    TANK,
    act,
    blue,
    blue_first,
    board,
    chances,
    fire,
    game,
    in_36,
    move,
    need,
    offers,
    one_on_one,
    pips,
    red,
    refusal,
    take,
)

ENTER = act("enter-minefield", "Quarry")
SWEEP = act("sweep")


def mined(hunter=None, quarry=None, *others, **field):
    return one_on_one(hunter, quarry, *others, minefields=[{"name": "Ford", **field}])


def densities(state):
    return [field.density for field in state.battle.minefields.values()]


def test_a_thin_minefield_explodes_ten_times_in_36():
    assert chances(mined(), ENTER)["armour"] == {"9": in_36(10), "10": in_36(26)}


@pytest.mark.parametrize(("quarry", "number"), [({}, 7), (RIFLES, 8), (TANK | {"move": '10"h'}, 9)])
def test_light_feet_set_mines_off_less_often(quarry, number):
    assert need(mined(None, quarry, density=3), ENTER) == number


def test_active_mines_catch_a_jump_at_minus_three_and_nothing_catches_a_vtol():
    state = mined(None, {"move": '10"j'}, active=True).then(move("Quarry", "jump"))
    assert (need(state, ENTER), need(state, ENTER | {"jumping_over": False})) == (12, 9)
    assert "above" in refusal(mined(None, TANK | {"move": '10"v'}), ENTER)


def test_an_explosion_hits_everyone_inside_and_thins_the_field():
    state = mined(density=3).then(ENTER | {"in_minefield": ["Hunter"]}, 7)
    assert (pips(state), pips(state, "Hunter"), densities(state)) == ((7, 5), (7, 5), [2])
    assert densities(mined().then(ENTER, 9)) == []


def test_each_dispenser_lays_once_a_turn_and_fields_stack_to_five():
    lay = act("lay-mines", minefield="Ford")
    state = mined({"specials": "MDS2"}, density=3).then(lay).then(lay)
    assert densities(state) == [5]
    assert "no MDS dispenser left" in refusal(state, act("lay-mines"))
    assert "density 5" in refusal(state.then(END), lay)


def test_a_vehicle_sweeps_on_six_or_more_and_never_sets_a_field_off():
    state = mined({"specials": "MSW"})
    assert [densities(state.then(SWEEP, roll)) for roll in (2, 5, 6)] == [[1], [1], []]
    assert "one attack" in refusal(state.then(SWEEP, 6), fire())
    assert "MSW" in refusal(mined(), SWEEP)


def test_infantry_sweep_on_ten_and_set_the_field_off_on_five():
    state = mined(RIFLES | {"specials": "MSW"}, density=2)
    assert [densities(state.then(SWEEP, roll)) for roll in (5, 6, 9, 10)] == [[1], [2], [2], []]
    assert pips(state.then(SWEEP, 5), "Hunter") == (4, 1)


def test_a_sensor_spots_at_plus_three_is_shot_at_minus_two_and_dies_to_a_point():
    state = one_on_one({"specials": "RSD, IF1"}, {"damage": "1/1/1"}).then(act("drop-sensor"))
    assert need(state, act("indirect", target="Quarry", spotter="Hunter sensor", range=12)) == 12
    shot = fire("Quarry", "Hunter sensor")
    assert need(state, shot) == 4
    assert state.then(shot, HIT).then(END).battle["Hunter sensor"].gone


def test_a_sensor_takes_no_slot_wins_no_battle_and_is_crushed_by_an_enemy():
    state = blue_first(
        game([blue("Hunter", specials="RSD1", armour=0, structure=1)], [red("Quarry")])
    )
    state = (
        take(state, "Hunter", "Drop a sensor").then(move("Hunter", "sprint")).then(move("Quarry"))
    )
    state = state.then(fire("Quarry", "Hunter"), HIT)
    assert board(state.then(END)).result == "Victory for Red."
    assert take(state, "Hunter sensor", "An enemy is touching it").battle["Hunter sensor"].gone


def test_a_searchlight_comes_on_in_the_end_phase_and_lights_what_is_near():
    lamp = TANK | {"specials": "SRCH", "at": [0, 0]}
    state = one_on_one(lamp, TANK, blue("Near", at=[2, 0]), blue("Far", at=[3, 0]), light="night")
    state = state.then(act("switch-light"))
    assert need(state) == 10
    state = state.then(END)
    assert need(state) == 8
    assert [need(state, fire("Quarry", name)) for name in ("Hunter", "Near", "Far")] == [8, 8, 10]


def test_the_smoke_of_a_fire_thins_on_ten_with_the_wind_from_the_turn_after_it_appears():
    state = one_on_one(wind=2).then({"do": "place-smoke", "heavy": True}).then(END).then(END, 7)
    assert board(state).notices[0].text.startswith("Heavy")
    state = state.then(END, 8)
    assert board(state).notices[0].text.startswith("Light")
    assert board(state.then(END, 8)).notices == ()


def test_a_real_table_is_asked_about_smoke_only_while_there_is_some():
    def asked(state):
        return (
            blue_first(state)
            .then(move("Hunter"))
            .then(move("Quarry"))
            .then(fire(), HIT)
            .asked("Smoke")
        )

    state = game([blue("Hunter")], [red("Quarry")]).then({"do": "place-smoke"})
    assert not asked(state)
    assert asked(
        blue_first(state).then(move("Hunter", "sprint")).then(move("Quarry", "sprint")).then(END)
    )


def test_cargo_is_loaded_within_its_capacity_and_set_down_again():
    state = one_on_one({"specials": "CT2.5"}).then(act("load", cargo="Fuel", tons=2))
    assert "room for 0.5 tons" in refusal(state, act("load", tons=1))
    assert take(state, "Hunter", "Set down Fuel").battle["Hunter"].loads == ()


def test_mechanised_battle_armour_rides_an_omni_and_takes_no_slot():
    suits = blue("Suits", **SUITS | {"specials": "MEC"})
    state = blue_first(game([suits, blue("Omni", specials="OMNI"), blue("Plain")], [red("Quarry")]))
    assert [each.value for each in offers(state, "Suits")["Mount"].fields[0].options] == ["Omni"]
    state = take(state, "Suits", "Mount", target="Omni")
    assert "riding" in offers(state, "Suits")["Move"].blocked
    assert take(state, "Suits", "Dismount").battle["Suits"].riding is None
