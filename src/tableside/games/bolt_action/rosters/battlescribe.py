"""BattleScribe and New Recruit rosters, from any of the Bolt Action catalogues."""

import re
from collections.abc import Iterator

from tableside.engine import Force
from tableside.engine.core.values import unused_name
from tableside.errors import normalise
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.completing import complete
from tableside.games.bolt_action.rosters.parsed_unit import ParsedUnit
from tableside.games.bolt_action.rosters.selections import UnitReader
from tableside.reading import battlescribe
from tableside.reading.battlescribe import Detachment, Roster, Selection
from tableside.reading.document import Document
from tableside.reading.limits import MOST_UNIT_LINES, MOST_UNITS, at_most

_PLATOON = re.compile(r"platoon\W*\d*$", re.IGNORECASE)
_NOT_UNITS = re.compile(r"configuration|theatre selector", re.IGNORECASE)
_SECOND_EDITION = (
    "This is a 2nd-edition list. It is played by the 3rd edition's profiles and checked against "
    "the 3rd edition's platoons."
)


def read(document: Document) -> Force | None:
    """The force in a roster; None unless the document is one for this game."""
    roster = battlescribe.read_roster(document)
    if roster is None or "boltaction" not in normalise(roster.system):
        return None
    second_edition = normalise(roster.system).startswith("boltaction2")
    warnings = [_SECOND_EDITION] if second_edition else []
    at_most(MOST_UNITS, sum(len(each.selections) for each in roster.detachments), "units")
    repeated = _costs_are_repeated(roster)
    units, other_points = [], 0
    for platoon, selection in _in_platoons(roster):
        points = selection.points if repeated else sum(each.points for each in selection.walk())
        if _is_unit(selection):
            units.append(_parse(selection, platoon, round(points), second_edition))
        else:
            other_points += round(points)
            chosen = ", ".join(each.name for each in selection.walk())
            warnings.append(f"Not a unit, and left for the players to apply: {chosen}.")
    titles = [*(each.catalogue for each in roster.detachments), roster.name]
    nation = next(filter(None, map(wording.nation_in, titles)), None)
    name = roster.name or document.title
    return complete(name, units, nation, round(roster.points) or None, warnings, other_points)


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
    if any(_NOT_UNITS.search(category) for category in selection.categories):
        return False
    # Some catalogues type a whole unit as an upgrade; its quality gives it away.
    parts = list(selection.walk())
    names = (name for each in parts for name in (each.name, *(p.name for p in each.profiles)))
    has_quality = any(wording.named_in("qualities", name) for name in names)
    return has_quality or any(each.type != "upgrade" for each in parts)


def _in_platoons(roster: Roster) -> Iterator[tuple[str, Selection]]:
    taken: dict[str, None] = {}
    for detachment in roster.detachments:
        if normalise(detachment.name) == "configuration":
            continue
        current: dict[str, str] = {}  # the platoon now being filled, under each heading
        led: set[str] = set()
        for selection in detachment.selections:
            heading = _platoon_heading(detachment, selection)
            # Where a category stands for the platoon, only a second commander shows a second one.
            leads = heading != detachment.name and "platooncommander" in normalise(selection.name)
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


def _parse(unit: Selection, platoon: str, points: int, second_edition: bool) -> ParsedUnit:
    heading = ", ".join(each for each in unit.categories if not _PLATOON.search(each))
    parsed = ParsedUnit(unit.name, platoon, heading, points)
    lines = sum(1 + len(each.profiles) for each in unit.walk())
    at_most(MOST_UNIT_LINES, lines, "lines in one unit")
    UnitReader(parsed, unit, second_edition).read()
    if unit.number > 1:
        parsed.ask(
            "points", f"The list has {unit.number} of these in one entry. Copy it for the rest."
        )
    if unit.nickname:
        parsed.name, parsed.rank = unit.nickname, f"{parsed.name} {parsed.rank}"
    return parsed
