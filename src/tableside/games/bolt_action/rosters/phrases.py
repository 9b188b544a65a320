"""A unit as people type it: "2x Squad, regular, NCO with SMG + 7, LMG, no grenades"."""

import re
from copy import deepcopy

from tableside.games.bolt_action.cards import UnitType
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.catalogue import generic_like
from tableside.games.bolt_action.rosters.parsed_unit import ParsedUnit
from tableside.games.bolt_action.rosters.wording import any_case
from tableside.games.bolt_action.weapons import WEAPONS, Kind

_SPELT = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_SPELT_NUMBER = any_case(rf"\b({_SPELT})\b(?!\W(?:man turret|shot))")
_NO = r"\b(?:no|not|none|without|w/o|minus|less|except|but|instead|drop|remove[ds]?)\b"
NUMBER_OR_NO = any_case(rf"\d|{_NO}")
_CALIBRE = any_case(
    r'\b\d[\d.,]* ?-?(?:mm|cm|pdr|pounder|inch|in\b|ton|cal|")|\.\d+(?: ?cal)?|\b360\b'
    r"|\b(?:mp|stg|mg|pak|flak|m)\W?\d+\w*"
)
_COUNT = any_case(
    r"(\d{1,2})(?: ?[x×] ?|[ -])(?![mc]m\b|pdr|pounder|inch|ton\b)(.+)"
    r"|(.+?) ?(?<![a-z])[x×] ?(\d{1,2})"
)
_ONLY_COUNT = any_case(r"[x×] ?(\d{1,2})|(\d{1,2}) ?[x×]")
_AND_MEN = any_case(
    r"(?:(?<!\d)\+|&|\band\b|\bplus\b) ?(\d{1,2})(?: (?:men|man|others))?(?= ?(?:[,;()]|with |$))"
)
_PHRASES = any_case(
    r"[,:;()\[\]\t]| [-–+&] | and (?!loader)| (?:with )?(?=no )| (?=(?:without|with \d+) )"
    r"| inc(?:l|luding)?\b\.? |(?<=[a-z])(?<!with)(?<!for)[ /](?=\d{1,2} ?x? [a-z]{3})"
)
_END_OF_NAME = any_case(r" (?=\d+\+|\d+ men\b|of \d|with |w/|without |[x×] ?\d+\b|\+)")
_WITH = any_case(r"\b(?:with\b|for an?\b|w/|ha(?:s|ve)\b)")
_WHOLE_UNIT = any_case(
    r"men|man|models|figures|crew|strong|(?:man|men) (?:team|squad|section|crew)"
)
_EVERYONE = any_case(r"\b(?:all|each|every\w*|both|rest|others|remainder)\b")
_SOME = any_case(
    r"\b(?:half(?!\W?track)|third|quarter|some|most(?:ly)?|mainly|few|several|couple|many|mix\w*)s?\b"
)
_UNCLEAR = any_case(r"\b(?:or|either|non|alternate|(?:every|each) (?:second|other|third))\b")
_PLURAL = any_case(r"[a-z]'?s$")
_HOW_MANY = '"{}" does not say how many. Is one right?'


class TypedUnit:
    """A unit's line, and any lines that add to it, taken phrase by phrase."""

    def __init__(self, parsed: ParsedUnit, line: str, priced_each: bool) -> None:
        self.parsed, self.priced_each, self.copies = parsed, priced_each, 1
        line = _in_digits(line)
        name = _PHRASES.split(_END_OF_NAME.sub(",", line), maxsplit=1)[0]
        parsed.name = name.strip()
        counted = _COUNT.fullmatch(parsed.name)
        if counted and counted[1]:
            is_times = bool(re.match(r"\d+ ?[x×]", name))
            self._take_leading_number(int(counted[1]), counted[2], is_times)
        self.describe(re.sub(r"^ of (\d+)(?: men)?", r"\1 men", line[len(name) :]))

    def _take_leading_number(self, count: int, name: str, is_times: bool) -> None:
        """Before a name, a number counts men in "8 riflemen" and units in "2 mortars"."""
        parsed, like = self.parsed, generic_like(name)
        is_vehicle = like is not None and like.type is UnitType.VEHICLE
        is_unit = is_vehicle or re.search(r"(?i)\b(team|squad|section|gun|mortar)s?\b", name)
        if re.match(r"(?i)m[ae]n ", name):
            parsed.size, parsed.name = count, name[4:]
        elif not is_unit and wording.mentions("men", name) and count > 3:
            parsed.size, parsed.name = count, name
        elif is_times or (_PLURAL.search(name) and (is_unit or wording.weapons_in(name))):
            self.copies, parsed.name = count, name
        elif count > 1:
            self.ask_about(parsed.name)

    def describe(self, text: str) -> None:
        """Take in "Regular, 10 men, NCO with SMG, 2x LMG"."""
        text = _in_digits(text)
        men, colon, arms = text.partition(":")
        # In "7x Rifleman: 7x Rifle" the weapons after the colon are the men's, not more of them.
        repeated = set(wording.weapons_in(men)) & set(wording.weapons_in(arms))
        if repeated and wording.mentions("men", men):
            counted = _COUNT.fullmatch(men)
            men = f"{(counted and counted[1]) or 1} soldiers"
        text = _AND_MEN.sub(r", \1 additional men", men + colon + arms)
        for phrase in filter(None, map(str.strip, _PHRASES.split(text))):
            self._take(phrase)

    def ask_about(self, phrase: str) -> None:
        """Ask about words whose number or "no" was not used."""
        key = "weapons" if wording.weapons_in(phrase) else "models"
        self.parsed.ask(key, f'"{phrase}" was not understood. Is the unit right as it stands?')

    def _take(self, phrase: str) -> None:
        parsed = self.parsed
        counted = _COUNT.fullmatch(re.sub(r"(?i)^(?:with|w/|plus|\+) ?", "", phrase))
        count = int(counted[1] or counted[4]) if counted else None
        words = (counted[2] or counted[3]) if counted else phrase
        if times := _ONLY_COUNT.fullmatch(phrase):
            self._take_copies(int(times[1] or times[2]), phrase)
        elif wording.trait_named(phrase):
            parsed.choose(phrase)
        elif _UNCLEAR.search(phrase):
            self.ask_about(phrase)
        elif re.search(_NO, phrase, re.IGNORECASE):
            self._take_denial(phrase)
        elif count is not None and wording.is_only("qualities", words):
            parsed.rate(words)
            self._take_copies(count, phrase)
        elif count is not None and words.lower() in ("seats", "passengers"):
            parsed.transport = count
        elif count is not None and _WHOLE_UNIT.fullmatch(words):
            self._take_size(count)
        else:
            self._take_words(words, count, phrase)

    def _take_copies(self, count: int, phrase: str) -> None:
        parsed = self.parsed
        # After men or a weapon, "x2" might be theirs.
        if parsed.men or parsed.size or parsed.weapons or parsed.swaps or count > 4:
            self.ask_about(phrase)
        else:
            self.copies = count

    def _take_denial(self, phrase: str) -> None:
        """Saying "no LMG" needs nothing done, unless the unit would otherwise be given one."""
        denied = re.fullmatch(r"(?i)(?:no|without|w/o) ([^\d]+)", phrase)
        weapons = wording.weapons_in(denied[1]) if denied else []
        parsed = self.parsed
        has = {"rifle", *parsed.weapons, *parsed.swaps, *wording.weapons_in(parsed.name)}
        trait = wording.trait_in(denied[1]) if denied else None
        if not (weapons or trait) or has.intersection(weapons) or trait in self.parsed.traits:
            self.ask_about(phrase)

    def _take_size(self, count: int) -> None:
        """Men named after their leader are his followers. Named first, they are the whole unit."""
        parsed = self.parsed
        if parsed.size:
            self.ask_about(f"{count} men")
        elif parsed.men:
            parsed.men += count
            if parsed.weapons:
                parsed.ask("models", f"Are the {count} men as well as those named before them?")
        else:
            parsed.size = count

    def _take_words(self, words: str, count: int | None, phrase: str) -> None:
        parsed = self.parsed
        parsed.rate(words)
        rest = _CALIBRE.sub("", words)
        if armour := wording.armour_in(words):
            parsed.set_armour(words)
            rest = re.sub(r"\d+ ?\+", "", rest)
        if mobility := wording.named_in("mobilities", words):
            parsed.mobility = mobility
        trait = wording.trait_in(words)
        who, *carried = _WITH.split(words, maxsplit=1)
        is_men = wording.mentions("men", who) and not trait
        weapons = self._weapons(who, "".join(carried))
        is_vague = weapons and _SOME.search(words)  # "half with SMGs"
        if is_men and not (is_vague and count is None):
            self._count_men(words, 1 if count is None else count)
        if is_vague:
            parsed.weapons.update(weapons)
            parsed.ask("weapons", _HOW_MANY.format(phrase))
            return
        if count is None and weapons and (is_men or not _PLURAL.search(words)):
            count = None if _EVERYONE.search(words) else wording.count_in(words)
        for key in weapons:
            self._arm(key, count, phrase)
        is_known = weapons or is_men or armour or mobility or wording.is_only("qualities", words)
        if trait or not is_known:
            parsed.choose(words if trait else phrase)
        if weapons and not is_men and wording.mentions("additional", words):
            parsed.ask("weapons", f'"{phrase}" is on top of its other weapons. Are they all here?')
        is_count_used = count in (None, 1) or weapons or is_men
        if re.search(r"\d", rest) or not is_count_used:
            self.ask_about(phrase)

    def _weapons(self, who: str, carried: str) -> list[str]:
        """Those carried: not the one replaced, nor the one that a loader serves."""
        if weapons := list(self.parsed.identify(carried)):
            is_replaced = re.search(r"(?i)replace|swap|exchange|loader|riflem", who)
            return weapons if is_replaced else [*self.parsed.identify(who), *weapons]
        serves = re.search(r"(?i)(?<!and )\b(loader|assistant)", who)
        return [] if serves else list(self.parsed.identify(who))

    def _count_men(self, words: str, count: int) -> None:
        parsed = self.parsed
        if not wording.mentions("additional", words):
            parsed.men += count
        elif parsed.size and parsed.men:  # "8 men, NCO and 2 men with SMGs"
            question = f"Are the {count} named after its leader among its {parsed.size} men?"
            parsed.ask("models", f"{question} Are their weapons right?")
        else:
            parsed.additional += count
        if "unarmed" in words.lower():
            parsed.unarmed += count

    def _arm(self, key: str, count: int | None, phrase: str) -> None:
        """With no count, as in "SMGs" or "all SMG", every man who has no other weapon has it."""
        parsed = self.parsed
        if count is not None:
            parsed.weapons[key] += count
        elif WEAPONS.printed[key].kind is Kind.SMALL_ARM and parsed.usual_weapon in (None, key):
            parsed.usual_weapon = key
        else:
            parsed.weapons[key] += 1
            parsed.ask("weapons", _HOW_MANY.format(phrase))

    def finish(self) -> list[ParsedUnit]:
        """The unit, once for each copy that its line asks for."""
        parsed, copies = self.parsed, self.copies
        like = generic_like(parsed.name)
        if like and like.name.endswith("squad"):
            parsed.traits += like.traits  # as in "Engineer squad"
        names_lmg = "lmg" in wording.weapons_in(parsed.name)
        if names_lmg and not (parsed.armour or parsed.weapons["lmg"]):
            parsed.weapons["lmg"] = 1
        if copies > 1 and parsed.points and not self.priced_each:
            parsed.ask("points", f"Is {parsed.points} points the cost of all {copies} together?")
            parsed.points = round(parsed.points / copies)
        return [deepcopy(parsed) for _ in range(copies)]


def _in_digits(text: str) -> str:
    text = re.sub(r"(?i)\b(half[ -])?(?:a[ -]|one )?dozen\b", lambda m: "6" if m[1] else "12", text)
    return _SPELT_NUMBER.sub(lambda m: str(_SPELT.split("|").index(m[1].lower()) + 1), text)
