"""Situations: a game, its house rules, some units and a few actions, for working out odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from tableside.club.files import rules_in
from tableside.engine import UNITS, ClubRules, Rulebook
from tableside.engine.game.registry import find_game
from tableside.engine.odds.odds import Odds, odds
from tableside.engine.rulebook.equipment import UnitKey, unused_equipment
from tableside.engine.rulebook.rulebook import shared_rulebook
from tableside.engine.rulebook.steps import Step, read_step
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput, one_of, respell_keys, unknown, validated, within
from tableside.reading.limits import MOST_UNITS, at_most

MOST_ACTIONS = 200


class _SharedKeys(BaseModel):
    """The keys that every game's situations share."""

    game: str
    watch: list[str] | None = None
    actions: list[dict[str, Any]] = Field([], max_length=MOST_ACTIONS)


_SHARED_KEYS = (*_SharedKeys.model_fields, *ClubRules.model_fields)


@dataclass(frozen=True)
class Situation:
    """A battle, the steps to take in it, and the subjects whose odds are wanted."""

    rulebook: Rulebook
    battle: Any
    steps: tuple[Step, ...]
    watch: tuple[str, ...]
    units: Sequence[Mapping[str, Any]] = ()  # as the file writes them

    def with_actions(self, actions: Sequence[Mapping[str, Any]]) -> "Situation":
        """The same battle with other actions, as a file writes them."""
        return replace(self, steps=_read_steps(self.rulebook, self.battle, actions))

    def not_applied(self) -> list[str]:
        """What the units have that their odds leave out: a line for each, naming the unit."""
        cards = self.rulebook.game.board(Unattended(self.rulebook), self.battle, ()).cards
        by_hand = [
            f"{card.unit} · {': '.join(filter(None, (detail.label, detail.text)))}"
            for card in cards
            for detail in card.details
            if detail.manual
        ]
        off = unused_equipment(self.rulebook, self.units).items()
        return by_hand + [f'{", ".join(items)} · "{rule.name}" is off' for rule, items in off]

    def odds(self) -> Odds:
        """The chance of each outcome for the watched subjects."""
        return odds(self.rulebook, self.battle, self.steps, self.watch)


def read_situation(data: Mapping[str, Any], club: Rulebook | None = None) -> Situation:
    """The situation in a file's data. Its own rules and charts lie on top of those of `club`."""
    data = respell_keys(data, _SHARED_KEYS)
    return situation_under(_rulebook(data, club), data)


def _rulebook(data: Mapping[str, Any], club: Rulebook | None) -> Rulebook:
    game = find_game(validated(_SharedKeys, data).game)
    if club is None:
        return _with_keys_applied(shared_rulebook(game, rules_in(data)), data.get("units"))
    if club.game.name != game.name:
        problem = f"the club's rules are for {club.game.title}. Use rules for {game.title}."
        raise BadInput(problem, "game")
    return shared_rulebook(club.game, rules_in(data).over(club.chosen))


def _with_keys_applied(rulebook: Rulebook, units: Any) -> Rulebook:
    """With no club to say otherwise, a unit's own key is there to be played."""
    listed = [unit for unit in units if isinstance(unit, dict)] if isinstance(units, list) else []
    needed = (rule.name for rule in unused_equipment(rulebook, listed) if rule.declared(UnitKey))
    on = ClubRules(house_rules=tuple(needed))
    return shared_rulebook(rulebook.game, on.over(rulebook.chosen)) if on.house_rules else rulebook


def situation_under(rulebook: Rulebook, data: Mapping[str, Any]) -> Situation:
    """The situation in a file's data, under these rules whatever the file's are."""
    shared, game = validated(_SharedKeys, data), rulebook.game
    battle = _read_battle(rulebook, data)
    steps, subjects = _read_steps(rulebook, battle, shared.actions), game.subjects(battle)
    watch = [one_of("name", name, subjects, "watch") for name in shared.watch or ()]
    watch = watch or [name for name, group in subjects.items() if group == UNITS]
    return Situation(rulebook, battle, steps, tuple(watch), data.get("units", ()))


def _read_steps(
    rulebook: Rulebook, battle: Any, actions: Sequence[Mapping[str, Any]]
) -> tuple[Step, ...]:
    steps = []
    for index, action in enumerate(actions):
        with within("actions", index):
            steps.append(read_step(rulebook, battle, action))
    return tuple(steps)


def by_the_book(data: Mapping[str, Any], club: Rulebook | None = None) -> Odds | str:
    """The odds of the same situation with no house rules, or why the book forbids it."""
    data = respell_keys(data, _SHARED_KEYS)
    try:
        return situation_under(_rulebook(data, club).by_the_book(), data).odds()
    except BadInput as error:
        return error.problem


def _read_battle(rulebook: Rulebook, data: Mapping[str, Any]) -> Any:
    own = {key: value for key, value in data.items() if key not in _SHARED_KEYS}
    if isinstance(own.get("units"), list):
        at_most(MOST_UNITS, len(own["units"]), "units")
    try:
        return rulebook.game.situation(Unattended(rulebook), own)
    except BadInput as error:
        # The game cannot suggest a shared key for a misspelt one, since it never sees them.
        if len(error.path) == 1 and error.problem.startswith("unknown key"):
            shared = unknown("key", error.path[0], _SHARED_KEYS)
            error.problem = shared if "Did you mean" in shared else error.problem
        raise
