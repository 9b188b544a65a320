import pytest

from tableside.engine import Refused
from tests.games.bolt_action.troops import (
    END_TURN,
    fire,
    foe,
    gun,
    needs,
    officer,
    scene,
    squad,
    tank,
    team,
)

RULE = ["hq-recce-spotting"]
MORTAR = team("Mortar", "medium-mortar")


def shell(unit="Mortar", spotter="Eyes"):
    return fire(unit, range=40, line_of_sight=False, spotter=spotter, under_template=2)


@pytest.mark.parametrize("eyes", [officer("Eyes"), tank("Eyes", "Blue", traits=["recce"])])
def test_officers_and_recce_spot_and_it_costs_no_order(eyes):
    game = scene([MORTAR, eyes, foe()], RULE).then(shell(), 0)
    assert (needs(game, "to hit"), game.battle["Eyes"].order) == (6, None)
    with pytest.raises(Refused, match="Eyes cannot spot"):
        scene([MORTAR, eyes, foe()]).then(shell())


@pytest.mark.parametrize(
    ("firer", "eyes", "why"),
    [
        (MORTAR, squad("Eyes"), "an officer or a Recce unit"),
        (MORTAR, officer("Eyes", order="down"), "are Down"),
        (MORTAR, squad("Eyes", traits=["artillery-observer"], order="down"), "are Down"),
        (MORTAR, officer("Eyes", shaken=True), "Shaken units"),
        (MORTAR, officer("Eyes", "Red"), "not a friend"),
        (MORTAR | {"quality": "inexperienced"}, officer("Eyes"), "Inexperienced"),
        (gun("Mortar", "light-howitzer"), officer("Eyes"), "only for mortars"),
    ],
)
def test_who_cannot(firer, eyes, why):
    with pytest.raises(Refused, match=f"Eyes cannot spot for Mortar: .*{why}"):
        scene([firer, eyes, foe()], [*RULE, "shaken-morale"]).then(shell())


def test_an_observer_still_spots_for_a_howitzer():
    units = [gun("Mortar", "light-howitzer"), squad("Eyes", traits=["observer"]), foe()]
    assert needs(scene(units, RULE).then(shell(), 0), "to hit") == 6


def test_one_mortar_a_turn():
    game = scene([MORTAR, MORTAR | {"name": "Second"}, officer("Eyes"), foe()], RULE).then(
        shell(), 0
    )
    with pytest.raises(Refused, match="one weapon a turn"):
        game.then(shell("Second"))
    assert game.then(END_TURN).then(shell("Second"), 0).asked("to hit")


def test_changing_the_spotter_starts_ranging_again():
    game = (
        scene([MORTAR, officer("Eyes"), officer("Other"), foe()], RULE)
        .then(shell(), 0)
        .then(END_TURN)
    )
    assert needs(game.then(shell(), 0), "to hit") == 5
    assert needs(game.then(shell(spotter="Other"), 0), "to hit") == 6


def test_a_mortar_with_the_range_frees_its_spotter_but_loses_the_range_with_another():
    units = [MORTAR, MORTAR | {"name": "Second"}, officer("Eyes"), officer("Other"), foe()]
    game = scene(units, RULE).then(shell(), 1, 1, 0).then(END_TURN)
    assert needs(game.then(shell(), 0), "to hit") == 2
    assert needs(game.then(shell(spotter="Other"), 0), "to hit") == 6
    assert game.then(shell(), 0).then(shell("Second"), 0).asked("to hit")
