"""A rulebook: one game, as one club plays it."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from tableside.engine.charts import Chart
from tableside.engine.condition_syntax import Term, parse, terms
from tableside.engine.declarations import declared_in
from tableside.engine.house_rules import Body, Change, HouseRule
from tableside.engine.kept import Kept
from tableside.engine.own_rules.compiling import compile_own_rules
from tableside.engine.own_rules.written import OwnRule
from tableside.engine.questions import Question
from tableside.engine.rules import Action, Rule
from tableside.engine.values import FrozenMap
from tableside.errors import BadInput, folded, spelt, unknown, validated, within

if TYPE_CHECKING:
    from tableside.engine.game import Game

T = TypeVar("T")


class ClubRules(BaseModel):
    """What a club has chosen, as it is written in files and saved with a game."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    club: Annotated[str, Field(max_length=80)] = ""  # its name
    house_rules: tuple[str, ...] = ()  # those that are on, its own among them
    options: dict[str, dict[str, Any]] = {}  # house rule: option: value
    charts: dict[str, dict[str, dict[str, Any]]] = {}  # chart: row: cell: value
    own_rules: Annotated[tuple[OwnRule, ...], Field(max_length=50)] = ()

    def over(self, under: "ClubRules") -> "ClubRules":
        """Both together. Where they differ, these win."""
        names = [rule.name for rule in self.own_rules]
        return ClubRules(
            club=self.club or under.club,
            house_rules=tuple(dict.fromkeys((*under.house_rules, *self.house_rules))),
            options=_merged(self.options, under.options),
            charts=_merged(self.charts, under.charts),
            own_rules=(*self.own_rules, *(r for r in under.own_rules if r.name not in names)),
        )


def _merged(over: Any, under: Any) -> Any:
    if not (isinstance(over, dict) and isinstance(under, dict)):
        return over
    return under | {key: _merged(value, under.get(key)) for key, value in over.items()}


class Rulebook:
    def __init__(self, game: "Game[Any]", chosen: ClubRules | None = None) -> None:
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
        self.options: dict[str, Any] = self._read_options()
        self.bodies = _laid(change for each in self.house_rules for change in each.changes)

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
        return self._terms.get(folded(word), [])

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
                found.setdefault(folded(term.word), []).append(term)
        return found

    def read_unit(self, schema: type[T], data: Mapping[str, Any]) -> tuple[T, FrozenMap[str, Any]]:
        """A unit from a file: the game's own keys as `schema`, and the house rules' as extras."""
        extras: FrozenMap[str, Any] = FrozenMap()
        data = {spelt(key, self.unit_keys): value for key, value in data.items()}
        for key, kept in self.unit_keys.items():
            if key in data:
                with within(key):
                    value = validated(kept.kind, data[key], {"rulebook": self})
                extras = extras if value == kept.default else extras.set(key, value)
        own = {key: value for key, value in data.items() if key not in self.unit_keys}
        return validated(schema, own, {"rulebook": self}, also=self.unit_keys), extras

    def _house_rule(self, name: str, *path: str) -> HouseRule[Any]:
        name = spelt(name, self._known)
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

    def _respelt_charts(self) -> dict[str, Any]:
        """The club's charts, with their names, rows and cells spelt as ours are."""
        charts: dict[str, Any] = {}
        for name, rows in self.chosen.charts.items():
            chart = self.charts.get(spelt(name, self.charts))
            if chart is None:
                raise BadInput(unknown("chart", name, self.charts), "charts", name)
            known = [cell.name for cell in fields(chart.row_type)]
            for key, row in rows.items():
                cells = {spelt(cell, known): value for cell, value in row.items()}
                charts = _merged({chart.name: {spelt(key, chart.printed): cells}}, charts)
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


def _laid(changes: Iterable[Change]) -> dict[Rule[..., Any], Body]:
    """Each changed rule's body: its replacement first, then the rest by stage and by name."""
    bodies: dict[Rule[..., Any], Body] = {}
    replaced_by: dict[Rule[..., Any], str] = {}
    for change in sorted(changes, key=lambda c: (c.how != "replaces", c.stage, c.house_rule)):
        rule = change.rule
        if change.how == "replaces":
            if rule in replaced_by:
                raise BadInput(
                    f'"{replaced_by[rule]}" and "{change.house_rule}" both replace the rule '
                    f'"{rule.name}". Switch one of them off.',
                    "house_rules",
                )
            replaced_by[rule] = change.house_rule
        bodies[rule] = change.over(bodies.get(rule, rule.body))
    return bodies
