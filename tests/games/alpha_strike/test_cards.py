import pytest

from tableside.errors import BadInput, adapter, validated
from tableside.games.alpha_strike.cards import (
    MINIMAL,
    NO_DAMAGE,
    Card,
    Damage,
    parse_damage_line,
    parse_move,
    parse_specials,
    point_value,
    tmm_for,
)
from tests.games.alpha_strike.support import MECH, one_on_one


@pytest.mark.parametrize(
    ("text", "ground", "jump", "motive"),
    [
        ('10"j', 10, 10, "legs"),
        ('14"/6"j', 14, 6, "legs"),
        ("8″ h / 4″ j", 8, 4, "hover"),
        ('2"f/6"s', 2, 0, "foot"),
        ('12\\"w(b)', 12, 0, "wheeled"),
        (6, 6, 0, "legs"),
        ("0.2k", 0, 0, "thrust"),
    ],
)
def test_a_move_gives_its_speeds_and_motive_type(text, ground, jump, motive):
    move = parse_move(text)
    assert (move.ground, move.jump, move.motive) == (ground, jump, motive)


def test_tmm_follows_the_move_at_each_boundary():
    inches = (0, 4, 5, 8, 9, 12, 13, 18, 19, 34, 35)
    assert [tmm_for(each) for each in inches] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


def test_minimal_damage_is_a_value_of_its_own():
    assert parse_damage_line("2/0*/-") == (Damage(2), MINIMAL, NO_DAMAGE)
    assert MINIMAL
    assert not MINIMAL.halved()


def test_specials_keep_their_brackets_and_values():
    specials = parse_specials("TUR(1/1/0, AMS, ARTLTC-2), HT1/-/--, IF0*, CT2.5D1, RSD, XYZ9")
    assert list(specials) == ["TUR", "HT", "IF", "CT", "RSD", "XYZ"]
    assert specials["TUR"].inner["ARTLTC"].number == 2
    assert specials["HT"].values == (Damage(1), NO_DAMAGE, NO_DAMAGE)
    assert specials["IF"].at(0) == MINIMAL
    assert (specials["CT"].number, specials["RSD"].number) == (2.5, 1)


@pytest.mark.parametrize(
    ("pv", "skill", "cost"),
    [
        (35, 6, 27),
        (39, 2, 55),
        (7, 3, 8),
        (8, 3, 10),
        (13, 3, 16),
        (14, 5, 13),
        (15, 5, 13),
        (25, 5, 22),
        (1, 10, 1),
        (52, 4, 52),
    ],
)
def test_skill_changes_the_point_value_as_published(pv, skill, cost):
    assert point_value(pv, skill) == cost


def test_a_card_reads_back_as_it_was_written():
    keys = MECH | {"name": "Kiln", "damage": "2/0*/0", "specials": "IF0*, TUR(1/1/-,AMS)"}
    card = validated(Card, keys)
    assert validated(Card, adapter(Card).dump_python(card, mode="json")) == card


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"move": "fast"}, "move.*not a move"),
        ({"damage": "3/3"}, "damage.*short, medium and long"),
        ({"type": "AF", "move": "5a"}, "Hunter.*only ground combat"),
        ({"type": "CV", "heat": 1}, "tracks no heat"),
        ({"name": "Quarry"}, "two units are called"),
        ({"at": [1]}, "at: this is not a position"),
        ({"at": "far"}, "at: .*not a hex"),
        ({"riding": "Quarry"}, "cannot ride"),
    ],
)
def test_a_unit_that_cannot_be_fielded_is_refused_plainly(keys, words):
    with pytest.raises(BadInput, match=words):
        one_on_one(None, None, MECH | {"name": "Hunter 2", "side": "Blue"} | keys)
