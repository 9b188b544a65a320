"""A list as plain text: typed by hand, or copied from a list builder."""

import re
from dataclasses import dataclass, field

from tableside.engine import Force
from tableside.engine.values import unused_name
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.catalogue import likeness
from tableside.games.bolt_action.rosters.completing import complete
from tableside.games.bolt_action.rosters.drafts import Draft
from tableside.reading.document import Document
from tableside.reading.limits import at_most
from tableside.reading.text import tidy

LONGEST_LIST = 100_000  # letters
LONGEST_LINE = 1_000


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# Other games have squads, rifles and veterans too.
_OUR_WORDS = _words(
    r"\b(bolt action|order dice|regular|inexperienced|nco|[lms]mg|platoon commander|rifle "
    r"(platoon|squad|section)|panzer\w*|bazooka|piat)s?\b"
)
_TABLE_ROW = re.compile(r'(?:[\t,;]"?\d+"?){4}')
_BULLET = re.compile(r"[\s.•·◦*+#=>_–-]*(?:\d{1,2}[.)] )?")
_NUMBER = r"\d{1,2}[,.]\d{3}|\d{1,5}"
_POINTS = _words(
    rf"[\[(]?\b({_NUMBER})(?:\.0)? ?(?:pts?|points)\b\.?(?: each)?[\])]?"
    rf"|[\[(]({_NUMBER})[\])]$|(?:[-–=:,] |\t|(?<=\)) )({_NUMBER})$"
)
_PRICE = _words(r"\[\d+ ?(pts|points)\]")
_COUNT = _words(r"(\d{1,2})(?: ?[x×])? (?!mm|cm|pdr|pounder|inch|ton)(.+)|(.+?) [x×] ?(\d{1,2})")
_COPIES = _words(r"(\d{1,2}) ?[x×] (.+)")
_PLATOON = _words(r"[^,:]*?\b(platoon|troop)\b(?! (com|lead|hq|officer|serg))( #?\d+| [A-Z]\b)?")
_TOTAL = _words(r"(grand )?total|points\b")
_CHATTER = _words(r"created with|exported with|(\d+ )?order dice|bolt action\b[^,]{0,20}$")
_AND_MEN = _words(r"(?:(?<!\d)\+|&|\band\b|\bplus\b) ?(\d{1,2}) (men|man)\b")
_PHRASES = _words(r"[,:;()\[\]\t]| [-–+&] | and (?!loader)")


def read(document: Document) -> Force | None:
    text = document.text[:LONGEST_LIST] if document.kind == "text" else ""
    if _TABLE_ROW.search(text) or not _OUR_WORDS.search(tidy(text)):
        return None
    at_most(LONGEST_LIST, len(document.text), "characters")
    reader = _Reader()
    for number, line in enumerate(text.split("\n"), 1):
        reader.take(number, line[:LONGEST_LINE])
    known = sum(
        bool(likeness(each.name) or each.weapons or each.quality) for each, _ in reader.entries
    )
    if not known or known * 2 < len(reader.entries):
        return None
    drafts = [draft for draft, copies in reader.entries for _ in range(copies)]
    name = reader.title or document.title
    return complete(name, drafts, reader.nation, reader.total, reader.warnings)


@dataclass
class _Reader:
    """A line is a title, a total, a platoon, a unit or, if set in from its unit, a detail."""

    title: str = ""
    nation: str | None = None
    total: int | None = None
    entries: list[tuple[Draft, int]] = field(default_factory=list)  # each with how many there are
    warnings: list[str] = field(default_factory=list)
    platoons: dict[str, None] = field(default_factory=dict)
    heading: str = ""
    unit_depth: int | None = None  # how far the last unit's line was set in

    def take(self, number: int, line: str) -> None:
        line = re.sub(r"[^\S\t]", " ", line)
        bullet = _BULLET.match(line)[0]  # type: ignore[index]
        text, points = _without_points(line[len(bullet) :].rstrip(" +=*#"))
        depth = len(re.sub(r"\d+", "1", bullet.expandtabs(4)))
        if not text or _CHATTER.match(text):
            return
        platoon = _PLATOON.match(text)
        if _TOTAL.match(text):
            self.total = points or self.total
        elif platoon and not wording.named_in("qualities", text):
            self.platoons[unused_name(platoon[0], self.platoons)] = None
            self._open_heading(text, "")
        elif self._is_title(text, points):
            self.title, self.total = text, points
            self._open_heading(text, "")
        elif "#" in bullet or line.rstrip().endswith("+"):
            self._open_heading(text, text)
        elif self.unit_depth is not None and depth > self.unit_depth:
            _describe(self.entries[-1][0], text)
        elif points is not None or likeness(text) or wording.named_in("qualities", text):
            self._open_unit(text, points, each="each" in line.lower())
            self.unit_depth = depth
        else:
            self.warnings.append(f'Line {number} was not understood, and is left out: "{text}".')

    def _is_title(self, text: str, points: int | None) -> bool:
        if self.title or self.entries or self.platoons:
            return False
        return not likeness(text) or bool(points and points >= 500 and "," not in text)

    def _open_heading(self, text: str, heading: str) -> None:
        self.nation = self.nation or wording.nation_in(text)
        self.heading, self.unit_depth = heading, None

    def _open_unit(self, text: str, points: int | None, each: bool) -> None:
        several = _COPIES.fullmatch(text)
        copies, text = (int(several[1]), several[2]) if several else (1, text)
        name = _PHRASES.split(re.sub(r" (?=\d+\+|\d+ men\b|with |w/)", ",", text), maxsplit=1)[0]
        draft = Draft(name.strip(), next(reversed(self.platoons), ""), self.heading, points)
        _describe(draft, text[len(name) :])
        if copies > 1 and points and not each:
            draft.ask("points", f"Is {points} points the cost of each of the {copies}?")
        self.entries.append((draft, copies))


def _without_points(text: str) -> tuple[str, int | None]:
    found = _POINTS.search(text)
    if not found:
        return tidy(text.replace("\t", ", ")), None
    rest = tidy((text[: found.start()] + text[found.end() :]).replace("\t", ", "))
    return rest.strip(" -–:,+"), int(re.sub(r"\D", "", found[found.lastindex or 0]))


def _describe(draft: Draft, text: str) -> None:
    """Take in "Regular, 10 men, NCO with SMG, 2x LMG"."""
    men, colon, arms = text.partition(":")
    # In "7x Rifleman: 7x Rifle" the weapons after the colon are the men's, not more of them.
    if wording.mentions("men", men) and set(wording.weapons_in(men)) & set(
        wording.weapons_in(arms)
    ):
        counted = _COUNT.fullmatch(men)
        men = f"{(counted and counted[1]) or 1} soldiers"
    text = _AND_MEN.sub(r", \1 additional \2", _PRICE.sub("", men + colon + arms))
    for phrase in filter(None, map(str.strip, _PHRASES.split(text))):
        counted = _COUNT.fullmatch(phrase)
        count = int(counted[1] or counted[4]) if counted else 1
        words = (counted[2] or counted[3]) if counted else phrase
        if counted and words.lower() in ("men", "man", "models", "crew"):
            draft.size = count
        elif counted and words.lower() in ("seats", "passengers"):
            draft.transport = count
        else:
            draft.take(words, count)
