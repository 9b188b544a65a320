"""Damage values: 3, 0* or a dash."""

import re
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from tableside.engine import Value


class Damage(Value):
    """Whole points, and with `minimal` the chance of one more: 0* is not 0.

    >>> print(Damage(2) + MINIMAL, MINIMAL + MINIMAL)
    2* 1
    """

    points: int
    minimal: bool = False

    def __bool__(self) -> bool:
        return bool(self.points or self.minimal)

    def __add__(self, other: "Damage") -> "Damage":
        """Two asterisks make a point."""
        carried, minimal = divmod(self.minimal + other.minimal, 2)
        return Damage(self.points + other.points + carried, bool(minimal))

    def less(self, points: int) -> "Damage":
        """So many points fewer, and 0 at least. A negative number adds."""
        return Damage(self.points - points, self.minimal) if self.points >= points else NO_DAMAGE

    def stepped_down(self) -> "Damage":
        """One step along 2, 1, 0*, 0."""
        return MINIMAL if self.points == 1 else self.less(1)

    def halved(self) -> "Damage":
        """Half the points, rounded down, with no asterisk."""
        return Damage(self.points // 2)

    def __str__(self) -> str:
        return f"{self.points}{'*' * self.minimal}"


NO_DAMAGE = Damage(0)
MINIMAL = Damage(0, minimal=True)

_VALUE = re.compile(r"([0-9]{1,3})(\*?)|[-–—]+")


def parse_damage(text: object) -> Damage:
    """Read one damage value, such as "3", "0*" or "-"."""
    if isinstance(text, Damage):
        return text
    found = _VALUE.fullmatch(str(text).strip())
    if not found:
        raise ValueError(f'"{text}" is not a damage value. Write it like 3, 0* or -.')
    return Damage(int(found[1] or 0), bool(found[2]))


def parse_damage_line(text: object) -> tuple[Damage, ...]:
    """Read "3/2/0*": short, medium, long and perhaps extreme."""
    values = text if isinstance(text, list | tuple) else str(text).split("/")
    if len(values) not in (3, 4):
        raise ValueError(f'"{text}" is not short, medium and long damage. Write it like "3/2/0*".')
    return tuple(map(parse_damage, values))


def damage_line(values: tuple[Damage, ...]) -> str:
    """Write damage values as a card does: "3/2/0*"."""
    return "/".join(map(str, values))


DamageValue = Annotated[Damage, PlainValidator(parse_damage), PlainSerializer(str)]
DamageLine = Annotated[
    tuple[Damage, ...], PlainValidator(parse_damage_line), PlainSerializer(damage_line)
]
