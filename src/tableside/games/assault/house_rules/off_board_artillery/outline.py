"""How the drift prints on the reference sheet."""

from tableside.engine import Layout
from tableside.games.assault.house_rules.off_board_artillery.drift import DRIFT

DRIFT_PRINTED = Layout(
    DRIFT,
    {"Hexes": lambda row: row.hexes, "Primary hex gains": lambda row: "B" if row.bonus else ""},
    note="Read the die's better symbol. A D6 gives the direction.",
)
