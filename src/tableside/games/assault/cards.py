"""Unit cards: what is printed, and never changes."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer

from tableside.engine import Value
from tableside.games.assault.dice import Letter, Letters, ranked


class Type(StrEnum):
    """The three types of unit."""

    INFANTRY = "infantry"
    GUN = "gun"
    VEHICLE = "vehicle"


class Aspect(StrEnum):
    """The side from which a unit or a fortification is attacked."""

    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"
    ABOVE = "above"


class Experience(StrEnum):
    """The grades of troops, from worst to best."""

    RECRUIT = "recruit"
    REGULAR = "regular"
    HARDENED = "hardened"
    VETERAN = "veteran"
    ELITE = "elite"


HARDENED_OR_BETTER = (Experience.HARDENED, Experience.VETERAN, Experience.ELITE)
VETERAN_OR_BETTER = (Experience.VETERAN, Experience.ELITE)

Trait = Literal["scout", "slow", "turret", "wheeled", "truck", "mine-detection"]


class Band(Value):
    """The attack dice for a span of ranges."""

    nearest: int
    farthest: int
    dice: Letters

    def __str__(self) -> str:
        span = f"-{self.farthest}" if self.farthest > self.nearest else ""
        return f"{self.nearest}{span}: {self.dice}"

    def cut(self, limits: Iterable[int]) -> list["Band"]:
        """The same dice in shorter bands, one ending at each limit that falls inside."""
        ends = sorted({*(n for n in limits if self.nearest <= n < self.farthest), self.farthest})
        starts = (self.nearest, *(end + 1 for end in ends))
        return [Band(start, end, self.dice) for start, end in zip(starts, ends, strict=False)]


_BAND = re.compile(r"\s*([0-9]{1,2})(?:\s*[-–]\s*([0-9]{1,2}))?\s*:?\s*([A-Za-z ]+)")


def _read_bands(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    bands: list[dict[str, Any]] = []
    for part in filter(str.strip, re.split("[;,]", text)):
        found = _BAND.fullmatch(part)
        if not found:
            raise ValueError(f'"{part.strip()}" is no range band. Write "0: RRG; 1-3: RRY".')
        nearest, farthest = int(found[1]), int(found[2] or found[1])
        if farthest < nearest or (bands and nearest <= bands[-1]["farthest"]):
            raise ValueError(f'"{part.strip()}" is out of order. List ranges from near to far.')
        bands.append({"nearest": nearest, "farthest": farthest, "dice": found[3]})
    return bands


def print_bands(bands: tuple[Band, ...]) -> str:
    """Range bands as a file has them: "0: RRG; 1-3: RRY"."""
    return "; ".join(map(str, bands))


Bands = Annotated[tuple[Band, ...], BeforeValidator(_read_bands), PlainSerializer(print_bands)]
Strength = Annotated[int, Field(ge=1, le=12)]


def dice_at(bands: tuple[Band, ...], hexes: float) -> str:
    """The dice for this range, or "" if it is in no band.

    >>> dice_at((Band(0, 0, "RY"), Band(1, 3, "YG")), 2)
    'YG'
    """
    return next((band.dice for band in bands if band.nearest <= hexes <= band.farthest), "")


class Card(Value):
    """What is printed on a unit's card."""

    name: Annotated[str, Field(pattern=r"\S", max_length=80)]
    type: Type
    strength: Strength
    defence: Letters  # from the front, and from any side not given
    flank: Letters | None = None
    rear: Letters | None = None
    above: Letters | None = None
    half: Strength | None = None
    movement: Annotated[int, Field(ge=0, le=12)] = 2
    attack: Bands = ()
    anti_armour: Bands = ()
    indirect: Bands = ()
    smoke: Letters = ""
    blast: Letter = ""
    traits: tuple[Trait, ...] = ()
    experience: Experience = Experience.REGULAR
    points: Annotated[int, Field(ge=0, le=9999)] = 0
    invented: bool = False  # not a card from the box
    transport: Annotated[int, Field(ge=0, le=24)] = 0  # the strength that it carries inside

    @property
    def half_strength(self) -> int:
        """The strength at which the card flips: as given, or else half, rounded up."""
        return self.half or (self.strength + 1) // 2

    @property
    def armoured(self) -> bool:
        """A vehicle with a defence die better than blue."""
        return self.type is Type.VEHICLE and bool(self._defence_dice.strip("B"))

    @property
    def best_defence_die(self) -> str:
        """The strongest of its defence dice, from any side."""
        return ranked(self._defence_dice)[:1]

    @property
    def _defence_dice(self) -> str:
        return f"{self.defence}{self.flank or ''}{self.rear or ''}{self.above or ''}"

    @property
    def tracked_armour(self) -> bool:
        """Whether it is armoured and not wheeled."""
        return self.armoured and "wheeled" not in self.traits

    @property
    def carries_inside(self) -> bool:
        """Whether it is a vehicle with the transport ability."""
        return self.type is Type.VEHICLE and (self.transport > 0 or "truck" in self.traits)

    @property
    def must_be_towed(self) -> bool:
        """Whether it is a gun with no movement of its own."""
        return self.type is Type.GUN and not self.movement

    @property
    def observes(self) -> bool:
        """Whether it can direct others' fire."""
        return self.type is not Type.VEHICLE or "scout" in self.traits

    def defence_from(self, aspect: Aspect) -> str:
        """Its defence dice from one side."""
        dice: str | None = None if aspect is Aspect.FRONT else getattr(self, aspect)
        return self.defence if dice is None else dice

    def bands_against(self, target: "Card") -> tuple[Band, ...]:
        """Its anti-armour bands against armour, and otherwise its attack bands."""
        return self.anti_armour if target.armoured else self.attack
