"""A list's own figures for a weapon, set against our chart's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tableside.games.bolt_action.weapons import WEAPONS, Kind, Weapon


@dataclass(frozen=True)
class Profile:
    """As the list prints them. A figure that is not a plain number is not compared."""

    range: str = ""
    shots: str = ""
    pen: str = ""
    notes: str = ""

    def __str__(self) -> str:
        return f"{self.range}, shots {self.shots}, Pen {self.pen}"

    @property
    def has_range(self) -> bool:
        """Whether it shoots at all: lists also give profiles to grenades and to bare hands."""
        return bool(re.search(r"\d", self.range))

    @property
    def template(self) -> int | None:
        """The width of its HE template, in inches."""
        found = re.search(r'\bHE\W{0,3}(\d)"', f"{self.pen} {self.notes}")
        return int(found[1]) if found else None

    def hits_unlike(self, weapon: Weapon) -> bool:
        """Whether its Pen or HE is another. Between editions only a flamethrower's changed."""
        other_pen = weapon.pen and _number(self.pen) not in (None, weapon.pen)
        other_template = self.template not in (None, weapon.he)
        return bool(other_pen or other_template) and weapon.kind is not Kind.FLAMETHROWER

    def differences(self, weapon: Weapon, barrels: int = 1) -> Iterator[str]:
        """Each figure that is not the chart's, for so many of the weapon on one mount."""
        reaches = [int(number) for number in re.findall(r"\d{1,3}", self.range)]
        ours = [weapon.range, *(weapon.indirect or ())]
        if any(reach and reach not in ours for reach in reaches):
            yield f"range {self.range}"
        shots = _printable_shots(weapon)
        if _number(self.shots) not in (None, *shots, *(each * barrels for each in shots)):
            yield f"{self.shots} shots"
        if weapon.pen and _number(self.pen) not in (None, weapon.pen):
            yield f"Pen {self.pen}"
        if self.template not in (None, weapon.he):
            yield f'HE {self.template}"'
        if re.search(r"\bassault\b", self.notes, re.IGNORECASE) and not weapon.assault:
            yield "Assault"

    def barrels(self, weapon: Weapon) -> int:
        """How many of a gun its shots stand for: a quadruple mount is printed as one weapon."""
        barrels, odd = divmod(_number(self.shots) or 0, weapon.shots)
        return barrels if weapon.main_gun and 1 < barrels <= 4 and not odd else 1

    def match(self) -> str | None:
        """The weapon of our chart that has these very figures."""
        pen = _number(self.pen) or 0
        explodes = bool(self.template) or self.pen.startswith("HE")
        fitting = (
            key
            for key, weapon in WEAPONS.printed.items()
            if weapon.pen == pen
            and (pen or bool(weapon.he) == explodes)
            and not any(self.differences(weapon, self.barrels(weapon)))
        )
        return next(fitting, None) if self.has_range else None


def _number(text: str) -> int | None:
    found = re.fullmatch(r"\+?([0-9]{1,3})\+?", text)
    return int(found[1]) if found else None


def _printable_shots(weapon: Weapon) -> tuple[int, ...]:
    """A list may print a machine gun halved for a vehicle, or with a nation's extra shot."""
    if weapon.kind is not Kind.MACHINE_GUN:
        return (weapon.shots,)
    return weapon.shots, weapon.shots + 1, weapon.shots // 2, weapon.shots // 2 + 1
