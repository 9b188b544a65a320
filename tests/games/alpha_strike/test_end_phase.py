import pytest

from tests.games.alpha_strike.support import (
    END,
    HIT,
    MISS,
    TANK,
    act,
    blue,
    fire,
    move,
    need,
    one_on_one,
    pips,
    profile,
    refusal,
)


def heat(state, name="Hunter"):
    return state.battle[name].heat


@pytest.mark.parametrize(
    ("inches", "specials", "dealt"), [(5, "", 6), (12, "", 6), (30, "", 4), (30, "OVL", 5)]
)
def test_overheat_adds_damage_at_long_range_only_with_ovl(inches, specials, dealt):
    state = one_on_one({"damage": "5/5/4", "overheat": 1, "specials": specials})
    assert pips(state.then(fire(range=inches, overheat=1), HIT)) == (10 - dealt, 5)


def test_overheat_is_limited_by_the_card():
    assert "at most 1" in refusal(one_on_one({"overheat": 1}), fire(overheat=2))


def test_overheat_counts_on_a_miss_and_begins_next_turn():
    state = one_on_one({"overheat": 2}).then(fire(overheat=2), MISS)
    assert heat(state) == 0
    assert need(state.then(END)) == 10


def test_a_mech_that_keeps_firing_never_cools_unless_it_stands_in_water():
    state = one_on_one({"heat": 2})
    assert heat(state.then(fire(), MISS).then(END)) == 2
    assert heat(state.then(fire(), MISS).then(END | {"in_water": True})) == 1
    assert heat(state.then(act("physical", target="Quarry"), MISS).then(END)) == 0


def test_shutdown_lasts_one_turn_as_an_immobile_target():
    state = one_on_one({"heat": 3, "overheat": 1}).then(fire(overheat=1), MISS).then(END)
    assert "shut down" in refusal(state, fire())
    assert "shut down" in refusal(state, move("Hunter"))
    assert need(state, fire("Quarry", "Hunter")) == 2
    assert heat(state.then(END)) == 0


def test_an_engine_hit_adds_heat_from_the_turn_it_is_taken_if_the_mech_fires():
    state = one_on_one().then(fire(), 12, 3)
    assert heat(state.then(END), "Quarry") == 0
    assert heat(state.then(fire("Quarry", "Hunter"), MISS).then(END), "Quarry") == 1


def test_outside_heat_comes_after_cooling_and_is_two_at_most():
    flamer = {"specials": "HT2/2/-"}
    state = one_on_one(flamer, {"heat": 1}, blue("Second", **flamer))
    assert heat(state.then(fire(), HIT).then(fire("Second"), HIT).then(END), "Quarry") == 2


def test_critical_hits_wait_for_the_end_phase():
    state = one_on_one().then(fire(), 12, 7)
    assert profile(state).tmm == 2
    assert profile(state.then(END)).tmm == 1


def test_a_stunned_crew_loses_exactly_the_next_turn():
    reply = fire("Quarry", "Hunter")
    state = one_on_one(None, TANK).then(fire(), 12, 3, 2)
    assert need(state, reply) == 8
    state = state.then(END)
    assert "stunned" in refusal(state, reply)
    assert need(state) == 2
    assert need(state.then(END), reply) == 8


def test_a_flying_vehicle_brought_to_a_halt_crashes_once():
    state = one_on_one(None, TANK | {"move": '10"v'}).then(fire(), HIT, 10).then(END)
    assert pips(state) == pips(state.then(END)) == (6, 5)
    assert need(state) == 2
