"""The statistics, against a game whose odds are known.

With a die each, Red's win rate is 1/2. With two dice to one it wins 4/8 and draws 3/8: 11/16.
With three it wins 11/16 and draws 4/16: 13/16.
"""

import pytest

from tableside.engine import ClubRules
from tableside.errors import BadInput
from tableside.playtest.estimates import Estimate
from tableside.playtest.executors import IN_PROCESS
from tableside.playtest.findings import Findings, MeasureEstimate
from tableside.playtest.requests import PlaytestRequest
from tableside.playtest.running import Run
from tableside.playtest.studies import under
from tableside.playtest.tally import MEASURES

pytestmark = pytest.mark.slow

STUDIES = 300


def found(scenario, *rules, **how):
    run = PlaytestRequest(rules, **how).run(scenario)
    run.play(IN_PROCESS)
    return Findings(run)


def repeated(scenario, *rules):
    """The win rate of the last variant, in many small studies."""
    study = PlaytestRequest(rules).run(scenario).study
    for seed in range(STUDIES):
        run = Run(study, battles=40, seed=seed)
        run.play(IN_PROCESS)
        yield Findings(run).variants[-1].figures[0]


def test_a_rule_that_does_nothing_is_called_clear_one_time_in_twenty(scenario):
    # Of 300 studies 15 are expected, with a standard deviation of 3.8.
    # The sides are unequal, since between equals every pair of battles is exactly even.
    uneven = under(scenario, ClubRules(house_rules=("edge",)))
    assert 6 <= sum(figure.change.clear for figure in repeated(uneven, "placebo")) <= 25


def test_the_interval_holds_the_true_difference_nineteen_times_in_twenty(scenario):
    changes = [figure.change for figure in repeated(scenario, "edge")]
    assert 275 <= sum(change.low < 100 * 3 / 16 < change.high for change in changes) <= 294


def test_no_clear_difference_is_said_in_so_many_words(scenario):
    (summary,) = found(scenario, "edge", battles=10).summary
    assert summary.startswith("Edge: no clear difference in who wins (Red win rate ")


def test_a_rule_that_never_fires_is_not_tested(scenario):
    findings = found(scenario, "edge", options=["dice=0"], battles=100)
    assert findings.summary == [
        "Edge: Not tested, as it never fired in 100 battles with these forces."
    ]


def test_a_real_difference_is_told_with_its_size(scenario):
    findings = found(scenario, "edge", battles=400)
    assert "Red gains" in findings.summary[0]
    assert "1.0 ± 0.0 more dice rolled a game. It fired in 100%" in findings.summary[0]


@pytest.mark.parametrize(
    ("change", "text"),
    [((0.004, 0.001, 0.007), "+0.004 ± 0.003"), ((0.004, -0.004, 0.012), "+0.00 ± 0.01")],
)
def test_a_clear_difference_never_reads_as_zero(change, text):
    turns = next(each for each in MEASURES if each.key == "turns")
    assert MeasureEstimate(turns, "Turns", Estimate(8, 8, 8), Estimate(*change)).change_text == text


def test_a_sweep_sets_each_value_against_no_rule(scenario):
    variants = found(scenario, "edge", sweep="dice=1, 2", battles=2000).variants
    assert [each.label for each in variants] == ["Without", "dice = 1", "dice = 2"]
    rates = [each.figures[0].level.value for each in variants]
    assert rates == pytest.approx([50, 100 * 11 / 16, 100 * 13 / 16], abs=2.5)


def test_a_run_stops_as_soon_as_it_is_precise_enough(scenario):
    findings = found(scenario, "edge", precision=3)
    assert findings.finished
    assert 2.9 < findings.variants[1].figures[0].change.margin <= 3


def test_equipment_is_priced_against_known_points(scenario):
    # Two charms gain 3/16 where 20 points gain 5/16, so each is worth 6.
    findings = found(scenario, "placebo", worth=True, battles=3000)
    charm, hat = (each.worth for each in findings.variants[2:])
    assert charm.low < 6 < charm.high < charm.low + 2
    assert (hat.value, hat.clear) == (0, False)


@pytest.mark.parametrize(
    ("rules", "how", "words"),
    [
        (["egde"], {}, 'Did you mean "edge"'),
        (["edge"], {"options": ["dise=1"]}, 'Did you mean "dice"'),
        (["edge"], {"options": ["dice"]}, "Write it like"),
        (["edge"], {"sweep": "dice=1,99"}, "options edge dice"),
        (["edge"], {"sweep": "dice="}, "values"),
        ([], {"sweep": "dice=1"}, "Name it"),
        (["edge"], {"precision": 0}, "points of win rate"),
        (["edge"], {"against": "random"}, "Leave one of them out"),
    ],
)
def test_a_bad_request_is_refused_before_any_battle(scenario, rules, how, words):
    with pytest.raises(BadInput, match=words):
        PlaytestRequest(rules, **how).run(scenario)
