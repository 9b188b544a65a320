from fractions import Fraction

import pytest

from tableside.engine import Force, Track
from tableside.errors import BadInput
from tests.games.alpha_strike.support import (
    BOLT_ONS,
    END,
    GAME,
    HIT,
    MECH,
    MISS,
    RIFLES,
    TANK,
    act,
    blue,
    blue_first,
    bolted,
    card,
    chances,
    correct,
    fire,
    game,
    move,
    need,
    offers,
    one_on_one,
    pips,
    profile,
    red,
    refusal,
    score,
    take,
)

HEAVY = ("cargo-container", "jump-pack", "heavy-mortar", "medium-shield", "heavy-shield")
SHIELDS = ("light-shield", "medium-shield", "heavy-shield")
USES = {
    "light-machine-gun": 8,
    "cargo-container": None,
    "drone-launcher": 2,
    "jump-pack": 3,
    "mine-dispenser": 5,
    "mine-sweeper": None,
    "mortar": 3,
    "heavy-mortar": 3,
    "remote-sensor-dispenser": None,
    "light-shield": 2,
    "medium-shield": 3,
    "heavy-shield": 4,
    "searchlight": None,
    "anti-infantry-grenade-launcher": 4,
    "smoke-grenade-launcher": 6,
}
CRATE = {"bolt_on": "cargo-container", "tonnage": 55}
LOST, KEPT = 1, 0  # the loss roll


def review(**keys):
    state, unit = bolted(), MECH | {"name": "Mule", "pv": 30} | keys
    return state.rulebook.game.armoury.review(state.table, Force(game=GAME, name="F", units=[unit]))


@pytest.mark.parametrize("item", USES)
def test_each_item_has_its_weight_its_uses_and_its_loss_roll(item):
    state = bolted(None, {"bolt_on": item, "tonnage": 50, "specials": "ENE"})
    assert (profile(state).ground, profile(state).tmm) == ((8, 1) if item in HEAVY else (10, 2))
    assert [track.of for track in card(state, "Quarry").tracks[3:]] == [USES[item]] * bool(
        USES[item]
    )
    hit = fire(block=False)
    assert state.then(hit, HIT, *[KEPT] * (item not in SHIELDS)).asked("destroyed") == (
        item not in SHIELDS
    )


def test_an_item_costs_no_points_and_does_nothing_with_the_rule_off():
    assert review(bolt_on="heavy-shield").points == 30
    assert profile(one_on_one(None, {"bolt_on": "heavy-shield"})).ground == 10


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"bolt_on": "morter"}, 'Did you mean "mortar"'),
        ({"bolt_on": ["mortar", "jump-pack"]}, "bolt_on"),
        ({"bolt_on": "jump-pack", "move": '2"'}, "no move"),
        ({"bolt_on": "cargo-container"}, "tonnage"),
    ],
)
def test_a_load_that_cannot_be_carried_is_refused(keys, words):
    with pytest.raises(BadInput, match=words):
        bolted(keys)


def test_the_force_builder_offers_the_fifteen_items_and_lists_the_one_picked():
    state = bolted()
    armoury = state.rulebook.game.armoury
    picker = next(field for field in armoury.unit_fields(state.table) if field.name == "bolt_on")
    assert [option.value for option in picker.options] == ["", *USES]
    assert picker.options[12].hint.startswith("Blocks 2 damage on skill +2; 4 uses; −2″ move")
    assert armoury.summary(state.table, MECH | CRATE | {"name": "Mule"}).endswith("Cargo container")


def test_an_odd_or_useless_fitting_is_allowed_with_a_warning():
    assert "no 'Mech or vehicle" in review(**RIFLES, bolt_on="mortar").warnings[0]
    assert "useless" in review(bolt_on="searchlight").warnings[0]
    assert "useless" in review(**TANK, specials="SRCH", bolt_on="searchlight").warnings[0]
    assert review(**TANK, bolt_on="searchlight").warnings == ()


def test_weight_comes_off_the_card_before_hits_and_tmm_is_not_looked_up_again():
    assert profile(bolted(None, CRATE | {"move": '12"'})).tmm == 1
    assert profile(bolted(None, CRATE | {"move": '4"'})).tmm == 0
    assert profile(bolted(None, CRATE | {"hits": ["mp"]})).ground == 4
    assert profile(bolted(None, CRATE)).sprint == 12


@pytest.mark.parametrize(("slows_jets", "jump"), [(True, (8, 1)), (False, (10, 2))])
def test_weight_slows_built_in_jets_unless_the_club_says_not(slows_jets, jump):
    laden = profile(bolted(None, CRATE | {"move": '10"j'}, options={"slows_jets": slows_jets}))
    assert (laden.jump, laden.jump_tmm) == jump


def test_a_target_number_and_the_card_say_what_the_weight_has_done():
    state = bolted(None, CRATE)
    last = score(state, fire()).modifiers[-1]
    assert (str(last), last.by) == ("−1 Target's cargo container", BOLT_ONS)
    assert [each.text for each in card(state, "Quarry").badges] == ["Cargo container", "−2″ −1 TMM"]


def test_an_item_survives_each_damaging_hit_two_times_in_three():
    state = bolted({"skill": 0, "damage": "1/1/1"}, RIFLES | {"bolt_on": "mortar"})
    assert chances(state, *[fire(), END] * 4)["bolt_on"]["carried"] == Fraction(2, 3) ** 4


def test_the_loss_roll_may_be_made_for_each_point():
    state = bolted({"skill": 0}, RIFLES | {"bolt_on": "mortar"}, options={"loss_roll": "point"})
    assert chances(state, fire())["bolt_on"]["carried"] == Fraction(2, 3) ** 3


def test_mines_and_self_damage_risk_the_item_but_heat_and_a_failed_minimal_do_not():
    mined = bolted(None, "mortar", minefields=[{"name": "Ford"}])
    assert mined.then(act("enter-minefield", "Quarry"), 9, KEPT).asked("destroyed")
    charge = act("physical", target="Quarry", kind="charge")
    assert bolted("mortar").then(charge, HIT, KEPT).asked("destroyed")
    flamer = bolted({"damage": "0*/0*/0", "specials": "HT1/1/-"}, "mortar")
    assert not flamer.then(fire(), HIT, 0).asked("destroyed")


def test_a_destroyed_item_works_and_weighs_until_the_end_phase():
    lob = act("use", "Quarry", target="Hunter", range=30)
    state = bolted(None, "heavy-mortar").then(fire(), HIT, LOST)
    assert (need(state, lob), profile(state).tmm) == (9, 1)
    assert card(state, "Quarry").tracks[-1] == Track("Uses", 3, 3, 3, "good")
    assert "lost" in refusal(state.then(END), lob)
    assert profile(state.then(END)).tmm == 2


def test_a_club_may_have_it_stop_at_once():
    state = bolted(None, "heavy-mortar", options={"lost_at_once": True}).then(fire(), HIT, LOST)
    assert "lost" in refusal(state, act("use", "Quarry", target="Hunter", range=30))


def test_an_empty_item_still_weighs():
    assert profile(correct(bolted(None, "heavy-mortar"), "Quarry", "uses", 0)).ground == 8


def test_jettisoning_before_the_move_frees_both_move_and_tmm():
    state = bolted(None, CRATE)
    dropped = state.then(move("Quarry", jettison=True))
    assert "up to 10″" in dropped.log
    assert (need(state), need(dropped)) == (7, 8)
    assert chances(state, move("Quarry", jettison=True), END)["bolt_on"] == {"lost": 1}
    assert "shut down" in refusal(bolted(None, CRATE | {"heat": 4}), act("jettison", "Quarry"))


def test_at_the_table_an_item_is_jettisoned_at_any_time_until_the_first_attack():
    label = "Jettison cargo container"
    units = [blue("Hunter", **CRATE), blue("Second")], [red("Quarry", **CRATE), red("Other")]
    state = blue_first(game(*units, rules=[BOLT_ONS]))
    assert label in offers(state, "Quarry")
    state = take(state, "Hunter", "Move 8″")
    assert not state.asked("jettison")
    assert profile(take(state, "Hunter", label), "Hunter").tmm == 2
    for name in ("Quarry", "Second", "Other"):
        state = take(state, name, "Stand still")
        assert profile(take(state, "Hunter", label), "Hunter").tmm == 2
    assert label not in offers(state.then(fire("Second"), 2), "Hunter")


def test_a_container_holds_a_tenth_of_the_tonnage_and_its_loads_go_with_it():
    state = take(bolted(None, CRATE), "Quarry", "Pick up cargo", cargo="Prototype", tons="5.5")
    assert "room for 0 tons" in refusal(state, act("use", "Quarry", tons=0.1))
    assert state.then(fire(), MISS).then(END).battle["Quarry"].loads
    assert "lost Prototype" in state.then(fire(), HIT, LOST).then(END).log
    assert state.then(act("jettison", "Quarry")).battle["Quarry"].loads == ()


def test_a_club_can_add_an_item_as_a_chart_row():
    plate = {"label": "Armour plate", "effect": "shield", "uses": 3, "move": 2, "absorbs": 1}
    state = bolted(None, "plate", charts={"bolt-ons": {"plate": plate | {"lost": "when-spent"}}})
    assert (profile(state).ground, profile(state).tmm) == (8, 2)
    for _ in range(3):
        state = state.then(fire(), HIT).then(END)
    assert (pips(state), profile(state).ground) == ((4, 5), 10)
    with pytest.raises(BadInput, match="reach"):
        bolted(charts={"bolt-ons": {"laser": {"label": "Laser", "effect": "gun"}}})


def test_a_unit_that_set_out_with_no_item_cannot_jettison_one():
    assert "Hunter has no bolt-on" in refusal(bolted(), move("Hunter", jettison=True))


def test_an_item_used_with_the_rule_off_is_refused_by_unit_and_rule():
    with pytest.raises(BadInput, match=r"Hunter.*bolt-on-equipment"):
        one_on_one({"bolt_on": "mortar"}).then(act("use"))
