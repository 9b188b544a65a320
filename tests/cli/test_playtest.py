import errno
import json
import re
import signal
import time
from multiprocessing import active_children
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from tableside.cli import app, playtest_run
from tableside.errors import BadInput
from tableside.playtest.running import Run
from tableside.playtest.tally import Tally
from tests.playtest import toss


def playtest(*words, workers=1):
    command = ["playtest", *words, f"--workers={workers}"]
    return CliRunner().invoke(app, command, catch_exceptions=False)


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


@pytest.mark.slow
def test_a_club_file_alone_is_set_against_the_book(toss_file, tmp_path):
    club = tmp_path / "club.toml"
    club.write_text('game = "toss"\nhouse_rules = ["edge"]\n[options.edge]\ndice = 3\n')
    found = json.loads(
        playtest(toss_file, "--rules", str(club), "--battles", "10", "--json").stdout
    )
    assert [each["measures"]["dice_rolled"]["value"] for each in found["variants"]] == [2, 5]


@pytest.fixture
def after_twenty(monkeypatch):
    """Arranges for something to happen once twenty battles are counted."""
    add = Tally.add

    def arrange(happen):
        def add_and_see(tally, played):
            add(tally, played)
            if tally.battles == 20:
                happen()

        monkeypatch.setattr(Tally, "add", add_and_see)

    return arrange


@pytest.mark.parametrize("times", [1, 2, 3])
def test_ctrl_c_keeps_what_has_finished_however_often_it_arrives(
    toss_file, tmp_path, after_twenty, times
):
    report, heard = tmp_path / "report.html", []
    after_twenty(lambda: heard.extend(signal.raise_signal(signal.SIGINT) for _ in range(times)))
    result = playtest(toss_file, "--rule", "edge", "--json", "--report", str(report))
    assert (result.exit_code, json.loads(result.stdout)["battles"]) == (130, 20)
    assert len(heard) == times
    assert "Stopped early. 20 battles" in report.read_text(encoding="utf-8")


def test_a_later_ctrl_c_breaks_out_of_a_battle_that_never_ends(
    toss_file, after_twenty, monkeypatch
):
    def stuck():
        signal.raise_signal(signal.SIGINT)
        monkeypatch.setattr(playtest_run, "monotonic", lambda: time.monotonic() + 60)
        signal.raise_signal(signal.SIGINT)
        pytest.fail("it played on")

    after_twenty(stuck)
    result = playtest(toss_file, "--rule", "edge", "--json")
    assert (result.exit_code, json.loads(result.stdout)["battles"]) == (130, 20)


@pytest.mark.slow
def test_losing_a_worker_is_told_plainly_and_keeps_the_report(toss_file, tmp_path, after_twenty):
    report, others = tmp_path / "report.html", set(active_children())
    after_twenty(lambda: (set(active_children()) - others).pop().kill())
    with pytest.raises(BadInput, match="a worker was ended"):
        playtest(toss_file, "--rule", "edge", "--battles=100000", f"--report={report}", workers=2)
    page = report.read_text(encoding="utf-8")
    assert "Stopped early." in page
    assert "Red to hit" in page


def test_the_report_is_written_though_nobody_reads_the_output(toss_file, tmp_path, monkeypatch):
    monkeypatch.setattr(playtest_run, "console", Mock(side_effect=BrokenPipeError(errno.EPIPE, "")))
    playtest(toss_file, "--battles", "20", "--report", str(tmp_path / "report.html"))
    assert "20 battles" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_run_with_no_battle_leaves_an_earlier_report_alone(toss_file, tmp_path, monkeypatch):
    report = tmp_path / "report.html"
    report.write_text("Last week's")
    monkeypatch.setattr(Run, "play", lambda *_: signal.raise_signal(signal.SIGINT))
    assert "No battle was finished." in playtest(toss_file, "--report", str(report)).stdout
    assert report.read_text() == "Last week's"


def test_the_report_stands_alone_and_keeps_names_as_text(toss_file, tmp_path):
    file, report = tmp_path / "odd.toml", tmp_path / "report.html"
    file.write_text(toss.SCENARIO.replace("Blue", "</script><b>"))
    playtest(str(file), "--rule", "edge", "--battles", "20", "--report", str(report))
    page = report.read_text(encoding="utf-8")
    assert "<b>" not in page
    assert not re.search(r"(src|href)=|url\(|https?:(?!//www.w3.org/2000/svg)", page)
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


@pytest.mark.slow
def test_a_force_may_carry_what_the_club_file_adds(tmp_path):
    files = {
        "club": 'game = "bolt-action"\ncharts.weapons.carbine = { label = "Carbine", range = 18 }',
        "men": 'game = "bolt-action"\nunits = [{ name = "Men", models = 5, weapons.carbine = 5 }]',
        "scenario": toss.SCENARIO.replace("toss", "bolt-action").replace("one", "men.toml"),
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)
    scenario, club = str(tmp_path / "scenario.toml"), str(tmp_path / "club.toml")
    with pytest.raises(BadInput, match="carbine"):
        playtest(scenario)
    found = json.loads(playtest(scenario, "--rules", club, "--battles", "2", "--json").stdout)
    assert found["variants"][0]["measures"]["first_side_losses"]["value"] > 0
