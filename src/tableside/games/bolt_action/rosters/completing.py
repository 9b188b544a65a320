"""From drafts to a force: what a list leaves out is filled in, and never in silence."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from tableside.engine import Doubt, Force
from tableside.errors import BadInput
from tableside.games.bolt_action.cards import Card, Quality, Role, UnitType
from tableside.games.bolt_action.rosters import wording
from tableside.games.bolt_action.rosters.catalogue import (
    Likeness,
    catalogue,
    crew_of,
    generic_cards,
    likeness,
)
from tableside.games.bolt_action.rosters.drafts import Draft
from tableside.games.bolt_action.weapons import WEAPONS
from tableside.reading.limits import MOST_UNITS, at_most

LONGEST_NAME = 80
SMALLEST_SQUAD = 5

_ASKED_AS = {
    "models": "men",
    "armour": "damage value",
    "mobility": "running gear",
    "transport": "seats",
}


def complete(
    name: str,
    drafts: Sequence[Draft],
    nation: str | None,
    points: int | None,
    warnings: Sequence[str] = (),
) -> Force:
    if not drafts:
        raise BadInput("this list has no units. Add some, and export it again.")
    at_most(MOST_UNITS, len(drafts), "units")
    completions = [_Completion(draft) for draft in drafts]
    units = [each.unit for each in completions]
    _assign_roles(drafts, units)
    warnings = [*warnings, *(warning for draft in drafts for warning in draft.warnings)]
    total = sum(draft.points or 0 for draft in drafts)
    if points is not None and total and points != total:
        warnings.append(f"The list says {points} points, but its units add up to {total}.")
    if by_name := dict.fromkeys(each.unit["name"] for each in completions if each.by_name):
        warnings.append(f"Given the usual men or weapons for their names: {', '.join(by_name)}.")
    if not nation:
        warnings.append("The list names no nation. Pick one for its national rules to apply.")
    return Force(
        game=catalogue().game,
        name=name[:LONGEST_NAME],
        points=points or total or None,
        settings={"nation": nation} if nation else {},
        units=units,
        warnings=list(dict.fromkeys(warnings)),
        doubts=[doubt for index, each in enumerate(completions) if (doubt := each.doubt(index))],
    )


class _Completion:
    """One unit's keys, and which of them the list did not give."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.guessed: list[str] = []
        self.by_name = False
        like = _likeness(draft)
        self.generic = like.card if like else generic_cards()["Rifle squad"]
        self.sure = bool(like and like.sure)
        if not like and not draft.men:
            self.guessed.append("type")
        quality = draft.quality or wording.named_in("qualities", draft.name)
        if not quality:
            self.guessed.append("quality")
        body = self._vehicle() if self.generic.type is UnitType.VEHICLE else self._men()
        keys = {
            "name": draft.name[:LONGEST_NAME] or self.generic.name,
            "platoon": draft.platoon,
            "type": self.generic.type.value,
            "quality": quality or Quality.REGULAR.value,
            **body,
            "points": draft.points,
        }
        self.unit: dict[str, Any] = {key: value for key, value in keys.items() if value}

    def _vehicle(self) -> dict[str, Any]:
        draft, generic = self.draft, self.generic
        named = ["command-vehicle"] * (wording.trait_in(draft.name) == "command-vehicle")
        mobility = draft.mobility or wording.named_in("mobilities", draft.name)
        carries = not (draft.has_hull or named or draft.transport)
        may_be_unarmed = draft.has_hull and (draft.transport or draft.tow)
        missing = {
            "armour": not draft.armour,
            "mobility": not mobility,
            "weapons": not (draft.weapons or may_be_unarmed),
            "transport": carries and generic.transport > 0,
        }
        self.guessed += [key for key in missing if missing[key]]
        return {
            "armour": draft.armour or generic.armour,
            "mobility": mobility or str(generic.mobility),
            "transport": generic.transport if carries else draft.transport,
            "tow": draft.tow or (generic.tow and carries),
            "weapons": dict(generic.weapons if missing["weapons"] else draft.weapons),
            "traits": _each_once(() if draft.armour else generic.traits, named, draft.traits),
        }

    def _men(self) -> dict[str, Any]:
        draft, generic = self.draft, self.generic
        is_team = generic is crew_of(list(generic.weapons)) or "sniper" in generic.traits
        weapons = draft.weapons.copy()
        if not weapons:
            weapons.update(generic.weapons if is_team else wording.weapons_in(draft.name))
            if is_team or not draft.men:
                self._supplied("weapons")
        models = self._team_size() if is_team else self._squad_size(weapons)
        if not is_team:
            armed = 0 if "medic" in generic.traits else models - draft.unarmed
            _hand_out(weapons, armed, "rifle" if self.sure else next(iter(generic.weapons)))
        # A gun that the list describes has a shield only if the list says so.
        usual = generic.traits if generic.type is UnitType.INFANTRY or not draft.weapons else ()
        return {
            "models": models,
            "weapons": dict(+weapons),
            "traits": _each_once(usual, draft.traits),
        }

    def _team_size(self) -> int:
        draft = self.draft
        # One model is how lists count a whole team.
        size = draft.size or (draft.men if draft.men > 1 else None)
        if not size:
            self._supplied("models")
        return (size or self.generic.models) + draft.additional

    def _squad_size(self, weapons: Counter[str]) -> int:
        draft = self.draft
        if draft.size or draft.men:
            return (draft.size or draft.men) + draft.additional
        self._supplied("models")
        if self.sure:
            return max(1 + draft.additional, _hands_for(weapons))
        if draft.additional:
            return SMALLEST_SQUAD + draft.additional
        return _hands_for(weapons) if _hands_for(weapons) >= SMALLEST_SQUAD else self.generic.models

    def _supplied(self, key: str) -> None:
        if self.sure:
            self.by_name = True
        else:
            self.guessed.append(key)

    def doubt(self, index: int) -> Doubt | None:
        questions = [question for _, question in self.draft.questions]
        if self.guessed:
            *others, last = (_ASKED_AS.get(key, key) for key in self.guessed)
            missing = f"{', '.join(others)} or {last}" if others else last
            taken = "Regular" if self.guessed == ["quality"] else f'a generic "{self.generic.name}"'
            questions.insert(0, f"The list does not give its {missing}. Is {taken} right?")
        keys = _each_once(self.guessed, [key for key, _ in self.draft.questions])
        return Doubt(unit=index, keys=tuple(keys), question=" ".join(questions)) if keys else None


def _likeness(draft: Draft) -> Likeness | None:
    """What the list says a unit has counts for more than what its name suggests."""
    named = likeness(draft.name) or likeness(draft.heading)
    if draft.is_vehicle or (not draft.men and re.search(r"vehicle|armour$", draft.heading, re.I)):
        return named if named and _is_vehicle(named.card) else likeness("vehicle")
    if named and _is_vehicle(named.card) and not (draft.men or draft.size):
        return named
    crew = crew_of(list(draft.weapons))
    small = max(draft.men, draft.size or 0) < SMALLEST_SQUAD
    is_squad = named and named.card.name.endswith("squad")
    if crew and not is_squad and (small or draft.weapons.total() == 1):
        return Likeness(crew, sure=True)
    return None if named and _is_vehicle(named.card) else named


def _is_vehicle(card: Card) -> bool:
    return card.type is UnitType.VEHICLE


def _hands_for(weapons: Counter[str]) -> int:
    """The men these weapons occupy: a team weapon has a loader, and a one-shot is an extra."""
    chart = WEAPONS.printed
    return sum(n * (1 + chart[key].team) for key, n in weapons.items() if not chart[key].one_shot)


def _hand_out(weapons: Counter[str], men: int, usual: str) -> None:
    """Men with nothing else listed carry the usual weapon; an upgrade takes its place."""
    if men:
        weapons[usual] = max(0, weapons[usual] + men - _hands_for(weapons))


def _each_once(*lists: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(each for items in lists for each in items))


def _assign_roles(drafts: Sequence[Draft], units: Sequence[dict[str, Any]]) -> None:
    """In a platoon with a command vehicle, the next fighting vehicle is the mandatory one."""
    platoons = defaultdict(list)
    for draft, unit in zip(drafts, units, strict=True):
        if (
            draft.platoon
            and unit["type"] == UnitType.VEHICLE
            and "transport" not in draft.heading.lower()
        ):
            platoons[draft.platoon].append((draft, unit))
    for vehicles in platoons.values():
        listed = [
            unit for draft, unit in vehicles if wording.trait_in(draft.heading) == "command-vehicle"
        ]
        able = [unit for _, unit in vehicles if "command-vehicle" in unit.get("traits", ())]
        if leaders := listed or able:
            leaders[0]["role"] = Role.COMMAND.value
            others = (unit for _, unit in vehicles if unit is not leaders[0])
            fighting = [
                unit for unit in others if unit.get("weapons") and not unit.get("transport")
            ]
            for place, unit in enumerate(fighting):
                unit["role"] = (Role.OPTIONAL if place else Role.MANDATORY).value
