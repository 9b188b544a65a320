import pytest

from tests.games.alpha_strike.support import (
    HIT,
    MISS,
    RIFLES,
    act,
    blue,
    chances,
    fire,
    in_36,
    move,
    need,
    one_on_one,
    pips,
    red,
    refusal,
)

LOB = act("indirect", target="Quarry", spotter="Scout", range=12)
SHELL = act("artillery", target="Quarry")


def spotted(*others, **scout):
    return one_on_one({"specials": "IF2"}, None, blue("Scout", **scout), *others)


def battery(gun, *others, apart=30, **quarry):
    return one_on_one(
        {"specials": gun, "at": [0, 0]}, RIFLES | {"at": [apart, 0]} | quarry, *others
    )


def test_indirect_fire_deals_its_own_value_at_plus_one_and_costs_the_spotter_its_attack():
    assert need(spotted(), LOB) == 9
    state = spotted().then(LOB, HIT)
    assert pips(state) == (8, 5)
    assert "to spot" in refusal(state, fire("Scout"))
    assert "one attack" in refusal(state, fire())


def test_a_spotter_that_also_attacks_adds_one_to_both_shots():
    both = LOB | {"spotter_attacks": True}
    assert need(spotted(), both) == 10
    assert need(spotted().then(both, MISS), fire("Scout")) == 9


@pytest.mark.parametrize(("mode", "number"), [("standstill", 8), ("jump", 11)])
def test_the_spotters_movement_counts(mode, number):
    assert need(spotted(move='10"j').then(move("Scout", mode)), LOB) == number


def test_a_spotter_serves_several_firers_against_one_target():
    state = spotted(blue("Second", specials="IF1"), red("Other")).then(LOB, MISS)
    assert need(state, LOB | {"unit": "Second"}) == 9
    assert "already spotting" in refusal(state, LOB | {"unit": "Second", "target": "Other"})


def test_a_spotter_must_see_the_target_and_not_have_sprinted_or_attacked():
    assert "sprinted" in refusal(spotted().then(move("Scout", "sprint")), LOB)
    assert "already attacked" in refusal(spotted().then(fire("Scout"), MISS), LOB)
    assert "must see" in refusal(spotted(), LOB | {"spotter_sees": False})
    assert "own side" in refusal(spotted(), LOB | {"spotter": "Hunter"})
    far = one_on_one({"specials": "IF2"}, {"at": [0, 0]}, blue("Scout", at=[43, 0]))
    assert "42″" in refusal(far, LOB)


def test_artillery_takes_plus_five_at_a_point_and_is_an_extra_attack():
    state = battery("ARTS-1")
    assert need(state, SHELL) == 9
    assert need(state, SHELL | {"at_the_unit": True, "cover": "woods"}) == 10
    state = state.then(SHELL, HIT)
    assert pips(state) == (4, 1)
    assert "no ART" in refusal(state, SHELL)
    assert pips(state.then(fire(range=30), HIT)) == (3, 1)


def test_a_spotter_with_tag_cancels_the_modifier_for_indirect_fire():
    def number(specials, inches):
        state = battery("ARTS-1", blue("Scout", specials=specials, at=[30, inches]))
        return need(state, SHELL | {"spotter": "Scout"})

    assert [number("", 5), number("TAG", 24), number("TAG", 25), number("LTAG", 7)] == [
        10,
        9,
        10,
        10,
    ]


def test_the_small_template_is_two_inches_across_so_any_scatter_misses():
    assert chances(battery("ARTS-1"), SHELL)["armour"] == {"4": in_36(10), "6": in_36(26)}


def test_on_hexes_the_small_template_covers_the_six_neighbours():
    state = one_on_one({"specials": "ARTS-1", "at": "A1"}, RIFLES | {"at": "A12"}, scale="hexes")
    assert chances(state, SHELL)["armour"] == {"4": in_36(15), "6": in_36(21)}


def test_a_long_tom_deals_three_inside_and_one_outside():
    assert chances(battery("ARTLT-1"), SHELL)["armour"] == {
        "3": in_36(10),
        "5": in_36(5),
        "6": in_36(21),
    }


def test_a_miss_scatters_two_inches_a_point_with_one_as_north_and_hits_friends():
    state = battery("ARTS-1", blue("Friend", **RIFLES, at=[30, 6]))
    assert pips(state.then(SHELL, 6, 1), "Friend") == (4, 1)
    assert pips(state.then(SHELL, 6, 4), "Friend") == (6, 1)


def test_a_cannon_uses_range_bands_and_scatters_half_as_far():
    state = battery("ARTSC-1", apart=12)
    assert need(state, SHELL) == 7
    assert pips(state.then(SHELL, 6, 2)) == (5, 1)
    assert "24″" in refusal(battery("ARTSC-1"), SHELL)


def test_reactive_armour_halves_artillery():
    assert pips(battery("ARTLT-1", specials="RCA").then(SHELL, HIT)) == (4, 1)


def test_a_real_table_is_asked_who_is_caught_and_never_where():
    state = one_on_one({"specials": "ARTS-1"}, RIFLES, red("Near", **RIFLES))
    hit = state.then(SHELL | {"range": 30, "under_template": ["Near"]}, HIT)
    assert pips(hit) == pips(hit, "Near") == (4, 1)
    missed = state.then(SHELL | {"range": 30}, 6, 3)
    assert "scattered 6″ south-east" in missed.log
    assert missed.prompt("Who is within 1″").field.value == ()


def test_units_placed_by_hex_get_the_hex_template_whatever_the_scale():
    state = one_on_one({"specials": "ARTS-1", "at": "A1"}, {"at": "A11"})
    assert chances(state, act("artillery", target="Quarry"))["armour"]["8"] == in_36(10 + 5)


def test_who_is_said_to_be_under_the_template_overrules_positions():
    state = one_on_one(
        {"specials": "ARTS-1", "at": [0, 0]}, {"at": [30, 0]}, red("Far", at=[0, 30])
    )
    shell = act("artillery", target="Quarry", under_template=["Far"])
    assert chances(state, shell, of="Far")["armour"]["8"] == in_36(10)
