import pytest

from tableside.errors import BadInput
from tests.conformance.random_play import random_game
from tests.games.alpha_strike.support import (
    END,
    HIT,
    RIFLES,
    SUITS,
    TANK,
    act,
    blue,
    blue_first,
    fire,
    game,
    offers,
    one_on_one,
    pips,
    red,
    refusal,
    take,
)

CARRIER = TANK | {"specials": "IT5"}
NO_MOTIVE_DAMAGE = 2


def platoon(name="Platoon", space=3, **keys):
    return red(name, **RIFLES, specials=f"CAR{space}", **keys)


def board(name):
    return act("mount", name, target="Quarry")


def test_it_holds_as_many_as_their_car_values_allow():
    state = one_on_one(None, CARRIER, platoon(), platoon("Large"), platoon("Small", 2))
    state = take(state, "Platoon", "Mount", target="Quarry")
    assert "cannot mount" in refusal(state, board("Large"))
    assert len(state.then(board("Small")).battle.aboard("Quarry")) == 2
    with pytest.raises(BadInput, match="room for its CAR"):
        one_on_one(None, CARRIER, platoon(space=6, riding="Quarry"))


def test_infantry_inside_neither_shoot_nor_are_hit_until_they_get_out():
    state = one_on_one(None, CARRIER, platoon(riding="Quarry"))
    assert "riding" in refusal(state, fire("Platoon", "Hunter"))
    assert "riding" in refusal(state, fire(target="Platoon"))
    hit = state.then(fire(), HIT, NO_MOTIVE_DAMAGE)
    assert (pips(hit), pips(hit, "Platoon")) == ((7, 5), (6, 1))
    out = state.then(act("dismount", "Platoon"))
    assert pips(out.then(fire(target="Platoon"), HIT), "Platoon") == (3, 1)


def test_infantry_inside_are_lost_with_their_carrier_and_riders_are_not():
    frail = CARRIER | {"armour": 0, "structure": 1}
    state = one_on_one(
        None, frail, platoon(riding="Quarry"), red("Suits", **SUITS, riding="Quarry")
    )
    battle = state.then(fire(), HIT, 0).then(END).battle
    assert (battle["Platoon"].gone, battle["Suits"].gone) == ("destroyed", None)


def test_a_carrier_that_withdraws_takes_everyone_with_it():
    state = one_on_one(
        None, CARRIER, platoon(riding="Quarry"), red("Suits", **SUITS, riding="Quarry")
    )
    battle = state.then(act("withdraw", "Quarry")).battle
    assert (battle["Platoon"].gone, battle["Suits"].gone) == ("withdrawn", "withdrawn")


def test_before_play_a_vehicle_may_swap_its_ct_for_half_as_much_it():
    lorry = red("Quarry", **TANK, specials="CT6")
    state = game([blue("Hunter", specials="CT6")], [lorry, platoon(), platoon("Large", 4)])
    assert "Swap CT for IT" not in offers(state, "Hunter") | offers(blue_first(state), "Quarry")
    assert "cannot mount" in refusal(blue_first(state), board("Platoon"))
    swapped = blue_first(take(state, "Quarry", "Swap CT for IT"))
    assert "Pick up cargo" not in offers(swapped, "Quarry")
    assert "cannot mount" in refusal(swapped, board("Large"))
    assert swapped.then(board("Platoon")).battle["Platoon"].inside


@pytest.mark.parametrize("seed", range(3))
def test_random_play_with_carriers_drones_and_ecm_keeps_every_invariant(seed):
    def force(unit, side):
        frail = {"armour": 1, "structure": 2}
        return [
            unit(f"{side} lorry", **TANK | frail, specials="CT6, IT3, DCC1, ECM"),
            unit(f"{side} drone", **frail, specials="DRO"),
            unit(f"{side} suits", **SUITS | frail | {"specials": "CAR3, XMEC"}),
        ]

    start = game(force(blue, "Blue"), force(red, "Red"))
    for each in random_game(start.rulebook, start.battle, seed):
        assert list(start.rulebook.game.faults(start.table, each.after)) == []
