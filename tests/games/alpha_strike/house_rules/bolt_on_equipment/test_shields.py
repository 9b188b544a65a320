import pytest

from tests.games.alpha_strike.support import (
    END,
    HIT,
    RIFLES,
    TANK,
    act,
    blue,
    bolted,
    chances,
    fire,
    in_36,
    move,
    pips,
    profile,
    refusal,
)

BLOCKED, FAILED = 1, 0
SHIELD = {"bolt_on": "light-shield"}


@pytest.mark.parametrize(
    ("item", "ways"), [("light-shield", 15), ("medium-shield", 21), ("heavy-shield", 26)]
)
def test_a_regular_pilot_blocks_two_damage_as_often_as_worked_out(item, ways):
    state = bolted({"skill": 0}, RIFLES | {"move": '4"f', "bolt_on": item})
    assert chances(state, fire())["armour"] == {"5": in_36(ways), "3": in_36(36 - ways)}


def test_heat_and_movement_do_not_modify_the_block_and_the_defender_decides():
    state = bolted(None, SHIELD | {"move": '10"j', "heat": 2, "skill": 3}).then(
        move("Quarry", "jump")
    )
    state = state.then(fire(), HIT, FAILED)
    assert state.prompt("to block").why.value == 7
    assert state.prompt("hit for 3").side == "Red"


def test_a_shut_down_or_stunned_unit_cannot_block():
    assert pips(bolted(None, SHIELD | {"heat": 4}).then(fire(), HIT)) == (7, 5)
    assert pips(bolted(None, SHIELD | TANK | {"hits": ["crew-stunned"]}).then(fire(), HIT, 2)) == (
        7,
        5,
    )


def test_a_shield_gets_one_attempt_a_turn_and_declining_keeps_it():
    state = bolted(None, SHIELD, blue("Second"))
    assert pips(state.then(fire(), HIT, FAILED).then(fire("Second"), HIT)) == (4, 5)
    assert pips(state.then(fire(block=False), HIT).then(fire("Second"), HIT, BLOCKED)) == (6, 5)


def test_a_club_may_let_it_try_until_it_succeeds():
    state = bolted(None, SHIELD, blue("Second"), blue("Third"), options={"blocks": "success"})
    state = state.then(fire(), HIT, FAILED).then(fire("Second"), HIT, BLOCKED)
    assert pips(state.then(fire("Third"), HIT)) == (3, 5)


@pytest.mark.parametrize(
    ("item", "blocks"), [("light-shield", 2), ("medium-shield", 3), ("heavy-shield", 4)]
)
def test_only_successes_use_a_shield_up_and_then_its_weight_goes(item, blocks):
    state = bolted(None, item).then(fire(), HIT, FAILED).then(END)
    for _ in range(blocks):
        assert chances(state, END)["bolt_on"] == {"carried": 1}
        state = state.then(fire(), HIT, BLOCKED).then(END)
    assert chances(state, END)["bolt_on"] == {"lost": 1}
    assert (pips(state), profile(state).ground) == ((7 - blocks, 5), 10)


def test_a_block_comes_after_shld_and_at_nothing_prevents_critical_and_motive_rolls():
    state = bolted(None, SHIELD | TANK | {"specials": "SHLD"}).then(fire(), 12, BLOCKED)
    assert state.asked("hit for 2")
    assert pips(state) == (10, 5)


@pytest.mark.parametrize("front_only", [False, True])
@pytest.mark.parametrize("attack", [fire(facing="rear"), act("use", target="Quarry", range=30)])
def test_rear_and_area_attacks_can_be_blocked_unless_the_club_says_not(attack, front_only):
    state = bolted("mortar", SHIELD, options={"shields_face_front": front_only})
    assert state.then(attack, HIT, *[FAILED] * (not front_only)).asked("Block") != front_only


def test_a_blow_can_be_blocked_but_not_mines_or_self_damage():
    state = bolted(None, SHIELD, minefields=[{"name": "Ford"}])
    assert pips(state.then(act("physical", target="Quarry"), HIT, BLOCKED)) == (9, 5)
    assert pips(state.then(act("enter-minefield", "Quarry"), 9)) == (9, 5)
    assert pips(state.then(act("physical", "Quarry", target="Hunter", kind="charge"), HIT)) == (
        8,
        5,
    )


def test_a_heavy_shield_forbids_jumping_until_it_is_dropped():
    state = bolted(None, {"bolt_on": "heavy-shield", "move": '10"j'})
    assert "heavy shield" in refusal(state, move("Quarry", "jump"))
    assert "jumped up to 10″" in state.then(move("Quarry", "jump", jettison=True)).log
