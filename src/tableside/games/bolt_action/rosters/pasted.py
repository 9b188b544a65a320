"""A list as plain text: typed by hand, or copied from a list builder."""

import re
from dataclasses import dataclass, field

from tableside.engine import Force
from tableside.engine.core.values import unused_name
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.catalogue import generic_crew, generic_like, specialist_in
from tableside.games.bolt_action.rosters.completing import complete
from tableside.games.bolt_action.rosters.easy_army import take_row
from tableside.games.bolt_action.rosters.parsed_unit import ParsedUnit
from tableside.games.bolt_action.rosters.phrases import NUMBER_OR_NO, TypedUnit
from tableside.games.bolt_action.rosters.wording import any_case
from tableside.reading.document import Document
from tableside.reading.limits import at_most
from tableside.reading.records import Record
from tableside.reading.text import tidy

LONGEST_LIST = 100_000  # letters
LONGEST_LINE = 1_000


# Other games have squads, rifles and veterans too.
_OUR_WORDS = any_case(
    r"\b(bolt action|order dice|regular|inexperienced|nco|[lms]mg|platoon commander|rifle "
    r"(platoon|squad|section)|panzer\w*|bazooka|piat)s?\b"
)
_TABLE_ROW = re.compile(r'(?:[\t,;]"?\d+"?){4}')
_BULLET = re.compile(r"[\s.•·◦*+#=>_–-]*(?:\d{1,2}[.)] )?")
_EMPHASIS = re.compile(r"\*\*|__")
_NUMBER = r"\d{1,2}[,.]\d{3}|\d{1,5}"
_POINTS = any_case(
    rf"[\[(]?(?:\+|(?<=\()-)?\b({_NUMBER})(?:\.0)? ?(?:pts?|points)\b\.?(?: each)?[\])]?"
    rf"|[\[(]({_NUMBER})[\])]$|(?:[-–=:] |\t|(?<=\)) )({_NUMBER})$|, (\d{{3,4}}|[2-9]\d)$"
)
_PLATOON = any_case(r"[^,:]*?\b(platoon|troop)\b(?! (com|lead|hq|officer|serg))( #?\d+| [A-Z]\b)?")
_TOTAL = any_case(r"(grand )?total|points\b")
_CHATTER = any_case(
    r"created with|exported with|(\d+ )?order dice|bolt action\b[^,]{0,20}$|qty, (weapon|vehicle)"
)
_PAGE = any_case(r"\([^()]*\b(?:page|pg?\.?) ?:? ?\d+\)")
_MEN_OR_ARMS = any_case(r"(?!.*\b(?:team|squad|section)s?\b)(?:\d+ ?[x×]? |.* with )")
_MEN_ROW = ("Quantity", "Name", "Range", "ROF", "Pen", "Notes")
_HULL_ROW = ("Quantity", "Name", "Mobility", "Transport", "DamageValue", "Notes")


def read(document: Document) -> Force | None:
    """The force in plain text; None unless most of it reads as a list for this game."""
    text = document.text[:LONGEST_LIST] if document.kind == "text" else ""
    if _TABLE_ROW.search(text) or not _OUR_WORDS.search(tidy(text)):
        return None
    at_most(LONGEST_LIST, len(document.text), "characters")
    reader = _Reader()
    for number, line in enumerate(text.split("\n"), 1):
        reader.take(number, line[:LONGEST_LINE])
    known = sum(
        bool(_names_a_unit(each.parsed.name) or each.parsed.weapons or each.parsed.quality)
        for each in reader.units
    )
    if not known or known * 2 < len(reader.units):
        return None
    parsed_units = [parsed for unit in reader.units for parsed in unit.finish()]
    name = reader.title or document.title
    return complete(name, parsed_units, reader.nation, reader.total, reader.warnings)


@dataclass
class _Reader:
    """A line is a title, a total, a platoon, a unit, or a detail of the unit above it."""

    title: str = ""
    nation: str | None = None
    total: int | None = None
    units: list[TypedUnit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    platoons: dict[str, None] = field(default_factory=dict)
    heading: str = ""
    unit_depth: int | None = None  # how far the last unit's line was set in

    def take(self, number: int, line: str) -> None:
        line = _PAGE.sub("", _EMPHASIS.sub("", re.sub(r"[^\S\t]", " ", line)))
        if self.unit_depth is not None and (row := _table_row(line)):
            take_row(self.units[-1].parsed, row)
            return
        bullet = _BULLET.match(line)[0]  # type: ignore[index]
        text, points = _without_points(line[len(bullet) :].rstrip(" +=*#") + "+" * _is_rated(line))
        depth = len(re.sub(r"\d+", "1", bullet.expandtabs(4)))
        if not text or _CHATTER.match(text):
            return
        platoon = _PLATOON.match(text)
        quality = wording.named_in("qualities", text)
        if _TOTAL.match(text):
            self.total = points or self.total
        elif platoon and not quality:
            self.platoons[unused_name(platoon[0], self.platoons)] = None
            self._open_heading(text, "")
        elif self._is_title(text, points):
            self.title, self.total = text, points
            self._open_heading(text, "")
        elif "#" in bullet or (line.rstrip().endswith("+") and not _is_rated(line)):
            self._open_heading(text, text)
        elif self.unit_depth is not None and (
            depth > self.unit_depth or (points is None and not quality and self._is_detail(text))
        ):
            self.units[-1].describe(text)
        elif points is not None or quality or _names_a_unit(text):
            parsed = ParsedUnit("", next(reversed(self.platoons), ""), self.heading, points)
            self.units.append(TypedUnit(parsed, text, priced_each="each" in line.lower()))
            self.unit_depth = depth
        elif self.unit_depth is not None and NUMBER_OR_NO.search(text):
            self.units[-1].ask_about(text)
        else:
            self.warnings.append(f'Line {number} was not understood, and is left out: "{text}".')

    def _is_title(self, text: str, points: int | None) -> bool:
        if self.title or self.units or self.platoons:
            return False
        is_unit = _names_a_unit(text) or ("," in text and wording.named_in("qualities", text))
        return not is_unit or bool(points and points >= 500 and "," not in text)

    def _is_detail(self, text: str) -> bool:
        """Whether a line with no price, under a unit with one, lists men or their weapons."""
        is_about_men = wording.mentions("men", text) or wording.weapons_in(text)
        is_listing = _MEN_OR_ARMS.match(text) or not _names_a_unit(text)
        return bool(self.units[-1].parsed.points and is_about_men and is_listing)

    def _open_heading(self, text: str, heading: str) -> None:
        self.nation = self.nation or wording.nation_in(text)
        self.heading, self.unit_depth = heading, None


def _names_a_unit(text: str) -> bool:
    return bool(generic_like(text) or specialist_in(text) or generic_crew(wording.weapons_in(text)))


def _is_rated(line: str) -> bool:
    """Whether a line's last plus belongs to a damage value, and not to a heading."""
    return bool(re.search(r"\d\+\s*$", line))


def _table_row(line: str) -> Record | None:
    """A row of the table that Easy Army prints under each unit, in the keys of its JSON."""
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) < 3 or not re.fullmatch(r"[0-9]{0,2}", cells[0]):
        return None
    is_hull = wording.is_only("mobilities", cells[2])
    if not (is_hull or (cells[1] and re.match(r"\d+ ?(?:[\"”″]|-\d)|-?$", cells[2]))):
        return None
    keys = (f"Item{key}" for key in (_HULL_ROW if is_hull else _MEN_ROW))
    return Record(dict(zip(keys, cells, strict=False), IsVehicle=is_hull))


def _without_points(text: str) -> tuple[str, int | None]:
    """A line without its prices, and the one that is the whole unit's."""
    prices = list(_POINTS.finditer(text))
    # "(+15 pts)" is an option's price. Builders bracket the unit's first; people put it last.
    whole = [each for each in prices if not each[0].startswith(("(+", "(-", "[+", "+"))]
    price = None if not whole else whole[0] if whole[0][0].startswith("[") else whole[-1]
    rest = tidy(_POINTS.sub("", text).replace("\t", ", ")).strip(" -–:,")
    rest = rest if _is_rated(rest) else rest.strip(" -–:,+")
    return rest, price and int(re.sub(r"\D", "", price[price.lastindex or 0]))
