"""One unit against another, as a situation with odds by the club's rules and the book."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any

from pydantic_core import to_jsonable_python

from tableside.club.files import club_keys
from tableside.club.forces import toml_lines
from tableside.club.situation import Situation, situation_under
from tableside.engine import (
    DESTROYED,
    UNITS,
    Fact,
    Field,
    Kept,
    Offer,
    Refused,
    Rulebook,
)
from tableside.engine.core.questions import AskedQuestion, GivenAnswer
from tableside.engine.core.values import LazyDict, unused_name
from tableside.engine.game.calculator import Keys, Scene
from tableside.engine.odds.odds import Odds, exact_odds, measure_subject, sampled_odds
from tableside.engine.odds.preview import Toggle, field_for
from tableside.engine.odds.solver import OverBudget, Solver
from tableside.engine.own_rules.nouns.markers import marker_fields
from tableside.engine.rulebook.unattended import Observations, Sampler, Unattended
from tableside.errors import BadInput

SIDES = ("Attacker", "Target")
END_TURN = {"do": "end-turn"}
Answers = Mapping[str, tuple[AskedQuestion[Any], Any]]

# Small enough that a form answers as it is tapped.
BUDGET = 60_000
SAMPLES = 2_000


@dataclass(frozen=True)
class MatchupOdds:
    """The odds of a matchup under one rulebook, or why it forbids the action."""

    odds: Odds | None
    observed: Observations
    problem: str = ""


@dataclass(frozen=True)
class CardChange:
    """A line of a unit's card that reads differently by the book and by the club's rules."""

    unit: str
    label: str
    book: str
    club: str


@dataclass(frozen=True)
class Comparison:
    """One action's odds by the club's rules and by the book, and the facts a player can change."""

    data: Keys  # as a situation file, with the club's rules
    toggles: tuple[Toggle, ...]
    club: MatchupOdds
    book: MatchupOdds | None  # None when the club plays by the book

    def toml(self) -> str:
        """The situation file: its plain keys, then a heading for each unit and each action."""
        lists = {
            key: value
            for key, value in self.data.items()
            if isinstance(value, list) and value and isinstance(value[0], dict)
        }
        head = toml_lines({key: value for key, value in self.data.items() if key not in lists})
        tables = (f"[[{key}]]\n{toml_lines(each)}" for key in lists for each in lists[key])
        return "\n".join((head, *tables))


def state_fields(rulebook: Rulebook, unit: Keys) -> tuple[Field, ...]:
    """The game's form for a unit's state, and a toggle for each marker that a house rule brings."""
    return (*rulebook.game.staging.state(Unattended(rulebook), unit), *_marker_fields(rulebook))


@lru_cache(maxsize=8)
def _marker_fields(rulebook: Rulebook) -> tuple[Field, ...]:
    on_the_card = {field.name for field in rulebook.game.armoury.unit_fields(Unattended(rulebook))}
    markers = (
        Field(kept.name, kept.name.replace("_", " ").capitalize(), "toggle", value=kept.default)
        for kept in rulebook.declared(Kept)
        if kept.in_files and kept.kind is bool and kept.name not in on_the_card
    )
    return (*markers, *marker_fields(rulebook))


class Matchup:
    """An attacker and a target, set up by the game's `Staging` with these `settings`.

    Each of the `others` has one of the `SIDES` as its `side`. The odds cover every unit, unless
    they are for the `target_only`.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        attacker: Keys,
        target: Keys,
        settings: Keys | None = None,
        others: Sequence[Keys] = (),
        target_only: bool = False,
    ) -> None:
        self.rulebook = rulebook
        units: dict[str, Keys] = {}
        for unit in (attacker | {"side": SIDES[0]}, target | {"side": SIDES[1]}, *others):
            name = unused_name(str(unit["name"]), units)
            units[name] = unit | {"name": name}
        self.names = list(units)
        self.attacker, self.target = self.names[:2]
        self._watched = [self.target, *(() if target_only else (self.attacker, *self.names[2:]))]
        self.scene = _scene(rulebook, *units.values())
        keys = {"game": rulebook.game.name, **(settings or {}), **self.scene.keys}
        self._keys: Keys = to_jsonable_python(keys | {"actions": self.scene.actions})
        self._starts = LazyDict(self._start_under)
        self._start = self._starts[rulebook]
        if self.target not in rulebook.game.subjects(self._start.battle):
            raise BadInput(
                f"{rulebook.game.title} cannot set up these two. Write a situation file."
            )

    @cached_property
    def offers(self) -> list[Offer]:
        """The attacker's actions that have odds, aimed at the target and ready to take."""
        if open_ := [each for each in self._offered if not each.blocked]:
            return open_
        reasons = (each.blocked for each in self._offered if each.blocked)
        raise BadInput(next(reasons, f"{self.attacker} can do nothing to {self.target}."))

    @property
    def usual_attack(self) -> Offer:
        """The first offer that is aimed at the target."""
        for offer in self._offered:
            if self.target in offer.params.values() or not offer.unit:
                if offer.blocked:
                    raise BadInput(offer.blocked)
                return offer
        raise BadInput(f"{self.attacker} has no attack on {self.target}.")

    def grid_attack(self, facts: Mapping[str, Any]) -> tuple[Offer, Comparison]:
        """The usual attack; or, if the rules refuse it, the first other one that they allow."""
        usual = self.usual_attack, self.compare(self.usual_attack, facts)
        if not usual[1].club.problem:
            return usual
        others = (o for o in self.offers if o.do in self.rulebook.game.staging.other_attacks)
        tried = ((offer, self.compare(offer, facts)) for offer in others)
        return next((each for each in tried if not each[1].club.problem), usual)

    @cached_property
    def _offered(self) -> list[Offer]:
        # One way that the scene's own dice may fall is enough to see what comes next.
        table, battle = Sampler(self.rulebook, Random(0)), self._start.battle
        for step in self._start.steps:
            table.stated = step.stated
            try:
                battle = step.take(table, battle)
            except Refused as refusal:
                raise BadInput(str(refusal)) from None
        offers = self.rulebook.game.staging.offers(table, battle, self.attacker)
        aimed = (self._aimed(each) for each in offers if each.odds and not each.instant)
        return list(filter(None, aimed))

    def _aimed(self, offer: Offer) -> Offer | None:
        params, fields = offer.params, []
        for field in offer.fields:
            open_ = [option.value for option in field.options if not option.blocked]
            if self.target in open_:
                params = params.set(field.name, self.target)
            elif field.value is not None:
                fields.append(field)
            else:
                return None
        return offer.but(params=params, fields=tuple(fields))

    def notes(self) -> list[str]:
        """What the units have that the odds leave out."""
        left_out = (f"Not applied in these odds: {each}" for each in self._start.not_applied())
        return [*self.scene.notes, *left_out]

    def measures_before(self, subject: str) -> dict[str, str]:
        """A unit's measures before the action."""
        return dict(measure_subject(Unattended(self.rulebook), self._start.battle, subject))

    @cached_property
    def _book(self) -> Rulebook | None:
        """The book's rules, unless the club's are the same."""
        differs = self.rulebook.house_rules or self.rulebook.corrected
        return self.rulebook.by_the_book() if differs else None

    def card_changes(self) -> list[CardChange]:
        """Where the club's rules give the units' cards other words, such as a longer move."""
        if self._book is None:
            return []
        club, book = (_card_texts(each, self._start.battle) for each in (self.rulebook, self._book))
        changed = (key for key in book if key in club and club[key] != book[key])
        return [CardChange(*key, book[key], club[key]) for key in changed]

    def compare(
        self,
        offer: Offer,
        values: Mapping[str, Any],
        tapped: Sequence[GivenAnswer] = (),
        turns: int = 1,
        to_the_end: bool = False,
    ) -> Comparison:
        """The odds of an offer. `values` are more keys of its action; `tapped`, changed facts.

        It is taken once in each of so many `turns`. The last may be played `to_the_end`.
        """
        usual = {field.name: field.value for field in offer.fields}
        action = {"do": offer.do, **offer.params, **usual, **values}
        units = self.rulebook.game.subjects(self._start.battle)
        tapped = [each for each in tapped if all(name in units for name in each.about)]

        def actions(given: Sequence[GivenAnswer]) -> Any:
            turn = [*self.scene.actions, action | self._answers(given), END_TURN]
            return to_jsonable_python((turn * turns)[: None if to_the_end else -1])

        club = self._odds(self.rulebook, actions(tapped))
        asked = dict(club.observed.answers)
        if club.problem:
            # A refusal cuts the questions short, and the way back may be among the rest.
            asked = self._odds(self.rulebook, actions(())).observed.answers | asked
        toggles = self._toggles(asked.values(), tapped)
        # A fact with no default goes into the file. So does a distance, as the book's default
        # may be another.
        questions = (posed.question for posed, _ in asked.values())
        fixed = {
            each.key
            for each in questions
            if isinstance(each, Fact) and (each.required or (self._book and each.numeric))
        }
        final = actions(
            [*(each.statement for each in toggles if each.statement.key in fixed), *tapped]
        )
        data = to_jsonable_python(club_keys(self.rulebook)) | self._keys | {"actions": final}
        if self._book is None:
            return Comparison(data, toggles, club, None)
        book = self._odds(self._book, final)
        toggles = self._toggles(self._asked_by_either(asked, book.observed.answers), tapped)
        return Comparison(data, toggles, club, book)

    def _asked_by_either(
        self, club: Answers, book: Answers
    ) -> Iterator[tuple[AskedQuestion[Any], Any]]:
        """The questions of both rulebooks, each distance in the bands that matter to either."""
        for key, (posed, answer) in club.items():
            if posed.question.numeric and key in book:
                bands = self.rulebook.game.staging.shared_bands(posed.options, book[key][0].options)
                posed = posed.but(options=bands)
            yield posed, answer
        yield from (book[key] for key in book if key not in club)

    def expected_loss(self, odds: Odds) -> tuple[Fraction, Fraction]:
        """The target's mean loss, and its chance of being destroyed."""
        before, after = self.measures_before(self.target), odds.subjects[self.target]
        health = self.rulebook.game.staging.health or tuple(before)[:1]
        left = sum(
            int(outcome) * chance
            for measure in health
            for outcome, chance in after[measure].items()
            if outcome.isdecimal()
        )
        lost = sum(int(before[measure]) for measure in health) - left
        return Fraction(lost), after[health[0]].get(DESTROYED, Fraction())

    def _start_under(self, rulebook: Rulebook) -> Situation:
        try:
            return situation_under(rulebook, self._keys)
        except BadInput as error:
            # Nobody is looking at a file, so its keys would only confuse.
            raise BadInput(error.problem) from None

    def _odds(self, rulebook: Rulebook, actions: list[Keys]) -> MatchupOdds:
        table: Unattended = Unattended(rulebook)
        try:
            situation = self._starts[rulebook].with_actions(actions)
            watch = [name for name in self._watched if name in situation.watch]
            with suppress(OverBudget):
                table = solver = Solver(rulebook, budget=BUDGET)
                exact = exact_odds(solver, situation.battle, situation.steps, watch)
                return MatchupOdds(exact, table.observed)
            table = sampler = Sampler(rulebook, Random(0))
            sampled = sampled_odds(sampler, situation.battle, situation.steps, watch, SAMPLES)
        except BadInput as error:
            return MatchupOdds(None, table.observed, error.problem)
        return MatchupOdds(sampled, table.observed)

    def _toggles(
        self, asked: Iterable[tuple[AskedQuestion[Any], Any]], tapped: Sequence[GivenAnswer]
    ) -> tuple[Toggle, ...]:
        """A toggle for each question and unit, since that is as finely as a file can answer."""
        groups = self.rulebook.game.subjects(self._start.battle)
        said = {(each.key, each.about): each.answer for each in tapped}
        toggles: dict[tuple[str, tuple[str, ...]], Toggle] = {}
        for posed, usual in asked:
            question = posed.question
            about = tuple(name for name in posed.subjects[-1:] if groups.get(name) == UNITS)
            if question.key in self.rulebook.questions and (about or not question.aimed):
                answer = said.get((question.key, about), usual)
                field = field_for(posed, answer).but(minor=question.minor or not question.ahead)
                toggle = Toggle(field, GivenAnswer(question.key, about, answer), not posed.side)
                toggles.setdefault((question.key, about), toggle)
        return tuple(toggles.values())

    def _answers(self, given: Iterable[GivenAnswer]) -> Keys:
        """The answers as the keys of an action."""
        by_key: dict[str, dict[tuple[str, ...], Any]] = defaultdict(dict)
        for each in given:
            by_key[each.key][each.about] = each.answer
        keys = {}
        for key, answers in by_key.items():
            question = self.rulebook.questions.get(key)
            usual = (self.target,) if question and question.aimed else ()
            by_unit = {about[0]: answer for about, answer in answers.items() if about}
            keys[key] = answers[usual] if list(answers) == [usual] else by_unit
        return keys


def _scene(rulebook: Rulebook, attacker: Keys, target: Keys, *others: Keys) -> Scene:
    """A game sets up two units, so each of the others is taken from a scene of its own."""
    facing = partial(rulebook.game.staging.scene, Unattended(rulebook), attacker)
    scene = facing(target)
    for more in map(facing, others):
        units = [*scene.keys.get("units", ()), *more.keys.get("units", ())[1:]]
        scene = Scene(
            scene.keys | {"units": units},
            scene.actions + [each for each in more.actions if each not in scene.actions],
            list(dict.fromkeys(scene.notes + more.notes)),
        )
    return scene


def _card_texts(rulebook: Rulebook, battle: Any) -> dict[tuple[str, str], str]:
    cards = rulebook.game.board(Unattended(rulebook), battle, SIDES).cards
    return {(c.unit, each.label): each.text for c in cards for each in (*c.figures, *c.details)}
