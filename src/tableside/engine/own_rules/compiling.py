"""Turns a club's own rules into ordinary house rules."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tableside.engine.core.rulebook_view import RulebookView
from tableside.engine.declarations.house_rules import HouseRule, Stage
from tableside.engine.declarations.options import Options
from tableside.engine.own_rules.checking import CheckedClause, check
from tableside.engine.own_rules.hooks import Event, Figure, Hooks
from tableside.engine.own_rules.markers import MARKERS, Upkeep, placed_by
from tableside.engine.own_rules.running import AtEvent, AtFigure, EventOverride
from tableside.engine.own_rules.schema import OwnRule
from tableside.errors import BadInput, normalise, within

T = TypeVar("T")


class CompiledRule(HouseRule[Options]):
    """A house rule whose text is the sentences of its clauses."""

    def __init__(self, hooks: Hooks, rule: OwnRule, clauses: Sequence[CheckedClause]) -> None:
        summary = rule.summary or " ".join(clause.sentence for clause in clauses)
        super().__init__(rule.name, title=rule.title, summary=summary, options=Options)
        self._clauses = clauses
        for hook in dict.fromkeys(clause.hook for clause in clauses):
            own = tuple(clause for clause in clauses if clause.hook is hook)
            if isinstance(hook, Figure):
                self.adjusts(hook.rule, Stage.LATE)(AtFigure(rule, hook, own))
            elif isinstance(hook, Event):
                body = AtEvent(rule, hook, own, hooks)
                self.overrides.append(
                    EventOverride(rule.name, hook.rule, "intercepts", body, Stage.LATE)
                )

    def declared(self, kind: type[T]) -> list[T]:
        declarations = (MARKERS, *(clause.question for clause in self._clauses))
        return [each for each in declarations if isinstance(each, kind)]

    def text(self, options: Options) -> list[str]:
        return [clause.sentence for clause in self._clauses]


def hooks_of(rulebook: RulebookView) -> Hooks | None:
    """What the game offers to rules without code, if anything."""
    return next(iter(rulebook.declared(Hooks, everything=True)), None)


def compile_own_rules(rulebook: RulebookView) -> tuple[HouseRule[Any], ...]:
    """A house rule for each of the club's own rules, whether it is on or off."""
    rules = rulebook.chosen.own_rules
    if not rules:
        return ()
    hooks = hooks_of(rulebook)
    if hooks is None:
        problem = f"{rulebook.game.title} offers no hooks to rules without code. Remove them."
        raise BadInput(problem, "own_rules")
    compiled: dict[str, CompiledRule] = {}
    for index, rule in enumerate(rules):
        with within("own_rules", index):
            taken = (*compiled, *(each.name for each in rulebook.game.house_rules))
            if normalise(rule.name) in map(normalise, taken):
                raise BadInput(f'there is already a rule "{rule.name}". Rename this one.', "title")
            compiled[rule.name] = CompiledRule(hooks, rule, _clauses(rulebook, hooks, rule))
    # A marker that several rules place gets its upkeep from one: the first that is on.
    switched_on = set(map(normalise, rulebook.chosen.house_rules))
    kept: set[str] = set()
    for rule in sorted(rules, key=lambda rule: normalise(rule.name) not in switched_on):
        for key, written in placed_by(rule).items():
            if hooks.marking and key not in kept:
                kept.add(key)
                Upkeep(hooks.marking, hooks.gone, compiled[rule.name], written).add_overrides()
    return tuple(compiled.values())


def _clauses(rulebook: RulebookView, hooks: Hooks, rule: OwnRule) -> list[CheckedClause]:
    if not rule.clauses:
        raise BadInput("this rule does nothing. Give it a clause.", "clauses")
    # The same question in two clauses is one question.
    questions = list(dict.fromkeys(clause.ask for clause in rule.clauses if clause.ask))
    keys = {
        wording: f"ask_{rule.name.replace('-', '_')}" + f"_{number}" * (number > 1)
        for number, wording in enumerate(questions, 1)
    }
    checked = []
    for index, clause in enumerate(rule.clauses):
        with within("clauses", index):
            checked.append(check(rulebook, hooks, clause, keys.get(clause.ask, "")))
    return checked
