"""A rulebook: one game, as one club plays it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from tableside.engine.core.questions import Question
from tableside.engine.core.rules import Action
from tableside.engine.core.values import FrozenMap
from tableside.engine.declarations.charts import Chart
from tableside.engine.declarations.condition_syntax import Term, parse, terms
from tableside.engine.declarations.discovery import declared_in
from tableside.engine.declarations.house_rules import HouseRule
from tableside.engine.declarations.rule_state import Kept, check_slots_differ
from tableside.engine.game.club_rules import ClubRules, overlaid
from tableside.engine.game.game import Game
from tableside.engine.own_rules.schema import Clause
from tableside.engine.own_rules.written_rules import WrittenRules
from tableside.engine.rulebook.left_out import LeftOut, part_to_blame, split
from tableside.engine.rulebook.stacking import stacked_bodies
from tableside.errors import BadInput, match_spelling, normalise, one_of, validated, within

T = TypeVar("T")


class Rulebook:
    """A `game` with the house rules, options and corrections that a club has `chosen`.

    It raises `BadInput` for a choice that does not fit. `load_what_fits` leaves such a choice out.

    >>> from tableside.engine import Options
    >>> from tableside.engine.odds.examples import counting_game
    >>> fog = HouseRule("fog", title="Fog", summary="", options=Options)
    >>> rulebook = Rulebook(counting_game(fog), ClubRules(house_rules=["fog"]))
    >>> [each.title for each in rulebook.house_rules], rulebook.by_the_book().house_rules
    (['Fog'], ())
    """

    def __init__(self, game: Game[Any], chosen: ClubRules | None = None) -> None:
        self.game = game
        self.chosen = chosen or ClubRules()
        #: Every house rule that could be switched on: the game's, then the club's own.
        self.on_offer = tuple(game.house_rules)
        if self.chosen.charts:
            self.chosen = self.chosen.model_copy(update={"charts": self._respelt_charts()})
        self.corrected: dict[Chart[Any], Mapping[str, Any]] = {}
        self._read_corrections()
        #: The rules without code: the club's own, and those that ship with the game.
        self.written = WrittenRules(self)
        self.on_offer += self.written.compile_own()
        self._known = {each.name: each for each in self.on_offer}
        self.chosen = self._with_one_mission()
        self.house_rules = self._in_force()
        check_slots_differ(self.house_rules)
        self.options: dict[str, Any] = self._read_options()
        self.chosen = self._respelt_rules()
        overrides = self.written.put_in_force(self.house_rules)
        overrides += (override for each in self.house_rules for override in each.overrides)
        bodies = stacked_bodies(overrides, [rule.name for rule in self.chosen.own_rules])
        self.bodies = self.written.with_context(bodies, self.actions.values())
        #: What `load_what_fits` left out of `chosen`, and the club's rules with that kept in.
        self.left_out: tuple[LeftOut, ...] = ()
        self.whole = self.chosen

    def changed_to(self, rules: ClubRules) -> "Rulebook":
        """The rulebook for an edit of `whole`. Raises unless all that the edit touched loads."""
        changed = load_what_fits(self.game, rules)
        already = [split(self.whole, each.path)[1] for each in self.left_out]
        for each in changed.left_out:
            if split(changed.whole, each.path)[1] not in already:
                raise each.error
        return changed

    def by_the_book(self) -> "Rulebook":
        """Nothing on and nothing corrected. Own rules and added weapons are still known."""
        known = ClubRules(charts=self.added, own_rules=self.chosen.own_rules)
        return shared_rulebook(self.game, known)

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
    def secrets(self) -> bool:
        """Whether the game, or a house rule in force, keeps anything from the other side."""
        return self.game.secrets or any(each.secrets for each in self.house_rules)

    @cached_property
    def actions(self) -> dict[str, Action[Any, Any]]:
        """The actions in force, by their names in files."""
        return {each.do: each for each in (*self.written.declared(Action), *self.declared(Action))}

    @cached_property
    def questions(self) -> dict[str, Question[Any]]:
        """The questions of the game and of every house rule on offer, by key."""
        every = (*self.written.declared(Question), *self.declared(Question, everything=True))
        return {each.key: each for each in every}

    @cached_property
    def charts(self) -> dict[str, Chart[Any]]:
        """The charts of the game and of every house rule on offer, by name."""
        return {each.name: each for each in self.declared(Chart, everything=True)}

    @cached_property
    def unit_keys(self) -> dict[str, Kept[Any]]:
        """The keys that house rules, on or off, add to a unit in a file."""
        every = (*self.declared(Kept, everything=True), *self.written.declared(Kept))
        return {each.name: each for each in every if each.in_files}

    @cached_property
    def clauses(self) -> list[Clause]:
        """The clauses of the club's own rules that are on."""
        on = {each.name for each in self.house_rules}
        return [c for rule in self.chosen.own_rules if rule.name in on for c in rule.clauses]

    def terms_about(self, word: str, *units: Any) -> list[Term]:
        """The terms that use a word in conditions, for cutting a question's bands.

        Those in the game's own abilities count only if one of `units` may have that ability.
        """
        found = self._terms.get(normalise(word), [])
        if not found or all(source is None for source, _ in found):
            return [term for _, term in found]
        acting = {None, *(rule.written.name for rule in self.written.acting_for(units))}
        return [term for source, term in found if source in acting]

    @cached_property
    def _terms(self) -> dict[str, list[tuple[str | None, Term]]]:
        """By word: each term, after the name of the game's own ability that it is in, if any."""
        rows = (
            self.corrected[self.charts[n]][k] for n, ks in self.chosen.charts.items() for k in ks
        )
        always = {rule.written.name for rule in self.written.acting_for(())}
        conditions: list[tuple[str | None, str]] = [(None, getattr(r, "when", "")) for r in rows]
        for name, rule in self.written.in_force.items():
            conditions += ((None if name in always else name, c) for c in rule.written.conditions())
        found: dict[str, list[tuple[str | None, Term]]] = {}
        for source, condition in conditions:
            for term in terms(parse(condition)) if condition else ():
                found.setdefault(normalise(term.word), []).append((source, term))
        return found

    def read_unit(
        self, schema: type[T], data: Mapping[str, Any], also: tuple[str, ...] = ()
    ) -> tuple[T, FrozenMap[str, Any]]:
        """A unit from a file: the game's own keys as `schema`, and the house rules' as extras.

        `also` names keys that the game reads apart, which a stray key may be a misspelling of.
        """
        extras: FrozenMap[str, Any] = FrozenMap()
        fields_of_schema = getattr(schema, "__dataclass_fields__", None) or getattr(
            schema, "model_fields", {}
        )
        keys = {key: kept for key, kept in self.unit_keys.items() if key not in fields_of_schema}
        data = {match_spelling(key, keys): value for key, value in data.items()}
        for key, kept in keys.items():
            if key in data:
                with within(key):
                    value = validated(kept.kind, data[key], {"rulebook": self})
                extras = extras if value == kept.default else extras.set(key, value)
        own = {key: value for key, value in data.items() if key not in keys}
        return validated(schema, own, {"rulebook": self}, also=(*keys, *also)), extras

    def _house_rule(self, name: str, *path: str) -> HouseRule[Any]:
        return self._known[one_of("house rule", name, self._known, *path)]

    def _with_one_mission(self) -> ClubRules:
        """The club's choices, in which the mission that was switched on last replaces any other."""
        asked, others = self.chosen.house_rules, self.chosen.without_mission().house_rules
        replaced = [name for name in dict.fromkeys(asked) if name not in others][:-1]
        on = tuple(name for name in asked if name not in replaced)
        return self.chosen.model_copy(update={"house_rules": on}) if replaced else self.chosen

    def _in_force(self) -> tuple[HouseRule[Any], ...]:
        asked = [self._house_rule(name, "house_rules") for name in self.chosen.house_rules]
        asked += [self._known[name] for each in asked for name in each.brings]
        superseded = {name for each in asked for name in each.supersedes}
        return tuple(
            each for each in self.on_offer if each in asked and each.name not in superseded
        )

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
            chart = self.charts[one_of("chart", name, self.charts, "charts", name)]
            known = [cell.name for cell in fields(chart.row_type)]
            for key, row in rows.items():
                cells = {match_spelling(cell, known): value for cell, value in row.items()}
                charts = overlaid({chart.name: {match_spelling(key, chart.printed): cells}}, charts)
        return charts

    def _read_corrections(self) -> None:
        for name, rows in self.chosen.charts.items():
            with within("charts", name):
                self.corrected[self.charts[name]] = self.charts[name].corrected(rows)
        # Only once all are read, since a row may name a row of another chart.
        for chart, corrected in self.corrected.items():
            for key in self.chosen.charts[chart.name]:
                with within("charts", chart.name, key):
                    chart.check_against(self, corrected[key])


@dataclass(frozen=True)
class _Wanted:
    """A game and a club's choices, compared by what they say."""

    game: Game[Any]
    on_offer: tuple[HouseRule[Any], ...]
    json: str
    chosen: ClubRules = field(compare=False)


@lru_cache(maxsize=32)
def _rulebook(wanted: _Wanted) -> Rulebook:
    return Rulebook(wanted.game, wanted.chosen)


def shared_rulebook(game: Game[Any], chosen: ClubRules) -> Rulebook:
    """`Rulebook(game, chosen)`, but equal choices give one object, and so share its caches."""
    json = chosen.model_dump_json(exclude_unset=True)
    return _rulebook(_Wanted(game, tuple(game.house_rules), json, chosen))


def load_what_fits(game: Game[Any], rules: ClubRules) -> Rulebook:
    """The rulebook of as much of the rules as can be loaded, with the rest in its `left_out`.

    Saved rules are opened with this, since the module that added one of them may be missing.
    """
    fitting, removed = rules, ClubRules()
    left_out: list[LeftOut] = []
    while True:
        try:
            rulebook = (Rulebook if left_out else shared_rulebook)(game, fitting)
            break
        except BadInput as error:
            left_out.append(part_to_blame(game, fitting, error))
            fitting, part = split(fitting, left_out[-1].path)
            removed = part.over(removed)
    if left_out:
        rulebook.left_out = tuple({each.what: each for each in left_out}.values())
        whole = rulebook.chosen.over(removed)
        rulebook.whole = whole.model_copy(update={"own_rules": rules.own_rules})
    return rulebook
