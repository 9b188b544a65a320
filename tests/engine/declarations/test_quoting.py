"""Text that quotes chart cells, rows that a club confirms, and the bounds of a cell."""

import pytest

from tableside.engine import (
    BadInput,
    ClubRules,
    Grade,
    HouseRule,
    Numbers,
    Options,
    Rulebook,
    option,
)
from tableside.engine.declarations.charts import fill
from tableside.engine.game.registry import find_game
from tableside.games.alpha_strike.combat.damage import suffer

CHART = """
[odd]
title = "Odd numbers"
bounds = { to-hit = [2, 6] }

[odd.rows]
to-hit = { label = "To hit within {ranges.short.up_to}″", value = 4 }
guess = { label = "A guess", value = 3, grade = "assumed" }
"""


def club(**charts):
    return Rulebook(find_game("alpha-strike"), ClubRules(charts=charts))


@pytest.fixture
def chart(tmp_path):
    (tmp_path / "odd.toml").write_text(CHART, encoding="utf-8")
    return Numbers(tmp_path / "odd.toml", "odd")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("within {ranges.short.up_to}″", "within 9″"),
        ("{to-hit.jumped:+} and {to-hit.standstill:+}", "+2 and −1"),
        (
            "{damage-numbers.rear:point/points}, {damage-numbers.flak:point/points}",
            "1 point, 2 points",
        ),
        ("{ranges.short?harder/as usual}, {ranges.medium?harder/as usual}", "as usual, harder"),
        ("{1, 2} {} {no.such} {ranges.short.__class__} {", None),
    ],
)
def test_text_takes_its_numbers_from_the_rulebook(written, read):
    assert fill(club(ranges={"short": {"up_to": 9}}), written) == (read or written)


def test_a_label_quotes_another_chart(chart):
    assert chart.labels(club())["to-hit"] == "To hit within 6″"
    assert chart.labels(club(ranges={"short": {"up_to": 9}}))["to-hit"] == "To hit within 9″"


def test_a_house_rule_mixes_options_cells_and_braces_in_its_steps():
    class Bonus(Options):
        amount: int = option(2, "Bonus")

    fog = HouseRule("fog", title="Fog", summary="Past {ranges.short.up_to}″.", options=Bonus)

    @fog.adjusts(suffer)
    def unlisted(table, result, *_):
        """It lifts at noon."""

    @fog.adjusts(suffer)
    def thicken(table, result, *_):
        """Add {amount} past {ranges.short.up_to}″, on {{5, 6}}."""

    fog.step("Shooting", "Look first.", thicken)
    rulebook = club(ranges={"short": {"up_to": 9}})
    rulebook.options["fog"] = Bonus(amount=3)
    assert fog.summary_in(rulebook) == "Past 9″."
    assert fog.text_in(rulebook) == [
        "Shooting: Look first. Add 3 past 9″, on {5, 6}.",
        "It lifts at noon.",
    ]


def test_a_guess_can_be_confirmed_as_it_stands(chart):
    assert chart.confirmation("guess") == {"value": 3, "grade": "confirmed"}
    for written in (chart.confirmation("guess"), {"grade": "confirmed"}):
        assert chart.corrected({"guess": written})["guess"].grade is Grade.CONFIRMED


def test_a_confirmed_value_that_is_not_ours_is_the_clubs(chart):
    row = chart.corrected({"guess": {"value": 5, "grade": "confirmed"}})["guess"]
    assert (row.value, row.grade) == (5, Grade.CLUB)


def test_a_typed_number_keeps_to_its_bounds_but_a_saved_one_opens(chart):
    chart.check_bounds("to-hit", {"value": 6})
    chart.check_bounds("guess", {"value": 44})
    with pytest.raises(BadInput, match=r"value: 44 is out of range\. Use 2 to 6\."):
        chart.check_bounds("to-hit", {"value": 44})
    assert chart.corrected({"to-hit": {"value": 44}})["to-hit"].value == 44
