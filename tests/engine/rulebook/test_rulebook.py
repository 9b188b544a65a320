"""The order of a club's own rules, and rules that can be loaded only in part."""

from fractions import Fraction as F

import pytest

from tableside.engine import ClubRules, Force, Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.equipment import ignored
from tableside.engine.rulebook.rulebook import load_what_fits
from tests.games.bolt_action.troops import GAME, chances, fire, foe, squad

PAIR = (squad(models=1), foe(models=20))


def own(title, at, do, when="", **written):
    return {"title": title, "clauses": [{"at": at, "when": when, "then": [{"do": do, **written}]}]}


@pytest.mark.parametrize(("step", "dice"), [(1, 3), (-1, 2)])
def test_own_rules_change_a_number_in_the_order_listed(step, dice):
    rules = [own("Two dice", "shots", "set", amount=2), own("One more", "shots", "add", amount=1)]
    assert chances(PAIR, fire(), own_rules=rules[::step])["Foe"]["pins"]["0"] == F(1, 2) ** dice


@pytest.mark.parametrize("titles", ["AB", "BA"])
@pytest.mark.parametrize(("step", "marked"), [(1, "false"), (-1, "true")])
def test_own_rules_act_before_an_event_in_the_order_listed(titles, step, marked):
    rules = [
        own(titles[0], "fired-at", "mark", marker="Seen", who="target"),
        own(titles[1], "fired-at", "unmark", marker="Seen", who="target"),
    ]
    assert chances(PAIR, fire(), own_rules=rules[::step])["Foe"]["marked Seen"] == {marked: 1}


def test_rules_laid_over_others_take_their_places_or_run_last():
    def listing(*titles):
        return ClubRules(own_rules=[own(title, "shots", "add", amount=1) for title in titles])

    both = listing("New", "FIRST").over(listing("First", "Second"))
    assert [rule.title for rule in both.own_rules] == ["FIRST", "Second", "New"]


def test_what_needs_a_missing_module_is_left_out_and_kept():
    rules = ClubRules(
        club="Ours",
        house_rules=("gone", "Shaken Morale", "needs-it", "needs-that", "sound"),
        options={"gone": {"level": 2}, "shaken-morale": {"distance": 6}},
        charts={"its-chart": {"a": {"value": 1}}, "weapons": {"rifle": {"range": 30}, "x": {}}},
        own_rules=[
            own("Needs that", "shots", "add", "marker = dug-in", amount=1),
            own("Needs it", "fired-at", "mark", "its-word", marker="Dug in"),
            own("Sound", "shots", "add", amount=1),
        ],
    )
    rulebook = load_what_fits(GAME, rules)
    assert [rule.name for rule in rulebook.house_rules] == ["shaken-morale", "sound"]
    assert rulebook.chosen.charts == {"weapons": {"rifle": {"range": 30}}}
    assert {each.path for each in rulebook.left_out} == {
        ("house_rules", "gone"),
        ("charts", "its-chart"),
        ("charts", "weapons", "x"),
        ("own_rules", "needs-it"),
        ("own_rules", "needs-that"),
    }
    assert any("“gone”" in str(each) and "--module" in str(each) for each in rulebook.left_out)
    on = {"gone", "shaken-morale", "needs-it", "needs-that", "sound"}
    assert set(rulebook.whole.house_rules) == on
    assert rulebook.whole.model_copy(update={"house_rules": rules.house_rules}) == rules


def test_equipment_whose_rule_is_off_is_named():
    game = find_game("alpha-strike")
    units = [{"name": "Kiln", "Bolt on": "heavy-shield"}, {"name": "Pipit", "bolt_on": ""}]
    force = Force(game=game.name, name="Ours", units=units)
    assert ignored(Rulebook(game), force) == [
        "Bolt-on equipment is off, so Ours plays without: heavy shield (Kiln)."
    ]
    assert ignored(Rulebook(game, ClubRules(house_rules=["bolt-on-equipment"])), force) == []
