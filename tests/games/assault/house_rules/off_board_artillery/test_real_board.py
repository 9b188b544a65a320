import pytest

from tableside.engine import Refused
from tableside.engine.odds.preview import preview
from tableside.engine.rulebook.steps import read_step
from tests.conformance.random_play import begin
from tests.games.assault.house_rules.off_board_artillery.barrage import (
    CARD,
    scene,
    scripted,
    strike,
)
from tests.games.assault.support import RULE, board, do, infantry, offers, pool
from tests.support import Played
from tests.support import scene as mapless


def landed(*units, mode="effect"):
    start = mapless("assault", units, rules=[RULE], cards=[CARD])
    return strike(do(start, "call", "- | 2", card="Battery"), mode)


def fill(played, hex=0, script=(), **keys):
    where = offers(played)[0].fields[0].options[hex].value
    return scripted(played, {"do": "fill-hex", "hex": where, **keys}, dict(script))


def to_do(played):
    return {each.label: each.text for each in board(played).to_do}


def test_the_first_demo_needs_nothing_set_up():
    played = Played(*begin(scene().rulebook.game.demos()[0].setup), (), [])
    assert [offer.do for offer in offers(played)] == ["call"] * 3
    assert board(played).map is None


def test_the_drift_is_told_from_the_hex_picked():
    played = do(mapless("assault", [], rules=[RULE], cards=[CARD]), "call", "- | 2", card="Battery")
    assert "2 hexes north-east" in played.log
    assert "2 hexes north-east of the hex you picked" in board(played).prompt


def test_no_hex_is_rolled_for_until_the_players_say_what_is_there():
    assert not landed().asked("Shells on")


def test_what_to_do_is_listed_hex_by_hex():
    script = {"Impact hex": "HH S - -", "Hex 4": "CH -"}
    played = fill(landed(), who="Infantry", terrain="brush", script=script)
    assert pool(played, "Infantry: defence") == "YG"
    assert len(to_do(played)) == 7
    assert (
        to_do(played)["Impact hex"] == "Infantry lost 2 strength, flipped, suppressed; add 1 smoke."
    )
    assert to_do(played)["Hex 4 (south)"] == "clear becomes crater; add 1 smoke."


def test_several_hexes_can_be_filled_and_a_stand_in_given_its_own_dice_and_markers():
    first = fill(landed(), who="Infantry", more=True, defence="RR", states=["dug-in"])
    played = fill(first, 1, who="Infantry", fortification="bunker")
    assert (pool(played, "Infantry: defence"), pool(played, "Infantry 2: defence")) == (
        "RRG",
        "RRYY",
    )


def test_a_unit_of_the_battle_keeps_its_losses_and_a_stand_in_leaves_no_trace():
    start = landed(infantry("Guards", "Blue"))
    played = fill(fill(start, 1, who="Tank", more=True), who="Guards", script={"Impact": "H - - -"})
    assert [(unit.name, unit.strength, unit.at) for unit in played.battle.units.values()] == [
        ("Guards", 3, None)
    ]
    assert offers(played)[0].do == "call"


def form(played, hex=0, **keys):
    """The questions on a hex's form, with the answers that it opens with."""
    offer = offers(played)[0]
    data = {"do": offer.do, **offer.params, "hex": offer.fields[0].options[hex].value, **keys}
    step = read_step(played.rulebook, played.battle, data)
    toggles = preview(played.rulebook, played.battle, offer, step).toggles
    return {toggle.field.label: toggle.field.value for toggle in toggles}


def test_the_form_shows_a_unit_as_the_app_holds_it():
    start = landed(infantry("Guards", "Blue", remaining=3, morale="suppressed", dug_in=True))
    shown = form(start, who="Guards")
    assert shown["Strength it has lost in all"] == 1
    assert shown["Its markers"] == ("suppressed", "dug-in")


def test_losses_given_as_on_the_board_are_not_counted_twice():
    start = landed(infantry("Guards", "Blue", remaining=2))
    assert fill(start, who="Guards", lost=2).battle["Guards"].strength == 2
    assert fill(start, who="Guards").battle["Guards"].strength == 2


def test_unticking_a_marker_takes_it_off_and_leaves_the_others():
    start = landed(infantry("Guards", "Blue", marker="firing", dug_in=True, concealed="ambush"))
    unit = fill(start, who="Guards", states=["hiding"]).battle["Guards"]
    assert (unit.marker, unit.dug_in, unit.concealed) == ("firing", False, "ambush")


def test_a_hex_must_be_picked_and_opens_with_what_was_said_of_it():
    played = fill(landed(), who="Tank", terrain="brush", lost=1, more=True)
    assert offers(played)[0].fields[0].value is None
    shown = form(played)
    assert [shown[key] for key in ("Unit", "Terrain", "Strength it has lost in all")] == [
        "Tank",
        "brush",
        1,
    ]
    assert form(played, 1)["Unit"] == ""


def test_describing_a_hex_never_rolls_and_the_roll_lists_all_seven():
    describe, _ = offers(start := landed(infantry("Guards", "Blue")))
    played = fill(start, 1, who="Infantry", terrain="brush", **describe.params)
    assert not played.asked("Shells on")
    step = read_step(played.rulebook, played.battle, {"do": "resolve"})
    listed = dict(preview(played.rulebook, played.battle, offers(played)[1], step).outlook.rows)
    assert len(listed) == 7 and listed == to_do(played)
    assert listed["Hex 1 (north)"] == "Infantry (strength 4), brush"
    assert listed["Impact hex"] == "nobody, clear ground"


def test_switching_the_rule_off_leaves_no_stand_in_behind():
    played = fill(landed(infantry("Guards", "Blue")), who="Tank", more=True)
    plain = mapless("assault", [])
    assert list(plain.rulebook.game.adapt(plain.table, played.battle).units) == ["Guards"]


def test_one_strike_is_finished_before_the_next_is_called():
    with pytest.raises(Refused, match="must wait"):
        do(landed(), "call", card="Battery")


def test_a_spotter_that_has_lost_sight_cannot_strike_and_the_strike_can_be_called_off():
    played = do(mapless("assault", [], rules=[RULE], cards=[CARD]), "call", "H", card="Battery")
    with pytest.raises(Refused, match="sight"):
        strike(played, line_of_sight=False)
    assert offers(do(played, "call-off", card="Battery"))[0].do == "call"
