"""A unit as a list describes it, gathered line by line whatever the list's format."""

import re
from collections import Counter
from dataclasses import dataclass, field

from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.profiles import Profile, mismatch
from tableside.games.bolt_action.weapons import WEAPONS

_CREW = re.compile(r"\b(?:team|crew)\W{1,3}(\d{1,2})(?: m[ae]n)?\b", re.IGNORECASE)
_WITH = re.compile(r"\b(?:with\b|for an?\b|w/)", re.IGNORECASE)


@dataclass
class Draft:
    """What is None or empty, the list did not say."""

    name: str
    platoon: str = ""
    heading: str = ""  # the slot or category that the list puts it under
    points: int | None = None
    quality: str | None = None
    size: int | None = None  # of the whole unit, where the list states it
    men: int = 0  # counted line by line
    additional: int = 0  # on top of the men that the entry starts with
    unarmed: int = 0
    weapons: Counter[str] = field(default_factory=Counter)
    traits: list[str] = field(default_factory=list)
    is_vehicle: bool = False
    has_hull: bool = False  # the list gives the vehicle's whole profile
    armour: int | None = None
    mobility: str | None = None
    transport: int = 0
    tow: bool = False
    questions: list[tuple[str, str]] = field(default_factory=list)  # a key, and what to ask of it
    warnings: list[str] = field(default_factory=list)

    def take(
        self, line: str, count: int = 1, *, model: bool = False, profile: Profile | None = None
    ) -> None:
        """Take in "NCO with SMG", "Veteran", "Co-axial MMG", "Tough fighters" and the like."""
        quality = wording.named_in("qualities", line)
        self.quality = self.quality or quality
        if armour := wording.armour_in(line):
            self.is_vehicle, self.armour = True, armour
        trait = wording.trait_in(line)
        weapons = self.weapons_named(line)
        men = model or (wording.mentions("men", _WITH.split(line)[0]) and not trait)
        if trait == "spotter":  # it stands apart from its team
            men = False
        if men:
            self._count(line, count)
        for key in weapons:
            self.arm(key, count, profile)
        if wording.is_only("mobilities", line):
            self.mobility = wording.named_in("mobilities", line)
        elif trait:
            self.traits.append(trait)
        elif not weapons and profile and re.search(r"\d", profile.range):
            self.arm_unknown(line, count, profile)
        elif not (weapons or men or armour or wording.is_only("qualities", line)):
            self.note(line)

    @staticmethod
    def weapons_named(line: str) -> list[str]:
        """Those carried: not the one replaced, nor the one that a loader serves."""
        before, *after = _WITH.split(line)
        if after and (carried := wording.weapons_in(" ".join(after))):
            replaced = re.search(r"replace|swap|exchange|loader|riflem", before, re.IGNORECASE)
            return carried if replaced else [*wording.weapons_in(before), *carried]
        serves = re.search(r"(?<!and )\b(loader|assistant)", before, re.IGNORECASE)
        return [] if serves else wording.weapons_in(before)

    def _count(self, line: str, count: int) -> None:
        if wording.mentions("additional", line):
            self.additional += count
        else:
            self.men += count
        if "unarmed" in line.lower():
            self.unarmed += count

    def arm(self, key: str, count: int, profile: Profile | None = None) -> None:
        if key == "medium-at-gun" and profile and profile.template == 2:
            key = "75mm-tank-gun"
        if key == "flamethrower" and self.is_vehicle:
            key = "vehicle-flamethrower"
        self.weapons[key] += count
        if profile and (warning := mismatch(key, profile)):
            self.warnings.append(warning)

    def arm_unknown(self, name: str, count: int, profile: Profile) -> None:
        if key := profile.closest():
            self.arm(key, count)
            label = WEAPONS.printed[key].label
            self.ask("weapons", f'"{name}" has the figures of the chart\'s {label}. Is that right?')
        else:
            self.traits.append(f"{name}: {profile.range}, shots {profile.shots}, Pen {profile.pen}")
            self.ask(
                "weapons", f'"{name}" is not in the weapon chart. Which weapon is it most like?'
            )

    def note(self, notes: str) -> None:
        """Keep special rules, known or not, but for those that the charts already hold."""
        if crew := _CREW.search(notes):
            self.size = int(crew[1])
        for note in wording.notes_in(notes):
            if not wording.is_implied(note):
                self.traits.append(wording.trait_in(note) or note)

    def describe_hull(self, damage: str, movement: str, seats: str, tow: str) -> None:
        self.is_vehicle = self.has_hull = True
        self.armour = wording.armour_in(f"{damage}+" if damage.isdecimal() else damage)
        self.mobility = wording.named_in("mobilities", movement)
        found = re.search(r"[0-9]{1,2}", seats)
        self.transport = int(found[0]) if found else 0
        self.tow = tow.lower() not in ("", "-", "no", "none", "n/a")

    def ask(self, key: str, question: str) -> None:
        self.questions.append((key, question))
