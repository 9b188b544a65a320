"""What terrain costs a unit, for the players to apply as they move the model."""

from tableside.engine import Table
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.positions import HEX
from tableside.games.alpha_strike.terrain import BARRED, TERRAIN, climbing

_ROAD_BONUS = 2  # inches


def terrain_costs(table: Table, battle: Battle, card: Card) -> str:
    """On hexes an inch of height is a level, and two inches of move are a hex."""
    motive, rows = card.move.motive, TERRAIN.rows(table)
    barred = BARRED.get(motive, ())
    parts = [f"No {' or '.join(barred)}."] if barred else []
    if card.flies or motive == "naval":
        return " ".join(parts)
    free = (*barred, *("woods",) * card.is_infantry)
    costs = ", ".join(f"{row.label} +{row.value}" for key, row in rows.items() if key not in free)
    climb, step = climbing(table, card)
    if battle.on_hexes:
        costs = costs.replace("″ deep", " level deep")
        parts.append(f"For each hex: {costs}. For each level +{climb / HEX:g} ({step} at most).")
    else:
        parts.append(f"For each inch: {costs}, height +{climb} (steps of {step}″ at most).")
    if motive in ("tracked", "wheeled"):
        parts.append(f"All on a road: {battle.length(_ROAD_BONUS)} further.")
    if card.move.jump:
        parts.append("A jump ignores these, clears half its length, and cannot start in water.")
    return " ".join(parts)
