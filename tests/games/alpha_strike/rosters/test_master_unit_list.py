"""Each trap in the Master Unit List's data, on invented cards."""

import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tableside.club.forces import read_force
from tableside.errors import BadInput, validated
from tableside.games.alpha_strike.cards import MINIMAL, Card
from tableside.reading.document import Document

HERON = {
    "Id": 90001,
    "Name": "Heron HRN-1",
    "Tonnage": 45,
    "Role": {"Id": 1, "Name": "Skirmisher"},
    "Skill": 0,
    "BFType": "BM",
    "BFSize": 2,
    "BFMove": '10"',
    "BFTMM": 0,
    "BFArmor": 5,
    "BFStructure": 4,
    "BFDamageShort": 2,
    "BFDamageMedium": 1,
    "BFDamageLong": 0,
    "BFDamageLongMin": False,
    "BFDamageExtreme": 0,
    "BFOverheat": 1,
    "BFPointValue": 27,
    "BFAbilities": "CASE,IF1",
}


def library(*cards):
    reply = {"Units": [HERON | card for card in cards], "Search": {}, "Crumbs": []}
    return read_force(Document("quicklist.json", json.dumps(reply).encode()))


def card(**changes):
    return validated(Card, library(changes).units[0])


def test_a_card_becomes_our_keys_and_says_where_it_came_from():
    force = library({})
    assert force.library
    assert force.units == [
        {
            "name": "Heron HRN-1",
            "type": "BM",
            "role": "Skirmisher",
            "pv": 27,
            "size": 2,
            "move": '10"',
            "damage": "2/1/0",
            "overheat": 1,
            "armour": 5,
            "structure": 4,
            "specials": "CASE,IF1",
            "tonnage": 45,
            "mul_id": 90001,
            "source": "Master Unit List",
        }
    ]


def test_a_tmm_and_a_skill_of_zero_mean_nothing():
    assert (card().printed_tmm, card().skill) == (2, 4)


def test_minimal_damage_survives_the_import_under_the_misspelt_key_too():
    assert card(BFDamageLongMin=True).damage[2] == MINIMAL
    assert card(BFDamageExtemeMin=True).damage[3] == MINIMAL


def test_each_blank_or_malformed_card_is_reported_and_the_others_are_kept():
    blank = {"Name": "Ghost", "BFType": None, "BFMove": "", "BFStructure": 0, "BFPointValue": 0}
    force = library(blank, {}, {"Name": "Odd", "BFMove": "fast"}, {"BFSize": "big"})
    assert len(force.units) == 1
    assert force.warnings[0] == "Card 1, Ghost, is left out: its card is blank."
    assert force.warnings[1].startswith("Card 3, Odd, is left out: move: fast is not a move")
    assert '"big" is not a number' in force.warnings[2]


def test_a_reply_with_no_usable_card_is_refused_with_the_first_reason():
    with pytest.raises(BadInput, match=r"no card that can be read.*blank"):
        library({"BFStructure": 0, "BFPointValue": 0})


def test_small_untidinesses_are_put_right():
    tidy = card(BFType="bm", Name=" Heron  HRN-1 ", Tonnage=0.4, BFAbilities=None)
    assert (tidy.type, tidy.name, tidy.tonnage, tidy.specials) == ("BM", "Heron HRN-1", 0.4, {})


@pytest.mark.parametrize(
    ("kind", "move"), [("BD", '0"'), ("AF", "5a"), ("SV", "2i"), ("JS", "0.2k")]
)
def test_buildings_and_aircraft_are_read_but_not_playable(kind, move):
    assert "only ground combat" in card(BFType=kind, BFMove=move).unplayable


@pytest.mark.parametrize(
    ("move", "ground", "jump"),
    [
        ('10"j', 10, 10),
        ('14"/6"j', 14, 6),
        ('12"h/4"j', 12, 4),
        ('2"f/4"s', 2, 0),
        ('8"w(b)', 8, 0),
    ],
)
def test_each_way_of_moving_keeps_its_own_speed(move, ground, jump):
    read = card(BFMove=move).move
    assert (read.ground, read.jump) == (ground, jump)


@pytest.mark.parametrize(
    ("abilities", "count"),
    [
        ("SRCH,TUR(1/1/0,AMS,ARTLTC-2)", 2),
        ("TUR(ARTSC-1)", 1),
        ("TUR1(1/1/-),TUR2(2/2/-,IF1)", 2),
        ('IF0*,HT1/-/--,RSD,CT100D1,CT0.5,IT2.5,LAM(36"g/6a)', 7),
    ],
)
def test_odd_specials_are_all_kept(abilities, count):
    specials = card(BFAbilities=abilities).specials.values()
    assert (len(specials), ",".join(each.text for each in specials)) == (count, abilities)


@pytest.mark.parametrize("abilities", ["CASE,TUR(1/1/0,AMS", "CASE),TUR(1/1/0,AMS)"])
def test_unbalanced_brackets_are_mended_and_reported(abilities):
    force = library({"BFAbilities": abilities})
    assert force.units[0]["specials"] == "CASE, TUR(1/1/0,AMS)"
    assert "do not pair up" in force.warnings[0]


def test_namesakes_stay_apart_by_their_ids():
    assert [unit["mul_id"] for unit in library({}, {"Id": 90002}).units] == [90001, 90002]


@pytest.mark.slow
@seed(3)
@settings(max_examples=300, deadline=None, database=None)
@given(
    st.sampled_from(list(HERON)),
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.lists(st.integers(), max_size=2)
    | st.text('0123456789"/*-,().jtTUR é', max_size=12),
)
def test_any_value_anywhere_costs_at_most_its_own_card(key, value):
    force = library({key: value}, {})
    assert len(force.units) == 2 or "is left out" in force.warnings[0]
    assert all(validated(Card, unit).structure > 0 for unit in force.units)


def test_the_values_of_an_atlas_as7_d_give_its_published_card():
    damage = {"BFDamageShort": 5, "BFDamageMedium": 5, "BFDamageLong": 2, "BFOverheat": 0}
    atlas = card(BFPointValue=52, BFSize=4, BFMove='6"', BFArmor=10, BFStructure=8, **damage)
    assert str(atlas) == 'BM size 4 · 6", TMM 1 · 5/5/2 · A10 S8 · skill 4 · 52 PV'
