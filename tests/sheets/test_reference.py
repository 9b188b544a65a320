"""The quick reference is the rulebook that the referee runs on."""

import re

import pytest

from tableside.club.files import gallery, read_club_file
from tableside.engine import Chart, ClubRules, Layout, Rulebook
from tableside.engine.declarations.charts import ConditionalChart
from tableside.engine.declarations.condition_syntax import parse, terms
from tableside.engine.game.registry import find_game, game_names
from tableside.engine.rulebook.rulebook import load_what_fits
from tableside.reading.document import Document
from tableside.sheets.model import Grid, HeadedStep, HouseRuleBox, Paragraph
from tableside.sheets.paper import Paper
from tableside.sheets.printing import as_html, as_pdf
from tableside.sheets.reference import reference
from tests.games.alpha_strike.support import one_on_one
from tests.match.skirmish import Skirmish
from tests.sheets.reading import pages, says

BOOKS_FAILURE = "A unit that fails the check for its casualties is destroyed."


def sheet_of(game, *house_rules, **keys):
    return reference(Rulebook(find_game(game), ClubRules(house_rules=house_rules, **keys)))


def blocks(sheet, kind):
    return [block for part in sheet.parts for block in part.blocks if isinstance(block, kind)]


def lines(sheet, title):
    """A chart, as (label, remark, its cells' text, mark)."""
    (grid,) = (each for each in blocks(sheet, Grid) if each.title == title)
    return [
        (line.label, line.remark, " ".join(s.text for cell in line.cells for s in cell), line.mark)
        for line in grid.lines
    ]


def differences(sheet):
    return [(each.subject, each.book, each.club) for each in sheet.differences]


def fullest(game):
    """Every house rule that can be played with the others."""
    return [
        each.name for each in find_game(game).house_rules if each.name != "multiple-attack-rolls"
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize(("paper", "width"), [(Paper.A4, 595), (Paper.LETTER, 612)])
def test_it_is_two_to_four_pages_with_no_house_rule_or_with_all(game, paper, width):
    for sheet in (sheet_of(game), sheet_of(game, *fullest(game))):
        pdf = as_pdf(sheet, paper)
        assert 2 <= len(pages(pdf.data)) <= 4
        assert round(pages(pdf.data)[0].mediabox.width) == width
        assert not pdf.warning


@pytest.mark.parametrize("game", game_names())
def test_an_outline_has_every_chart_and_each_rule_once_in_words(game):
    rulebook = Rulebook(find_game(game))
    entries = [entry for each in rulebook.game.outline.sections for entry in each.entries]
    at_the_table = {chart for chart in rulebook.declared(Chart) if "on screen" not in chart.title}
    assert {e.chart for e in entries if isinstance(e, Layout)} == at_the_table
    rules = [entry[1] for entry in entries if isinstance(entry, tuple)]
    assert len(set(rules)) == len(rules)
    assert [rule for rule in rules if not rule.__doc__ or "`" in rule.__doc__] == []


@pytest.mark.parametrize("game", game_names())
def test_every_sentence_of_a_house_rule_is_printed_once(game):
    for house_rule in find_game(game).house_rules:
        rulebook = Rulebook(find_game(game), ClubRules(house_rules=[house_rule.name]))
        sheet = reference(rulebook)
        printed = [each.text for each in blocks(sheet, Paragraph)]
        printed += [text for each in blocks(sheet, HouseRuleBox) for text in each.texts]
        printed += [f"{each.heading}: {' '.join(each.texts)}" for each in blocks(sheet, HeadedStep)]
        unmarked = [re.sub("[≈†]", "", text) for text in printed]
        assert {unmarked.count(text) for text in house_rule.text_in(rulebook)} == {1}


def test_a_long_house_rule_is_headed_steps_in_the_order_of_play():
    sheet = sheet_of("alpha-strike", "bolt-on-equipment")
    headings = [each.heading for each in blocks(sheet, HeadedStep)]
    assert headings == ["Before play", "Moving", "Drones", "Firing", "When hit", "End Phase"]
    assert "<h3>When hit</h3><ul><li>Once a turn" in as_html(sheet, Paper.A4)


def test_a_replacement_takes_the_paragraphs_place_and_the_book_goes_into_the_table():
    book = sheet_of("bolt-action")
    club = sheet_of("bolt-action", "shaken-morale", options={"shaken-morale": {"distance": 9}})
    before, after = book.parts[1].blocks, club.parts[1].blocks
    place = [getattr(each, "text", "") for each in before].index(BOOKS_FAILURE)
    assert "retreats 9″" in after[place].texts[0]
    assert BOOKS_FAILURE not in [each.text for each in blocks(club, Paragraph)]
    assert differences(club)[0][:2] == ("Shaken, not broken", BOOKS_FAILURE)
    assert differences(club)[1] == ("Retreat, in inches", "Usually: 12", "9")
    assert not book.differences


@pytest.mark.slow
def test_a_house_rule_changes_the_pdf():
    book, club = (
        as_pdf(sheet_of("bolt-action", *names), Paper.A4).data for names in ((), ("shaken-morale",))
    )
    for words in ("This club", "goes Down and is Shaken"):
        assert says(club, words)
        assert not says(book, words)


def test_a_paragraph_that_a_house_rule_adjusts_carries_its_number():
    sheet = sheet_of("bolt-action", "shaken-morale", "hq-recce-spotting")
    marked = {each.lead: each.changed_by for each in blocks(sheet, Paragraph)}
    assert (marked["Spotters."], marked["Keeping orders."], marked["Fire."]) == ([2], [1], [])


def test_a_rule_without_code_stands_beside_the_paragraph_that_it_changes():
    game = find_game("bolt-action")
    sheet = reference(read_club_file(Document.open(gallery(game)["attacker-first"]), game))
    (part,) = (
        each for each in sheet.parts if any(isinstance(b, HouseRuleBox) for b in each.blocks)
    )
    assert part.title == "Close quarters"
    assert differences(sheet)[0][1].startswith("Both sides strike at once")
    assert says(as_pdf(sheet, Paper.A4).data, "the attacker strikes first")


def test_an_option_that_the_rules_text_does_not_mention_is_added_to_it():
    options = {"bolt-on-equipment": {"drones_jammed": True, "loss_on": 6}}
    sheet = sheet_of("alpha-strike", "bolt-on-equipment", options=options)
    added = [each.text for each in blocks(sheet, Paragraph) if each.text.startswith("At this")]
    assert added == ["At this club: Enemy ECM stops a drone from spotting – yes."]


def test_a_correction_is_marked_in_its_chart_summed_up_and_printed():
    sheet = sheet_of("alpha-strike", charts={"terrain": {"woods": {"value": 7}}})
    assert ("Woods", "", "7", "club") in lines(sheet, "Terrain: extra inches for each inch")
    assert differences(sheet) == [("Terrain: extra inches for each inch: woods", "1", "7")]
    assert says(as_pdf(sheet, Paper.A4).data, "Woods § 7")


def test_a_number_that_the_text_gives_is_marked_there_and_not_listed_again():
    sheet = sheet_of("alpha-strike", charts={"distances": {"sight": {"value": 50}}})
    assert says(as_pdf(sheet, Paper.A4).data, "Sight reaches 50″§.")
    assert "Line of sight" not in [line.label for g in blocks(sheet, Grid) for line in g.lines]


def test_a_summary_that_an_edit_has_left_behind_is_not_printed():
    def summed_up(amount):
        clause = {"at": "damage-taken", "then": [{"do": "set", "amount": amount}]}
        rule = {"title": "Wild", "summary": "Damage is D2.", "clauses": [clause]}
        return sheet_of("alpha-strike", "wild", own_rules=[rule]).differences[0].club

    assert summed_up("D2") == "Damage is D2."
    assert summed_up("D3").endswith("make it D3.")


def test_a_rule_that_could_not_be_loaded_is_named_under_the_heading():
    sheet = reference(
        load_what_fits(find_game("alpha-strike"), ClubRules(house_rules=["fog-of-war"]))
    )
    assert says(as_pdf(sheet, Paper.A4).data, "fog-of-war")
    assert "fog-of-war" in as_html(sheet, Paper.A4)


def test_a_clubs_own_modifier_spells_out_its_condition():
    row = {"label": "dazzle", "when": "not (rear or has-prb)", "amount": -1, "per": "tmm"}
    sheet = sheet_of("alpha-strike", charts={"to-hit": {"dazzle": row}})
    said = "unless the attack is from the rear or the attacker has PRB; times the TMM of the target"
    assert ("Dazzle", said, "−1 each", "club") in lines(sheet, "Attack modifiers")


def test_every_part_of_our_own_conditions_prints_unless_the_label_is_all_of_it():
    said = {line[0]: line[1] for line in lines(sheet_of("alpha-strike"), "Attack modifiers")}
    assert said["Stealth armour at short range"] == (
        "if the target has STL and the attack is not physical and the range is short"
        " and the target is battle armour"
    )
    assert said["IndustrialMech without AFC"] == (
        "if the attacker is an IndustrialMech and lacks AFC"
    )
    assert said["Night"] == said["Target is battle armour"] == ""


@pytest.mark.parametrize("game", game_names())
def test_every_word_in_a_chart_has_a_meaning_to_print(game):
    charts = Rulebook(find_game(game)).charts.values()
    wordless = {
        (chart.name, term.word)
        for chart in charts
        if isinstance(chart, ConditionalChart)
        for row in chart.printed.values()
        for term in terms(parse(f"({row.when}) and {row.per}" if row.per else row.when))
        if term.word not in chart.vocabulary.meanings
    }
    assert not wordless


def test_a_2d6_table_starts_at_2_and_notes_what_a_modifier_may_bring():
    (table,) = (g for g in blocks(sheet_of("alpha-strike"), Grid) if g.title.startswith("'Mech"))
    assert (table.lines[0].cells[0][0].text, table.lines[0].label) == ("2", "Ammo hit")
    assert table.note == "Modified to 1 or less: No critical hit."


def test_like_results_share_a_line_and_a_corrected_result_is_renamed():
    sheet = sheet_of("alpha-strike", charts={"vehicle-criticals": {"3": {"result": "weapon"}}})
    shown = [(line[2], line[0]) for line in lines(sheet, "Vehicle critical hits (2D6)")]
    assert shown[1:4] == [
        ("3", "Weapon hit"),
        ("4–5", "Fire control hit"),
        ("6–8", "No critical hit"),
    ]


def test_guesses_are_marked_by_the_row_or_by_the_chart():
    sheet = sheet_of("bolt-action", "smoke-scatter")
    marks = {line[0]: line[3] for line in lines(sheet, "Leaders")}
    assert marks == {"Company commander": "assumed", "Officer": "unchecked", "Command vehicle": ""}
    assert {each.title: each.mark for each in blocks(sheet, Grid)}[
        "Smoke, each turn (D6)"
    ] == "assumed"
    assert [each.mark for each in sheet.differences] == ["", "assumed"]


def test_symbol_dice_are_drawn_in_their_colours():
    sheet = sheet_of("assault")
    grids = {each.title: each for each in blocks(sheet, Grid)}
    forest = next(line for line in grids["Cover"].lines if line.label == "Heavy forest")
    assert [span.die for span in forest.cells[0]] == ["yellow", "yellow", "green"]
    assert [span.die for span in grids["Dice faces"].lines[0].cells[0]] == ["red"] * 6
    assert 'data-colour="yellow"' in as_html(sheet, Paper.A4)


def test_a_game_with_no_outline_prints_its_rules_and_charts():
    rulebook = Rulebook(Skirmish())
    pdf = as_pdf(reference(rulebook), Paper.A4).data
    titles = [chart.title for chart in rulebook.declared(Chart)]
    assert titles
    assert all(says(pdf, title) for title in titles)


def test_a_markers_rule_is_flagged_where_it_acts_and_not_where_the_marker_runs_out():
    mark = {"at": "damaged", "then": [{"do": "mark", "marker": "Dazed"}]}
    slow = {"at": "move", "when": "marker = dazed", "then": [{"do": "add", "amount": -2}]}
    rules = ClubRules(house_rules=["daze"], own_rules=[{"title": "Daze", "clauses": [mark, slow]}])
    sheet = reference(Rulebook(find_game("alpha-strike"), rules))
    blocks = (block for part in sheet.parts for block in part.blocks)
    assert [each.lead for each in blocks if getattr(each, "changed_by", ())] == ["Hits and heat."]
    assert sheet.differences[0].club.endswith("add −2″ to its move.")


def test_a_clubs_table_prints_as_a_chart():
    sheet = reference(
        read_club_file(Document.open(gallery(find_game("bolt-action"))["light-air-strikes"]))
    )
    assert lines(sheet, "Strafing") == [
        ("It takes 1 pin.", "", "4–5", ""),
        ("It takes 2 pins.", "", "6", ""),
    ]


def test_only_the_abilities_that_the_forces_carry_are_printed():
    duel = one_on_one({"specials": "TSMX"})
    ((title, words, _, mark),) = lines(reference(duel.rulebook, [duel.battle]), "In these forces")
    assert (title, mark) == ("Prototype TSM", "unchecked")
    assert "1 more damage" in words
    plain = one_on_one()
    assert "Abilities" not in [p.title for p in reference(plain.rulebook, [plain.battle]).parts]
