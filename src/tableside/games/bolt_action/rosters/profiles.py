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

    @property
    def template(self) -> int | None:
        found = re.search(r'\bHE\W{0,3}(\d)"', f"{self.pen} {self.notes}")
        return int(found[1]) if found else None

    def differences(self, weapon: Weapon) -> Iterator[str]:
        reaches = [int(number) for number in re.findall(r"\d{1,3}", self.range)]
        ours = [weapon.range, *(weapon.indirect or ())]
        if any(reach and reach not in ours for reach in reaches):
            yield f"range {self.range}"
        if _number(self.shots) not in (None, *_printable_shots(weapon)):
            yield f"{self.shots} shots"
        if weapon.pen and _number(self.pen) not in (None, weapon.pen):
            yield f"Pen {self.pen}"
        if self.template not in (None, weapon.he):
            yield f'HE {self.template}"'
        if re.search(r"\bassault\b", self.notes, re.IGNORECASE) and not weapon.assault:
            yield "Assault"

    def closest(self) -> str | None:
        """The weapon of our chart that has these very figures."""
        if not re.search(r"\d", self.range):
            return None
        pen = _number(self.pen) or 0
        fitting = (
            key
            for key, weapon in WEAPONS.printed.items()
            if weapon.pen == pen and not any(self.differences(weapon))
        )
        return next(fitting, None)


def mismatch(key: str, profile: Profile) -> str | None:
    weapon = WEAPONS.printed[key]
    differences = " and ".join(profile.differences(weapon))
    if not differences:
        return None
    shots = f"{weapon.shots} shot{'s' * (weapon.shots > 1)}"
    return (
        f"{weapon.label}: the list gives {differences}, perhaps from the 2nd edition. "
        f"The 3rd edition's profile is used: {shots}, {weapon}."
    )


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\+?[0-9]{1,3}", text) else None


def _printable_shots(weapon: Weapon) -> tuple[int, ...]:
    """A list may print a machine gun halved for a vehicle, or with a nation's extra shot."""
    if weapon.kind is not Kind.MACHINE_GUN:
        return (weapon.shots,)
    return weapon.shots, weapon.shots + 1, weapon.shots // 2, weapon.shots // 2 + 1
