"""The widgets with which a game describes a battle to its players."""

from typing import Literal

from tableside.engine.core.values import Value
from tableside.engine.widgets.hexmap import HexMap

Tone = Literal["plain", "order", "good", "warn", "bad"]


class Track(Value):
    """A row of pips: men, armour, heat, uses."""

    label: str
    filled: int
    of: int
    pending: int = 0  # of the filled pips, those already marked for loss
    tone: Tone = "plain"


class Badge(Value):
    """A marker, seen at a glance."""

    text: str
    tone: Tone = "plain"
    by: str | None = None  # the house rule it comes from


class Detail(Value):
    """A labelled line."""

    label: str
    text: str
    by: str | None = None
    manual: bool = False  # not automated: for the players to apply


class UnitCard(Value):
    unit: str
    side: str
    summary: str  # one short line, always shown
    group: str = ""  # its platoon or lance
    tracks: tuple[Track, ...] = ()
    badges: tuple[Badge, ...] = ()
    details: tuple[Detail, ...] = ()  # shown when the card is opened
    figures: tuple[Detail, ...] = ()  # the boxes across the top of the opened card
    ready: bool = False  # it is this unit's move, if its player likes
    gone: bool = False


class Board(Value):
    """The whole battle, as one seat may see it."""

    stage: str  # "Turn 2 of 6"
    prompt: str  # what happens next, and who does it
    to_move: tuple[str, ...]  # the sides waited for; none if anyone may go on
    cards: tuple[UnitCard, ...]
    stats: tuple[Detail, ...] = ()  # the bag, the score
    notices: tuple[Detail, ...] = ()  # what lies on the table, and reminders
    map: HexMap | None = None
    result: str | None = None  # set once the battle is over
    to_do: tuple[Detail, ...] = ()  # on the real table, now; the map goes with it
