"""Rules without code: the hooks that a game offers, and a club's clauses compiled onto them.

The names exported here are the public API for declaring a game's hooks.
"""

from tableside.engine.own_rules.effects import (
    ADD,
    D6_ROLL,
    RE_ROLL,
    REMIND,
    SET,
    modifier,
    permits,
    prevent,
    turn_over,
)
from tableside.engine.own_rules.hooks import (
    Effect,
    Event,
    Figure,
    Holder,
    Hooks,
    Marking,
    Moment,
    Trial,
    Use,
)
from tableside.engine.own_rules.markers import MARK, UNMARK, unit_vocabulary

__all__ = [
    "ADD",
    "D6_ROLL",
    "MARK",
    "REMIND",
    "RE_ROLL",
    "SET",
    "UNMARK",
    "Effect",
    "Event",
    "Figure",
    "Holder",
    "Hooks",
    "Marking",
    "Moment",
    "Trial",
    "Use",
    "modifier",
    "permits",
    "prevent",
    "turn_over",
    "unit_vocabulary",
]
