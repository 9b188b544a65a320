"""Each cell of each chart is changed in turn, and what players read has to follow."""

import inspect
import re
from contextlib import suppress
from itertools import islice

import pytest

from tableside.club.forces import fullest_rulebook
from tableside.engine import BadInput, Rulebook
from tableside.engine.core.rules import Action
from tableside.engine.core.table import Rule
from tableside.engine.declarations.charts import cells
from tableside.engine.declarations.quoting import QUOTE
from tableside.engine.game.registry import game_names
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import adapter
from tableside.sheets.reference import reference
from tests.conformance.random_play import begin, full_setup, random_game

pytestmark = pytest.mark.slow

IN_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
MEASURE = re.compile(r"[+−][0-9]+|[0-9]+[″+]")


def every_cell(rulebook):
    """Chart, row, cell, value and what a club might put there, for numbers, dice and yes or no."""
    for chart in rulebook.charts.values():
        for key, row in chart.printed.items():
            for cell, value in adapter(chart.row_type).dump_python(row, mode="json").items():
                if isinstance(value, bool):
                    yield chart, key, cell, value, not value
                elif isinstance(value, int | float):
                    yield chart, key, cell, value, value + 1
                elif cell != "label" and re.fullmatch(r"[0-9D+*-]*[0-9]\*?", str(value)):
                    yield chart, key, cell, value, "8" if value == "7" else "7"
                elif cell == "when":
                    yield chart, key, cell, value, f"not ({value})"


def corrected(book, charts):
    return Rulebook(book.game, book.chosen.model_copy(update={"charts": charts}))


def printed(rulebook):
    """The body of the sheet, without the marks that any correction brings."""
    return re.sub(r"[≈†§]|\bmark='\w*'", "", str(reference(rulebook).parts))


def repeats(text, value):
    """Whether a text has this number typed into it."""
    number = abs(value) if isinstance(value, int | float) else re.escape(value)
    typed = rf"(?<![\w.])({number}|{IN_WORDS.get(number, number)})(?![\w*])"
    return bool(re.search(typed, QUOTE.sub("", text), re.IGNORECASE))


@pytest.mark.parametrize("game", game_names())
def test_the_sheet_follows_each_cell(game):
    """A cell that a row leaves at its default may mean nothing there, but must show somewhere."""
    book = fullest_rulebook(game)
    before, shown, missed = printed(book), set(), {}
    for chart, key, cell, _, other in every_cell(book):
        written = cell in cells(chart.printed[key])
        last_band = cell == "up_to" and not chart.looked_up and key == list(chart.printed)[-1]
        if last_band or "on screen" in chart.title or (not written and (chart.name, cell) in shown):
            continue
        with suppress(BadInput):
            if printed(corrected(book, {chart.name: {key: {cell: other}}})) != before:
                shown.add((chart.name, cell))
            else:
                missed[chart.name, key, cell] = written
    assert shown
    hidden = {at[::2] for at, written in missed.items() if written or at[::2] not in shown}
    assert not hidden, sorted(hidden)


@pytest.mark.parametrize("game", game_names())
def test_no_label_or_rule_repeats_a_number_that_it_could_quote(game):
    book = fullest_rulebook(game)
    rules = (*book.declared(Rule), *book.declared(Action))
    bodies = {each.body for each in rules} | {c.body for r in book.on_offer for c in r.overrides}
    sources = {body: inspect.getsource(body) for body in bodies if inspect.getdoc(body)}
    stale = set()
    for chart, key, cell, value, _ in every_cell(book):
        if cell not in ("value", "amount") or value in (0, 1, -1, "1"):
            continue
        if repeats(re.sub(r"\(.*\)", "", chart.printed[key].label), value):
            stale.add((chart.name, key, "its label"))
        for body, source in sources.items():
            if f'(table, "{key}"' in source and repeats(body.__doc__, value):
                stale.add((chart.name, key, body.__name__))
    assert not stale, sorted(stale)


def hints(rulebook, battles):
    game, table = rulebook.game, Unattended(rulebook)
    for battle in battles:
        for unit in (None, *(card.unit for card in game.board(table, battle, ()).cards)):
            for offer in game.offers(table, battle, unit):
                options = (option for field in offer.fields for option in field.options)
                yield from ((each.label, each.hint) for each in (offer, *offer.fields, *options))


# Hints whose numbers are in no chart.
FIXED = ("whatever the terrain",)


@pytest.mark.parametrize("game", game_names())
def test_no_button_keeps_its_number_when_every_cell_has_changed(game):
    book, battle = begin(full_setup(game, fullest_rulebook(game).chosen))
    battles = [move.before for move in islice(random_game(book, battle, 0), 0, 40, 2)]
    charts = {}
    for chart, key, cell, value, other in every_cell(book):
        if value and not isinstance(value, bool) and cell != "when":
            with suppress(BadInput):
                chart.corrected({key: {cell: other}})
                charts.setdefault(chart.name, {}).setdefault(key, {})[cell] = other
    kept = set(hints(book, battles)) & set(hints(corrected(book, charts), battles))
    assert [h for _, h in kept if MEASURE.search(h) and not any(each in h for each in FIXED)] == []
