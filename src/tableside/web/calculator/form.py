"""The calculator's form: read back, and filled in for templates/calculator/panel.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from starlette.datastructures import FormData

from tableside.club.matchups import SIDES, Comparison, Matchup, state_fields
from tableside.engine import DESTROYED, Field, Force, Game, Rulebook, options_of
from tableside.engine.game.calculator import Keys
from tableside.engine.odds.odds import Odds, sorted_outcomes
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput, validated
from tableside.store.club_store import ClubStore
from tableside.web.forces.editor import ForceEditor, checksum
from tableside.web.widgets.fields import read_fields, text
from tableside.web.widgets.form_errors import reason
from tableside.web.widgets.toggles import read_tapped, toggle_fields

LONGEST_MENU = 60  # units; a longer list is searched
_CATALOGUE = "catalogue"


class UnitLists:
    """The lists that units can be picked from, by the key that a form sends."""

    def __init__(self, store: ClubStore, game: Game[Any]) -> None:
        self._store = store
        self._saved = {f"saved-{each.id}": each for each in store.listed(game.name, "force")}
        self._ours = {f"bundled-{force.name}": force for force in game.armoury.bundled()}
        self._ours[_CATALOGUE] = game.armoury.catalogue()
        self.names = {key: each.name for key, each in self._saved.items()}
        self.names |= {key: force.name for key, force in self._ours.items()}

    def picked(self, form: FormData, slot: int) -> tuple[str, Force]:
        """The list that the form names; or else one of ours, a different one for each slot."""
        key = text(form, f"list.{slot}")
        if key in self._saved:
            return key, validated(Force, self._store.get("force", self._saved[key].id))
        if key not in self._ours:
            key = list(self._ours)[slot % len(self._ours)]
        return key, self._ours[key]


@dataclass
class UnitPanel:
    """One unit's part of the form. Its inputs are named after the unit, and go when it does."""

    title: str
    source: str
    search: str | None = None  # None where the list is short enough to show whole
    menu_name: str = ""
    menu: dict[int, str] = field(default_factory=dict)
    place: int = 0
    summary: str = ""
    state: Sequence[Field] = ()
    card: Sequence[Field] = ()


@dataclass(frozen=True)
class PairedChart:
    """One measure, with a chance for each rulebook beside each outcome."""

    subject: str
    measure: str
    now: str | None
    rows: dict[str, list[Fraction]]

    @property
    def means(self) -> list[float]:
        """Of a measure that counts something, leaving out the times that the unit is gone."""
        rows = {outcome: row for outcome, row in self.rows.items() if outcome != DESTROYED}
        if not all(map(str.isdecimal, rows)):
            return []
        columns = list(zip(*rows.values(), strict=True))
        if not all(map(sum, columns)):
            return []
        return [
            float(sum(int(n) * chance for n, chance in zip(rows, each, strict=True)) / sum(each))
            for each in columns
        ]


@dataclass
class Calculator:
    """All that the panel shows. It is filled in as far as the first problem allows."""

    rulebook: Rulebook
    lists: dict[str, str]
    settings: list[Field] = field(default_factory=list)
    panels: list[UnitPanel] = field(default_factory=list)
    inputs: list[Field] = field(default_factory=list)
    hidden: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    comparison: Comparison | None = None
    columns: dict[str, Odds] = field(default_factory=dict)
    charts: list[PairedChart] = field(default_factory=list)
    problem: str = ""

    @property
    def as_the_book(self) -> bool:
        """The club has rules of its own, and they make no difference here."""
        odds = [each.subjects for each in self.columns.values()]
        return len(odds) == 2 and odds[0] == odds[1]


def read_calculator(store: ClubStore, rulebook: Rulebook, form: FormData) -> Calculator:
    """The calculator as the form has it, under these rules. An empty form gives a first example."""
    sources = UnitLists(store, rulebook.game)
    shown = Calculator(rulebook, sources.names)
    usual = rulebook.game.staging.settings(Unattended(rulebook))
    given = _still_valid(usual, form, "setting.")
    settings = {each.name: given[each.name] for each in usual if _is_changed(each, given)}
    shown.settings = _named(usual, "setting.", settings)
    units = []
    for slot, title in enumerate(SIDES):
        key, force = sources.picked(form, slot)
        shown.panels.append(UnitPanel(title, key))
        try:
            units.append(_unit(shown.panels[slot], ForceEditor(force, rulebook), form, slot))
        except BadInput as error:
            shown.problem = shown.problem or f"{title}: {reason(error)}"
    try:
        if not shown.problem:
            attacker, target = units
            _compare(shown, Matchup(rulebook, attacker, target, settings), form)
    except BadInput as error:
        shown.problem = reason(error)
    return shown


def _unit(panel: UnitPanel, editor: ForceEditor, form: FormData, slot: int) -> Keys:
    force, rulebook = editor.force, editor.rulebook
    assert rulebook
    if len(force.units) > LONGEST_MENU:
        panel.search = text(form, f"find.{slot}")
    places = editor.search(panel.search or "")[:LONGEST_MENU]
    if not places:
        raise BadInput("no unit was found. Pick another list, or search for something else.")
    panel.menu = {place: str(force.units[place].get("name")) for place in places}
    panel.menu_name = f"unit.{slot}.{panel.source}"
    # The second of a list is more often a fighting unit than the first, its commander.
    given = text(form, panel.menu_name)
    usual = places[0] if panel.search else places[:2][-1]
    panel.place = next((place for place in places if str(place) == given), usual)
    listed = force.units[panel.place]
    prefix = f"{slot}.{checksum(listed)}."

    card = editor.unit_form(listed)
    panel.card = _named(card, f"card.{prefix}", {})  # to show if what was typed is unreadable
    typed = read_fields(card, form, f"card.{prefix}")
    panel.card = _named(card, f"card.{prefix}", typed)
    unit = force.settings | editor.corrected(listed, typed)
    panel.summary = editor.summary(unit)

    state = state_fields(rulebook, unit)
    panel.state = _named(state, f"state.{prefix}", {})
    given_state = _still_valid(state, form, f"state.{prefix}")
    panel.state = _named(state, f"state.{prefix}", given_state)
    return unit | {f.name: given_state[f.name] for f in state if _is_changed(f, given_state)}


def _is_changed(usual: Field, values: Keys) -> bool:
    return values.get(usual.name) not in (None, usual.value)


def _still_valid(fields: Sequence[Field], form: FormData, prefix: str) -> Keys:
    """What was tapped, less what a change further up the form has taken off the menu."""
    values: Keys = {}
    for each in fields:
        try:
            values |= read_fields([each], form, prefix)
        except BadInput:
            if each.kind == "number":
                raise
    return values


def _named(fields: Sequence[Field], prefix: str, values: Keys) -> list[Field]:
    return [f.but(name=prefix + f.name, value=values.get(f.name, f.value)) for f in fields]


def _compare(shown: Calculator, matchup: Matchup, form: FormData) -> None:
    offers = {offer.label: offer for offer in matchup.offers}
    labels = options_of({label: label for label in offers})
    action = Field("action", "Action", "pick", labels, next(iter(offers)))
    action = action.but(value=_still_valid([action], form, "").get("action") or action.value)
    offer = offers[action.value]
    shown.notes, shown.inputs = matchup.notes(), [action, *_named(offer.fields, "own.", {})]
    given = _still_valid(offer.fields, form, "own.")
    tapped = read_tapped(form)
    values = {name: value for name, value in given.items() if value is not None}
    shown.comparison = comparison = matchup.compare(offer, values, tapped)
    toggles, shown.hidden = toggle_fields(comparison.toggles, tapped)
    shown.inputs = [action, *_named(offer.fields, "own.", given), *toggles]
    book, club = comparison.book, comparison.club
    results = {"Book": book, "This club": club} if book else {"Book": club}
    shown.columns = {name: each.odds for name, each in results.items() if each.odds}
    shown.charts = list(_charts(matchup, list(shown.columns.values())))


def _charts(matchup: Matchup, columns: list[Odds]) -> Iterator[PairedChart]:
    for subject, measures in columns[-1].subjects.items() if columns else ():
        now = matchup.measures_before(subject)
        shown: set[str] = set()
        for measure in measures:
            distributions = [odds.subjects[subject].get(measure, {}) for odds in columns]
            outcomes = sorted_outcomes(
                {outcome for chances in distributions for outcome in chances}
            )
            # A measure that shows no more than whether the unit survives is told by the first.
            if len(outcomes) > 1 and set(outcomes) - {now.get(measure)} - shown:
                rows = {
                    o: [chances.get(o, Fraction()) for chances in distributions] for o in outcomes
                }
                yield PairedChart(subject, measure, now.get(measure), rows)
                shown = {DESTROYED}
