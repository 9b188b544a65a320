import pytest

from tableside.club.files import club_file, gallery, read_club_file
from tableside.club.situation import by_the_book, read_situation
from tableside.engine import ClubRules, Rulebook
from tableside.engine.game.registry import find_game
from tableside.errors import BadInput
from tableside.reading.document import Document
from tests.games.bolt_action.troops import fire, foe, squad

FILE = """\
game = "bolt-action"
club = "Четверг \\"Night\\""
house_rules = ["shaken-morale"]

[charts.weapons.carbine]
label = "Carbine"
range = 18

[charts.to-hit.rain]
label = "rain"
when = "weapon = rifle"
amount = -1

[[own_rules]]
title = "Handy"

[[own_rules.clauses]]
at = "to-hit"
when = "weapon = carbine"
then = [{ do = "add", amount = 1 }]

[[own_rules]]
title = "Shelved"
off = true

[[own_rules.clauses]]
at = "hit"
test = { roll = "d6", modifier = -1 }
then = [{ do = "pin", amount = "D3" }, { do = "remind", text = "Ouch" }]
"""


def read(text, game=None):
    return read_club_file(Document("ours.toml", text.encode()), game)


def test_own_rules_are_on_unless_they_say_otherwise():
    rulebook = read(FILE)
    assert [rule.name for rule in rulebook.house_rules] == ["shaken-morale", "handy"]
    assert rulebook.on_offer[-1].name == "shelved"


def test_a_file_reads_back_as_it_was_written():
    games = map(find_game, ("bolt-action", "alpha-strike", "assault"))
    examples = [file.read_text(encoding="utf-8") for g in games for file in gallery(g).values()]
    for text in (FILE, *examples):
        assert read(club_file(read(text))).chosen == read(text).chosen


def test_an_emptied_cell_stays_empty():
    rules = ClubRules(charts={"bolt-ons": {"light-shield": {"check": None}}})
    (rows,) = read(club_file(Rulebook(find_game("alpha-strike"), rules))).corrected.values()
    assert rows["light-shield"].check is None


def test_a_file_saved_by_a_word_processor_reads_like_a_clean_one():
    typed = FILE.replace('"to-hit"', "“To Hit”").replace("[[own_rules", "[[Own_Rules")
    rulebook = read_club_file(Document("ours.toml", typed.replace("\n", "\r\n").encode("utf-16")))
    assert rulebook.house_rules[-1].summary == read(FILE).house_rules[-1].summary


def test_charts_rows_and_cells_may_be_in_any_case_and_spacing():
    typed = 'game = "bolt-action"\n[charts."To Hit".Point_Blank]\nAmount = 1'
    assert read(typed).chosen.charts == {"to-hit": {"point-blank": {"amount": 1}}}
    with pytest.raises(BadInput, match="line 3"):
        read(typed.replace("= 1", '= "one"'))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "meant"),
    [
        ("house_rules", "house_rulz", 3, "house_rules"),
        ("shaken-morale", "shakn-morale", 3, "shaken-morale"),
        ('to-hit.rain]\nlabel = "rain"', "to-hit.pined]", 9, "pinned"),
        ("to-hit.rain]", "shooting.point-blnak]", 9, "point-blank"),
        ("range = 18", "rnage = 18", 7, "range"),
        ("weapon = rifle", "weapon = rifel", 11, "rifle"),
        ('at = "to-hit"', 'at = "to-hti"', 18, "to-hit"),
        ("weapon = carbine", "weapon = carbin", 19, "carbine"),
        ('when = "weapon = c', 'whem = "weapon = c', 19, "when"),
        ("modifier =", "modifer =", 28, "modifier"),
        ('"remind"', '"remnd"', 29, "remind"),
    ],
)
def test_a_mistake_names_the_line_and_the_likely_word(right, wrong, line, meant):
    with pytest.raises(BadInput, match=f'^ours.toml, line {line}, .*Did you mean "{meant}"'):
        read(FILE.replace(right, wrong))


def test_dice_are_refused_where_a_number_is_not_rolled():
    with pytest.raises(BadInput, match=r"line 7, .* should be a whole number\.$"):
        read(FILE.replace("range = 18", 'range = "2D6"'))


def test_a_file_for_another_game_is_refused():
    with pytest.raises(BadInput, match="are for Bolt Action"):
        read(FILE, find_game("assault"))


def test_a_situation_lies_over_the_club_and_the_book_has_neither():
    data = {
        "game": "bolt-action",
        "units": [squad(models=1), foe()],
        "actions": [fire()],
        "charts": {"to-hit": {"rain": {"amount": -2}}},
    }
    assert str(read_situation(data, read(FILE)).odds().subjects["Foe"]["pins"]["1"]) == "1/6"
    assert str(by_the_book(data, read(FILE)).subjects["Foe"]["pins"]["1"]) == "1/2"
