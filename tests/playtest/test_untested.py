"""A playtest says when its battles show nothing about a rule."""

import pytest

from tableside.engine import BadInput, ClubRules
from tableside.playtest.executors import IN_PROCESS
from tableside.playtest.findings import Findings
from tableside.playtest.requests import PlaytestRequest
from tableside.playtest.scenario import find_scenario

pytestmark = pytest.mark.slow

MORE_DICE = {"at": "attack-dice", "then": [{"do": "add-die", "amount": "red"}]}


def findings(**clauses):
    rules = [{"title": title, "clauses": [clause]} for title, clause in clauses.items()]
    club = ClubRules(house_rules=[title.lower() for title in clauses], own_rules=rules)
    run = PlaytestRequest(battles=2).run(find_scenario("assault"), club)
    run.play(IN_PROCESS)
    return Findings(run)


def test_a_rule_that_never_fires_is_not_tested_and_changes_no_battle():
    found = findings(Giants=MORE_DICE | {"when": "strength > 50"})
    assert found.summary == [
        "Giants: Not tested, as it never fired in 2 battles with these forces."
    ]
    without, with_it = found.as_data()["variants"]
    assert (with_it["tested"], list(with_it["not_tested"])) == (False, ["Giants"])
    assert with_it["measures"] == without["measures"]


def test_a_rule_with_a_question_is_not_tested_even_if_it_fires():
    remind = [{"do": "remind", "text": "Look"}]
    found = findings(Jam={"at": "fired", "ask": "Did it jam?", "then": remind})
    assert found.summary == [
        "Jam: Not tested, as it asks the players “Did it jam?”, which bots cannot answer."
    ]


def test_among_several_rules_the_untested_one_is_named():
    found = findings(Fury=MORE_DICE, Sun=MORE_DICE | {"ask": "Is the sun behind it?"})
    assert found.variants[1].tested
    assert "“Sun” was not tested, as it asks the players" in found.summary[0]
    assert "Fury" not in found.summary[0]


def test_rules_that_set_off_dozens_of_clauses_in_one_attack_are_refused():
    remind = {"at": "under-fire", "then": [{"do": "remind", "text": "Look"}]}
    with pytest.raises(BadInput, match="Playtest fewer rules at a time"):
        findings(**{f"R{number}": remind for number in range(50)})
