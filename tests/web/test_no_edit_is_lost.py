"""Random edits from many tabs, among games and restarts, against a plain record of what was saved.

For a soak, set SEEDS=200.
"""

import json
import os
import tomllib
from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest
from fastapi.testclient import TestClient

from tableside.club.files import read_club_file
from tableside.engine.game.registry import MODULES, find_game
from tableside.reading.document import Document
from tableside.store.database import Database
from tableside.web.app import create_app
from tableside.web.server.site import Website
from tableside.web.workshop.club_files import load_at_start
from tests.match import skirmish
from tests.web.tab import Tab, overwriting, saved

pytestmark = pytest.mark.slow

WORKSHOP, RULES = "/workshop/skirmish", "/rules/skirmish"
CLUB_FILE = b'game = "skirmish"\nclub = "From the file"\ncharts.numbers.hit.value = 5'
MODULE = """
from tableside.engine import HouseRule, Options
from tests.match.skirmish import to_hit

fog = HouseRule("fog", title="Fog", summary="It is foggy.", options=Options)
fog.adjusts(to_hit)(lambda table, need, target: need)
"""
AMOUNT = "0.to-hit.deed.0.add.amount"
UNITS, HEXES = ("Archers", "Slingers"), ("A1", "B2", "C3")
PAINTS = [paint.word for paint in find_game("assault").paints[1:5]]


@dataclass
class Edit:
    """A page that is open, what it will send, and what that is to change."""

    send: object  # takes more fields, and returns the reply
    changes: dict  # None removes a key
    reads: dict  # the saved values, as the page had them, that must still hold


class Club:
    def __init__(self, folder, monkeypatch, rng):
        self.folder, self.monkeypatch, self.rng = folder, monkeypatch, rng
        self.numbers, self.games, self.tabs, self.outcomes = count(10), [], [], Counter()
        (folder / "fog.py").write_text(MODULE)
        self.site = None
        self.client = TestClient(create_app(None), "http://127.0.0.1", client=("127.0.0.1", 1))
        self.restart(with_module=True)
        self.force = self.client.post(
            "/forces/skirmish/new", data={"bundled": "Northerners"}
        ).url.path
        saved(Tab(self.client, "/maps/assault/edit").send({"name": "Map", "strokes": "[]"}))
        self.map = f"/maps/assault/edit?id={self.site.store.listed('assault', 'map')[0].id}"
        self.record = {
            "club": "From the file",
            "hit": 5,
            "force": "Northerners (copy)",
            "map": "Map",
        }
        self.record |= {"Archers": 4, "Slingers": 3}

    def restart(self, with_module=None):
        """Start as `serve --rules club.toml` does, with or without `--module`."""
        self.has_module = self.rng.random() < 0.5 if with_module is None else with_module
        self.monkeypatch.setenv(MODULES, str(self.folder / "fog.py") if self.has_module else "")
        if self.site:
            self.site.database.close()
        self.site = self.client.app.state.site = Website.of(Database(self.folder / "data"))
        file = read_club_file(Document("club.toml", CLUB_FILE))
        load_at_start(self.site.store, "club.toml", file, is_example=False)

    def found(self):
        """All that is saved, as the downloads and the map editor give it."""
        rules = tomllib.loads(self.client.get(f"{WORKSHOP}/file").text)
        force = tomllib.loads(self.client.get(f"{self.force}/toml").text)
        plan = json.loads(Tab(self.client, self.map).values["plan"][0])
        found = {"club": rules["club"], "force": force["name"], "map": plan["name"]}
        found |= {key: row["value"] for key, row in rules["charts"]["numbers"].items()}
        found |= dict.fromkeys(rules.get("house_rules", ()), True)
        for rule in rules.get("own_rules", ()):
            name, amount = rule["name"], rule["clauses"][0]["then"][0]["amount"]
            found |= {(name, "title"): rule["title"], (name, "amount"): amount}
            found |= {} if rule.get("off") else {(name, "on"): True}
        found |= {unit["name"]: unit["men"] for unit in force["units"]}
        return found | {hex: words[0] for hex, words in plan["terrain"].items()}

    # Each of these opens a page, and leaves it with one edit typed in.

    def edit(self, url, typed, changes, **how):
        tab = Tab(self.client, url)
        was = {key: self.record.get(key) for key in changes}
        self.tabs.append(Edit(lambda more: tab.send(typed | more, **how), changes, was))

    def other(self, key, values):
        return self.rng.choice([value for value in values if value != self.record.get(key)])

    def own_rule(self):
        names = [key[0] for key in self.record if key[1:] == ("title",)]
        return self.rng.choice(names) if names else None

    def name_club(self):
        name = f"Club {next(self.numbers)}"
        self.edit(WORKSHOP, {"club": name}, {"club": name}, having={"club": self.record["club"]})

    def correct_cell(self):
        key = self.rng.choice(("hit", "cover"))
        value = self.other(key, (2, 3, 5, 6))
        self.edit(RULES, {f"cell.numbers.{key}.value": value}, {key: value})

    def switch_rule(self):
        name = self.rng.choice(("keen-eyes", "fog")[: 1 + self.has_module])
        way, value = ("off", None) if name in self.record else ("on", True)
        self.edit(RULES, {}, {name: value}, **{way: [name]})

    def write_rule(self):
        name = f"r{next(self.numbers)}"
        changes = {(name, "title"): name, (name, "amount"): 1, (name, "on"): True}
        self.edit(f"{WORKSHOP}/rule", {"title": name, "0.at": "to-hit", AMOUNT: 1}, changes)

    def change_rule(self):
        if name := self.own_rule():
            title, amount = f"Rule {next(self.numbers)}", self.other((name, "amount"), range(1, 5))
            field, key, value = self.rng.choice(
                (("title", "title", title), (AMOUNT, "amount", amount))
            )
            self.edit(f"{WORKSHOP}/rule?name={name}", {field: value}, {(name, key): value})

    def switch_own_rule(self):
        if name := self.own_rule():
            way, value = ("off", None) if (name, "on") in self.record else ("on", True)
            self.edit(RULES, {}, {(name, "on"): value}, **{way: [name]})

    def delete_rule(self):
        if name := self.own_rule():
            changes = {(name, key): None for key in ("title", "amount", "on")}
            self.edit(WORKSHOP, {}, changes, having={"remove": name})

    def name_force(self):
        name = f"Force {next(self.numbers)}"
        self.edit(self.force, {"name": name}, {"force": name}, form=self.force)

    def change_unit(self):
        place = self.rng.randrange(2)
        men = self.other(UNITS[place], range(1, 9))
        self.edit(f"{self.force}/unit?place={place}", {"unit.men": men}, {UNITS[place]: men})

    def paint_hex(self):
        hex = self.rng.choice(HEXES)
        paint = self.other(hex, PAINTS)
        self.edit(self.map, {"strokes": json.dumps([[paint, [hex]]])}, {hex: paint})

    # Neither of these may change what is saved.

    def open_new_game(self):
        tab, typed = Tab(self.client, "/new/skirmish"), {"cell.numbers.hit.value": 4}
        self.tabs.append(Edit(lambda more: self.started(tab.send(typed, off=["fog"])), {}, {}))

    def started(self, reply):
        if "X-Go-To" in reply.headers:
            self.games.append(saved(reply))
        return reply

    def open_games_rules(self):
        if self.games:
            typed = {"cell.numbers.cover.value": self.rng.randrange(4)}
            tab = Tab(self.client, f"{self.rng.choice(self.games)}/rules")

            def send(more):
                reply = tab.send(typed)  # another tab may have changed this cell in the same game
                return tab.insist(reply, typed) if reply.status_code == 409 else reply

            self.tabs.append(Edit(send, {}, {}))

    def send_a_tab(self):
        if not self.tabs:
            return
        edit = self.tabs.pop(self.rng.randrange(len(self.tabs)))
        reply, now = edit.send({}), {key: self.record.get(key) for key in edit.changes}
        if reply.status_code == 422 and not self.has_module and "fog" in reply.text:
            return  # it cannot be switched on without its module
        rules = {key[0] for key in edit.changes if isinstance(key, tuple)}
        if len(edit.changes) == 1 and any((name, "title") not in self.record for name in rules):
            overwriting(reply)  # the rule has been deleted since
            return
        if now not in (edit.reads, edit.changes):
            self.outcomes["refused"] += 1
            insisting = overwriting(reply)
            if self.rng.random() < 0.5:
                return
            assert self.found() == self.record
            reply = edit.send(insisting)
        assert reply.status_code == 200, reply.text
        self.outcomes["saved"] += 1
        self.record = {k: v for k, v in (self.record | edit.changes).items() if v is not None}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 3))))
def test_every_edit_is_kept_or_refused_and_only_a_true_clash_is_refused(
    tmp_path, monkeypatch, seed
):
    monkeypatch.syspath_prepend(skirmish.install(tmp_path / "packages"))
    club = Club(tmp_path, monkeypatch, rng := Random(seed))
    opening = [
        *(club.name_club, club.correct_cell, club.switch_rule, club.write_rule),
        *(club.change_rule, club.change_rule, club.switch_own_rule, club.delete_rule),
        *(club.name_force, club.change_unit, club.paint_hex),
        *(club.open_new_game, club.open_games_rules),
    ]
    for _ in range(12):
        for _ in range(8):
            rng.choice(opening)()
        for _ in range(7):
            club.restart() if rng.random() < 0.12 else club.send_a_tab()
            assert club.found() == club.record
    club.site.database.close()
    assert club.outcomes["saved"] > 30 and club.outcomes["refused"]
