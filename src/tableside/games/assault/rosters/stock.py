"""Our own invented cards, forces and map."""

from functools import cache
from pathlib import Path
from typing import Any

from tableside.engine import ClubRules, Demo, Force, Setup, Side
from tableside.engine.declarations.data_files import read_toml
from tableside.errors import validated
from tableside.games.assault.cards import Card

GAME = "assault"


def _stock() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("stock.toml"))


def _cards(*kinds: str) -> list[dict[str, Any]]:
    return [card | {"invented": True} for kind in kinds for card in _stock()[kind]]


@cache
def stand_ins() -> dict[str, Card]:
    """Generic units, for when the real card is not to hand."""
    return {card["name"]: validated(Card, card) for card in _cards("stand-ins")}


def catalogue() -> Force:
    """Every bundled card, as a library to pick from."""
    units = _cards("stand-ins", "support")
    return Force(game=GAME, name="Invented cards", units=units, library=True)


def forces(placed: bool = False) -> list[Force]:
    """The bundled forces. With `placed`, each unit has its hex on the first bundled map."""
    cards = {card["name"]: card for card in catalogue().units}

    def unit(name: str, card: str, at: str | None = None) -> dict[str, Any]:
        return cards[card] | {"name": name} | ({"at": at} if at and placed else {})

    return [
        Force(game=GAME, name=name, units=[unit(*entry) for entry in entries])
        for name, entries in _stock()["forces"].items()
    ]


def maps() -> list[dict[str, Any]]:
    """The bundled maps, each as a scenario's `map`."""
    return list(_stock()["maps"])


def demos(rules: ClubRules) -> tuple[Demo, ...]:
    """The games that start with one tap, played under these rules."""
    soviet, german, *_ = forces(placed=True)
    cards = Force(game=GAME, name="Invented support cards", units=_cards("support"))
    caller = [Side(name="Artillery", forces=[cards]), Side(name="Target")]
    armies = [Side(name="Soviet", forces=[soviet]), Side(name="German", forces=[german])]
    five_turns = {"turns": 5, "first_points": 6, "second_points": 5}
    return (
        Demo(
            title="A strike beside your board",
            blurb="Call off-board artillery with nothing to set up. The cards are invented.",
            setup=Setup(game=GAME, sides=caller, rules=rules, scenario={"map": {}}),
        ),
        Demo(
            title="The crossroads",
            blurb="A small battle on a hex map, with artillery and invented cards.",
            setup=Setup(game=GAME, sides=armies, rules=rules, scenario=five_turns),
        ),
    )
