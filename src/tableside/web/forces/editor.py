"""A force being built or corrected, in any game. Each change gives a new, checked force."""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tableside.club.events import list_rules_on_offer, with_rules_on
from tableside.club.forces import fullest_rulebook, rulebook_for
from tableside.engine import (
    Armoury,
    Detail,
    Doubt,
    Field,
    Force,
    Option,
    Review,
    Rulebook,
    options_of,
)
from tableside.engine.game.registry import find_game
from tableside.engine.rulebook.list_review import ListReview, list_rules, review_list
from tableside.engine.rulebook.unattended import Unattended
from tableside.errors import BadInput, normalise
from tableside.match.wording import value_in_words
from tableside.reading.limits import MOST_UNITS, at_most
from tableside.web.forces.faults import CheckedForce, Fault, check
from tableside.web.widgets.form_errors import blame_fields

Keys = dict[str, Any]

UNIT = "unit."  # begins the name of each input on a unit's form


def checksum(unit: Keys) -> str:
    """A checksum of a unit, which shows whether it is still the one that a page showed."""
    return f"{zlib.crc32(json.dumps(unit).encode()):x}"


@dataclass(frozen=True)
class ForceEditor:
    """A force under the club's charts. It opens even if it names rows that they now lack."""

    force: Force
    rulebook: Rulebook | None = None  # for its forms, in place of every house rule
    club: str = "{}"  # its rules as JSON: they may add weapons, equipment and abilities
    version: int = 0  # of a saved force
    whole_club: Rulebook | None = None  # for its list rules

    def with_force(self, force: Force) -> "ForceEditor":
        """The same editor, on another force."""
        return replace(self, force=force)

    @property
    def armoury(self) -> Armoury:
        """The armoury of the force's game."""
        return find_game(self.force.game).armoury

    def _table(self, *house_rules: str) -> Unattended:
        return Unattended(rulebook_for(self.force.game, house_rules, self.club))

    @cached_property
    def _every_rule(self) -> Unattended:
        # A force outlives any one game's rules, so its forms offer the keys of them all.
        return Unattended(self.rulebook or fullest_rulebook(self.force.game, self.club))

    @cached_property
    def _checked(self) -> CheckedForce:
        return check(self._table(), self.force)

    def review(self) -> Review:
        """The force's points, statistics and warnings by the book, less its faults."""
        return self._checked.review

    @cached_property
    def under_list_rules(self) -> ListReview:
        """The force under the club's list rules, and those of the event that it is built for."""
        try:
            rulebook = (
                with_rules_on(self.whole_club, [self.force.event]) if self.whole_club else None
            )
            if rulebook and list_rules(rulebook):
                return review_list(rulebook, self._checked.force)
            return review_list(self._table().rulebook, self._checked.force)
        except BadInput as error:
            return ListReview(self.review(), to_confirm=(f"It could not be checked. {error}",))

    def event_form(self) -> list[Field]:
        """The field for the event that the force is built for, unless the club offers none."""
        club, event = self.whole_club, self.force.event
        offered = list_rules_on_offer(club) if club else {}
        off = {n: t for n, t in offered.items() if club and n not in club.chosen.house_rules}
        options = options_of({"": "The club’s usual rules"} | off)
        field = Field("event", "Built for", "pick", options, "", minor=not event)
        return _filled([field], {"event": event}) if off or event else []

    def faults(self, place: int | None) -> list[Fault]:
        """What is wrong with one unit; or, for None, with the force's settings."""
        return [fault for fault in self._checked.faults if fault.place == place]

    def under_house_rules(self) -> Iterator[Detail]:
        """What each house rule would say of the force that the book does not."""
        book, shown = self.review(), self.under_list_rules
        told = {*shown.breaches, *shown.to_confirm}
        for rule in find_game(self.force.game).house_rules:
            try:
                found = review_list(self._table(rule.name).rulebook, self._checked.force)
            except BadInput as error:
                found = ListReview(book.but(warnings=(error.on_form or error.problem,)))
            review = found.review
            findings = [each for each in (*found.breaches, *found.to_confirm) if each not in told]
            told.update(findings)
            notes = [
                *findings,
                *([f"{review.points} points"] if review.points != book.points else []),
                *(f"{stat.label}: {stat.text}" for stat in review.stats if stat not in book.stats),
                *(warning for warning in review.warnings if warning not in book.warnings),
            ]
            yield from (Detail(rule.title, note) for note in notes)

    def summary(self, unit: Keys) -> str:
        """A unit in one line, less its faults. It is empty if nothing is left."""
        left = self._alone(unit).force.units
        return self.armoury.summary(self._every_rule, left[0]) if left else ""

    def damage(self, unit: Keys) -> str:
        """A unit's damage from an earlier battle, in words. It is empty if there is none."""
        return " ".join(
            f"{each.label}."
            if each.value is True
            else f"{each.label}: {value_in_words(each, each.value)}."
            for each in _filled(self._damage_fields, unit)
            if unit.get(each.name)
        )

    def repaired(self, places: Collection[int]) -> Force:
        """The force with no damage on the units at these places."""
        damage = {each.name for each in self._damage_fields}
        units = [
            {key: value for key, value in unit.items() if not (place in places and key in damage)}
            for place, unit in enumerate(self.force.units)
        ]
        return self._with(units=units)

    @cached_property
    def _damage_fields(self) -> tuple[Field, ...]:
        return self.armoury.damage_fields(self._every_rule)

    def can_field(self, unit: Keys) -> bool:
        """Whether a game could be played with the unit."""
        try:
            return self.armoury.can_field(self._every_rule, unit)
        except BadInput:
            return False

    def _alone(self, unit: Keys) -> CheckedForce:
        return check(self._every_rule, self.force.model_copy(update={"units": [unit]}))

    def groups(self) -> dict[str, list[int]]:
        """The places of the units in each platoon or lance."""
        groups: dict[str, list[int]] = {}
        for place, unit in enumerate(self.force.units):
            groups.setdefault(str(unit.get(self.armoury.group_key, "")), []).append(place)
        return groups

    def doubts(self, place: int) -> list[Doubt]:
        """What an import was unsure of in the unit at this place."""
        return [doubt for doubt in self.force.doubts if doubt.unit == place]

    def unit(self, place: int, expected: str | None = None) -> Keys:
        """The unit at this place. Raises `BadInput` unless it has the `expected` checksum."""
        units = self.force.units
        is_there = 0 <= place < len(units)
        if not is_there or (expected is not None and expected != checksum(units[place])):
            raise BadInput("This force has changed since the page was drawn. Reload it.")
        return units[place]

    def settings_form(self) -> list[Field]:
        """The fields for the force's settings, such as its nation, filled in."""
        return _filled(self.armoury.force_fields(self._every_rule), self.force.settings)

    def unit_form(self, unit: Keys, doubts: Sequence[Doubt] = ()) -> list[Field]:
        """A unit's fields, filled in. Its damage is always shown, and so is what is in doubt."""
        doubted = {key for doubt in doubts for key in doubt.keys}
        shown = doubted | {field.name for field in self._damage_fields if unit.get(field.name)}
        return [
            field.but(assumed=field.name in doubted, minor=False) if field.name in shown else field
            for field in _filled(self.armoury.unit_fields(self._every_rule), unit)
        ]

    def corrected(self, unit: Keys, typed: Keys, prefix: str = UNIT) -> Keys:
        """The unit with what its form sent. Keys that the form lacks, or left alone, stay."""
        shown = {field.name: field.value for field in self.unit_form(unit)}
        is_blank = "name" not in unit  # so even the form's defaults count as changes
        changes = {key: value for key, value in typed.items() if is_blank or value != shown[key]}
        keys = {key: value for key, value in (unit | changes).items() if not _is_empty(value)}
        self.check_edit(unit, keys, prefix)
        return keys

    def check_edit(self, before: Keys, after: Keys, prefix: str = UNIT) -> None:
        """Raise `BadInput`, in the words of the unit's form, for a fault that the edit adds."""
        old = self._alone(before).faults if "name" in before else ()
        for fault in self._alone(after).faults:
            if fault.place is not None and fault not in old:
                with blame_fields(self.unit_form(after), prefix):
                    raise BadInput(fault.problem, *fault.path)

    def named(self, name: str, settings: Keys, event: str = "") -> Force:
        """The force with this name and these settings, built for this event."""
        return self._with(name=name, settings={k: v for k, v in settings.items() if v}, event=event)

    def put(self, unit: Keys, place: int | None) -> Force:
        """Replace the unit at this place, which settles its doubts; or, for None, add it."""
        if place is None:
            return self.add(unit)
        units = [*self.force.units[:place], unit, *self.force.units[place + 1 :]]
        return self._with(units=units, doubts=[d for d in self.force.doubts if d.unit != place])

    def add(self, unit: Keys, doubts: Sequence[Doubt] = ()) -> Force:
        """The force with one more unit, and the doubts about it."""
        at_most(MOST_UNITS, len(self.force.units) + 1, "units")
        carried = [doubt.model_copy(update={"unit": len(self.force.units)}) for doubt in doubts]
        return self._with(units=[*self.force.units, unit], doubts=[*self.force.doubts, *carried])

    def remove(self, place: int) -> Force:
        """The force without the unit at this place."""
        doubts = [
            doubt.model_copy(update={"unit": doubt.unit - (doubt.unit > place)})
            for doubt in self.force.doubts
            if doubt.unit != place
        ]
        return self._with(
            units=self.force.units[:place] + self.force.units[place + 1 :], doubts=doubts
        )

    def _with(self, **changes: Any) -> Force:
        if self.force.library:
            raise BadInput("A unit library cannot be changed. Pick from it into a force.")
        changed = self.force.model_copy(update=changes)
        return changed.model_copy(update={"points": self.with_force(changed).review().points})


def _is_empty(value: Any) -> bool:
    return value is None or value is False or value in ("", [], {})


def _filled(fields: Iterable[Field], keys: Keys) -> list[Field]:
    return [_with_value(each, keys[each.name]) if each.name in keys else each for each in fields]


def _with_value(field: Field, value: Any) -> Field:
    """A field showing a value as a file wrote it. One that is not on offer is added to it."""
    offered = {normalise(str(option.value)): option.value for option in field.options}

    def as_offered(word: Any) -> Any:
        return offered.get(normalise(str(word)), word)

    match field.kind:
        case "text":
            return field.but(value=", ".join(value) if isinstance(value, list) else str(value))
        case "counts":
            value = {as_offered(word): count for word, count in value.items()}
            held = list(value)
        case "many":
            words = map(str.strip, value.split(",")) if isinstance(value, str) else value
            value = held = [as_offered(word) for word in words if word]
        case "pick":
            value = as_offered(value)
            held = [value]
        case "number" if isinstance(value, float):
            return field.but(value=round(value) or 1)
        case _:
            return field.but(value=value)
    extra = (Option(each, str(each)) for each in held if each not in offered.values())
    return field.but(value=value, options=(*field.options, *extra))
