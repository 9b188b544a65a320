"""Studies: the variants of a scenario that must be played to answer a question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import Any

from tableside.engine.core.questions import Fact
from tableside.engine.declarations.discovery import declared_in
from tableside.engine.declarations.house_rules import HouseRule
from tableside.engine.game.club_rules import ClubRules
from tableside.engine.game.forces import Setup
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.find_footprint import footprint_of
from tableside.engine.rulebook.rulebook import Rulebook
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput, one_of
from tableside.playtest.battles import MOST_VARIANTS, Variant
from tableside.playtest.scenario import Scenario, tactics_of
from tableside.simulation.player import PlayerKind


@dataclass(frozen=True)
class Study:
    """The variants to play for one question. Usually each is set against the first."""

    title: str
    variants: tuple[Variant, ...]
    rules: tuple[str, ...] = ()  # the house rules under test
    text: tuple[str, ...] = ()  # what they say
    compared: bool = True  # False when it is the bot that is measured
    amounts: tuple[float, ...] = ()  # in pricing: the second variant's points, then pieces in each
    titles: Mapping[str, str] = field(default_factory=dict)  # of the rules, by name
    questions: Mapping[str, Sequence[Fact[Any]]] = field(default_factory=dict)  # a club's, by rule

    @property
    def scenario(self) -> Scenario:
        """The scenario of its first variant."""
        return self.variants[0].scenario


def under(scenario: Scenario, club: ClubRules) -> Scenario:
    """The scenario with a club's rules as well as its own."""
    return _with_rules(scenario, club.over(scenario.setup.rules))


def as_it_stands(scenario: Scenario) -> Study:
    """The scenario alone, to see whether it is even."""
    return Study("Is it a fair fight?", (Variant("As it stands", scenario),))


def against(scenario: Scenario, rival: PlayerKind) -> Study:
    """The bot against a simple player, with each force in turn."""
    first, second = scenario.sides
    variants = (
        Variant(f"Bot as {first}", scenario, (PlayerKind.BOT, rival)),
        Variant(f"Bot as {second}", scenario, (rival, PlayerKind.BOT)),
    )
    return Study(f'The bot against "{rival}"', variants, compared=False)


def club_against_book(scenario: Scenario, club: ClubRules) -> Study:
    """The scenario with a club's rules, against it without them."""
    variants = (Variant("Without", scenario), Variant("With", under(scenario, club)))
    rules = _named(variants[1].scenario, club)
    title = club.club or (rules[0].title if len(rules) == 1 else "The club's rules")
    return _study(title, variants, rules)


def with_and_without(
    scenario: Scenario,
    names: Sequence[str],
    options: Mapping[str, Any],
    sweep: tuple[str, Sequence[Any]] | None = None,
) -> Study:
    """House rules on against off; with `sweep`, on once for each value of one option."""
    rules = _named(scenario, ClubRules(house_rules=tuple(names)))
    on = _rulebook(scenario).chosen.house_rules
    others = tuple(name for name in on if name not in [rule.name for rule in rules])
    off = _with_rules(scenario, scenario.setup.rules.model_copy(update={"house_rules": others}))
    variants = [Variant("Without", off)]
    if sweep is None:
        variants.append(Variant("With", _switched_on(off, rules, options)))
    else:
        key, values = sweep
        if not 0 < len(values) < MOST_VARIANTS:
            raise BadInput(f"give 1 to {MOST_VARIANTS - 1} values, like distance=6,12.", "sweep")
        variants += [
            Variant(f"{key} = {value}", _switched_on(off, rules, {**options, key: value}))
            for value in dict.fromkeys(values)
        ]
    return _study(" and ".join(rule.title for rule in rules), tuple(variants), rules)


def pricing(scenario: Scenario, names: Sequence[str], options: Mapping[str, Any]) -> Study:
    """What each piece of a house rule's equipment is worth in points."""
    rules = _named(scenario, ClubRules(house_rules=tuple(names)))
    scenario = _switched_on(scenario, rules, options)
    table, tactics = Unattended(_rulebook(scenario)), tactics_of(scenario.setup.game)
    market = next(
        filter(None, (tactics.pricing_setups(table, scenario.setup, r) for r in rules)), None
    )
    if market is None:
        raise BadInput("no rule named brings any equipment to price. Name one that does.", "worth")
    outfits = (market.points, *market.pieces)
    variants = (
        Variant("Nothing", with_setup(scenario, market.bare)),
        *(Variant(each.label, with_setup(scenario, each.setup)) for each in outfits),
    )
    study = _study(f"{rules[0].title}: worth in points", variants, rules)
    return replace(study, amounts=tuple(each.amount for each in outfits))


def _study(title: str, variants: tuple[Variant, ...], rules: Sequence[HouseRule[Any]]) -> Study:
    rulebook = _rulebook(variants[1].scenario)
    text = tuple(paragraph for rule in rules for paragraph in rule.text_in(rulebook))
    footprint = reduce(or_, (footprint_of(_rulebook(each.scenario)) for each in variants))
    variants = tuple(replace(each, footprint=footprint) for each in variants)
    titles = {rule.name: rule.title for rule in rules}
    questions = {rule.name: _clubs_questions(rulebook, rule) for rule in rules}
    return Study(title, variants, tuple(titles), text, titles=titles, questions=questions)


def _clubs_questions(rulebook: Rulebook, rule: HouseRule[Any]) -> list[Fact[Any]]:
    """The facts that a club's rule adds, of which the game's map can know nothing."""
    if rule in type(rulebook.game).house_rules:
        return []
    usual = declared_in(rulebook.game.package, Fact)
    return [fact for fact in rule.declared(Fact) if fact not in usual]


def _rulebook(scenario: Scenario) -> Rulebook:
    return Rulebook(find_game(scenario.setup.game), scenario.setup.rules)


def _named(scenario: Scenario, chosen: ClubRules) -> list[HouseRule[Any]]:
    known = {rule.name: rule for rule in _rulebook(scenario).on_offer}
    names = dict.fromkeys(one_of("house rule", name, known) for name in chosen.house_rules)
    return [known[name] for name in names]


def _switched_on(
    scenario: Scenario, rules: Sequence[HouseRule[Any]], options: Mapping[str, Any]
) -> Scenario:
    owners = {key: rule.name for rule in reversed(rules) for key in rule.schema.model_fields}
    chosen: dict[str, dict[str, Any]] = {}
    for given, value in options.items():
        key = one_of("option", given, owners)
        chosen.setdefault(owners[key], {})[key] = value
    return under(scenario, ClubRules(house_rules=tuple(r.name for r in rules), options=chosen))


def _with_rules(scenario: Scenario, rules: ClubRules) -> Scenario:
    return with_setup(scenario, scenario.setup.model_copy(update={"rules": rules}))


def with_setup(scenario: Scenario, setup: Setup) -> Scenario:
    """The scenario with another set-up. Bad input is refused here, before a worker meets it."""
    changed = replace(scenario, setup=setup)
    table = Unattended(_rulebook(changed))
    tactics_of(setup.game).opening_battle(table, setup, swapped=False)
    return changed
