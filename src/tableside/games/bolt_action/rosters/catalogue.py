"""Generic units: to build a force from, and to stand in for what a list leaves out."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tableside.engine import Force
from tableside.errors import validated
from tableside.games.bolt_action.cards import Card, UnitType
from tableside.games.bolt_action.rosters.wording import named_in, weapons_in
from tableside.games.bolt_action.weapons import WEAPONS
from tableside.reading.document import Document


class Likeness(NamedTuple):
    card: Card
    sure: bool  # the name says it all, as "Medium mortar team" does


@cache
def catalogue() -> Force:
    return Force(**Document.open(Path(__file__).with_suffix(".toml")).toml())


@cache
def generic_cards() -> dict[str, Card]:
    return {unit["name"]: validated(Card, unit) for unit in catalogue().units}


def likeness(name: str) -> Likeness | None:
    """The generic unit that a name suggests."""
    cards = generic_cards()
    sure, likely = named_in("sure", name), named_in("likely", name)
    if likely and (cards[likely].type is UnitType.VEHICLE or likely.endswith("squad")):
        return Likeness(cards[likely], sure=False)
    if card := cards[sure] if sure else crew_of(weapons_in(name)):
        return Likeness(card, sure=True)
    return Likeness(cards[likely], sure=False) if likely else None


def crew_of(weapons: list[str]) -> Card | None:
    """The generic team or gun that serves one of these weapons."""
    crewed = [[key] for key in weapons if WEAPONS.printed[key].team]
    teams = (card for card in generic_cards().values() if card.type is not UnitType.VEHICLE)
    return next((card for card in teams if list(card.weapons) in crewed), None)
