import json
import re
import signal

import pytest
from typer.testing import CliRunner

from tableside.cli import app
from tableside.errors import BadInput
from tableside.playtest.running import Run
from tableside.playtest.tally import Tally
from tests.playtest import toss


def playtest(*words):
    return CliRunner().invoke(app, ["playtest", *words, "--workers", "1"], catch_exceptions=False)


def test_it_prints_a_table_and_a_verdict(toss_file):
    printed = " ".join(playtest(toss_file, "--rule", "edge", "--battles", "200").stdout.split())
    assert "Dice rolled 2.0 3.0 +1.0 ± 0.0" in printed
    assert "Turns 1.00 1.00 +0.00 ± 0.00 no clear difference" in printed
    assert "200 battles each way, seed 0" in printed


def test_too_few_battles_give_json_with_no_interval(toss_file):
    found = json.loads(playtest(toss_file, "--rule", "edge", "--battles", "1", "--json").stdout)
    assert found["battles"] == 2
    dice = found["variants"][1]["differences"]["dice_rolled"]
    assert dice == {"value": 1, "low": None, "high": None, "clear": False}


def test_a_club_file_alone_is_set_against_the_book(toss_file, tmp_path):
    club = tmp_path / "club.toml"
    club.write_text('game = "toss"\nhouse_rules = ["edge"]\n[options.edge]\ndice = 3\n')
    found = json.loads(
        playtest(toss_file, "--rules", str(club), "--battles", "10", "--json").stdout
    )
    assert [each["measures"]["dice_rolled"]["value"] for each in found["variants"]] == [2, 5]


def test_ctrl_c_prints_what_has_finished(toss_file, monkeypatch):
    add = Tally.add

    def add_then_interrupt(tally, played):
        add(tally, played)
        if tally.battles == 20:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Tally, "add", add_then_interrupt)
    result = playtest(toss_file, "--rule", "edge", "--json")
    assert (result.exit_code, json.loads(result.stdout)["battles"]) == (130, 20)


def test_the_report_stands_alone_and_keeps_names_as_text(toss_file, tmp_path):
    file, report = tmp_path / "odd.toml", tmp_path / "report.html"
    file.write_text(toss.SCENARIO.replace("Blue", "</script><b>"))
    playtest(str(file), "--rule", "edge", "--battles", "20", "--report", str(report))
    page = report.read_text(encoding="utf-8")
    assert "<b>" not in page
    assert not re.search(r"(src|href)=|url\(|https?:", page)
    assert all(words in page for words in ("Red rolls 1 more.", "It only tosses.", "Red to hit"))


def test_a_report_that_cannot_be_written_is_refused_first(toss_file, tmp_path, monkeypatch):
    monkeypatch.delattr(Run, "play")
    with pytest.raises(BadInput, match="a folder that exists"):
        playtest(toss_file, "--report", str(tmp_path / "nowhere" / "report.html"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [('"one"] }]', '"won"] }]', "line 3.*unknown force"), ("sides", "sids", 'mean "sides"')],
)
def test_a_fault_in_a_scenario_names_its_place(toss_file, tmp_path, old, new, words):
    file = tmp_path / "faulty.toml"
    file.write_text(toss.SCENARIO.replace(old, new))
    with pytest.raises(BadInput, match=words):
        playtest(str(file))


def test_a_misspelt_scenario_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "bolt-action"'):
        playtest("bolt-actoin")


def test_a_fault_part_way_prints_what_has_finished(toss_file, monkeypatch):
    add = Tally.add
    monkeypatch.setattr(Tally, "add", lambda tally, played: (add(tally, played), 1 / 0))
    result = CliRunner().invoke(app, ["playtest", toss_file, "--workers", "1", "--json"])
    assert isinstance(result.exception, ZeroDivisionError)
    assert json.loads(result.stdout)["battles"] == 2


def test_the_bots_record_is_told_from_its_own_side(toss_file):
    found = json.loads(playtest(toss_file, "--against", "random", "--json").stdout)
    second = found["variants"][1]
    rate = 100 - second["measures"]["win_rate"]["value"]
    assert f"Blue: it won {second['defeats']}, lost {second['wins']} " in found["summary"][1]
    assert f"is {rate:.1f} ±" in found["summary"][1]


def test_a_force_may_carry_what_the_club_file_adds(tmp_path):
    files = {
        "club": 'game = "bolt-action"\ncharts.weapons.carbine = { label = "Carbine", range = 18 }',
        "men": 'game = "bolt-action"\nunits = [{ name = "Men", models = 5, weapons.carbine = 5 }]',
        "duel": toss.SCENARIO.replace("toss", "bolt-action").replace("one", "men.toml"),
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)
    duel, club = str(tmp_path / "duel.toml"), str(tmp_path / "club.toml")
    with pytest.raises(BadInput, match="carbine"):
        playtest(duel)
    found = json.loads(playtest(duel, "--rules", club, "--battles", "2", "--json").stdout)
    assert found["variants"][0]["measures"]["first_side_losses"]["value"] > 0
