"""The MV box of a card: 10", 8"t, 14"/6"j."""

import re
from bisect import bisect_left
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from tableside.engine import Value

MOTIVES = {
    "": "legs",
    "j": "jump",
    "t": "tracked",
    "w": "wheeled",
    "w(b)": "wheeled",
    "w(m)": "wheeled",
    "h": "hover",
    "v": "vtol",
    "g": "wige",
    "n": "naval",
    "s": "naval",
    "r": "rail",
    "f": "foot",
    "m": "motorised",
    "qt": "tracked",
    "qw": "wheeled",
    **dict.fromkeys("aikp", "thrust"),
}

_FASTEST_FOR_TMM = (4, 8, 12, 18, 34)
_PART = re.compile(r'([0-9]{1,3}(?:\.[0-9]{1,2})?)(\\?["″”]+|\'\')?([a-z()]*)')


class Move(Value):
    """A card's move as written, and its speeds in inches."""

    text: str
    ground: int
    jump: int
    motive: str  # a value of MOTIVES

    def __str__(self) -> str:
        return self.text


def parse_move(text: object) -> Move:
    """Read a move. The first speed is the ground move, so a lone 10"j walks and jumps 10 inches."""
    if isinstance(text, Move):
        return text
    speeds = [_speed(part, text) for part in "".join(str(text).lower().split()).split("/")]
    ground, suffix = speeds[0]
    jump = next((speed for speed, suffix in speeds if suffix == "j"), 0)
    written = (
        f"{speed:g}{suffix}" if MOTIVES[suffix] == "thrust" else f'{speed:g}"{suffix}'
        for speed, suffix in speeds
    )
    return Move("/".join(written), int(ground), int(jump), MOTIVES[suffix.replace("j", "")])


def _speed(part: str, whole: object) -> tuple[float, str]:
    found = _PART.fullmatch(part)
    if not found or found[3] not in MOTIVES:
        raise ValueError(f'{whole} is not a move. Write it like 10", 8"t or 14"/6"j.')
    return float(found[1]), found[3]


def tmm_for(inches: int) -> int:
    """The TMM that a card with this move would print."""
    return bisect_left(_FASTEST_FOR_TMM, inches)


MoveText = Annotated[Move, PlainValidator(parse_move), PlainSerializer(str)]
