import re

import pytest

from tableside.web.forces.search import search

NAMES = (
    "Atlas AS7-Dr",
    "Atlas III AS7-D3",
    "Atlas AS7-D (Ian)",
    "Atlas AS7-D",
    "Rifleman II RFL-3N-2",
    "Rifleman RFL-3N",
    "Warhammer WHM-6R",
    "Hammer HMR-3M",
    "Götterdämmerung GTD-20S",
)
UNITS = [{"name": name, "specials": "CASE, IF1", "id": 140 + i} for i, name in enumerate(NAMES)]
HEADINGS = "chassis,model,TP,PV,SZ,MV,OV,Arm,Str,dmgS,dmgM,dmgL,specials\n"
TABLE = HEADINGS + "Arrow,A-1,AF,20,1,5a,0,2,2,1,1,0,\nWalker,W-1,BM,20,2,8,0,4,3,2,2,1,\n"


def found(query):
    return [NAMES[place] for place in search(UNITS, query, lambda unit: True)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Rifleman RFL-3N", "Rifleman RFL-3N"),
        ("rfl3n", "Rifleman RFL-3N"),
        ("Atlas AS7D", "Atlas AS7-D"),
        ("as7-d atlas", "Atlas AS7-D"),
        ("atlas as7 d", "Atlas AS7-D"),
        ("atlasas7d", "Atlas AS7-D"),
        ("atals as7d", "Atlas AS7-D"),
        ("warhamer", "Warhammer WHM-6R"),
        ("hammer", "Hammer HMR-3M"),
        ("gotterdammerung", "Götterdämmerung GTD-20S"),
        ("146", "Warhammer WHM-6R"),
    ],
)
def test_what_a_player_meant_comes_first(query, first):
    assert found(query)[0] == first


def test_a_word_that_is_like_nothing_finds_nothing():
    assert found("locust") == found("atlas warhammer") == []


def listed(client, query=""):
    force = client.post("/forces/alpha-strike/new").url.path
    page = client.get(f"{force}/search", params={"q": query}).text
    return re.findall(r'aria-label="Add ([^"]+)"', page)


def load(client, name, table):
    return client.post("/forces/alpha-strike/import", files={"file": (name, table)}).url.path


def test_aircraft_come_last_unless_they_are_asked_for(client):
    load(client, "units.csv", TABLE)
    names = listed(client)
    assert (names[0], names[-1], listed(client, "arrow")[0]) == ("Walker W-1", *["Arrow A-1"] * 2)


def test_a_table_that_is_imported_twice_is_saved_once(client):
    assert load(client, "units.csv", TABLE) == load(client, "units (1).csv", TABLE)


def test_a_unit_that_is_in_two_tables_is_found_once(client):
    load(client, "old.csv", TABLE)
    load(client, "new.csv", TABLE + "Walker,W-2,BM,20,2,8,0,4,3,2,2,1,\n")
    assert listed(client, "walker w-") == ["Walker W-1", "Walker W-2"]
