"""Separate gunnery and piloting skills."""

from typing import Annotated

from pydantic import Field

from tableside.engine import Detail, HouseRule, Kept, Options, Score, Table, UnitCard
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.combat.target_numbers import skill_for
from tableside.games.alpha_strike.units import Unit
from tableside.games.alpha_strike.views.board import unit_card

split_skills = HouseRule(
    "split-skills",
    title="Gunnery and piloting",
    summary="Pilots have two skills. Piloting serves physical attacks and shield blocks.",
    options=Options,
)

PILOTING: Kept[int | None] = Kept(
    "piloting", Annotated[int, Field(ge=0, le=8)] | None, None, in_files=True
)


@split_skills.adjusts(skill_for)
def use_piloting(table: Table, skill: Score, unit: Unit, purpose: str) -> Score:
    """A card's skill is its gunnery. Physical attacks and shield blocks use its piloting."""
    piloting = PILOTING.of(unit)
    if piloting is None or purpose not in ("physical", "block"):
        return skill
    return skill.but(base=piloting, reason="Piloting")


@split_skills.adjusts(unit_card)
def _show_piloting(table: Table, card: UnitCard, battle: Battle, unit: Unit) -> UnitCard:
    piloting = PILOTING.of(unit)
    if piloting is None:
        return card
    return card.but(details=(*card.details, Detail("Piloting", str(piloting), split_skills.name)))
