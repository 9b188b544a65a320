"""What the two rules for picking out a target have in common."""

from typing import Literal

from tableside.engine import Options, option
from tableside.games.bolt_action.battle import Unit


class ObservingOptions(Options):
    """The option that says when a target counts as firing."""

    fired: Literal["this-or-last-turn", "this-turn"] = option(
        "this-or-last-turn",
        "A target counts as firing if it shot",
        words={"this-or-last-turn": "This turn or last", "this-turn": "This turn"},
    )

    def has_fired(self, unit: Unit) -> bool:
        """Whether a unit counts as firing under this option."""
        return unit.fired_this_turn or (unit.fired_last_turn and self.fired == "this-or-last-turn")
