from fractions import Fraction

import pytest

from tests.games.alpha_strike.support import (
    END,
    HIT,
    MISS,
    RIFLES,
    SUITS,
    act,
    blue,
    board,
    bolted,
    chances,
    fire,
    in_36,
    move,
    need,
    offers,
    pips,
    red,
    refusal,
    take,
)

GUN, GRENADES, SMOKE = (
    "light-machine-gun",
    "anti-infantry-grenade-launcher",
    "smoke-grenade-launcher",
)
LOB = act("use", target="Quarry")


def use(inches=5, **keys):
    return act("use", target="Quarry", range=inches, **keys)


def in_line(item, apart, *others, **keys):
    return bolted({"bolt_on": item, "at": [0, 0]}, RIFLES | {"at": [apart, 0]}, *others, **keys)


@pytest.mark.parametrize(("item", "reach", "dealt"), [(GUN, 10, 1), (GRENADES, 20, 2)])
def test_a_gun_is_a_normal_attack_with_flat_damage_and_its_own_reach(item, reach, dealt):
    state = bolted(item, RIFLES)
    assert (need(state, use(6)), need(state, use(reach))) == (4, 6)
    assert pips(state.then(use(reach), HIT)) == (6 - dealt, 1)
    assert f"{reach}″" in refusal(state, use(reach + 1))
    assert "arc" in refusal(state, use(in_arc=False))
    assert "sight" in refusal(state, use(line_of_sight=False))


def test_a_gun_harms_conventional_infantry_only():
    assert pips(bolted(GUN).then(use(facing="rear"), 12)) == (10, 5)
    assert pips(bolted(GUN, SUITS).then(use(), HIT)) == (6, 1)
    assert pips(bolted(GUN, SUITS, options={"harms_battle_armour": True}).then(use(), HIT)) == (
        5,
        1,
    )
    assert "only infantry" in offers(bolted(GUN), "Hunter")["Light machine gun"].blocked


def test_the_asterisk_may_be_read_as_a_minimal_damage_roll():
    assert pips(bolted(GUN, RIFLES, options={"asterisk_rolls": True}).then(use(), HIT, 1)) == (4, 1)


def test_fire_control_hits_apply_and_weapon_hits_do_not():
    state = bolted({"bolt_on": GRENADES, "hits": ["fire-control", "weapon"]}, RIFLES)
    assert need(state, use()) == 6
    assert pips(state.then(use(), HIT)) == (4, 1)


@pytest.mark.parametrize(("item", "rolls"), [(GUN, [MISS]), ("mortar", [HIT]), (SMOKE, [])])
def test_firing_an_item_is_the_only_attack_of_the_turn_and_keeps_the_mech_hot(item, rolls):
    state = bolted({"bolt_on": item, "specials": "ARTS-1", "heat": 1}, RIFLES)
    shot, shell = use(20 if item == "mortar" else 5), act("artillery", target="Quarry", range=30)
    fired = state.then(shot, *rolls)
    for other in (fire(), act("physical", target="Quarry"), shell):
        assert "one attack" in refusal(fired, other)
    assert "once a turn" in refusal(fired, shot)
    assert fired.then(END).battle["Hunter"].heat == 1
    assert "one attack" in refusal(state.then(fire(), MISS), shot)
    assert "only attack" in refusal(state.then(shell, HIT), shot)
    assert "sprinted" in refusal(state.then(move("Hunter", "sprint")), shot)


def test_a_miss_spends_a_use():
    state = bolted(GRENADES, RIFLES)
    for _ in range(4):
        state = state.then(use(), MISS).then(END)
    assert "4 uses" in refusal(state, use())


def test_mortar_target_numbers_owe_nothing_to_the_target():
    state = bolted("mortar", {"specials": "STL, LG"}, blue("Scout"))
    assert need(state.then(move("Hunter", "standstill")), use(30)) == 8
    assert need(state, use(30, cover="woods")) == 9
    assert need(state, use(30, spotter="Scout")) == 10


def test_a_mortar_reaches_from_20_to_80_inches_and_past_42_needs_a_spotter():
    state = bolted("mortar", None, blue("Scout"))
    assert need(state, use(20)) == need(state, use(42)) == 9
    assert need(state, use(80, spotter="Scout")) == 10
    assert "20″" in refusal(state, use(19.9))
    assert "80″" in refusal(state, use(80.1, spotter="Scout"))
    assert "spotter" in refusal(state, use(43))
    assert "spotter" in refusal(state, use(30, line_of_sight=False))


def test_a_club_may_use_the_off_board_modifier_past_42_inches():
    state = bolted("mortar", None, blue("Scout"), options={"far_mortars": True})
    assert [need(state, use(inches, spotter="Scout")) for inches in (42, 43)] == [10, 13]


def test_a_mortar_deals_one_on_the_spot_and_minimal_damage_two_inches_away():
    odds = chances(in_line("mortar", 30), LOB)["armour"]
    assert odds["5"] == in_36(10) + in_36(5) / 2


def test_a_shell_that_scatters_onto_a_friend_hits_it_directly():
    friend = blue("Friend", **RIFLES, at=[30, 2])
    # A miss by 1 lands on it one way in six and 2″ from it two ways; a miss by 2, 2″ off one way.
    odds = chances(in_line("heavy-mortar", 30, friend), LOB, of="Friend")["armour"]
    assert odds["4"] == in_36(5) * Fraction(1, 6)
    assert odds["5"] == in_36(10) + in_36(5) * Fraction(2, 6) + in_36(6) * Fraction(1, 6)
    strict = in_line("heavy-mortar", 30, friend, options={"scatter_hits_directly": False})
    assert pips(strict.then(LOB, 8, 1), "Friend") == (5, 1)


def test_on_hexes_the_blast_covers_seven():
    others = red("Next", **RIFLES, at="B15"), red("Beyond", **RIFLES, at="C15")
    state = bolted({"bolt_on": "heavy-mortar", "at": "A1"}, RIFLES | {"at": "A15"}, *others).then(
        LOB, HIT
    )
    assert [pips(state, name)[0] for name in ("Quarry", "Next", "Beyond")] == [4, 5, 6]


def test_a_mortar_has_no_natural_twelve_and_no_rear():
    assert pips(bolted("heavy-mortar").then(use(30, facing="rear"), 12)) == (8, 5)


def test_at_a_real_table_a_near_miss_is_filled_in_as_catching_the_target():
    state = take(bolted("heavy-mortar"), "Hunter", "Heavy mortar", 8, 3, target="Quarry")
    assert state.prompt("Who is within 2″").field.value == ("Quarry",)
    assert pips(state) == (9, 5)


def shots_by_turn(state):
    numbers = []
    for _ in range(5):
        numbers.append(need(state, act("attack", "Quarry", target="Hunter")))
        state = state.then(END)
    assert board(state).notices == ()
    return numbers


def test_smoke_appears_in_the_end_phase_and_lasts_three_turns():
    screen = act("use", at=[6, 0])
    assert shots_by_turn(in_line(SMOKE, 12).then(screen)) == [8, 10, 10, 10, 8]
    at_once = in_line(SMOKE, 12, options={"smoke_at_once": True})
    assert shots_by_turn(at_once.then(screen)) == [10, 10, 10, 8, 8]


def test_smoke_is_a_line_six_inches_by_two_and_four_inches_of_it_block_sight():
    def after(**keys):
        return in_line(SMOKE, 12).then(act("use", **keys)).then(END)

    shot = act("attack", "Quarry", target="Hunter")
    assert [need(after(at=[6, north], heading=0), shot) for north in (2.9, 3.1)] == [10, 8]
    assert need(after(at=[6, 0]), shot | {"cover": "woods"}) == 10
    assert "smoke" in refusal(after(at=[6, 0], heading=90), shot)


def test_all_the_smoke_must_be_within_20_inches_and_its_centre_in_sight():
    state = in_line(SMOKE, 12)
    assert state.then(act("use", at=[18, 0], heading=90)).battle.smoke
    assert "20″" in refusal(state, act("use", at=[19, 0], heading=90))
    assert "20″" in refusal(bolted(SMOKE), act("use", range=21))
    assert "sight" in refusal(state, act("use", line_of_sight=False))


def test_a_club_may_have_smoke_scatter():
    state = in_line(SMOKE, 12, options={"smoke_rolls": True}).then(act("use", at=[6, 0]), 7, 1)
    assert [cloud.at for cloud in state.battle.smoke.values()] == [(6, 4)]


def test_smoke_cannot_be_laid_behind_smoke_that_blocks_sight():
    state = bolted({"bolt_on": "smoke-grenade-launcher", "at": [0, 0]})
    state = state.then(act("use", at=[6, 0], heading=90)).then(END)
    assert "through the smoke" in refusal(state, act("use", at=[15, 0]))


@pytest.mark.parametrize("item", ["mortar", "heavy-mortar"])
def test_both_mortars_have_the_same_limits_and_the_same_blast(item):
    state = in_line(item, 30, blue("Scout", **RIFLES, at=[32.5, 0]))
    assert [need(state, use(inches, spotter="Scout")) for inches in (20, 80)] == [10, 10]
    for inches in (19.5, 80.5):
        assert "20″ to 80″" in refusal(state, use(inches, spotter="Scout"))
    assert pips(state.then(LOB, HIT), "Scout") == (6, 1)
