import pytest

from tableside.engine import HouseRule, Options, Score, Stage, option, query
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput
from tests.engine.coins import rulebook


@query
def damage(table, base):
    return base


@query
def to_hit(table):
    return Score(4)


class Bonus(Options):
    amount: int = option(1, "Bonus", low=0)


def house_rule(name, **keys):
    return HouseRule(name, title=name, summary=name, options=Bonus, **keys)


def test_changes_stack_by_stage_whatever_order_they_are_listed_in():
    adding, doubling, fixing = house_rule("adding"), house_rule("doubling"), house_rule("fixing")
    adding.adjusts(damage, Stage.LATE)(lambda table, result, base: result + 1)
    doubling.adjusts(damage, Stage.EARLY)(lambda table, result, base: result * 2)
    fixing.replaces(damage)(lambda table, base: 10)
    for rules in ((adding, doubling, fixing), (fixing, doubling, adding)):
        assert damage(Unattended(rulebook(*rules)), 3) == 21


def test_two_replacements_are_refused_by_name_unless_one_supersedes():
    one, other, better = (
        house_rule("one"),
        house_rule("other"),
        house_rule("better", supersedes=["one"]),
    )
    for number, each in enumerate((one, other, better)):
        each.replaces(damage)(lambda table, base, number=number: number)
    with pytest.raises(BadInput, match='"one" and "other" both replace the rule "damage"'):
        rulebook(one, other)
    assert damage(Unattended(rulebook(one, better)), 0) == 2


def test_a_modifier_names_the_house_rule_that_added_it():
    fog = house_rule("fog")
    fog.adjusts(to_hit)(lambda table, score: score.plus(fog.options(table).amount, "fog"))
    score = to_hit(Unattended(rulebook(fog, options={"fog": {"amount": 2}})))
    assert (score.value, score.modifiers[0].by) == (6, "fog")


def test_a_rule_counts_as_touched_only_when_it_changes_something():
    capped = house_rule("capped")
    capped.intercepts(damage)(lambda table, proceed, base: proceed(min(base, 5)))
    table = Unattended(rulebook(capped))
    assert (damage(table, 3), list(table.observed.house_rules)) == (3, [])
    assert (damage(table, 9), list(table.observed.house_rules)) == (5, ["capped"])


def test_its_text_is_its_docstrings_filled_from_its_options():
    fog = house_rule("fog")

    @fog.adjusts(to_hit)
    def thicken(table, score):
        """Add {amount}
        in fog."""

    assert fog.text(Bonus(amount=3)) == ["Add 3 in fog."]


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"on": ["fogg"]}, 'Did you mean "fog"'),
        ({"options": {"fog": {"amout": 2}}}, 'options fog amout: .* Did you mean "amount"'),
        ({"options": {"fog": {"amount": -1}}}, "greater than or equal to 0"),
    ],
)
def test_mistakes_name_the_place_and_the_remedy(chosen, message):
    with pytest.raises(BadInput, match=message):
        rulebook(house_rule("fog"), **chosen)
