"""What terrain costs a unit, for the players to apply as they move the model."""

from tableside.engine import Numbers, Table
from tableside.games.alpha_strike import charts
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.positions import HEX

TERRAIN = Numbers(charts.MOVEMENT, "terrain")
CLIMBING = Numbers(charts.MOVEMENT, "climbing")

_ROAD_BONUS = 2  # inches
_BARRED = {
    "wheeled": ("woods", "rough"),
    **dict.fromkeys(("hover", "wige", "vtol", "naval"), ("woods",)),
}


def terrain_costs(table: Table, battle: Battle, card: Card) -> str:
    """On hexes an inch of height is a level, and two inches of move are a hex."""
    motive, rows = card.move.motive, TERRAIN.rows(table)
    barred = _BARRED.get(motive, ())
    parts = [f"No {' or '.join(barred)}."] if barred else []
    if card.flies or motive == "naval":
        return " ".join(parts)
    free = (*barred, *("woods",) * card.is_infantry)
    costs = ", ".join(f"{row.label} +{row.value}" for key, row in rows.items() if key not in free)
    climb = CLIMBING(table, "others" if card.is_infantry or card.is_vehicle else "legs")
    step = CLIMBING(table, "mech-step" if card.is_mech else "step")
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
