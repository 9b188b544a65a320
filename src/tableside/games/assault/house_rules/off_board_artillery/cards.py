"""Artillery cards, and the state of each: in hand, laid, spotted for, fired or spent."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo

from tableside.engine import FrozenMap, Kept, Refused, Value
from tableside.engine.core.values import unused_name
from tableside.engine.rulebook.equipment import EntryType
from tableside.errors import BadInput, match_spelling, unknown, validated, within
from tableside.games.assault.battle import Battle
from tableside.games.assault.dice import Letter, Letters
from tableside.games.assault.rosters.armoury import SupportKind, dice_field
from tableside.geometry.hexes import Hex

RING = "1 2 3 4 5 6"


def _read_pattern(text: str) -> str:
    ways = re.split(r"[\s,]+", text.strip())
    if not all(re.fullmatch("[1-6]{1,3}", way) for way in ways) or len(ways) > 18:
        raise ValueError(
            f'"{text}" is no pattern. Give each secondary hex as its steps from the primary, '
            f'1 to 6 clockwise from the top: "{RING}" is the ring, "11" two hexes up.'
        )
    return " ".join(ways)


Pattern = Annotated[str, AfterValidator(_read_pattern)]


class ArtilleryCard(Value):
    """What is printed on an artillery card: its dice, and the hexes that it hits."""

    name: Annotated[str, Field(pattern=r"\S", max_length=80)]
    primary: Letters
    secondary: Letters = ""
    smoke: Letters = ""
    blast: Letter = ""
    pattern: Pattern = RING
    smoke_pattern: Pattern = RING
    points: Annotated[int, Field(ge=0, le=9999)] = 0
    invented: bool = False  # not a card from the box

    def __str__(self) -> str:
        uses = {"Primary": self.primary, "secondary": self.secondary, "smoke": self.smoke}
        dice = (f"{use} {pool or 'none'}" for use, pool in uses.items())
        return ", ".join(dice) + (f", blast {self.blast}" if self.blast else "")


class _CardKeys(ArtilleryCard, kw_only=True):
    side: str


class Mode(StrEnum):
    """The three kinds of strike."""

    SMOKE = "smoke"
    SUPPRESSIVE = "suppressive"
    EFFECT = "effect"


MODES = {
    Mode.SMOKE: "Smoke screen",
    Mode.SUPPRESSIVE: "Suppressive fire",
    Mode.EFFECT: "Fire for effect",
}


def secondary_hexes(card: ArtilleryCard, mode: Mode, impact: Hex) -> list[Hex]:
    """The hexes, other than the impact hex, that a card's pattern covers."""
    hexes: dict[Hex, None] = {}
    for way in (card.smoke_pattern if mode is Mode.SMOKE else card.pattern).split():
        hex = impact
        for direction in way:
            hex = hex.step(int(direction))
        hexes[hex] = None
    return [hex for hex in hexes if hex != impact]


class Mission(Value):
    """A spotted target, waiting for its strike."""

    spotter: str | None  # None beside a real board, where the app has no units to look at
    scout: bool
    spotted: Hex
    marker: Hex
    bonus: int  # blue dice won


class Battery(Value):
    """An artillery card in a battle: whose it is, and how far it has been played."""

    card: ArtilleryCard
    side: str
    laid: bool = False
    mission: Mission | None = None
    spent: bool = False

    def in_hand(self) -> "Battery":
        """The card, neither laid nor spent."""
        return Battery(self.card, self.side)


class Shell(Value):
    """The dice and smoke that a salvo sends to one hex."""

    hex: Hex
    dice: str
    smoke: int  # markers that need no roll
    target: str | None = None  # who stood there when the shells fell
    fades: int = 0  # turns that have ended since, while odds left the hex unrolled


class Salvo(Value):
    """A strike that has drifted to its hexes, which are yet to be resolved."""

    card: ArtilleryCard
    side: str
    mode: Mode
    impact: Hex
    single: bool
    shells: tuple[Shell, ...]
    spotter_at: Hex | None
    held: bool = False  # until the players have said what stands in the hexes


BATTERIES: Kept[FrozenMap[str, Battery]] = Kept("batteries", FrozenMap[str, Battery], FrozenMap())
SALVOS: Kept[tuple[Salvo, ...]] = Kept("salvos", tuple[Salvo, ...], ())


def _respelt(name: str, info: ValidationInfo) -> str:
    battle = (info.context or {}).get("battle")
    return match_spelling(name, BATTERIES.of(battle)) if battle else name


#: An artillery card's name in an action. Case and punctuation are put right as the step is read.
CardName = Annotated[str, AfterValidator(_respelt)]


def battery_of(battle: Battle, card: str) -> Battery:
    """The card of this name. Refuses one that has been played."""
    battery = BATTERIES.of(battle).get(card)
    if battery is None:
        raise BadInput(unknown("card", card, BATTERIES.of(battle)), "card")
    if battery.spent:
        raise Refused(f"{battery.card.name} cannot be played again: a used card is discarded.")
    return battery


def with_battery(battle: Battle, battery: Battery) -> Battle:
    """The battle with this battery in place of its namesake, or added."""
    return BATTERIES.set(battle, BATTERIES.of(battle).set(battery.card.name, battery))


def deal(battle: Battle, card: ArtilleryCard, side: str) -> Battle:
    """Put a card in a side's hand, under a name of its own."""
    name = unused_name(card.name, BATTERIES.of(battle))
    return with_battery(battle, Battery(card.but(name=name), side))


def deal_from_file(battle: Battle, entries: Iterable[Mapping[str, Any]]) -> Battle:
    """Deal the `cards` of a situation file."""
    for index, entry in enumerate(entries):
        with within("cards", index):
            keys = dict(vars(validated(_CardKeys, entry)))
            if keys["name"] in BATTERIES.of(battle):
                raise BadInput("another card has this name. Rename one.", "name")
        side = keys.pop("side")
        battle = deal(battle, ArtilleryCard(**keys), side)
    return battle


def with_strikes_called_off(battle: Battle) -> Battle:
    """The battle with every unplayed card back in hand, for when the rule is switched off."""
    for battery in BATTERIES.of(battle).values():
        battle = with_battery(battle, battery.in_hand().but(spent=battery.spent))
    return SALVOS.set(battle, ())


_STEPS = f"Steps from the primary hex, 1 to 6 clockwise; {RING} if left blank"
OFF_BOARD = SupportKind(
    "off-board",
    "Off-board artillery",
    ArtilleryCard,
    (
        dice_field("primary", "Off-board: primary hex dice"),
        dice_field("secondary", "Off-board: secondary hex dice"),
        dice_field("pattern", "Off-board: impact pattern", _STEPS, minor=True),
        dice_field("smoke_pattern", "Off-board: smoke pattern", _STEPS, minor=True),
    ),
    deal,
)
IN_LISTS = EntryType(OFF_BOARD.word, "artillery card")
