"""What `serve --rules` does to the club's rules, start after start."""

import pytest

from tableside.club.files import gallery, read_club_file
from tableside.engine.game.registry import find_game
from tableside.reading.document import Document
from tableside.web.workshop.club_files import load_at_start
from tests.web.tab import Tab, saved
from tests.web.workshop.test_club_rules import (
    HERE,
    POSSE,
    RIFLE,
    RULES,
    SMG,
    add_musket,
    club,
    titles,
    write,
)


@pytest.fixture
def start(site):
    def start(name="club.toml", **ranges):
        lines = [f"charts.weapons.{weapon}.range = {inches}" for weapon, inches in ranges.items()]
        document = Document(name, "\n".join(['game = "bolt-action"', *lines]).encode())
        if is_example := "." not in name:
            document = Document.open(gallery(find_game("bolt-action"))[name])
        return "\n".join(load_at_start(site.store, name, read_club_file(document), is_example))

    return start


def ranges(client):
    weapons = club(client).get("charts", {}).get("weapons", {})
    return {name: row["range"] for name, row in weapons.items()}


def test_a_file_is_not_loaded_again_over_later_edits(client, start):
    start(rifle=30)
    saved(write(client, "Ours"))
    saved(Tab(client, RULES).send({RIFLE: "24"}))
    for name in ("club.toml", "a copy.toml"):
        assert "changes nothing" in start(name, rifle=30)
    assert (titles(client), ranges(client)) == (["Ours"], {})


def test_of_a_file_that_has_changed_only_its_changes_are_loaded(client, start):
    start(rifle=30, smg=13, pistol=7)
    saved(write(client, "Ours"))
    saved(Tab(client, RULES).send({SMG: "14"}))
    assert "Kept as the workshop has it" in start(rifle=32, smg=15)
    assert (titles(client), ranges(client)) == (["Ours"], {"rifle": 32, "smg": 14})


def test_a_file_that_the_rules_hold_with_no_record_of_it_counts_as_loaded(client, start):
    saved(Tab(client, RULES).send({RIFLE: "30"}))
    saved(write(client, "Ours"))
    start(rifle=30)
    assert titles(client) == ["Ours"]


def test_two_files_can_be_swapped_until_there_is_an_edit(client, start):
    for _ in range(2):
        start("a.toml", rifle=30)
        assert ranges(client) == {"rifle": 30}
        start("b.toml", smg=18)
        assert ranges(client) == {"smg": 18}
    saved(write(client, "Ours"))
    start("a.toml", rifle=30)
    assert titles(client) == ["Ours"]


def test_a_gallery_name_adds_one_rule_once(client, start):
    start(rifle=30)
    saved(write(client, "Ours"))
    start("attacker-first")
    start(rifle=30)
    assert (titles(client), ranges(client)) == (["Ours", "Attacker first"], {"rifle": 30})
    saved(Tab(client, HERE).tap("remove", "attacker-first"))
    start("attacker-first")
    assert titles(client) == ["Ours"]


def test_a_file_that_the_workshop_has_loaded_counts_as_loaded(client, start):
    start("first.toml", smg=18)
    file = ("club.toml", b'game = "bolt-action"\ncharts.weapons.rifle.range = 30')
    saved(Tab(client, HERE).send(form="/file", files={"file": file}))
    saved(write(client, "Ours"))
    start(rifle=30)
    assert (titles(client), ranges(client)) == (["Ours"], {"rifle": 30})


def test_a_weapon_that_a_force_carries_outlasts_a_file_without_it(client, start):
    add_musket(client)
    client.post("/forces/bolt-action/import", data={"pasted": POSSE})
    assert "Kept “Musket”, which is used by “Posse”." in start(smg=18)
    assert ranges(client) == {"smg": 18, "musket": 24}
