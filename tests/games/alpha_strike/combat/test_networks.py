"""C3, C3i and NOVA. Hunter is 30″ from Quarry, and needs 10 alone or 6 with a partner at 4″."""

import pytest

from tests.games.alpha_strike.support import (
    END,
    HIT,
    blue,
    blue_first,
    card,
    chances,
    fire,
    game,
    in_36,
    move,
    need,
    one_on_one,
    red,
)

SHOT = {"do": "attack", "unit": "Hunter", "target": "Quarry"}
ALONE, LINKED = 10, 6


def lined_up(hunter, near, *others, quarry=""):
    return one_on_one(
        {"specials": hunter, "at": [0, 0]},
        {"specials": quarry, "at": [30, 0]},
        *others,
        blue("Near", specials=near, at=[26, 0]),
    )


def behind(name, specials, **keys):
    return blue(name, **{"specials": specials, "at": [-20, 0]} | keys)


@pytest.mark.parametrize(
    ("hunter", "near", "quarry", "hits"),
    [
        ("", "", "", 6),
        ("C3S", "C3M", "", 26),
        ("C3M", "C3M", "", 26),
        ("C3S", "C3S", "", 6),
        ("C3I", "C3S", "", 6),
        ("C3I", "C3M", "", 6),
        ("C3I", "C3I", "", 26),
        ("C3I", "C3I", "ECM", 6),
        ("C3I", "NOVA", "", 6),
        ("C3EM", "C3RS", "", 6),
        *(("C3S", "C3M", jammer, 6) for jammer in ("ECM", "AECM", "WAT", "NOVA")),
        ("C3BSS", "C3BSM", "ECM", 26),
        ("C3BSS", "C3BSM", "AECM", 6),
        ("C3S", "C3BSM", "", 26),
        ("C3S", "C3BSM", "ECM", 6),
        ("NOVA", "NOVA", "", 26),
        ("NOVA", "NOVA", "AECM", 26),
        ("NOVA", "NOVA", "NOVA", 6),
    ],
)
def test_which_pairs_are_a_network_and_what_jams_them(hunter, near, quarry, hits):
    odds = chances(lined_up(hunter, near, quarry=quarry), SHOT)
    assert 1 - odds["armour"]["10"] == in_36(hits)


@pytest.mark.parametrize(
    ("system", "first", "fillers"),
    [("C3S", "C3M", 1), ("C3S", "C3M2", 4), ("C3I", "C3I", 3), ("NOVA", "NOVA", 0)],
)
def test_a_network_is_full_at_its_size(system, first, fillers):
    others = [behind("First", first), *(behind(f"Filler {n}", system) for n in range(fillers))]
    assert need(lined_up(system, system, *others), SHOT) == LINKED
    assert need(lined_up(system, system, *others, behind("Extra", system)), SHOT) == ALONE


def test_slaves_lose_each_other_with_their_master_from_the_end_phase():
    state = lined_up("C3S", "C3S", behind("Master", "C3M", armour=0, structure=1))
    state = state.then(fire("Quarry", "Master"), HIT)
    assert need(state, SHOT) == LINKED
    assert need(state.then(END), SHOT) == ALONE


def test_a_jammed_master_stops_slaves_that_are_clear():
    jammer = red("Jammer", specials="LECM", at=[-21, 0])
    assert need(lined_up("C3S", "C3S", behind("Master", "C3M"), jammer), SHOT) == ALONE


def test_two_lances_are_two_networks_until_a_spare_computer_joins_them():
    def company(computers):
        other = behind("Theirs", "C3M", group="Other"), behind("Wing", "C3S", group="Other")
        near = blue("Near", specials="C3S", at=[26, 0], group="Other")
        ours = {"specials": "C3S", "at": [0, 0]}
        return one_on_one(ours, {"at": [30, 0]}, *other, near, behind("Ours", computers))

    assert need(company("C3M"), SHOT) == ALONE
    assert need(company("C3M2"), SHOT) == LINKED


def test_a_list_may_name_its_networks():
    near = blue("Near", specials="C3I", at=[26, 0], network="Two")
    for name, number in (("One", ALONE), ("Two", LINKED)):
        hunter = {"specials": "C3I", "at": [0, 0], "network": name}
        assert need(one_on_one(hunter, {"at": [30, 0]}, near), SHOT) == number


@pytest.mark.parametrize(("friend", "asked"), [("C3M", True), ("C3S", False)])
def test_a_real_table_is_asked_only_about_a_true_network(friend, asked):
    blues = [blue("Hunter", specials="C3S"), blue("Friend", specials=friend)]
    state = blue_first(game(blues, [red("Quarry", specials="AECM")]))
    state = state.then(move("Hunter")).then(move("Friend")).then(move("Quarry"))
    assert state.then(fire(), 2).asked("(Friend), not counting links jammed by Quarry") is asked
    network = next(d.text for d in card(state, "Hunter").details if d.label == "Network")
    assert (network == "Friend") is asked


@pytest.mark.parametrize("jammer", ["AECM", "WAT", "NOVA"])
def test_they_jam_drones_as_ecm_does(jammer):
    state = one_on_one({"specials": "DRO", "at": [0, 0]}, {"specials": jammer, "at": [12, 0]})
    assert state.battle["Hunter"].shut_down
