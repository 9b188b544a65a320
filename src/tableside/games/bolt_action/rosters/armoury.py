"""Reading, checking and building Bolt Action forces."""

from collections.abc import Sequence
from typing import Any

from tableside.engine import Armoury, Field, Force, Review, Table
from tableside.games.bolt_action import mustering
from tableside.games.bolt_action.cards import read_card
from tableside.games.bolt_action.rosters import battlescribe, bundled, easy_army, form, pasted
from tableside.games.bolt_action.rosters.catalogue import catalogue
from tableside.games.bolt_action.rosters.checks import mismatches
from tableside.games.bolt_action.weapons import WEAPONS
from tableside.reading.document import Document


class BoltActionArmoury(Armoury):
    group_key = "platoon"
    export_advice = (
        "From Easy Army, add ?ps=1 to the list's share link and save the JSON that it shows. "
        "From BattleScribe or New Recruit, save the roster as .rosz or JSON. Or paste the text."
    )

    def read(self, document: Document) -> Force | None:
        return easy_army.read(document) or battlescribe.read(document) or pasted.read(document)

    def review(self, table: Table, force: Force) -> Review:
        # The force's own nation is checked first, so that no unit is blamed for it.
        read_card(table, {"name": "Force", "nation": force.settings.get("nation")})
        review = mustering.review(table, force)
        cards = (read_card(table, unit)[0] for unit in force.units)
        odd = (
            f"{card.name}: {mismatch} Correct its men, its weapons or its type."
            for card in cards
            for mismatch in mismatches(card, WEAPONS.rows(table))
        )
        return review.but(warnings=(*odd, *review.warnings))

    def summary(self, table: Table, unit: dict[str, Any]) -> str:
        card, _ = read_card(table, unit)
        points = f" · {card.points} pts" if card.points else ""
        return mustering.summary(table, card) + points

    def unit_fields(self, table: Table) -> tuple[Field, ...]:
        return (*form.unit_fields(table), *mustering.extra_fields(table))

    def force_fields(self, table: Table) -> tuple[Field, ...]:
        return form.force_fields(table)

    def catalogue(self) -> Force:
        return catalogue()

    def bundled(self) -> Sequence[Force]:
        return [bundled.bundled_force(name) for name in bundled.NAMES]
