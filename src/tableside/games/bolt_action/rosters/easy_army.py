"""The JSON of an Easy Army list."""

import re

from tableside.engine import Force
from tableside.engine.values import unused_name
from tableside.errors import within
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.completing import complete
from tableside.games.bolt_action.rosters.drafts import Draft
from tableside.games.bolt_action.rosters.profiles import Profile
from tableside.reading.document import Document
from tableside.reading.limits import MOST_UNIT_LINES, MOST_UNITS, at_most
from tableside.reading.records import Record, records_in

_PLATOON = re.compile(r"(?:^|[-–*] ?)(\w[\w ]{0,40}Platoon)", re.IGNORECASE)


def read(document: Document) -> Force | None:
    root = next((each for each in records_in(document.tree) if "Platoons" in each), None)
    if root is None:
        return None
    drafts: list[Draft] = []
    names: dict[str, None] = {}
    platoons = root.children("Platoons")
    at_most(MOST_UNITS, sum(len(each.children("Units")) or 1 for each in platoons), "units")
    for place, platoon in enumerate(platoons):
        name = unused_name(_platoon_name(platoon), names)
        names[name] = None
        with within("Platoons", place):
            drafts += _platoon(platoon, name)
    dice = root.whole("OrderDice")
    warnings = []
    if dice is not None and dice != len(drafts):
        warnings.append(f"The list says {dice} order dice, but {len(drafts)} units were found.")
    titles = [
        *(each.text("Country") for each in root.children("PickList")),
        *(each.text("PlatoonName") for each in platoons),
    ]
    nation = next(filter(None, map(wording.nation_in, titles)), None)
    return complete(document.title, drafts, nation, root.whole("TotalPoints"), warnings)


def _platoon_name(platoon: Record) -> str:
    """Picks "Rifle Platoon" out of "** v3 Armies of the U.S. - Rifle Platoon ** (LW)"."""
    found = _PLATOON.findall(platoon.text("PlatoonName"))
    return found[-1] if found else platoon.text("Platoon") or "Platoon"


def _platoon(platoon: Record, name: str) -> list[Draft]:
    drafts: list[Draft] = []
    for place, entry in enumerate(platoon.children("Units")):
        with within("Units", place):
            points = entry.whole("UnitPoints")
            items = entry.children("UnitItems")
            at_most(MOST_UNIT_LINES, len(items), "lines in one unit")
            # Options are listed like units, but have no men and belong to the unit before them.
            if (
                entry.text("UnitSkill")
                or any("ItemQuantity" in item for item in items)
                or not drafts
            ):
                draft = Draft(entry.text("UnitName"), name, entry.text("SectionName"), points)
                draft.quality = wording.named_in("qualities", entry.text("UnitSkill"))
                drafts.append(draft)
            else:
                draft = _owner(entry, drafts)
                draft.points = (draft.points or 0) + (points or 0)
            for index, item in enumerate(items):
                with within("UnitItems", index):
                    _take(draft, item)
    return drafts


def _owner(option: Record, drafts: list[Draft]) -> Draft:
    trait = wording.trait_in(option.text("UnitName"))
    headed = (each for each in drafts if trait and wording.trait_in(each.heading) == trait)
    return next(headed, drafts[-1])


def _take(draft: Draft, item: Record) -> None:
    name, notes, count = item.text("ItemName"), item.text("ItemNotes"), item.whole("ItemQuantity")
    if item.flag("IsVehicle"):
        seats, tow, _ = item.text("ItemTransport").lower().partition("tow")
        tow = tow or "".join(re.findall(r"\btow\b", notes, re.IGNORECASE))
        draft.describe_hull(item.text("ItemDamageValue"), item.text("ItemMobility"), seats, tow)
    elif count != 0:
        profile = Profile(item.text("ItemRange"), item.text("ItemROF"), item.text("ItemPen"), notes)
        times = re.match(r"(\d) ?x ", name)
        count = count or (int(times[1]) if times else 1)
        is_model = "ItemQuantity" in item and not draft.is_vehicle
        # A one-shot weapon has a line of its own, but is carried by a man who is already counted.
        carried = re.search(r"one\W?shot", notes, re.IGNORECASE) and not wording.mentions(
            "men", name
        )
        draft.take(name, count, model=is_model and not carried, profile=profile)
    draft.note(notes)
