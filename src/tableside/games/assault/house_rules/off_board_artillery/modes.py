"""The three modes of a strike: which dice each sends to which hex."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from tableside.engine import Choice, Table, Value, query
from tableside.games.assault.battle import Battle
from tableside.games.assault.dice import Letters, Pool, ranked
from tableside.games.assault.support import roll_smoke
from tableside.geometry.hexes import Hex

from . import artillery
from .cards import CardName, Mode, Salvo, Shell, secondary_hexes
from .diagrams import hex_name

SECOND_HEX = Choice(
    "second_hex", "Where does the second group fall?", Hex, Hex.at(1, 1), ahead=False
)
FIRST_GROUP = Choice("first_group", "Which dice fall on the primary hex?", Letters, "", ahead=False)


class Strike(Value):
    """The card to play, its mode, and where to shift its aim."""

    card: CardName
    mode: Mode
    shift: Annotated[int, Field(ge=0)] | None = None  # at most; left out, all the way
    shift_toward: Hex | None = None  # left out, the hex first spotted
    secondary: Hex | None = None  # for suppressive fire, if it turns out to be next to the impact
    split: Literal["deal", "choose"] = "deal"


@query
def split_dice(table: Table, dice: str, side: str, choose: bool) -> tuple[str, str]:
    """Two groups, as even as may be. Unasked, deal strongest first, from the primary hex."""
    first = dice[::2]
    if choose:
        sizes = (len(dice) - len(dice) // 2, len(dice) // 2)
        groups = {"".join(group) for size in sizes for group in combinations(dice, size)}
        options = {group: group or "None" for group in sorted(groups)}
        first = table.choose(FIRST_GROUP, side, options=options, default=first)
    second = dice
    for die in first:
        second = second.replace(die, "", 1)
    return first, second


def _second_hex(
    table: Table, battle: Battle, salvo: Salvo, hexes: list[Hex], wish: Hex | None
) -> Hex:
    """Pick the second group's hex. By default an enemy's, or empty ground if `wish` is missed."""
    if wish in hexes:
        return wish
    standing = battle.standing()

    def appeal(hex: Hex) -> tuple[int, int]:
        unit = standing.get(hex)
        if wish:
            return not unit, hex.distance(wish)
        return (1 if not unit else 0 if unit.side == salvo.side else 2 - unit.card.armoured), 0

    options = {hex: hex_name(battle, salvo.impact, hex) for hex in hexes}
    for hex in options.keys() & standing.keys():
        options[hex] += f" ({standing[hex].name})"
    return table.choose(SECOND_HEX, salvo.side, options=options, default=max(hexes, key=appeal))


def _suppressive(
    table: Table, battle: Battle, salvo: Salvo, bonus: str, params: Strike
) -> list[Shell]:
    card, blast = salvo.card, salvo.card.blast or "B"
    first, second = split_dice(
        table, ranked(card.primary + bonus), salvo.side, params.split == "choose"
    )
    shells = [Shell(salvo.impact, ranked(first + blast), 1)]
    hexes = list(filter(battle.map.holds, secondary_hexes(card, salvo.mode, salvo.impact)))
    if hexes:
        chosen = _second_hex(table, battle, salvo, hexes, params.secondary)
        shells.append(Shell(chosen, ranked(second + blast), 1))
        if artillery.options(table).suppressive_smoke == "all":
            shells += [Shell(hex, "", 1) for hex in hexes if hex != chosen]
    return shells


def _screen(table: Table, battle: Battle, salvo: Salvo, bonus: str) -> list[Shell]:
    options, dice = artillery.options(table), salvo.card.smoke
    usual = int(options.screen_adds_marker)
    shells = [Shell(salvo.impact, ranked(dice + bonus), usual + 1)]
    shells += [
        Shell(hex, dice, usual) for hex in secondary_hexes(salvo.card, salvo.mode, salvo.impact)
    ]
    if options.smoke_dice == "afresh":
        return shells
    # Each hex's dice depend on the one before, so these are rolled now.
    left, rolled = shells[0].dice, []
    for shell in (each for each in shells if battle.map.holds(each.hex)):
        what = f"Smoke on {hex_name(battle, salvo.impact, shell.hex)}"
        markers, left = roll_smoke(table, Pool(left, salvo.single, what=what))
        rolled.append(Shell(shell.hex, "", shell.smoke + markers))
    return rolled


def shells_of(
    table: Table, battle: Battle, salvo: Salvo, bonus: str, params: Strike
) -> list[Shell]:
    """The dice and smoke that a salvo sends to each hex, with `bonus` on the primary hex."""
    if salvo.mode is Mode.SMOKE:
        return _screen(table, battle, salvo, bonus)
    if salvo.mode is Mode.SUPPRESSIVE:
        return _suppressive(table, battle, salvo, bonus, params)
    around = secondary_hexes(salvo.card, salvo.mode, salvo.impact)
    secondary = (Shell(hex, salvo.card.secondary, 1) for hex in around)
    return [Shell(salvo.impact, ranked(salvo.card.primary + bonus), 1), *secondary]
