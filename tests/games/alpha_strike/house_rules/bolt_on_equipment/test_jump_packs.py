from tests.games.alpha_strike.support import (
    BOLT_ONS,
    END,
    HIT,
    MISS,
    NO_CRITICAL,
    act,
    blue,
    blue_first,
    bolted,
    card,
    chances,
    fire,
    game,
    move,
    need,
    pips,
    red,
    refusal,
    take,
)

PACK = {"bolt_on": "jump-pack"}
JUMP = move("Quarry", "jump")


def test_a_pack_jumps_the_printed_move_whatever_has_slowed_the_unit():
    assert "jumped up to 10″" in bolted(None, PACK | {"heat": 1, "hits": ["mp"]}).then(JUMP).log
    assert "immobile" in refusal(bolted(None, PACK | {"hits": ["mp"] * 3}), JUMP)


def test_a_pack_jump_keeps_the_tmm_penalty_and_costs_the_jumper_two():
    state = bolted(None, PACK).then(JUMP)
    assert (need(state), need(state, fire("Quarry", "Hunter"))) == (8, 10)
    assert need(bolted(None, PACK, options={"pack_keeps_tmm": True}).then(JUMP)) == 9


def test_a_pack_jumps_three_times():
    state = bolted(None, PACK)
    for _ in range(3):
        state = state.then(JUMP).then(END)
    assert "3 uses" in refusal(state, JUMP)


def test_built_in_jets_are_used_first_and_never_added_to_the_pack():
    state = bolted(None, PACK | {"move": '10"/6"j', "specials": "JMPW1"})
    jets, pack = state.then(JUMP), state.then(act("use", "Quarry"))
    assert "jumped up to 4″" in jets.log
    assert "jumped up to 10″" in pack.log
    assert [card(each, "Quarry").tracks[-1].filled for each in (jets, pack)] == [3, 2]
    assert (need(jets), need(pack)) == (7, 8)


def test_a_pack_may_be_dropped_at_the_end_of_its_jump():
    assert need(bolted(None, PACK).then(JUMP | {"jettison": True})) == 9


def test_damage_from_the_rear_destroys_a_pack_without_a_roll():
    state = bolted(None, PACK)
    assert chances(state.then(fire(facing="rear"), HIT), END)["bolt_on"] == {"lost": 1}
    assert chances(state.then(fire(facing="rear"), MISS), END)["bolt_on"] == {"carried": 1}
    lob = act("use", target="Quarry", range=30, facing="rear")
    assert bolted("mortar", PACK).then(lob, HIT, 0).asked("destroyed")


def test_a_mech_may_make_a_death_from_above_with_its_pack():
    state = blue_first(game([blue("Hunter")], [red("Quarry", **PACK)], rules=[BOLT_ONS]))
    state = take(
        state.then(move("Hunter")), "Quarry", "Death from above, by jump pack", target="Hunter"
    )
    state = state.then(act("hold-fire"))
    state = take(state, "Quarry", "Death from above", HIT, NO_CRITICAL, 0, target="Hunter")
    assert (pips(state, "Hunter"), pips(state)) == ((6, 5), (7, 5))
