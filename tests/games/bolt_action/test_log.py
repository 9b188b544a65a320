"""The log is short and true, and badges a house rule only where it shows."""

import re

from tableside.engine import ClubRules
from tests.conformance.random_play import begin, compatible_rules, full_setup, random_game
from tests.games.bolt_action.troops import (
    GAME,
    card,
    fire,
    foe,
    officer,
    order,
    scene,
    tank,
    team,
)
from tests.support import situation


def test_no_line_of_a_whole_game_is_long_or_makes_a_verb_agree_with_a_name():
    rules = ClubRules(house_rules=compatible_rules(GAME.name))
    rulebook, battle = begin(full_setup(GAME.name, rules))
    names = "|".join(map(re.escape, sorted((*battle.units, *battle.sides), key=len, reverse=True)))
    for move in random_game(rulebook, battle, seed="log"):
        for line in move.progress.lines:
            text = re.sub(names, "X", line.text)
            assert len(text) < 90
            assert not re.search(r"X (was\b|has\b|is\b|[a-z]+s\b)|\bits\b", text), text


def test_sharing_a_die_is_badged_on_the_cores_order_and_not_on_draws_or_rifle_fire(match):
    core = [tank("Lead", "Blue", role="command"), tank("Wing", "Blue", role="mandatory")]
    units = [*(each | {"platoon": "Troop"} for each in core), officer(), foe()]
    table = match(units, ["armoured-platoons", "shaken-morale"])
    table.give("Run", "Lead")
    table.give("Fire", "Officer", "none", 0, target="Foe")
    table.give("Fire", "Foe", target="Wing")
    table.tap("End turn 1")
    entries = [each.entry for each in table.match.log(table.host)]
    assert [entry.title for entry in entries if entry.house_rules] == ["Lead: Run"]


def test_it_says_who_spotted_and_badges_only_a_spotter_whom_the_book_forbids():
    units = [team("Mortar", "medium-mortar", traits=["spotter"]), officer(), foe()]
    game, blind = scene(units, ["hq-recce-spotting"]), fire("Mortar", line_of_sight=False)
    lent = game.then(blind | {"spotter": "Officer", "under_template": 2}, 0)
    own = game.then(blind | {"under_template": 2}, 0)
    assert "Officer spotted for Mortar." in lent.log
    assert "The spotter of Mortar directed the fire." in own.log
    for spotter, badged in (("Officer", True), ("Mortar", False)):
        said = blind | {"spotter": spotter, "under_template": 2}
        odds = situation(GAME.name, units, said, rules=["hq-recce-spotting"]).odds()
        assert bool(odds.observed.house_rules) is badged


def test_cards_and_questions_take_their_numbers_from_the_charts():
    charts = {"shooting": {"riflemen-per-die": {"value": 4}, "shift": {"value": 5}}}
    game = scene([team("Mortar", "medium-mortar"), foe(nation="us")], charts=charts)
    assert any("every 4 riflemen" in each.text for each in card(game, "Foe").details)
    assert game.then(fire("Mortar"), 0).then(order("run", "Foe")).asked("moved 5″ or more")
