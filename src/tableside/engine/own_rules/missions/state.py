"""All that a battle remembers of its mission. The score is worked out from this and the units."""

from typing import Any, Literal

from tableside.engine.core.values import FrozenMap, Value
from tableside.engine.declarations.rule_state import Kept, Owner

Why = Literal["exit", "recall", "reserve"]


class Status(Value):
    """How one objective stands.

    Its `holder` is the side that holds it, has destroyed it or has taken it home for good. `units`
    are those that are there or carry it, and `delivered` is who took it home, by turn. On a
    map, one that has been picked up was last `at` a point.
    """

    holder: str = ""
    units: tuple[str, ...] = ()
    damage: int = 0
    delivered: FrozenMap[str, str] = FrozenMap()
    at: tuple[float, float] | None = None


class Absence(Value):
    """Why a unit that is out of the battle was not destroyed, and the strength that it had."""

    why: Why
    strength: int


class MissionState(Value):
    """The progress of the `mission` of this name, in which the side `first` has the first role."""

    mission: str = ""
    first: str = ""
    results: tuple[str, ...] = ()  # of the set-up rolls
    counts: FrozenMap[str, int] = FrozenMap()  # how many there are of each objective
    secrets: FrozenMap[str, tuple[str, ...]] = FrozenMap()  # by the side that picked them
    statuses: FrozenMap[str, Status] = FrozenMap()
    absent: FrozenMap[str, Absence] = FrozenMap()
    returned: tuple[str, ...] = ()  # a unit's name for each time that it came back from the dead
    banked: FrozenMap[str, FrozenMap[str, int]] = FrozenMap()  # by turn, then by side
    corrections: FrozenMap[str, int] = FrozenMap()  # added to a side's score by hand
    extra_turn: int | None = None  # the roll for one more turn, until it has been made
    scored: int = 0  # the last turn that has ended


MISSION: Kept[MissionState] = Kept("mission", MissionState, MissionState())


def changed(battle: Owner, **changes: Any) -> Owner:
    """The battle with these fields of its mission's state changed."""
    return MISSION.set(battle, MISSION.of(battle).but(**changes))


def has_mission(battle: Any) -> bool:
    """Whether a mission has been set up in a `battle`."""
    return bool(MISSION.of(battle).mission)
