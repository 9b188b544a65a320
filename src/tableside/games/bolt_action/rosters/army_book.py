"""Catalogue entries in the words of an army book: a page, and options as sentences."""

import re
from collections import Counter

from tableside.errors import normalise
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.parsed_unit import ParsedUnit
from tableside.games.bolt_action.rosters.profiles import Profile
from tableside.games.bolt_action.rosters.wording import any_case
from tableside.games.bolt_action.weapons import WEAPONS, Kind
from tableside.reading.battlescribe import Selection
from tableside.reading.records import Record

_SEATS = any_case(r"\b(?:transport|capacity)(?: (?:of|up|to))* (\d{1,2})\b")
_NO_SEATS = any_case(r"\blos(?:e|ing) (?:all )?transport")
_TOW = any_case(r"\btow(?:ing)?\b(?! none)")
_CREW = any_case(r"\b(?:team|crew to) (\d{1,2})\b")
_MORE_MEN = any_case(r"\b(?:add|additional|accompanied)\b[^.]{0,40}\bm[ae]n\b")
_REPLACEMENT = any_case(
    r"\b(?:replace|exchange|upgrade|convert) (?P<old>.+?) "
    r"(?:with|for|to) (?![-+]?\d+ ?p)(?P<new>.+)"
)
_SMALL_PRINT = any_case(r" (?:for|at) (?:[-+] ?\d|free|a reduction)| - |\. ")
_TWO_OFFERS = any_case(r", or with |(?:pts|\)|capability)\. .*\b(?:may|can) (?!not)")
_CONDITION = any_case(r" ?(?:\((?:if|unless|only|[^()]* only)\b|if |option)")
_STATED_RULES = re.compile(
    r"\b(?:squads|units) (?:are|have the) ([\w ]+?)(?: special rule| and must)"
)
_ON_OFFER = any_case(r"\b(?:optional|available|may|unless)\b")
_ENDS_WITH_PROSE = re.compile(r" (?=[A-Z]\S* )")


def page_of(part: Selection) -> Record | None:
    """The cells of a selection's army book profile, if it has one."""
    pages = (each.values for each in part.profiles if normalise(each.type) == "armybookunit")
    return next(pages, None)


def weapon_profiles(part: Selection) -> list[tuple[str, Profile]]:
    """The name and figures of each weapon profile on a selection."""
    found = []
    for profile in part.profiles:
        if normalise(profile.type) in ("weapon", "artillery"):
            text = profile.values.text
            pen = text("Pen") or text("Penetration")
            figures = Profile(text("Range"), text("Shots"), pen, text("Special Rules"))
            found.append((profile.name, figures))
    return found


def read_page(parsed: ParsedUnit, part: Selection, with_men: bool) -> None:
    """Take a unit as its page has it before any option, leaving its men if they are selections.

    The selection's own profiles and rules cover every option, chosen or not, so the page decides.
    """
    page = page_of(part) or Record({})
    composition = page.text("Composition / Type").partition(" Option")[0]
    rules = page.text("Rules and options")
    # A cell may begin with the book's prose, and have the weapons after their heading.
    prose, _, weapons = page.text("Weapons").rpartition("Weapons ")
    if part.name not in parsed.name:
        parsed.name += f" {part.name}"  # a variant, such as "Ausf. H"
    if wording.armour_in(composition):
        parsed.has_hull = True
        parsed.set_armour(composition)
        _take_running_gear(parsed, composition)
        _take_carrying(parsed, f"{composition} {rules if rules.startswith('Transport') else ''}")
    elif crew := _CREW.search(prose):
        parsed.size = int(crew[1])
    elif with_men:
        parsed.size = sum(map(int, re.findall(r"\d{1,2}", composition.partition(";")[0]))) or None
    if with_men:
        fitted = (each for each in weapons.split("; ") if not _ON_OFFER.search(each))
        _take_weapons(parsed, part, ", ".join(fitted) or "None")
    for profile in part.profiles:
        if normalise(profile.type) == "specialrule":
            for name in re.split(r" -(?=[A-Z])", profile.name):
                _take_rule(parsed, name, rules)
    for sentence in _STATED_RULES.findall(rules):
        parsed.traits += filter(None, map(wording.trait_named, sentence.split(" and ")))


def _take_running_gear(parsed: ParsedUnit, composition: str) -> None:
    """A page has no cell for it. It is in the vehicle's name or class, or else it is asked."""
    parsed.mobility = wording.named_in("mobilities", f"{parsed.name} {composition}")
    if not parsed.mobility:
        is_tank = re.search(r"\b(?:light|medium|heavy) tank\b", composition, re.IGNORECASE)
        parsed.mobility = wording.named_in("running-gear", parsed.name) or (is_tank and "tracked")
        parsed.usual += filter(None, [parsed.mobility])


def _take_carrying(parsed: ParsedUnit, text: str) -> bool:
    seats = _SEATS.search(text)
    if seats:
        parsed.transport = int(seats[1])
    parsed.tow = parsed.tow or bool(_TOW.search(text))
    return bool(seats)


def _take_weapons(parsed: ParsedUnit, part: Selection, text: str) -> None:
    if " or " in text:
        parsed.ask("weapons", f'The list gives a choice: "{text}" Is the first right?')
        text = text.partition(" or ")[0]
    listed = wording.weapons_listed(text)
    if not parsed.has_hull and all(WEAPONS.printed[key].kind is Kind.SMALL_ARM for key in listed):
        parsed.usual_weapon = max(listed, key=lambda key: WEAPONS.printed[key].range, default="")
        if listed or normalise(text) == "none":
            return
    figures = {
        key: each for name, each in weapon_profiles(part) for key in wording.weapons_in(name)
    }
    for phrase in wording.NEXT_WEAPON.split(text):
        if keys := wording.weapons_in(phrase):
            is_mounted_flame = parsed.has_hull and keys == ["flamethrower"]
            parsed.arm(phrase, profile=None if is_mounted_flame else figures.get(keys[0]))
        elif re.match(r"\d+ ", phrase) or (not listed and normalise(phrase) != "none"):
            parsed.traits.append(phrase)
            parsed.ask("weapons", f'"{phrase}" is not in the weapon chart. Which is it most like?')


def _take_rule(parsed: ParsedUnit, name: str, rules: str) -> None:
    """Take a special rule that the page gives without a condition."""
    _, found, after = rules.partition(name)
    if not found or _SEATS.match(name) or _CONDITION.match(after) or _CONDITION.search(name):
        return
    # A name may run on into the next heading of the book: "Slow PANZER II The mainstay".
    starts = (name[: gap.start()] for gap in reversed(list(_ENDS_WITH_PROSE.finditer(name))))
    if trait := next(filter(None, map(wording.trait_named, (name, *starts))), None):
        parsed.traits.append(trait)
    elif not wording.is_implied(name):
        parsed.traits.append(name)


def apply_option(parsed: ParsedUnit, option: Selection) -> None:
    """Change a unit as an option's sentence says, once for each time that it was chosen."""
    text, times = option.name, option.number
    if _TWO_OFFERS.search(text):
        parsed.ask("weapons", f'This option offers two things: "{text}" Was it the first?')
        text = re.split(r"\. |, or ", text)[0]
    traits = wording.all_named_in("options", text.partition("This option may not")[0])
    parsed.traits += traits
    if parsed.has_hull and _change_hull(parsed, text):
        return
    if replacement := _REPLACEMENT.search(text):
        _replace(parsed, option, replacement["old"], _SMALL_PRINT.split(replacement["new"])[0])
    elif crew := _CREW.search(text):
        parsed.size = int(crew[1])
    elif _MORE_MEN.search(text) and not parsed.has_hull:
        parsed.additional += times
        if len(wording.all_named_in("qualities", text)) == 1 and "pts" not in text:
            parsed.rate(text)
    elif weapons := _added(parsed, option, text):
        for key, count in weapons.items():
            (parsed.weapons if parsed.has_hull else parsed.swaps)[key] += count * times
    elif not traits and not option.profiles:
        parsed.choose(text)


def _change_hull(parsed: ParsedUnit, text: str) -> bool:
    """Whether the option was about a vehicle's armour or seats, and nothing else."""
    if _NO_SEATS.search(text):
        parsed.transport = 0
    elif "damage value" in text.lower() and (armour := wording.armour_in(text)):
        parsed.armour = armour
        return True
    return _take_carrying(parsed, text)


def _added(parsed: ParsedUnit, option: Selection, text: str) -> Counter[str]:
    if re.match(r"mount the ", text, re.IGNORECASE):
        return Counter()
    if profiles := weapon_profiles(option):
        return parsed.identify(*profiles[0])
    return parsed.identify(re.sub(r"^.*?\badd ", "", text, flags=re.IGNORECASE))


def _replace(parsed: ParsedUnit, option: Selection, old: str, new: str) -> None:
    profiles = weapon_profiles(option)
    gained = parsed.identify(*profiles[0]) if profiles else wording.weapons_listed(new)
    if parsed.has_hull and "flamethrower" in gained:
        gained["vehicle-flamethrower"] = gained.pop("flamethrower")
    lost = _lost(parsed, old) if parsed.has_hull else Counter()
    if not gained or (parsed.has_hull and not lost) or "low-velocity" in new:
        parsed.ask("weapons", f'This option was not understood: "{option.name}" What does it have?')
    elif parsed.has_hull:
        parsed.weapons = parsed.weapons - lost + gained
    else:
        parsed.swaps.update({key: count * option.number for key, count in gained.items()})


def _lost(parsed: ParsedUnit, old: str) -> Counter[str]:
    """The vehicle's weapons that a phrase stands for; none unless it has them all."""
    has = parsed.weapons
    if old == "all weapons":
        return has.copy()
    if old.endswith("main gun"):
        return Counter({key: count for key, count in has.items() if WEAPONS.printed[key].main_gun})
    named = wording.weapons_listed(old)
    lost = Counter({key: has[key] if old.endswith("s") else count for key, count in named.items()})
    return lost if all(has[key] for key in named) else Counter()


def check_option(parsed: ParsedUnit, option: Selection) -> None:
    """For an option that the list builder has applied: ask if the unit does not show it."""
    text = option.name
    replacement = _REPLACEMENT.search(text)
    promised = wording.weapons_listed(replacement["new"]) if replacement else Counter()
    removed = re.match(r"Remove (?:the )?(.+?)(?: special| \(|$)", text)
    lost = map(wording.trait_named, removed[1].split(" and ") if removed else ())
    is_shown = (
        {key.removeprefix("vehicle-") for key in parsed.weapons}.issuperset(promised)
        and set(lost).isdisjoint(parsed.traits)
        and ("damage value" not in text.lower() or wording.armour_in(text) == parsed.armour)
    )
    if not is_shown:
        parsed.ask("weapons", f'The unit does not show this option: "{text}" Is it right?')
    elif not (replacement or removed or option.rules or option.children):
        parsed.choose(text)
