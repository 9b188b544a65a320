import pytest

from tableside.engine import Refused
from tests.conformance.random_play import begin
from tests.games.assault.field import RULE, board, do, infantry, offers, pool
from tests.games.assault.house_rules.off_board_artillery.barrage import (
    CARD,
    scene,
    scripted,
    strike,
)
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
        to_do(played)["Impact hex"]
        == "Infantry loses 2 strength and flips, suppressed; add 1 smoke."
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


def test_one_strike_is_finished_before_the_next_is_called():
    with pytest.raises(Refused, match="must wait"):
        do(landed(), "call", card="Battery")


def test_a_spotter_that_has_lost_sight_cannot_strike_and_the_strike_can_be_called_off():
    played = do(mapless("assault", [], rules=[RULE], cards=[CARD]), "call", "H", card="Battery")
    with pytest.raises(Refused, match="sight"):
        strike(played, line_of_sight=False)
    assert offers(do(played, "call-off", card="Battery"))[0].do == "call"
