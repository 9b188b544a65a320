"""The JSON of an Easy Army list."""

import re

from tableside.engine import Force
from tableside.engine.core.values import unused_name
from tableside.errors import within
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.completing import complete
from tableside.games.bolt_action.rosters.parsed_unit import ParsedUnit
from tableside.games.bolt_action.rosters.profiles import Profile
from tableside.reading.document import Document
from tableside.reading.limits import MOST_UNIT_LINES, MOST_UNITS, at_most
from tableside.reading.records import Record, records_in

_PLATOON = re.compile(r"(?:^|[-–*] ?)(\w[\w ]{0,40}Platoon)", re.IGNORECASE)
# Such a row counts men who are already on another.
_IS_EXTRA = re.compile(r"\bin addition\b|^(?!.*\bwith\b).*\bone\W?shot", re.IGNORECASE)


def read(document: Document) -> Force | None:
    """The force in an Easy Army export; None unless the document is one."""
    root = next((each for each in records_in(document.tree) if "Platoons" in each), None)
    if root is None:
        return None
    units: list[ParsedUnit] = []
    names: dict[str, None] = {}
    platoons = root.children("Platoons")
    at_most(MOST_UNITS, sum(len(each.children("Units")) or 1 for each in platoons), "units")
    for place, platoon in enumerate(platoons):
        name = unused_name(_platoon_name(platoon), names)
        names[name] = None
        with within("Platoons", place):
            units += _platoon(platoon, name)
    dice = root.whole("OrderDice")
    warnings = []
    if dice is not None and dice != len(units):
        warnings.append(f"The list says {dice} order dice, but {len(units)} units were found.")
    titles = [
        *(each.text("Country") for each in root.children("PickList")),
        *(each.text("PlatoonName") for each in platoons),
    ]
    nation = next(filter(None, map(wording.nation_in, titles)), None)
    return complete(document.title, units, nation, root.whole("TotalPoints"), warnings)


def _platoon_name(platoon: Record) -> str:
    """Picks "Rifle Platoon" out of "** v3 Armies of the U.S. - Rifle Platoon ** (LW)"."""
    found = _PLATOON.findall(platoon.text("PlatoonName"))
    return found[-1] if found else platoon.text("Platoon") or "Platoon"


def _platoon(platoon: Record, name: str) -> list[ParsedUnit]:
    units: list[ParsedUnit] = []
    for place, entry in enumerate(platoon.children("Units")):
        with within("Units", place):
            points = entry.whole("UnitPoints")
            items = entry.children("UnitItems")
            at_most(MOST_UNIT_LINES, len(items), "lines in one unit")
            # Options are listed like units, but have no men and belong to the unit before them.
            has_men = any("ItemQuantity" in item for item in items)
            if entry.text("UnitSkill") or has_men or not units:
                parsed = ParsedUnit(entry.text("UnitName"), name, entry.text("SectionName"), points)
                parsed.quality = wording.named_in("qualities", entry.text("UnitSkill"))
                units.append(parsed)
            else:
                parsed = _owner(entry, units)
                parsed.points = (parsed.points or 0) + (points or 0)
            for index, item in enumerate(items):
                with within("UnitItems", index):
                    take_row(parsed, item)
    return units


def _owner(option: Record, units: list[ParsedUnit]) -> ParsedUnit:
    trait = wording.trait_in(option.text("UnitName"))
    headed = (each for each in units if trait and wording.trait_in(each.heading) == trait)
    return next(headed, units[-1])


def take_row(parsed: ParsedUnit, item: Record) -> None:
    """Take one row of a unit: a hull, men with their weapon, a mounted weapon or an option."""
    name, notes, count = item.text("ItemName"), item.text("ItemNotes"), item.whole("ItemQuantity")
    profile = Profile(item.text("ItemRange"), item.text("ItemROF"), item.text("ItemPen"), notes)
    who, has_weapon, _ = name.partition(" with ")
    if count == 0:
        return
    if item.flag("IsVehicle"):
        seats, tow, _ = item.text("ItemTransport").lower().partition("tow")
        tow = tow or "".join(re.findall(r"\btow(?:ing)?\b", notes, re.IGNORECASE))
        parsed.describe_hull(item.text("ItemDamageValue"), item.text("ItemMobility"), seats, tow)
    elif wording.trait_in(name) == "spotter":  # he stands apart from his team
        parsed.traits.append("spotter")
    elif count is None and not parsed.has_hull and has_weapon and wording.mentions("men", who):
        parsed.ask("models", f'The list does not count "{name}". Is one right?')
        _take_men(parsed, name, 1, profile)
    elif count is None or parsed.has_hull or _IS_EXTRA.search(f"{name} {notes}"):
        if profile.has_range or wording.weapons_in(name):
            parsed.arm(name, count or 1, profile)
        else:
            parsed.choose(name)
    else:
        _take_men(parsed, name, count, profile)
    parsed.note(notes)


def _take_men(parsed: ParsedUnit, name: str, count: int, profile: Profile) -> None:
    parsed.men += count
    # In "Rifleman with SMG" only the SMG is a weapon.
    weapon = re.split(r"\bwith\b", name, maxsplit=1)[-1].strip()
    if profile.has_range or wording.weapons_in(weapon):
        keys = wording.weapons_in(weapon)
        has_sidearm = len(keys) > 1 and "pistol" in keys
        parsed.arm(re.sub(r"(?i)pistols?", "", weapon) if has_sidearm else weapon, count, profile)
    else:
        parsed.unarmed += count
