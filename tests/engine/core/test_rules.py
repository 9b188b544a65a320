import inspect
import pickle

import pytest

from tableside.engine import HouseRule, Options, query, rule
from tableside.engine.rulebook.unattended import Unattended
from tests.engine.coins import rulebook, solved


@query
def reach(referee, move: int, times: int = 1, plus: int = 0) -> int:
    """So many moves,
    and a little more."""
    return move * times + plus


def test_a_house_rule_sees_every_argument_however_they_were_given():
    seen = []
    spy = HouseRule("spy", title="Spy", summary="", options=Options)
    spy.adjusts(reach)(lambda table, inches, *arguments: seen.append(arguments) or inches)
    assert reach(Unattended(rulebook(spy)), 6, plus=1) == 7
    assert solved(lambda table: reach(table, times=2, move=6), book=rulebook(spy)) == {12: 1}
    assert seen == [(6, 1, 1), (6, 2, 0)]


def test_no_name_of_a_parameter_gets_in_a_house_rules_way():
    @query
    def clash(table, name: int, before: int, after: int, adjusted: int, body: int) -> int:
        return name

    summed = HouseRule("summed", title="Summed", summary="", options=Options)
    summed.adjusts(clash)(lambda table, was, *arguments: 100 * was + sum(arguments))
    assert clash(Unattended(rulebook(summed)), 1, 2, 3, 4, 5) == 115


def test_a_rule_keeps_its_bodys_signature_and_text_and_crosses_between_processes():
    assert list(inspect.signature(reach).parameters) == ["referee", "move", "times", "plus"]
    assert reach.__doc__ == "So many moves,\nand a little more."
    assert pickle.loads(pickle.dumps(reach)) is reach


@pytest.mark.parametrize("body", [lambda: 0, lambda table, *more: 0, lambda table, *, key: 0])
def test_a_rule_that_could_not_be_remembered_by_its_arguments_is_refused(body):
    with pytest.raises(TypeError, match="must take a table and then plain parameters"):
        rule(body)
