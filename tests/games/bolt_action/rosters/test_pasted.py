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
        ("Squad\tRegular\t5 men\t60", 5, {"rifle": 5}, []),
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
        ("MMG team, regular, 6 men, 2 MMGs", 6, {"mmg": 2}, []),
        ("Cavalry squad, regular, 6 men with carbines", 6, {"cavalry-carbine": 6}, []),
        ("Squad, regular, 6 men with M1 carbines", 6, {"rifle": 6}, []),
        ("LMG squad of 8, regular", 8, {"lmg": 1, "rifle": 6}, []),
        ("Bazooka team, regular, 2 men with pistols", 2, {"bazooka": 1}, []),
        ("Sniper team, veteran, SMG", 2, {"rifle": 1}, ["weapons"]),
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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("words", "models", "weapons"),
    [
        ("NCO + 7", 8, {"rifle": 8}),
        ("NCO and seven men", 8, {"rifle": 8}),
        ("NCO+7 with rifles", 8, {"rifle": 8}),
        ("1 NCO, 7 men", 8, {"rifle": 8}),
        ("8 men, NCO with SMG", 8, {"smg": 1, "rifle": 7}),
        ("8 men, no LMG", 8, {"rifle": 8}),
        ("8 men without an LMG", 8, {"rifle": 8}),
        ("8 men, all SMG", 8, {"smg": 8}),
        ("8 men, LMG, rest SMGs", 8, {"lmg": 1, "smg": 6}),
        ("8 men with SMGs, two panzerfausts", 8, {"smg": 8, "panzerfaust": 2}),
        ("8 men, LMG (+15 pts)", 8, {"lmg": 1, "rifle": 6}),
        ("8 men with 2 LMGs", 8, {"lmg": 2, "rifle": 4}),
        ("8 men, 3 with SMGs", 8, {"smg": 3, "rifle": 5}),
        ("8-man, SMG x2", 8, {"smg": 2, "rifle": 6}),
        ("8 men 2 SMG/1 LMG", 8, {"smg": 2, "lmg": 1, "rifle": 4}),
        ("9 men including NCO w/ SMG, no AT grenades", 9, {"smg": 1, "rifle": 8}),
        ("Sgt + 9", 10, {"rifle": 10}),
    ],
)
def test_a_squads_men_and_weapons_may_be_typed_in_many_ways(words, models, weapons):
    unit, doubted = one(f"Squad, regular, {words} - 95 pts")
    assert (unit["models"], unit["weapons"], unit["points"]) == (models, weapons, 95)
    assert doubted == []


@pytest.mark.parametrize(
    "words",
    [
        "8 men, LMG 2",
        "8 men, LMG or SMG",
        "8 men, every second man SMG",
        "8 men, non-veteran",
        "8 men, LMGs",
        "8 men, rifles, SMGs",
        "8 men, 2 spare",
        "8 men, 10 men",
        "8 men, no rifles",
        "8 men, no NCO",
        "8 men, not stubborn",
        "8 men, all SMG but one",
        "8 men, LMG, x2",
        "3 men, 9 SMGs",
        "NCO with SMG, 7 men",
        "8 men\nadd 3 later",
    ],
)
def test_a_number_or_a_no_that_was_not_used_is_asked_about(words):
    assert one(f"Squad, regular, {words}")[1]


@pytest.mark.parametrize(
    "words",
    [
        "sergeant + 9, half with SMGs",
        "10 men, half the men with SMGs",
        "10 men, some have SMGs",
        "10 men, mostly SMGs",
        "10 men with a few SMGs",
    ],
)
def test_a_share_of_the_men_is_not_taken_for_all_of_them(words):
    unit, doubted = one(f"Paratroopers, veteran, {words} - 150 pts")
    assert (unit["models"], unit["weapons"]) == (10, {"smg": 1, "rifle": 9})
    assert doubted


@pytest.mark.parametrize(
    ("words", "men"), [("8 men, NCO and 2 men with SMGs", 8), ("10 men, 2 SMG (NCO + 1), LMG", 10)]
)
def test_saying_who_carries_what_does_not_add_to_a_stated_total(words, men):
    unit, doubted = one(f"Grenadiers, regular, {words}")
    assert (unit["models"], bool(doubted)) == (men, True)


@pytest.mark.parametrize(("words", "men"), [("a dozen", 12), ("half a dozen", 6)])
def test_dozens_are_counted(words, men):
    assert one(f"Grenadiers, regular, {words} men")[0]["models"] == men


def test_a_plural_weapon_arms_a_commander_and_his_man():
    unit, doubted = one("Platoon commander, regular + 1 man, SMGs - 48 pts")
    assert (unit["models"], unit["weapons"], doubted) == (2, {"smg": 2}, [])


@pytest.mark.parametrize(
    "line",
    [
        "2 regular medium mortars",
        "Two medium mortar teams, regular",
        "Medium mortar team, regular x2",
        "Medium mortar team x2, regular",
        "Regular medium mortar team (x2)",
    ],
)
def test_several_of_a_unit_share_their_price(line):
    force = pasted(f"Rifle platoon\n{line} - 90 pts")
    assert [(each["weapons"], each["points"]) for each in force.units] == [
        ({"medium-mortar": 1}, 45)
    ] * 2


def test_a_tank_with_only_an_extra_listed_is_offered_its_guns_too():
    unit, doubted = one("Sherman, regular, 9+, tracked, with pintle HMG - 220 pts")
    assert unit["weapons"] == {"medium-at-gun": 1, "coaxial-mmg": 1, "mmg": 1, "hmg": 1}
    assert doubted == ["weapons"]


def test_bold_names_and_a_detail_that_is_not_set_in():
    force = pasted(
        "**Rifle Platoon**\n**Platoon Commander** - Regular - 30 pts\nOfficer with SMG\n"
        "**Grenadier Squad** - Veteran - 140 pts\n**Panzerschreck Team** - Regular - 80 pts"
    )
    assert [unit["points"] for unit in force.units] == [30, 140, 80]
    assert force.units[0]["weapons"] == {"smg": 1}


def test_easy_armys_printed_tables_are_read_row_by_row():
    force = pasted(
        "Rifle Platoon\nRifle Squad (Army book page 1)\tRegular\t90\n"
        "Qty\tWeapons\tRange\tShots\tPenetration\tSpecial Rules\n"
        '7\tInfantry with Rifle\t24"\t1\tn/a\n1\tNCO with Submachine gun\t12"\t2\tn/a\tAssault\n'
        "Scout\tVeteran\t70\nQty\tVehicle\tType\tTrans\tDV\n1\tScout\tWheeled\t-\t7+\tRecce\n"
        '\tTurret-mounted HMG\t48"\t3\t+1'
    )
    squad, car = force.units
    assert (squad["models"], squad["weapons"]) == (8, {"rifle": 7, "smg": 1})
    assert (car["armour"], car["weapons"], car["traits"]) == (7, {"hmg": 1}, ["recce"])
    assert force.doubts == []


def test_a_pdf_is_refused_with_what_to_export_instead():
    with pytest.raises(BadInput, match=r"a PDF cannot be read.*Easy Army, add \?ps=1"):
        read_force(Document("list.pdf", b"%PDF-1.7\n\x00\x01\x02\x03\x04\x05"))
