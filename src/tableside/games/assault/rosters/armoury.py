"""Checking and typing in the cards of a player's own box."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from tableside.engine import Armoury, Detail, Field, Force, Review, Table, options_of
from tableside.errors import BadInput, match_spelling, validated, within
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Experience, Trait, Type
from tableside.games.assault.mustering import enlist_unit, read_unit
from tableside.games.assault.rosters import stock
from tableside.games.assault.units import Unit
from tableside.games.assault.views.board import card_summary
from tableside.reading.document import Document
from tableside.reading.limits import MOST_UNITS

MOST_SUPPORT_CARDS = 5


@dataclass(frozen=True)
class SupportKind:
    """A type of card that is not a unit, and that a house rule brings."""

    word: str  # its `type` in files
    label: str
    schema: type[Any]  # with `points`; it prints as its summary
    fields: tuple[Field, ...]  # beyond those that it shares with units
    deal: Callable[[Battle, Any, str], Battle]


def dice_field(name: str, label: str, hint: str = "", minor: bool = False) -> Field:
    return Field(name, label, "text", value="", hint=hint, minor=minor)


_BANDS = "Ranges and dice, like 0: RRG; 1-3: RRY"
_UNIT_FIELDS = (
    Field("strength", "Strength", "number", value=4, low=1, high=12),
    Field("defence", "Defence dice", "text", value="Y", hint="R, Y, G or B, a letter a die"),
    Field("movement", "Movement", "number", value=2, low=0, high=12),
    dice_field("attack", "Attack", _BANDS),
    dice_field("anti_armour", "Attack against armour", _BANDS),
    *(
        dice_field(side, f"Defence: {side}", "If it differs", True)
        for side in ("flank", "rear", "above")
    ),
    Field("half", "Strength when flipped", "number", low=1, high=12, minor=True),
    dice_field("indirect", "Indirect fire", "Like 2-12: GGG", True),
    Field(
        "traits",
        "Abilities",
        "many",
        options_of({t: t.title() for t in get_args(Trait)}),
        (),
        minor=True,
    ),
    Field(
        "experience",
        "Experience",
        "pick",
        options_of({each: each.title() for each in Experience}),
        Experience.REGULAR,
        minor=True,
    ),
    Field("arrives", "Arrives in turn", "number", value=1, low=1, high=12, minor=True),
)
_SHARED_FIELDS = (
    dice_field("smoke", "Smoke dice"),
    dice_field("blast", "Blast die"),
    Field("points", "Points", "number", value=0, low=0, high=9999),
    Field("invented", "Invented, not from the box", "toggle", value=False, minor=True),
)


class AssaultArmoury(Armoury):
    def __init__(self, *kinds: SupportKind) -> None:
        self._kinds = {kind.word: kind for kind in kinds}

    def read(self, document: Document) -> Force | None:
        """No other tool keeps Assault forces."""
        return None

    def _card(self, table: Table, entry: Mapping[str, Any]) -> tuple[SupportKind | None, Any]:
        """A unit, or a support card and its kind. One form serves both, so the other's keys go."""
        kind = self._kinds.get(match_spelling(str(entry.get("type")), self._kinds))
        others = (
            field for each in self._kinds.values() if each is not kind for field in each.fields
        )
        spare = {field.name for field in (*others, *(_UNIT_FIELDS if kind else ()))}
        keys = {k: v for k, v in entry.items() if k not in spare and v is not None}
        keys = {k: v for k, v in keys.items() if v != "" or k == "defence"}
        if not kind:
            return None, read_unit(table, keys)
        del keys["type"]
        return kind, validated(kind.schema, keys)

    def _cards(self, table: Table, force: Force) -> list[tuple[SupportKind | None, Any]]:
        cards = []
        for index, entry in enumerate(force.units):
            with within("units", index):
                cards.append(self._card(table, entry))
        return cards

    def enlist(self, table: Table, battle: Battle, side: str, force: Force) -> Battle:
        for kind, card in self._cards(table, force):
            battle = kind.deal(battle, card, side) if kind else enlist_unit(battle, card, side)
        if len(battle.units) > MOST_UNITS:
            raise BadInput(f"a battle holds {MOST_UNITS} units at most. Field fewer.", "units")
        return battle

    def review(self, table: Table, force: Force) -> Review:
        cards = [
            each.card if isinstance(each, Unit) else each for _, each in self._cards(table, force)
        ]
        support = sum(
            isinstance(card, kind.schema) for card in cards for kind in self._kinds.values()
        )
        warnings = []
        if support > MOST_SUPPORT_CARDS and not force.library:
            warnings.append(
                f"A deck holds {MOST_SUPPORT_CARDS} support cards at most, not {support}."
            )
        if any(card.invented for card in cards):
            warnings.append("Some cards are invented. Correct them from the cards in your box.")
        stats = (Detail("Units", str(len(cards) - support)), Detail("Support cards", str(support)))
        return Review(sum(card.points for card in cards), stats, tuple(warnings))

    def summary(self, table: Table, unit: dict[str, Any]) -> str:
        kind, card = self._card(table, unit)
        if kind:
            return f"{kind.label} · {card}"
        return f"{card_summary(card.card)}, strength {card.card.strength}"

    def unit_fields(self, table: Table) -> tuple[Field, ...]:
        types = {each.value: each.title() for each in Type}
        types |= {word: kind.label for word, kind in self._kinds.items()}
        return (
            Field("name", "Name", "text", value=""),
            Field("type", "Type", "pick", options_of(types), Type.INFANTRY),
            *_UNIT_FIELDS,
            *(field for kind in self._kinds.values() for field in kind.fields),
            *_SHARED_FIELDS,
        )

    def catalogue(self) -> Force:
        return stock.catalogue()

    def bundled(self) -> Sequence[Force]:
        return stock.forces()
