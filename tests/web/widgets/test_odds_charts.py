from fractions import Fraction as F

from tableside.engine.odds.preview import BarChart
from tableside.web.widgets.odds_charts import assumptions, informative_charts, outcomes_in_order


def bars(subject, measure, now, *outcomes):
    return BarChart(subject, measure, now, dict.fromkeys(outcomes, F(1, len(outcomes))))


def test_outcomes_run_from_no_change_to_the_worst():
    men = bars("Squad", "men", "3", "1", "2", "3", "destroyed")
    pins = bars("Squad", "pins", "0", "0", "1", "2", "destroyed")
    assert [outcome for outcome, _ in outcomes_in_order(men)] == ["3", "2", "1", "destroyed"]
    assert [outcome for outcome, _ in outcomes_in_order(pins)] == ["0", "1", "2", "destroyed"]


def test_whether_a_unit_dies_is_charted_once_and_only_if_nothing_else_says_it():
    armour, heat = (bars("Mech", measure, "0", "0", "destroyed") for measure in ("armour", "heat"))
    structure = bars("Mech", "structure", "4", "2", "4", "destroyed")
    assert informative_charts([armour, heat]) == [armour]
    assert informative_charts([armour, structure, heat]) == [structure]


def test_assumed_values_of_one_chart_stand_together():
    values = ("Terrain: Road", "invented cards", "Terrain: Brush", "invented cards")
    assert assumptions(values) == "invented cards; Terrain: Road, Brush"
