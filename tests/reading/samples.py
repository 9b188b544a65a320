"""An invented file of each format that we read, at any size; and files past each limit."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tableside.club.files import read_club_file
from tableside.club.forces import read_force, toml_lines
from tableside.club.situation import read_situation
from tableside.engine import Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.unattended import Unattended
from tableside.playtest.scenario import read_scenario
from tableside.reading.limits import MEGABYTE
from tests.games.alpha_strike.rosters import test_master_unit_list as master_unit_list
from tests.games.alpha_strike.rosters import test_other_tools as tools
from tests.games.bolt_action.rosters import test_battlescribe as battlescribe
from tests.games.bolt_action.rosters import test_easy_army as easy_army


def force(document):
    read = read_force(document)
    return read.settings, read.units, read.doubts


def situation(document):
    with document.locating_errors():
        read = read_situation(document.toml())
    return read.battle, read.steps, read.watch


def club(document):
    rulebook = read_club_file(document)
    return [each.name for each in rulebook.house_rules], list(rulebook.corrected.values())


def scenario(document):
    read = read_scenario(document)
    table = Unattended(Rulebook(find_game(read.setup.game), read.setup.rules))
    return read.sides, table.rulebook.game.set_up(table, read.setup).map


def as_toml(tree):
    return toml_lines(tree).encode()


def as_json(tree):
    return json.dumps(tree, indent=1).encode()


def as_workbook(rows):
    return tools.sheet(*rows)


@dataclass(frozen=True)
class Format:
    make: Callable  # what it holds, given how many units, actions or rules
    save: Callable = str.encode
    read: Callable = force
    usual: int = 20

    def file(self, size):
        return self.save(self.make(size))


def own_force(game):
    def make(size):
        units = find_game(game).armoury.bundled()[0].units[:3]
        return {"game": game, "units": [units[n % 3] for n in range(size)]}

    return Format(make, as_toml)


def roster(size):
    platoon = [battlescribe.SQUAD, battlescribe.TANK] * (size // 2)
    return battlescribe.roster("Bolt Action: Third Edition", ("Rifle Platoon", platoon))


def volleys(size):
    squad = {"quality": "veteran", "models": 8, "weapons": {"rifle": 6, "lmg": 1}}
    units = [{"name": f"Squad {n}", "side": "AB"[n % 2], **squad} for n in range(size)]
    shot = {"do": "fire", "target": "Squad 0", "range": 10.5, "cover": "soft"}
    actions = [{"unit": f"Squad {n}", **shot} for n in range(1, size, 2)]
    keys = {"house_rules": ["shaken-morale"], "watch": ["Squad 0"]}
    return {"game": "bolt-action", **keys, "units": units, "actions": actions}


def own_rules(size):
    clause = {"at": "pins", "when": "weapon = mmg", "then": [{"do": "set", "amount": "D2"}]}
    rules = [{"title": f"Rule {n}", "clauses": [clause]} for n in range(size)]
    return {"game": "bolt-action", "house_rules": ["shaken-morale"], "own_rules": rules}


def mapped(size):
    hexes = [f"{column}{row}" for row in range(4, 24) for column in "DEFGHIJKLMNOPQRSTUVW"]
    terrain = dict.fromkeys(hexes[:size], "light-forest")
    forces = {"Soviet": "soviet-assault-group", "German": "german-battle-group"}
    return {
        "game": "assault",
        "sides": [{"name": name, "forces": [each]} for name, each in forces.items()],
        "scenario": {"map": {"columns": 26, "rows": 26, "terrain": terrain}},
    }


SQUAD = "- Grenadier squad: regular, NCO with SMG + 7 men, LMG - 120 pts\n"

FORMATS = {
    "BattleScribe XML": Format(roster, battlescribe.as_xml),
    "BattleScribe zip": Format(roster, battlescribe.as_zip),
    "New Recruit JSON": Format(lambda n: {"roster": roster(n)}, as_json),
    "Easy Army JSON": Format(lambda n: {"Platoons": [{"Units": [easy_army.SQUAD] * n}]}, as_json),
    "a list as text": Format(lambda n: f"German company\n\nRifle platoon\n{SQUAD * n}"),
    "Master Unit List JSON": Format(
        lambda n: {"Units": [master_unit_list.HERON] * n}, as_json, usual=200
    ),
    "MegaMek table": Format(lambda n: tools.tabs(tools.MEGAMEK + tools.ROW * n), usual=4000),
    "MegaMek text": Format(lambda n: f"{tools.BLOCK}\n" * n),
    "MekBay XLSX": Format(lambda n: [tools.MEKBAY] * n, as_workbook, usual=200),
    "Jeff's JSON": Format(lambda n: tools.GROUP | {"members": [tools.MEMBER] * n}, as_json),
    "Bolt Action force": own_force("bolt-action"),
    "Alpha Strike force": own_force("alpha-strike"),
    "Assault force": own_force("assault"),
    "situation": Format(volleys, as_toml, situation, usual=10),
    "club file": Format(own_rules, as_toml, club, usual=5),
    "scenario with a map": Format(mapped, as_toml, scenario, usual=40),
}


def zipped(data):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", data)
    return packed.getvalue()


def too_many(name, size):
    return lambda: FORMATS[name].file(size)


LAUGHS = b'<!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><r>&b;</r>'
OWN = b'game = "bolt-action"\n'

#: What is wrong, and then how to make the file and some words of its refusal.
OVERSIZE = {
    "40 MB": (lambda: b"a" * 40 * MEGABYTE, "over 32 MB"),
    "a zip of 100 MB": (lambda: zipped(b" " * 100 * MEGABYTE), "once unpacked"),
    "deep JSON": (lambda: b"[" * 100_000, "nested"),
    "deep XML": (lambda: b"<a>" * 100_000 + b"</a>" * 100_000, "nested"),
    "deep TOML": (lambda: OWN + b"a = " + b"[" * 100_000, "nested"),
    "XML entities": (lambda: LAUGHS, "DOCTYPE"),
    "ten million objects": (lambda: b"[" + b"{}," * 10_000_000 + b"{}]", "objects and lists"),
    "fifteen million numbers": (lambda: b'{"a":[' + b"1," * 15_000_000 + b"1]}", "values"),
    "seven million tags": (lambda: b"<a>" + b"<b/>" * 7_000_000 + b"</a>", "tags"),
    "two million attributes": (
        lambda: b"<a " + b" ".join(b'a%d=""' % n for n in range(2_000_000)) + b"/>",
        "attributes",
    ),
    "fifteen million lines": (lambda: b"a\n" * 15_000_000, "lines"),
    "30 MB of TOML": (lambda: OWN + b"a = [" + b'"abcdefg",' * 3_000_000 + b"]", "over 8 MB"),
    "three million values of TOML": (lambda: OWN + b"a = [" + b"1," * 3_000_000 + b"]", "values"),
    "a table of 60,000 rows": (too_many("MegaMek table", 60_000), "50,000 rows"),
    "50,000 units in TOML": (lambda: OWN + b'[[units]]\nname = "A"\n' * 50_000, "400 units"),
    "2,000 units in XML": (too_many("BattleScribe XML", 2_000), "400 units"),
    "2,000 units in JSON": (too_many("Easy Army JSON", 2_000), "400 units"),
    "100,000 units as text": (too_many("a list as text", 100_000), "characters"),
    "a squad of a million": (lambda: OWN + b'[[units]]\nname = "A"\nmodels = 1000000', "50"),
}
