"""One unit of a BattleScribe roster, read from how its selections nest.

A weapon under a man is his own. One chosen for the squad, bare or inside a wrapper such as
"NCO SMG", takes the place of a man's own. One under a vehicle or a crew is the unit's.
"""

import re
from collections import Counter

from tableside.errors import normalise
from tableside.games.bolt_action.rosters import army_book, wording
from tableside.games.bolt_action.rosters.parsed_unit import ParsedUnit
from tableside.games.bolt_action.rosters.profiles import Profile
from tableside.games.bolt_action.weapons import WEAPONS, Kind
from tableside.reading.battlescribe import Selection

_PRICE = re.compile(r"\W*\d+ ?pts\W*$")
_SENTENCE = re.compile(r"\b(may|can|must|add|replace|remove|upgrade|field as)\b", re.IGNORECASE)
_NO_WEAPON = ("none", "unarmed")


class UnitReader:
    """Fills in a parsed unit from a unit's selection and those under it."""

    def __init__(self, parsed: ParsedUnit, unit: Selection, second_edition: bool) -> None:
        self.parsed, self.unit, self.second_edition = parsed, unit, second_edition
        self.parts = list(unit.walk())
        self.options: list[Selection] = []  # those written as sentences
        self.has_models = any(each.type == "model" for each in self.parts[1:])

    def read(self) -> None:
        """Take the hull, the quality, the men and their weapons, and then the options."""
        parsed = self.parsed
        for part in self.parts:
            self._take_hull(part)
        self._take_quality()
        page = next((part for part in self.parts if army_book.page_of(part)), None)
        if page:
            army_book.read_page(parsed, page, with_men=not self.has_models)
        if page and not self.has_models:
            self.options = [
                part for part in self.parts[1:] if not (part is page or _is_quality(part))
            ]
        else:
            self._take(self.unit)
        # Where weapons are selections, choosing an option has already changed them.
        is_applied = not page and bool(parsed.weapons)
        for option in self.options:
            if is_applied:
                army_book.check_option(parsed, option)
            else:
                army_book.apply_option(parsed, option)
        if "engineersquad" in map(normalise, self.unit.categories):
            parsed.traits.append("engineers")

    def _take_hull(self, part: Selection) -> None:
        for profile in part.profiles:
            if normalise(profile.type) == "vehicle":
                text = profile.values.text
                movement = text("Movement Type") or text("Type")
                seats = text("Transport Slots") or text("Transport")
                self.parsed.describe_hull(text("Damage Value"), movement, seats, text("Tow"))
                self.parsed.note(text("Special Rules"))
                if part is not self.unit:
                    self.parsed.name = part.name

    def _take_quality(self) -> None:
        """Catalogues link the wrong profile at times, so one counts only if no name says."""
        for part in self.parts[1:]:
            if _is_quality(part) or (self._is_man(part) and not _SENTENCE.search(part.name)):
                self.parsed.rate(part.name)
        for part in self.parts if not self.parsed.quality else ():
            for profile in part.profiles:
                if normalise(profile.type) == "unitquality":
                    self.parsed.rate(profile.name)

    def _take(self, part: Selection, carried: Counter[str] | None = None) -> None:
        """Take a selection and those under it. `carried` gathers the weapons of the man above."""
        parsed = self.parsed
        if not army_book.page_of(part):
            self._take_rules(part)
        if wording.trait_in(part.name) == "spotter":  # he stands apart from his team
            parsed.traits.append("spotter")
        elif self._is_man(part):
            self._take_man(part)
        else:
            self._take_equipment(part, carried)
            for child in part.children:
                self._take(child, carried)

    def _take_rules(self, part: Selection) -> None:
        for rule in part.rules:
            self.parsed.note(rule)
        for profile in part.profiles:
            kind = normalise(profile.type)
            if kind == "ability" and normalise(profile.name) == "tow":
                self.parsed.tow = True
            elif kind in ("ability", "specialrule"):
                self.parsed.note(profile.name)
            elif kind == "artillery" and profile.values.text("Crew"):
                self.parsed.note(f"Crew ({profile.values.text('Crew')})")

    def _is_man(self, part: Selection) -> bool:
        below = list(part.walk())[1:]
        if self.parsed.has_hull or any(each.type == "model" for each in below):
            return False
        if part.type == "model":
            return part is not self.unit
        if _is_quality(part) or _SENTENCE.search(part.name) or _is_team(part):
            return False
        if part is self.unit:
            is_alone = not any(self._is_man(each) or _is_team(each) for each in below)
            return self.second_edition and is_alone and any(map(_is_quality, part.children))
        if self.second_edition and any(map(_is_quality, part.children)):
            return True  # an officer, whose entry holds his quality, his weapon and his men
        head = re.split(r" with | w/ |\(", part.name, flags=re.IGNORECASE)[0]
        wraps_weapon = bool(wording.weapons_in(head)) and "riflem" not in head.lower()
        names_rule = wording.trait_in(head) not in (None, "medic")
        is_rule = names_rule or (part.rules and not part.children)
        return wording.mentions("men", head) and not (wraps_weapon or is_rule)

    def _take_man(self, man: Selection) -> None:
        parsed = self.parsed
        if wording.mentions("additional", man.name) and not self.has_models:
            parsed.additional += man.number
        else:
            parsed.rank = parsed.rank or " ".join(each.name for each in (man, *man.children[:1]))
            parsed.men += man.number
        if man is self.unit:
            parsed.usual_weapon = ""
        carried: Counter[str] = Counter()
        for child in man.children:
            self._take(child, carried)
        if not carried:
            name, profile = next(iter(army_book.weapon_profiles(man)), (man.name, None))
            carried.update(dict.fromkeys(parsed.identify(name, profile), man.number))
        parsed.unarmed += carried.pop("", 0)
        if "loader" in man.name.lower():
            carried = Counter({k: n for k, n in carried.items() if WEAPONS.printed[k].one_shot})
        elif carried["pistol"] and carried.total() >= carried["pistol"] + man.number:
            del carried["pistol"]  # a sidearm, carried as well as a better weapon
        parsed.weapons += carried

    def _take_equipment(self, part: Selection, carried: Counter[str] | None) -> None:
        parsed = self.parsed
        if normalise(part.name) in _NO_WEAPON:
            if carried is not None:
                carried[""] += part.number
        elif part is not self.unit and _SENTENCE.search(part.name):
            self.options.append(part)
        elif found := self._weapons(part):
            is_built_in = parsed.has_hull or part is self.unit or _is_team(part)
            of_unit = parsed.weapons if is_built_in else parsed.swaps
            held = of_unit if carried is None else carried
            held.update({key: count * part.number for key, count in found.items()})
        elif part is not self.unit and not _is_quality(part):
            if any(map(_is_quality, part.children)):
                is_variant = not (self.second_edition or _is_team(part) or parsed.has_hull)
                parsed.name = f"{parsed.name} {part.name}" if is_variant else part.name
            elif not (part.children or part.rules or part.profiles or self._is_repeated(part)):
                parsed.choose(part.name)

    def _weapons(self, part: Selection) -> Counter[str]:
        """What one of a selection is, or always has. A wrapper is nothing itself."""
        parsed = self.parsed
        profiles = army_book.weapon_profiles(part)
        if army_book.page_of(part) or self._is_repeated(part):
            return Counter()
        if part is self.unit or _is_team(part):
            if any(map(_is_quality, part.children)) and part is not self.unit:
                parsed.name = part.name
            return self._built_in(profiles, part)
        name, profile = next(iter(profiles), ("", None))
        if profile:
            parsed.note(profile.notes)
        if wording.weapons_in(part.name) or not wording.weapons_in(name):
            return parsed.identify(part.name, profile)
        return Counter(dict.fromkeys(parsed.identify(name, profile), wording.count_in(part.name)))

    def _built_in(self, profiles: list[tuple[str, Profile]], part: Selection) -> Counter[str]:
        """The weapons that an entry always has, which are profiles with no selection."""
        selected = {key for each in part.walk() if each is not part for key in _named(each)}
        if selected and "versatile" in map(normalise, part.rules):
            return Counter()  # the profile is another way to fire the same gun
        found: Counter[str] = Counter()
        for name, profile in profiles:
            if selected.isdisjoint(wording.weapons_in(name)):
                found += self.parsed.identify(name, profile)
        for key in found if self.parsed.has_hull and not selected else ():
            if WEAPONS.printed[key].kind is Kind.MACHINE_GUN:
                label = WEAPONS.printed[key].label
                self.parsed.ask("weapons", f"The list does not count each {label}. Are they right?")
        return found

    def _is_repeated(self, part: Selection) -> bool:
        """Whether its weapon is listed again: inside it, or on the gunner of an "LMG Team"."""
        named = wording.weapons_in(part.name)
        if part is self.unit or not named:
            return False
        others = list(part.walk())[1:]
        if "team" in part.name.lower() and self.has_models:
            others = [each for each in self.parts[1:] if each is not part]
        return any(_named(each) == named for each in others)


def _named(part: Selection) -> list[str]:
    return [] if _SENTENCE.search(part.name) else wording.weapons_in(part.name)


def _is_quality(part: Selection) -> bool:
    return part.type != "model" and wording.is_only("qualities", _PRICE.sub("", part.name))


def _is_team(part: Selection) -> bool:
    """Whether an entry stands for a whole crew, which has no selections of its own."""
    profiles = (normalise(profile.type) for profile in part.profiles)
    has_crew = any(normalise(rule).rstrip("0123456789") == "crew" for rule in part.rules)
    is_named = re.search(r"\bteam$", part.name, re.IGNORECASE) and wording.weapons_in(part.name)
    return has_crew or "artillery" in profiles or bool(is_named)
