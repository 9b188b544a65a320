"""All the rules without code in one rulebook: the club's own, and those that ship with the game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from tableside.engine.core.dispatch import Dispatcher
from tableside.engine.core.questions import Question
from tableside.engine.core.rulebook_view import RulebookView
from tableside.engine.core.rules import Action
from tableside.engine.core.score import RerollOffer
from tableside.engine.core.table import Bodies, Rule, Table
from tableside.engine.core.values import LazyDict
from tableside.engine.declarations.conditions import slug
from tableside.engine.declarations.discovery import declared_in
from tableside.engine.declarations.house_rules import Override, Stage
from tableside.engine.own_rules.catalogue import Catalogue, catalogue_of
from tableside.engine.own_rules.checking.clauses import CheckedClause
from tableside.engine.own_rules.checking.scope import check_start
from tableside.engine.own_rules.compiling import (
    CheckedRule,
    Compiled,
    CompiledRule,
    RuleFile,
    check_rule,
)
from tableside.engine.own_rules.hooks import Frame, SideRole
from tableside.engine.own_rules.missions.checking import CheckedMission
from tableside.engine.own_rules.nouns.abilities import LISTED, AbilityIndex, abilities
from tableside.engine.own_rules.nouns.counters import COUNTERS, KeptCounter
from tableside.engine.own_rules.nouns.markers import placed_by
from tableside.engine.own_rules.running.actions import OwnAction, Unasked
from tableside.engine.own_rules.running.clauses import ClauseRun
from tableside.engine.own_rules.running.context import WithContext
from tableside.engine.own_rules.schema import OwnRule
from tableside.errors import BadInput, normalise, within

T = TypeVar("T")


class WrittenRules:
    """A rulebook's rules without code. It is made in three steps, as the rulebook is.

    At first it only knows the names in them. `compile_own` checks the club's, and `put_in_force`
    takes the house rules that are on.
    """

    def __init__(self, rulebook: RulebookView) -> None:
        self._rulebook = rulebook
        self.catalogue: Catalogue = catalogue_of(rulebook)
        self._own: Sequence[OwnRule] = rulebook.chosen.own_rules
        #: The game's rules, by the house rule that brings them. None brings those always in force.
        self.bundled: dict[str | None, list[OwnRule]] = {}
        files = dict.fromkeys(
            declared_in(rulebook.game.package, RuleFile), cast("str | None", None)
        )
        for house_rule in rulebook.game.house_rules:
            files = dict.fromkeys(house_rule.declared(RuleFile), house_rule.name) | files
        for file, owner in files.items():
            self.bundled.setdefault(owner, []).extend(file.rules)
        every = [*(rule for rules in self.bundled.values() for rule in rules), *self._own]
        self.abilities = AbilityIndex(every)
        self.markers = placed_by(*every)
        self.counters = {
            each.key: KeptCounter(each, rule) for rule in every for each in rule.counters
        }
        #: What counters start at, by how it is written.
        self.starts = LazyDict(partial(check_start, self.catalogue))
        #: The rules that are in force, by name.
        self.in_force: dict[str, CheckedRule] = {}
        #: The mission that is on, if any.
        self.mission: CheckedMission | None = None
        self._acting = LazyDict(self._acting_with)
        self._compiled: list[Compiled] = []
        self._badges: dict[str, str | None] = {}

    def compile_own(self) -> tuple[CompiledRule, ...]:
        """A house rule for each of the club's own rules, whether it is on or off."""
        checked: dict[str, CheckedRule] = {}
        for index, rule in enumerate(self._own):
            with within("own_rules", index):
                taken = (*checked, *(each.name for each in self._rulebook.game.house_rules))
                if normalise(rule.name) in map(normalise, taken):
                    raise BadInput(
                        f'there is already a rule "{rule.name}". Rename this one.', "title"
                    )
                self._check_counters(rule, checked.values())
                checked[rule.name] = check_rule(self._rulebook, rule)
                self._check_buttons(checked[rule.name], checked.values())
        # A marker or a counter that several rules have gets its upkeep from the first that is on.
        on = set(map(normalise, self._rulebook.chosen.house_rules))
        kept: set[Any] = set()
        compiled = {
            rule.name: self._compile([checked[rule.name]], rule.name, Stage.LATE, kept)
            for rule in sorted(self._own, key=lambda rule: normalise(rule.name) not in on)
        }
        return tuple(CompiledRule(rule, compiled[name]) for name, rule in checked.items())

    def put_in_force(self, house_rules: Sequence[Any]) -> list[Override]:
        """Take the house rules that are on, and give the overrides of the game's own rules."""
        own = [each for each in house_rules if isinstance(each, CompiledRule)]
        on = {each.name for each in house_rules}
        kept = {noun for each in own for noun in _nouns(each.checked.written)}
        for owner, rules in self.bundled.items():
            if owner is None or owner in on:
                checked = [self.checked(rule) for rule in rules if rule.name not in on]
                self._compiled.append(self._compile(checked, owner, Stage.EARLY, kept))
                self._badges |= {rule.written.name: owner for rule in checked}
        self._badges |= {each.name: each.name for each in own}
        self.mission = next((each.checked.mission for each in own if each.checked.mission), None)
        for compiled in (*self._compiled, *(each.compiled for each in own)):
            self.in_force |= {rule.written.name: rule for rule in compiled.rules}
        self.abilities.in_force = self.in_force.keys() & self.abilities.known.keys()
        return [override for compiled in self._compiled for override in compiled.overrides]

    def checked(self, rule: OwnRule) -> CheckedRule:
        """One of the game's own rules, checked once for the game."""
        if (key := id(rule)) not in self.catalogue.cache:
            with within(rule.name):
                self.catalogue.cache[key] = check_rule(self._rulebook, rule)
        checked: CheckedRule = self.catalogue.cache[key]
        return checked

    def declared(self, kind: type[T]) -> list[T]:
        """The actions and questions of the game's own rules in force, and the keys of a unit."""
        keys = (LISTED, COUNTERS) if self.catalogue.game.marking else ()
        every = (*keys, *(each for compiled in self._compiled for each in compiled.declarations()))
        return [each for each in every if isinstance(each, kind)]

    def with_context(self, bodies: Bodies, actions: Iterable[Action[Any, Any]]) -> Bodies:
        """The bodies, where those that take the battle keep a context if any clause needs one."""
        needing = [c.rule for c in self.clauses() if c.needs_context]
        if not needing:
            return bodies
        always = any(not rule.ability for rule in needing)
        names = {rule.name for rule in needing}

        def needed(table: Dispatcher, battle: Any) -> bool:
            return always or any(names & abilities(table, u).keys() for u in battle.units.values())

        rules: list[Rule[..., Any]] = self.catalogue.rules_of_battle()
        if all(self._badges[name] != name for name in names):
            # The game's own abilities are always in force, so they must not slow every query.
            shown = (
                vars(self.catalogue.game.marking).values() if self.catalogue.game.marking else ()
            )
            rules = [rule for rule in rules if rule.rolls or rule in shown]
        rules += (each for each in actions if isinstance(each, OwnAction))
        return bodies | {rule: WithContext(bodies.get(rule, rule.body), needed) for rule in rules}

    def clauses(self) -> Iterator[CheckedClause]:
        """The clauses of every rule in force."""
        return (clause for rule in self.in_force.values() for clause in rule.clauses)

    def reads(self, word: str, hook: str = "") -> bool:
        """Whether a clause in force reads a word: at this hook, or else at any."""
        return (hook, word) in self._read

    @cached_property
    def _read(self) -> set[tuple[str, str]]:
        return {(at, w) for c in self.clauses() for w in c.words for at in ("", c.hook.name)}

    def acting_for(self, units: Iterable[Any]) -> Sequence[CheckedRule]:
        """The rules in force, less the game's own abilities that none of `units` can have."""
        innate, index = self.catalogue.game.innate, self.abilities
        table: Any = self._plain_table
        units = units if index.known else ()  # in a game with none, they may have no `extras`
        carried = (index.carried[innate(table, unit), LISTED.of(unit)] for unit in units)
        return self._acting[frozenset().union(*carried)]

    def _acting_with(self, carried: frozenset[str]) -> Sequence[CheckedRule]:
        acting: dict[str, CheckedRule] = {}
        waiting = [
            rule
            for name, rule in self.in_force.items()
            if not rule.written.ability or self._badges[name] == name or name in carried
        ]
        for rule in waiting:
            if rule.written.name not in acting:
                acting[rule.written.name] = rule
                granted = (
                    e.noun
                    for c in rule.clauses
                    for e in c.effects
                    if e.effect.name.startswith("grant")
                )
                waiting += (self.in_force[name] for name in granted if name in self.in_force)
        return list(acting.values())

    def may_yet_take(self, unit: Any, cost: str) -> bool:
        """Whether a unit may have an action that takes a cost, for all that it shows by itself."""
        actions = self._actions_by_cost.get(cost, ())
        return any(each.is_open_to(Unasked(self._rulebook), unit) for each in actions)

    @cached_property
    def _actions_by_cost(self) -> dict[str, list[OwnAction]]:
        found: dict[str, list[OwnAction]] = {}
        for action in self._rulebook.declared(OwnAction):
            if action.clause.cost:
                found.setdefault(action.clause.cost.name, []).append(action)
        return found

    def summary(self, rule: OwnRule) -> str:
        """A rule in force, in a sentence or two."""
        return self.in_force[rule.name].summary

    def take_up(self, table: Table, offer: RerollOffer) -> bool:
        """Whether a re-roll with a price is taken. If it is, the price is paid."""
        dispatcher = cast(Dispatcher, table)
        if dispatcher.context is None:
            return False
        battle, badge = dispatcher.context.battle, self._badges[offer.rule]
        clause = self.in_force[offer.rule].clauses[offer.clause]
        units = [
            SideRole(name) if role in clause.hook.sides else battle.units.get(name)
            for role, name in zip(clause.hook.roles, offer.units, strict=False)
        ]
        run = ClauseRun(dispatcher, clause, Frame(units, battle=battle), None, badge)
        return dispatcher.run_as(badge, lambda _: run.take_up_re_roll())

    def asks_in_passing(self, question: Question[Any]) -> bool:
        """Whether a question is one of these rules', and is put only when it arises."""
        return not question.ahead and any(question in r.questions for r in self.in_force.values())

    @cached_property
    def _plain_table(self) -> Table:
        return Unasked(self._rulebook)

    def _compile(
        self, rules: Sequence[CheckedRule], badge: str | None, stage: Stage, kept: set[Any]
    ) -> Compiled:
        """`kept` holds the markers and counters that have their upkeep already, and gains these."""
        written = [rule.written for rule in rules]
        markers = {k: each for k, each in placed_by(*written).items() if ("marker", k) not in kept}
        counters = {
            each.key: self.counters[each.key]
            for rule in written
            for each in rule.counters
            if ("counter", each.key) not in kept
        }
        kept.update(noun for rule in written for noun in _nouns(rule))
        return Compiled(self.catalogue, rules, badge, stage, markers, list(counters.values()))

    def _check_start(self, counter: KeptCounter) -> None:
        if counter.fixed_start is None and counter.written.on != "unit":
            raise BadInput("only a counter on a unit can start so. Write a whole number.")
        if (counter.fixed_start or 0) > counter.written.most:
            raise BadInput(f"this is above its most, {counter.written.most}. Lower it.")
        if not counter.is_numbered:
            self.starts[counter.written.start]
        elif not counter.rule.ability:
            raise BadInput("only an ability's counter can start so. Write a whole number.")

    def _check_counters(self, rule: OwnRule, earlier: Iterable[CheckedRule]) -> None:
        theirs = {
            each.key: (each, other.written) for other in earlier for each in other.written.counters
        }
        for index, counter in enumerate(rule.counters):
            marking = self.catalogue.game.marking
            if marking is None or (counter.on in ("side", "battle") and not marking.board):
                raise BadInput(
                    f"{self._rulebook.game.title} cannot keep this counter. Remove it.",
                    "counters",
                    index,
                )
            with within("counters", index, "start"):
                self._check_start(KeptCounter(counter, rule))
            same, other = theirs.get(counter.key, (counter, rule))
            if same.model_copy(update={"name": counter.name}) != counter:
                problem = f'“{other.title}” has a different counter "{same.name}". Rename this one.'
                raise BadInput(problem, "counters", index, "name")

    def _check_buttons(self, rule: CheckedRule, every: Iterable[CheckedRule]) -> None:
        taken = {each.do for each in self._rulebook.declared(Action, everything=True)}
        taken |= {
            slug(c.written.button) for other in every if other is not rule for c in other.clauses
        }
        for clause in rule.clauses:
            if clause.written.button and slug(clause.written.button) in taken:
                problem = (
                    f'there is already an action "{clause.written.button}". Reword this button.'
                )
                raise BadInput(problem, "clauses", clause.index, "button")


def _nouns(rule: OwnRule) -> Iterator[tuple[str, str]]:
    yield from (("marker", key) for key in placed_by(rule))
    yield from (("counter", each.key) for each in rule.counters)
