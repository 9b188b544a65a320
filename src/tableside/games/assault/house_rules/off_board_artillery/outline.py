"""How the rule prints: its steps in the order of play, and the drift chart."""

from tableside.engine import Layout
from tableside.games.assault.house_rules.off_board_artillery import artillery
from tableside.games.assault.house_rules.off_board_artillery.calling import (
    check_spotter,
    lay_card,
    lost_spotter,
    pay_for_card,
    spot,
    unplayed_cards,
)
from tableside.games.assault.house_rules.off_board_artillery.drift import DRIFT, drift
from tableside.games.assault.house_rules.off_board_artillery.landing import shells_land
from tableside.games.assault.house_rules.off_board_artillery.shelling import (
    lost_die,
    suppressive_cancelling,
    wreck,
)
from tableside.games.assault.house_rules.off_board_artillery.strike import (
    strike_as_action,
    strike_as_reaction,
)

DRIFT_PRINTED = Layout(
    DRIFT,
    {"Hexes": lambda row: row.hexes, "Primary hex gains": lambda row: "B" if row.bonus else ""},
    note="Read the die's better symbol. A D6 gives the direction.",
)

artillery.step("Lay a card", lay_card, pay_for_card, unplayed_cards)
artillery.step("Spot", spot, check_spotter, lost_spotter)
artillery.step(
    "Exploratory shells",
    "Roll green for drift, and put the target marker where the shells land. They harm nobody.",
    drift,
    DRIFT,
)
artillery.step(
    "Call the strike",
    strike_as_action,
    "A spotter that is Suppressed or in Fallback {shaken_spotter} call it.",
    strike_as_reaction,
    "Pick a mode: smoke screen, suppressive fire or fire for effect.",
)
artillery.step(
    "Final drift",
    "Shift the aim {free_shift} for free, or up to {longest_shift} for single successes.",
    "Roll yellow for drift. The shells land on the primary hex.",
    "Blue dice from the two drift rolls count up to {bonus_dice}.",
)
artillery.step(
    "Smoke screen",
    "The primary hex gets 1 smoke, and 1 for each hit or critical on the smoke dice.",
    "Each secondary hex rolls for its own smoke, with {smoke_dice}.",
    "This smoke comes {screen_adds_marker} the 1 that every strike leaves.",
)
artillery.step(
    "Suppressive fire",
    "Split the primary dice evenly between the primary hex and one secondary hex.",
    "Add the blast die (or blue) to each group.",
    "Armour is immune, but its riders are not.",
    suppressive_cancelling,
    "Smoke is left in {suppressive_smoke}.",
)
artillery.step(
    "Fire for effect",
    "Roll the primary dice on the primary hex, and the secondary dice on each secondary hex.",
)
artillery.step("Defence", "Friends are hit too, and all defend as against indirect fire.", lost_die)
artillery.step("Criticals", wreck, "{empty_hexes}.")
artillery.step("Afterwards", shells_land)
