"""BattleScribe and New Recruit rosters, from any of the Bolt Action catalogues."""

import re
from collections.abc import Iterator

from tableside.engine import Force
from tableside.engine.values import unused_name
from tableside.errors import folded
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.completing import complete
from tableside.games.bolt_action.rosters.drafts import Draft
from tableside.games.bolt_action.rosters.profiles import Profile
from tableside.games.bolt_action.weapons import WEAPONS, Kind
from tableside.reading import battlescribe
from tableside.reading.battlescribe import Detachment, Roster, Selection
from tableside.reading.document import Document
from tableside.reading.limits import MOST_UNIT_LINES, MOST_UNITS, at_most

_PLATOON = re.compile(r"platoon\W*\d*$", re.IGNORECASE)
_SECOND_EDITION = (
    "This is a 2nd-edition list. It is played by the 3rd edition's profiles and checked against "
    "the 3rd edition's platoons."
)


def read(document: Document) -> Force | None:
    roster = battlescribe.read_roster(document)
    if roster is None or "boltaction" not in folded(roster.system):
        return None
    warnings = [_SECOND_EDITION] if folded(roster.system).startswith("boltaction2") else []
    at_most(MOST_UNITS, sum(len(each.selections) for each in roster.detachments), "units")
    repeated = _costs_are_repeated(roster)
    drafts = []
    for platoon, selection in _in_platoons(roster):
        points = selection.points if repeated else sum(each.points for each in selection.walk())
        if _is_unit(selection):
            drafts.append(_draft(selection, platoon, round(points)))
        else:
            chosen = ", ".join(each.name for each in selection.walk())
            warnings.append(f"Not a unit, and left for the players to apply: {chosen}.")
    titles = [*(each.catalogue for each in roster.detachments), roster.name]
    nation = next(filter(None, map(wording.nation_in, titles)), None)
    name = roster.name or document.title
    return complete(name, drafts, nation, round(roster.points) or None, warnings)


def _costs_are_repeated(roster: Roster) -> bool:
    """Whether a unit's cost already includes its upgrades', as in rosters made by hand."""
    units = [unit for detachment in roster.detachments for unit in detachment.selections]
    of_units = sum(unit.points for unit in units)
    of_everything = sum(each.points for unit in units for each in unit.walk())
    if roster.points and roster.points in (of_units, of_everything):
        return roster.points == of_units
    below = [(unit.points, sum(child.points for child in unit.children)) for unit in units]
    return all(own == children for own, children in below if children)


def _is_unit(selection: Selection) -> bool:
    # Some catalogues type a whole unit as an upgrade; its quality gives it away.
    parts = list(selection.walk())
    names = (name for each in parts for name in (each.name, *(p.name for p in each.profiles)))
    has_quality = any(wording.named_in("qualities", name) for name in names)
    return has_quality or any(each.type != "upgrade" for each in parts)


def _in_platoons(roster: Roster) -> Iterator[tuple[str, Selection]]:
    taken: dict[str, None] = {}
    for detachment in roster.detachments:
        if folded(detachment.name) == "configuration":
            continue
        current: dict[str, str] = {}  # the platoon now being filled, under each heading
        led: set[str] = set()
        for selection in detachment.selections:
            heading = _platoon_heading(detachment, selection)
            # Where a category stands for the platoon, only a second commander shows a second one.
            leads = heading != detachment.name and "platooncommander" in folded(selection.name)
            if heading and (heading not in current or (leads and current[heading] in led)):
                current[heading] = unused_name(heading, taken)
                taken[current[heading]] = None
            if heading and leads:
                led.add(current[heading])
            yield current.get(heading, ""), selection


def _platoon_heading(detachment: Detachment, selection: Selection) -> str:
    if primary := next(filter(_PLATOON.search, selection.categories[:1]), ""):
        return primary
    return detachment.name if "platoon" in detachment.name.lower() else ""


def _draft(unit: Selection, platoon: str, points: int) -> Draft:
    heading = ", ".join(each for each in unit.categories if not _PLATOON.search(each))
    draft = Draft(unit.name, platoon, heading, points)
    parts = [each for each in unit.walk() if each.number > 0]
    at_most(MOST_UNIT_LINES, sum(1 + len(each.profiles) for each in parts), "lines in one unit")
    for part in parts:
        _take_profiles(draft, part)
    for child in unit.children:
        _take(draft, child, unit)
    for part in parts:
        _take_weapon_profiles(draft, part)
        for rule in part.rules:
            draft.note(rule)
    if unit.number > 1:
        draft.ask(
            "points", f"The list has {unit.number} of these in one entry. Copy it for the rest."
        )
    if unit.nickname:
        draft.name, draft.heading = unit.nickname, f"{unit.name}, {heading}"
    return draft


def _take(draft: Draft, part: Selection, parent: Selection) -> None:
    if part.number < 1:
        return
    weapons = draft.weapons_named(part.name)
    if any(wording.is_only("qualities", child.name) for child in part.children) and not (
        weapons or part.type == "model"
    ):
        draft.name += f" {part.name}"  # a variant, such as "Ausf. H"
    elif not _repeats_a_model(draft, part, parent):
        # A model's weapons are its children's, when it has any: "Rifleman" with "Rifle" is one.
        armed_below = any(draft.weapons_named(child.name) for child in part.children)
        name = "Soldier" if armed_below and weapons and part.type == "model" else part.name
        profile = next((each for _, each in _weapon_profiles(part)), None)
        is_man = part.type == "model" and not draft.is_vehicle
        draft.take(name, part.number, model=is_man, profile=None if is_man else profile)
    for child in part.children:
        _take(draft, child, part)


def _repeats_a_model(draft: Draft, part: Selection, parent: Selection) -> bool:
    """Whether this is an upgrade such as "LMG Team" whose gunner is also listed."""
    weapons = draft.weapons_named(part.name)
    models = (each for each in parent.children if each.type == "model" and each is not part)
    return (
        part.type == "upgrade"
        and any(WEAPONS.printed[key].team for key in weapons)
        and any(draft.weapons_named(each.name) == weapons for each in models)
    )


def _take_profiles(draft: Draft, part: Selection) -> None:
    for profile in part.profiles:
        kind, values = folded(profile.type), profile.values
        if kind == "vehicle":
            movement = values.text("Movement Type") or values.text("Type")
            seats = values.text("Transport Slots") or values.text("Transport")
            draft.describe_hull(values.text("Damage Value"), movement, seats, values.text("Tow"))
            draft.note(values.text("Special Rules"))
        elif kind == "unitquality":
            draft.quality = wording.named_in("qualities", profile.name)
        elif kind in ("ability", "specialrule"):
            draft.note(profile.name)
        elif kind == "artillery" and values.text("Crew"):
            draft.note(f"Team ({values.text('Crew')})")


def _take_weapon_profiles(draft: Draft, part: Selection) -> None:
    """A weapon that an entry always has is only a profile, with no selection of its own."""
    for name, profile in _weapon_profiles(part):
        keys = wording.weapons_in(name)
        selected = draft.weapons_named(part.name) or (part.type == "upgrade" and part.name == name)
        if selected or any(key in draft.weapons for key in keys):
            continue
        if keys:
            draft.arm(keys[0], part.number, profile)
        else:
            draft.arm_unknown(name, part.number, profile)
        if draft.is_vehicle and keys and WEAPONS.printed[keys[0]].kind is Kind.MACHINE_GUN:
            draft.ask(
                "weapons", f'The list does not say how many of "{name}" it has. Is one right?'
            )


def _weapon_profiles(part: Selection) -> Iterator[tuple[str, Profile]]:
    for profile in part.profiles:
        if folded(profile.type) in ("weapon", "artillery"):
            text = profile.values.text
            pen = text("Pen") or text("Penetration")
            yield profile.name, Profile(text("Range"), text("Shots"), pen, text("Special Rules"))
