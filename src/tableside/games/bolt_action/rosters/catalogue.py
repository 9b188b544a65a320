"""The bundled forces, and the generic units that stand in for what a list leaves out."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tableside.engine import Force
from tableside.errors import validated
from tableside.games.bolt_action.cards import Card, UnitType
from tableside.games.bolt_action.rosters.wording import named_in
from tableside.games.bolt_action.weapons import WEAPONS
from tableside.reading.document import Document

_BUNDLED = ("us-1000", "german-1000", "british-2500", "german-2500", "us-infantry-1000")


@cache
def bundled_forces() -> dict[str, Force]:
    """Forces of our own making, by the names of their files in `bundled/`."""
    folder = Path(__file__).with_name("bundled")
    files = {name: Document.open(folder / f"{name}.toml").toml() for name in _BUNDLED}
    return {n: Force(settings={"nation": keys.pop("nation")}, **keys) for n, keys in files.items()}


@cache
def catalogue() -> Force:
    """The generic units, as a library."""
    return Force(**Document.open(Path(__file__).with_suffix(".toml")).toml())


@cache
def generic_cards() -> dict[str, Card]:
    """The generic units by name."""
    return {unit["name"]: validated(Card, unit) for unit in catalogue().units}


def specialist_in(title: str) -> Card | None:
    """The generic commander, medic, observer or sniper team, if the title states that job."""
    return generic_cards().get(named_in("posts", title) or "")


def generic_like(name: str) -> Card | None:
    """The generic unit that a name suggests. It is only ever offered, with a question."""
    return generic_cards().get(named_in("likely", name) or "")


def generic_crew(weapons: Iterable[str]) -> Card | None:
    """The generic team or gun that serves one of these weapons."""
    crewed = [[key] for key in weapons if WEAPONS.printed[key].team]
    teams = (card for card in generic_cards().values() if card.type is not UnitType.VEHICLE)
    return next((card for card in teams if list(card.weapons) in crewed), None)
