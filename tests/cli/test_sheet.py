"""`tableside sheet` and `tableside cards`."""

import sys

import pytest

from tableside.cli import main
from tests.sheets.reading import pages, says

CLUB = """
game = "bolt-action"
club = "Thursday *Irregulars*"
house_rules = ["smoke-scatter"]
charts.pins.hit.value = "D2"
"""
LANCE = """
game = "alpha-strike"
units = [{ name = "Mech", type = "BM", size = 2, move = '10"', damage = "2/2/0", armour = 4, structure = 3, bolt_on = "mortar" }]
"""  # noqa: E501


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["tableside", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err

    return run


@pytest.mark.slow
def test_a_club_file_and_one_more_house_rule_print_on_letter(run, tmp_path):
    (tmp_path / "club.toml").write_text(CLUB)
    line = "sheet bolt-action --rules club.toml --house-rule shaken-morale --paper Letter -o a.PDF"
    assert run(line) == (0, "")
    pdf = (tmp_path / "a.PDF").read_bytes()
    assert pages(pdf)[0].mediabox.height == 792
    for words in ("Thursday *Irregulars*", "Scattering smoke", "Shaken, not", "shooting § D2"):
        assert says(pdf, words)


def test_the_html_needs_no_other_file(run, tmp_path):
    assert run("sheet assault -o a.html") == (0, "")
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "<style>" in html
    assert "href=" not in html


def test_cards_apply_the_bolt_ons_that_a_force_carries(run, tmp_path):
    (tmp_path / "lance.toml").write_text(LANCE)
    assert run("cards lance.toml -o a.pdf") == (0, "")
    assert says((tmp_path / "a.pdf").read_bytes(), "Mortar")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sheet assault -o a.docx", ".pdf or .html"),
        ("sheet assault -o nowhere/a.html", "Pick another path"),
        ("sheet asault -o a.pdf", 'Did you mean "assault"'),
        ("sheet bolt-action --house-rule shaken-moral -o a.pdf", 'Did you mean "shaken-morale"'),
    ],
)
def test_a_mistake_is_told_and_nothing_is_written(run, tmp_path, line, words):
    status, told = run(line)
    assert (status, words in told) == (2, True)
    assert list(tmp_path.iterdir()) == []
