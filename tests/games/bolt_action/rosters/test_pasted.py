import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.club.forces import read_force
from tableside.errors import BadInput
from tableside.reading.document import Document

TYPED = """
German Kampfgruppe, 520 points

1st Rifle Platoon
- Platoon commander, veteran, 2 men, SMG (55)
- 2x Grenadier squad: regular, NCO with SMG + 7 men, LMG, 2 panzerfausts - 120 pts each
Bring the good dice

Armoured platoon
- Regular Panzer IV 9+, tracked, heavy AT gun, coax MMG, command vehicle, skirts 225 pts
"""

EXPORTED = """
++ Rifle Platoon (Armies of Great Britain) [164pts] ++

+ Infantry +

Rifle Section [114pts]: Regular
. NCO: Submachine gun
. 7x Rifleman: 7x Rifle
. Tough fighters

+ Support +

Medium Mortar Team [50pts]: Inexperienced, Spotter

++ Total: [164pts] ++

Created with a list builder
"""


def pasted(text):
    return read_force(Document("Pasted list", text.encode()))


def one(line):
    force = pasted(f"Rifle platoon\n{line}")
    (unit,) = force.units
    return unit, [key for doubt in force.doubts for key in doubt.keys]


def test_a_typed_list_gives_its_title_platoons_and_units():
    force = pasted(TYPED)
    officer, squad, twin, tank = force.units
    assert (force.name, force.points) == ("German Kampfgruppe", 520)
    assert force.settings == {"nation": "germany"}
    assert (officer["weapons"], officer["traits"]) == ({"smg": 1, "rifle": 1}, ["officer"])
    assert squad == twin
    assert (squad["platoon"], squad["models"], squad["points"]) == ("1st Rifle Platoon", 8, 120)
    assert squad["weapons"] == {"smg": 1, "lmg": 1, "panzerfaust": 2, "rifle": 5}
    assert (tank["armour"], tank["mobility"], tank["role"]) == (9, "tracked", "command")
    assert tank["weapons"] == {"heavy-at-gun": 1, "coaxial-mmg": 1}
    assert tank["traits"] == ["command-vehicle", "skirts"]
    assert force.warnings == ['Line 7 was not understood, and is left out: "Bring the good dice".']
    assert force.doubts == []


def test_text_copied_from_a_web_page_reads_the_same():
    assert pasted(TYPED.replace(" ", "\xa0")) == pasted(TYPED)


def test_a_list_builders_text_has_details_set_in_under_each_unit():
    force = pasted(EXPORTED)
    section, mortar = force.units
    assert (force.points, force.settings) == (164, {"nation": "britain"})
    assert (section["models"], section["weapons"]) == (8, {"smg": 1, "rifle": 7})
    assert section["traits"] == ["tough-fighters"]
    assert (mortar["quality"], mortar["traits"]) == ("inexperienced", ["spotter"])


@pytest.mark.parametrize(
    ("line", "models", "weapons", "asked"),
    [
        ("Veteran squad, 6 men with SMGs", 6, {"smg": 6}, []),
        ("Squad (Regular) 10 men, 2x BAR", 10, {"automatic-rifle": 2, "rifle": 8}, []),
        ("Regular squad; rifles x 6; LMG", 8, {"rifle": 6, "lmg": 1}, ["models"]),
        ("Squad\tRegular\t5 men\t60", 5, {"rifle": 5}, ["weapons"]),
        ("1. Regular sniper team", 2, {"rifle": 1}, []),
        ("Regular mortar team", 3, {"medium-mortar": 1}, ["weapons", "models"]),
        ("Squad: Veteran\n• 4x Soldier [40 pts]: 4x SMG [16 pts]", 4, {"smg": 4}, []),
        (
            "Squad: Veteran\n• 2x Soldier\n• 1x LMG gunner: Light machine gun",
            3,
            {"lmg": 1, "rifle": 1},
            [],
        ),
        (
            "Officer: Regular\n• 1x Platoon Comander: SMG\n• 1x Extra Men",
            2,
            {"smg": 1, "rifle": 1},
            [],
        ),
        ("PIAT team (Vet) 52", 2, {"piat": 1}, []),
        ("MMG team", 3, {"mmg": 1}, ["quality"]),
        ("Regular anti-tank rifle team", 2, {"anti-tank-rifle": 1}, []),
        ("Regular captain with pistol + 2 men", 3, {"pistol": 1, "rifle": 2}, []),
    ],
)
def test_a_unit_may_be_worded_in_many_ways(line, models, weapons, asked):
    unit, doubted = one(line)
    assert (unit["models"], unit["weapons"], doubted) == (models, weapons, asked)


def test_a_tank_with_no_weapons_listed_is_asked_about_rather_than_left_unarmed():
    unit, doubted = one("Cromwell, regular, 9+, tracked 200 pts")
    assert ("medium-at-gun" in unit["weapons"], doubted) == (True, ["weapons"])


def test_one_price_for_several_units_is_asked_about():
    force = pasted("2x Regular MMG team 100 pts")
    assert [doubt.keys for doubt in force.doubts] == [("points",), ("points",)]


@pytest.mark.parametrize(
    "text",
    ["eggs\nmilk", "Star Squad [90pts]: Veteran, Laser rifle", "Name,A,B,C,D\nLMG squad,1,2,3,4"],
)
def test_other_text_is_not_taken_for_a_list(text):
    with pytest.raises(BadInput, match="no army list"):
        pasted(text)


WORDS = [*TYPED.split(), *EXPORTED.split(), "\n", "\n  ", "99x", "0", "()", "\t", "12+", "loader"]


@seed(2)
@settings(max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=40))
def test_any_jumble_of_a_lists_words_is_read_or_refused(words):
    try:
        force = pasted("Rifle platoon\n" + " ".join(words))
    except BadInput as error:
        assert error.file == "Pasted list"
    else:
        assert all(0 <= doubt.unit < len(force.units) for doubt in force.doubts)
