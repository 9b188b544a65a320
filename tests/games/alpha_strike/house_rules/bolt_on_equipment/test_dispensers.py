"""Drones, and the items that work through the base game's specials."""

import pytest

from tests.games.alpha_strike.support import (
    BOLT_ONS,
    END,
    HIT,
    MISS,
    TANK,
    act,
    blue,
    blue_first,
    board,
    bolted,
    card,
    fire,
    game,
    move,
    need,
    offers,
    pips,
    red,
    refusal,
    take,
)

USE, DRONE = act("use"), "Hunter drone"
LAUNCHER = {"bolt_on": "drone-launcher"}
LOB = act("indirect", "Archer", target="Quarry", spotter=DRONE, range=12)
LOST = 1


def flying(hunter=None, **keys):
    return bolted(LAUNCHER | (hunter or {}), None, blue("Archer", specials="IF1"), **keys).then(USE)


def test_two_drones_fly_at_once_launched_one_a_turn_at_no_cost_in_attacks():
    state = flying()
    assert need(state) == 8
    assert "once a turn" in refusal(state, USE)
    state = state.then(END).then(USE).then(END)
    assert [each.unit for each in board(state).cards][3:] == [DRONE, f"{DRONE} 2"]
    assert "2 uses" in refusal(state, USE)


def test_a_drone_moves_from_the_next_turn_straight_after_its_controller_with_no_slot():
    units = [blue("Hunter", **LAUNCHER)], [red("Quarry")]
    state = take(blue_first(game(*units, rules=[BOLT_ONS])), "Hunter", "Launch a drone")
    state = state.then(move("Hunter", "sprint", jettison=False))
    assert not card(state, DRONE).ready
    state = blue_first(state.then(move("Quarry", "sprint")).then(END))
    assert "straight after Hunter" in offers(state, DRONE)["Move"].blocked
    state = take(take(state, "Hunter", "Move 10″"), DRONE, "Move 12″")
    assert state.asked("within 42″ of Hunter")
    assert board(state).to_move == ("Red",)


def test_a_drone_cannot_leave_its_tether_and_a_stranded_one_cannot_spot():
    state = flying({"at": [0, 0]})
    for east in (12, 24, 36):
        state = state.then(END).then({"do": "move", "unit": DRONE, "to": [east, 0]})
    state = state.then(END)
    assert "12″" in refusal(state, move(DRONE, to=[23, 0]))
    assert "42″" in refusal(state, move(DRONE, to=[43, 0]))
    assert need(state, LOB) == 9
    assert "42″" in refusal(state.then(move("Hunter", to=[-10, 0])), LOB)


@pytest.mark.parametrize(("airborne", "number"), [(True, 9), (False, 8)])
def test_a_drone_is_shot_at_tmm_two_and_one_point_brings_it_down(airborne, number):
    state, shot = flying(options={"drones_airborne": airborne}), fire("Quarry", DRONE)
    assert need(state, shot) == number
    assert state.then(shot | {"range": 30}, HIT).then(END).battle[DRONE].gone
    assert "no attack" in refusal(state, fire(DRONE))


def test_a_drone_spots_with_its_own_terrain_and_its_controllers_movement_and_attack():
    state = flying().then(move("Hunter", "standstill"))
    lobbed = state.then(LOB, MISS)
    assert need(state, LOB) == 8
    assert lobbed.asked(f"Cover of Quarry from {DRONE}")
    assert "to spot" in refusal(lobbed, fire())
    assert need(state, LOB | {"spotter_attacks": True}) == 9
    assert "sprinted" in refusal(flying().then(move("Hunter", "sprint")), LOB)
    assert "already attacked" in refusal(state.then(fire(), MISS), LOB)


def test_a_drone_may_spot_for_its_own_controller():
    state = flying({"specials": "IF1, ARTS-1"})
    assert need(state, LOB | {"unit": "Hunter"}) == 10
    assert need(state, act("artillery", target="Quarry", spotter=DRONE, range=30)) == 11


def test_a_club_may_use_the_drones_movement_or_let_ecm_jam_it():
    assert (
        need(flying(options={"drones_own_movement": True}).then(move("Hunter", "standstill")), LOB)
        == 9
    )
    assert need(flying(), LOB | {"jammed": True}) == 9
    assert "ECM" in refusal(flying(options={"drones_jammed": True}), LOB | {"jammed": True})


def test_drones_fall_at_once_with_their_launcher_and_with_their_controller():
    shot = fire("Quarry", "Hunter")
    assert flying().then(shot, HIT, LOST).battle[DRONE].gone
    assert flying().then(act("jettison")).battle[DRONE].gone
    doomed = flying({"armour": 0, "structure": 1}).then(shot, HIT)
    assert doomed.battle[DRONE].gone


def test_a_mine_dispenser_lays_five_fields_one_a_turn_and_they_harm_friends():
    state = take(bolted("mine-dispenser", None, blue("Friend")), "Hunter", "Lay mines")
    assert (need(state), pips(state, "Hunter")) == (8, (10, 5))
    assert "once a turn" in refusal(state, USE)
    assert pips(take(state, "Friend", "Enter a minefield", 9), "Friend") == (9, 5)
    for onto in ("", "", "Minefield", "Minefield"):
        state = take(state.then(END), "Hunter", "Lay mines", minefield=onto)
    assert [field.density for field in state.battle.minefields.values()] == [3, 1, 1]
    assert "5 uses" in refusal(state.then(END), USE)


def test_a_mine_sweeper_clears_a_field_in_place_of_attacking():
    state = bolted("mine-sweeper", minefields=[{"name": "Ford", "density": 5}])
    for swept in (take(state, "Hunter", "Sweep a minefield", 6), state.then(USE, 6)):
        assert (swept.battle.minefields, pips(swept, "Hunter")) == ({}, (10, 5))
        assert "one attack" in refusal(swept, fire())


def test_a_sensor_dispenser_drops_one_a_turn_without_end_and_they_outlive_it():
    state = take(bolted("remote-sensor-dispenser"), "Hunter", "Drop a sensor")
    assert "this turn" in refusal(state, USE)
    for _ in range(9):
        state = state.then(END).then(USE)
    state = state.then(act("jettison")).then(END)
    assert sum(unit.token for unit in state.battle.living()) == 10
    assert "Drop a sensor" not in offers(state, "Hunter")


def test_a_searchlight_helps_only_while_it_is_on_and_then_shows_its_bearer():
    state, reply = (
        bolted(TANK | {"bolt_on": "searchlight"}, TANK, light="night"),
        fire("Quarry", "Hunter"),
    )
    assert (need(state), need(state, reply)) == (10, 10)
    state = take(state, "Hunter", "Searchlight on").then(END)
    assert (need(state), need(state, reply)) == (8, 8)
    state = state.then(act("jettison"))
    assert (need(state), need(state, reply)) == (10, 10)
