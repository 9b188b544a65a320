"""The house rule with all its parts laid on, and its text in the order of play."""

from tableside.engine import Layout

from . import artillery, calling, landing, outlook, shelling, shortcuts, strike, views
from .drift import DRIFT, drift

__all__ = ["artillery", "outlook", "shortcuts", "views"]

DRIFT_PRINTED = Layout(
    DRIFT,
    {"Hexes": lambda row: row.hexes, "Primary hex gains": lambda row: "B" if row.bonus else ""},
    note="Read the die's better symbol. A D6 gives the direction.",
)

artillery.step("Lay a card", calling.lay_card, calling.pay_for_card, calling.unplayed_cards)
artillery.step("Spot", calling.spot, calling.check_spotter, calling.lost_spotter)
artillery.step(
    "Exploratory shells",
    "Roll green for drift, and put the target marker where the shells land. They harm nobody.",
    drift,
    DRIFT,
)
artillery.step(
    "Call the strike",
    strike.strike_as_action,
    "A spotter that is Suppressed or in Fallback {shaken_spotter} call it.",
    strike.strike_as_reaction,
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
    shelling.suppressive_cancelling,
    "Smoke is left in {suppressive_smoke}.",
)
artillery.step(
    "Fire for effect",
    "Roll the primary dice on the primary hex, and the secondary dice on each secondary hex.",
)
artillery.step(
    "Defence", "Friends are hit too, and all defend as against indirect fire.", shelling.lost_die
)
artillery.step("Criticals", shelling.wreck, "{empty_hexes}.")
artillery.step("Afterwards", landing.shells_land)
