"""The widgets with which a game describes a battle to its players."""

from typing import Literal

from tableside.engine.core.values import Value
from tableside.engine.widgets.hexmap import HexMap
from tableside.engine.widgets.table_map import TableMap

Tone = Literal["plain", "order", "good", "warn", "bad"]


class Track(Value):
    """A row of pips, such as men or armour, with a `label` and a `tone`.

    `filled` pips are left `of` the total, and `pending` of those are already marked for loss.
    """

    label: str
    filled: int
    of: int
    pending: int = 0
    tone: Tone = "plain"


class Badge(Value):
    """A marker on a card: its `text`, its `tone`, and the house rule that it is placed `by`.

    One that shows a `counter` has its name, value and start, from which a printed card draws boxes.
    """

    text: str
    tone: Tone = "plain"
    by: str | None = None
    counter: Track | None = None


class Detail(Value):
    """A `label` and its `text`, perhaps added `by` a house rule. If `manual`, players apply it."""

    label: str
    text: str
    by: str | None = None
    manual: bool = False


class UnitCard(Value):
    """The card of a `unit` of a `side`, in a `group` such as its platoon.

    It always shows a one-line `summary`, `tracks` and `badges`. Opened, it adds `figures` in boxes
    and `details`. `ready` says that it may act now, and `gone` that it is out of the game.
    """

    unit: str
    side: str
    summary: str
    group: str = ""
    tracks: tuple[Track, ...] = ()
    badges: tuple[Badge, ...] = ()
    details: tuple[Detail, ...] = ()
    figures: tuple[Detail, ...] = ()
    ready: bool = False
    gone: bool = False


class Board(Value):
    """The whole battle as one seat may see it, with its units' `cards` and any `map`.

    `stage` is such as "Turn 2 of 6", `prompt` says what happens next, and `to_move` lists the sides
    waited for (none if anyone may go on). `stats` are such as the score, `notices` are reminders,
    and `to_do` is what to do on the real table now. `result` is set once the battle is over.
    """

    stage: str
    prompt: str
    to_move: tuple[str, ...]
    cards: tuple[UnitCard, ...]
    stats: tuple[Detail, ...] = ()
    notices: tuple[Detail, ...] = ()
    map: HexMap | TableMap | None = None
    result: str | None = None
    to_do: tuple[Detail, ...] = ()
