"""A rulebook: one game, as one club plays it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeVar

from tableside.engine.core.questions import Question
from tableside.engine.core.rules import Action
from tableside.engine.core.values import FrozenMap
from tableside.engine.declarations.charts import Chart
from tableside.engine.declarations.condition_syntax import Term, parse, terms
from tableside.engine.declarations.discovery import declared_in
from tableside.engine.declarations.house_rules import HouseRule
from tableside.engine.declarations.rule_state import Kept, check_apart
from tableside.engine.game.club_rules import ClubRules, overlaid
from tableside.engine.game.game import Game
from tableside.engine.own_rules.compiling import compile_own_rules
from tableside.engine.rulebook.stacking import stacked_bodies
from tableside.errors import BadInput, match_spelling, normalise, unknown, validated, within

T = TypeVar("T")

_NO_MODULE = "its module is not loaded. Start Tableside with --module and the rule’s file."


@dataclass(frozen=True)
class LeftOut:
    """A part of a club's rules that cannot be loaded."""

    path: tuple[str, ...]  # its keys in `ClubRules`, with a rule's name for its place in a list
    what: str  # such as: the house rule “pilot-die”
    problem: str
    error: BadInput  # as a strict `Rulebook` raised it

    def __str__(self) -> str:
        return f"{self.what[:1].upper()}{self.what[1:]} is left out: {self.problem}"


class Rulebook:
    """A game with a club's choices checked and laid over its rules and charts.

    It raises `BadInput` for a choice that does not fit. `loadable` leaves such a choice out.
    """

    def __init__(self, game: Game[Any], chosen: ClubRules | None = None) -> None:
        self.game = game
        self.chosen = chosen or ClubRules()
        #: Every house rule that could be switched on: the game's, then the club's own.
        self.on_offer = tuple(game.house_rules)
        if self.chosen.charts:
            self.chosen = self.chosen.model_copy(update={"charts": self._respelt_charts()})
        self.corrected = self._read_corrections()
        self._check_corrections()
        self.on_offer += compile_own_rules(self)
        self._known = {each.name: each for each in self.on_offer}
        self.house_rules = self._in_force()
        check_apart(self.house_rules)
        self.options: dict[str, Any] = self._read_options()
        self.chosen = self._respelt_rules()
        self.bodies = stacked_bodies(
            [change for each in self.house_rules for change in each.changes],
            [rule.name for rule in self.chosen.own_rules],
        )
        #: What `loadable` has left out of `chosen`, and the club's rules with that still in them.
        self.left_out: tuple[LeftOut, ...] = ()
        self.whole = self.chosen

    def changed_to(self, rules: ClubRules) -> "Rulebook":
        """The rulebook for an edit of `whole`. Only what was left out, and is untouched, may be."""
        changed = load_what_fits(self.game, rules)
        already = [split(self.whole, each.path)[1] for each in self.left_out]
        for each in changed.left_out:
            if split(changed.whole, each.path)[1] not in already:
                raise each.error
        return changed

    def by_the_book(self) -> "Rulebook":
        """Nothing on and nothing corrected. Own rules and added weapons are still known."""
        return Rulebook(self.game, ClubRules(charts=self.added, own_rules=self.chosen.own_rules))

    @property
    def added(self) -> dict[str, dict[str, dict[str, Any]]]:
        """The club's new rows that do nothing until a unit or a rule names them."""
        return {
            chart.name: {key: row for key, row in rows.items() if key not in chart.printed}
            for name, rows in self.chosen.charts.items()
            if (chart := self.charts[name]).looked_up and rows.keys() - chart.printed.keys()
        }

    def declared(self, kind: type[T], everything: bool = False) -> list[T]:
        """The game's declarations of this kind, with those of the house rules in force, or all."""
        found = declared_in(self.game.package, kind)
        for house_rule in self.on_offer if everything else self.house_rules:
            found += house_rule.declared(kind)
        return list(dict.fromkeys(found))

    @cached_property
    def actions(self) -> dict[str, Action[Any, Any]]:
        return {each.do: each for each in self.declared(Action)}

    @cached_property
    def questions(self) -> dict[str, Question[Any]]:
        return {each.key: each for each in self.declared(Question, everything=True)}

    @cached_property
    def charts(self) -> dict[str, Chart[Any]]:
        return {each.name: each for each in self.declared(Chart, everything=True)}

    @cached_property
    def unit_keys(self) -> dict[str, Kept[Any]]:
        """The keys that house rules, on or off, add to a unit in a file."""
        return {each.name: each for each in self.declared(Kept, everything=True) if each.in_files}

    def terms_about(self, word: str) -> list[Term]:
        """Where the club's conditions use a word, so that a question can offer the bands that
        they tell apart."""
        return self._terms.get(normalise(word), [])

    @cached_property
    def _terms(self) -> dict[str, list[Term]]:
        on = {each.name for each in self.house_rules}
        clauses = (c for rule in self.chosen.own_rules if rule.name in on for c in rule.clauses)
        rows = (
            self.corrected[self.charts[n]][k] for n, ks in self.chosen.charts.items() for k in ks
        )
        found: dict[str, list[Term]] = {}
        for each in (*clauses, *rows):
            for term in terms(parse(when)) if (when := getattr(each, "when", "")) else ():
                found.setdefault(normalise(term.word), []).append(term)
        return found

    def read_unit(self, schema: type[T], data: Mapping[str, Any]) -> tuple[T, FrozenMap[str, Any]]:
        """A unit from a file: the game's own keys as `schema`, and the house rules' as extras."""
        extras: FrozenMap[str, Any] = FrozenMap()
        data = {match_spelling(key, self.unit_keys): value for key, value in data.items()}
        for key, kept in self.unit_keys.items():
            if key in data:
                with within(key):
                    value = validated(kept.kind, data[key], {"rulebook": self})
                extras = extras if value == kept.default else extras.set(key, value)
        own = {key: value for key, value in data.items() if key not in self.unit_keys}
        return validated(schema, own, {"rulebook": self}, also=self.unit_keys), extras

    def _house_rule(self, name: str, *path: str) -> HouseRule[Any]:
        name = match_spelling(name, self._known)
        if name not in self._known:
            raise BadInput(unknown("house rule", name, self._known), *path)
        return self._known[name]

    def _in_force(self) -> tuple[HouseRule[Any], ...]:
        asked = [self._house_rule(name, "house_rules") for name in self.chosen.house_rules]
        silenced = {name for each in asked for name in each.supersedes}
        return tuple(each for each in self.on_offer if each in asked and each.name not in silenced)

    def _read_options(self) -> dict[str, Any]:
        options = {each.name: each.schema() for each in self.on_offer}
        for name, values in self.chosen.options.items():
            house_rule = self._house_rule(name, "options")
            with within("options", name):
                options[house_rule.name] = validated(house_rule.schema, values)
        return options

    def _respelt_rules(self) -> ClubRules:
        """The club's choices, with house rules and their options spelt as ours are."""
        on = dict.fromkeys(match_spelling(name, self._known) for name in self.chosen.house_rules)
        with_options = (match_spelling(name, self._known) for name in self.chosen.options)
        options = {
            name: self.options[name].model_dump(mode="json", exclude_unset=True)
            for name in with_options
        }
        return self.chosen.model_copy(update={"house_rules": tuple(on), "options": options})

    def _respelt_charts(self) -> dict[str, Any]:
        """The club's charts, with their names, rows and cells spelt as ours are."""
        charts: dict[str, Any] = {}
        for name, rows in self.chosen.charts.items():
            chart = self.charts.get(match_spelling(name, self.charts))
            if chart is None:
                raise BadInput(unknown("chart", name, self.charts), "charts", name)
            known = [cell.name for cell in fields(chart.row_type)]
            for key, row in rows.items():
                cells = {match_spelling(cell, known): value for cell, value in row.items()}
                charts = overlaid({chart.name: {match_spelling(key, chart.printed): cells}}, charts)
        return charts

    def _read_corrections(self) -> dict[Chart[Any], Mapping[str, Any]]:
        corrected = {}
        for name, rows in self.chosen.charts.items():
            with within("charts", name):
                corrected[self.charts[name]] = self.charts[name].corrected(rows)
        return corrected

    def _check_corrections(self) -> None:
        for chart, rows in self.corrected.items():
            for key in self.chosen.charts[chart.name]:
                with within("charts", chart.name, key):
                    chart.check_against(self, rows[key])


def load_what_fits(game: Game[Any], rules: ClubRules) -> Rulebook:
    """The rulebook of as much of the rules as can be loaded, with the rest in its `left_out`.

    Saved rules are opened with this, since the module that added one of them may be missing.
    """
    fitting, aside, left_out = rules, ClubRules(), []
    while True:
        try:
            rulebook = Rulebook(game, fitting)
            break
        except BadInput as error:
            left_out.append(LeftOut(*_to_blame(game, fitting, error), error))
            fitting, part = split(fitting, left_out[-1].path)
            aside = part.over(aside)
    if left_out:
        rulebook.left_out = tuple({each.what: each for each in left_out}.values())
        whole = rulebook.chosen.over(aside)
        rulebook.whole = whole.model_copy(update={"own_rules": rules.own_rules})
    return rulebook


def split(rules: ClubRules, path: Sequence[str]) -> tuple[ClubRules, ClubRules]:
    """The rules without one part, and that part alone. A rule's switch and options go with it."""
    rest, (key, name, *row) = rules.model_dump(), path
    part: dict[str, Any] = {}
    if key == "charts":
        cells = rest["charts"].pop(name, {})
        part["charts"] = {name: {k: cells.pop(k) for k in list(cells) if row in ([], [k])}}
        rest["charts"] |= {name: cells} if cells else {}
    else:
        alike = [each for each in rules.options if normalise(each) == normalise(name)]
        part["options"] = {each: rest["options"].pop(each) for each in alike}
    if key in ("house_rules", "own_rules"):
        part["house_rules"] = [
            each for each in rules.house_rules if normalise(each) == normalise(name)
        ]
        rest["house_rules"] = [
            each for each in rules.house_rules if normalise(each) != normalise(name)
        ]
    if key == "own_rules":
        part["own_rules"] = [rule for rule in rules.own_rules if rule.name == name]
        rest["own_rules"] = [rule for rule in rules.own_rules if rule.name != name]
    return ClubRules(**rest), ClubRules(**part)


def _to_blame(
    game: Game[Any], rules: ClubRules, error: BadInput
) -> tuple[tuple[str, ...], str, str]:
    """The part of the rules that a rulebook's error is about: its path, its name and why."""
    known = [rule.name for rule in game.house_rules] + [rule.name for rule in rules.own_rules]
    # Only the first sentence: what follows is advice for someone who has mistyped a file.
    problem = error.problem.partition(". ")[0].rstrip(".") + "."
    if problem.startswith("unknown"):
        problem += " If a module adds it, start Tableside with --module and that file."
    match error.path:
        case ("charts", str(chart), *inner):
            chart = match_spelling(chart, rules.charts)
            row = match_spelling(str(inner[0]), rules.charts[chart]) if inner else ""
            if row in rules.charts[chart]:
                return ("charts", chart, row), f"the row “{row}” of “{chart}”", problem
            return ("charts", chart), f"the chart “{chart}”", problem
        case ("own_rules", *inner):
            rule = rules.own_rules[int(inner[0]) if inner else 0]
            return ("own_rules", rule.name), f"the club’s rule “{rule.title}”", problem
        case ("options", str(name), *_):
            return ("options", name), f"the choice of options for “{name}”", problem
    for name in (*rules.house_rules, *rules.options):
        if match_spelling(name, known) not in known:
            return ("house_rules", name), f"the house rule “{name}”", _NO_MODULE
    # Two house rules cannot be played together, and the error names both.
    name = next(
        n for n in rules.house_rules[::-1] if f'"{match_spelling(n, known)}"' in error.problem
    )
    return ("house_rules", name), f"the house rule “{name}”", problem
