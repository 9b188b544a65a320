"""What a game declares, and what it calls, so that missions can be played in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Any, TypeVar

from tableside.engine.core.rules import Action, query
from tableside.engine.core.table import Rule, Table
from tableside.geometry.plane import Point

B = TypeVar("B")

TABLE, FIRST_WAVE, RESERVE, OUTFLANKING = "table", "first-wave", "reserve", "outflanking"


@dataclass(frozen=True)
class OwnReserves:
    """A game's own rules for reserves, which a mission then limits at the action `start`.

    `counted(table, battle, side)` are the units that a share is taken of. `place(unit)` is "table",
    "first-wave", "reserve" or "outflanking", and `to_first_wave(table, battle, name)` changes it.
    """

    start: Action[Any, Any]
    counted: Callable[[Table, Any, str], Sequence[Any]]
    place: Callable[[Any], str]
    to_first_wave: Callable[[Table, Any, str], Any]


@dataclass(frozen=True)
class OnMap:
    """How missions read a game's map. `size(battle)` is its width and depth, if it has one.

    `where(battle, unit)` is a unit's point, and `strip(battle)` the usual depth of a zone. An
    objective is taken from within `reach` by default. On hexes, `hex_at(battle, point)`
    names one, and `apart(hex, unit)` counts the hexes to a unit. If the game `attacks_objectives`,
    it records their damage itself. `clear(table, battle, point)` is the nearest point to one that
    units can get to.
    """

    size: Callable[[Any], Point | None]
    where: Callable[[Any, Any], Point | None]
    strip: Callable[[Any], float]
    reach: float
    hex_at: Callable[[Any, Point], str] | None = None
    apart: Callable[[str, Any], float] = lambda hex, unit: inf
    attacks_objectives: bool = False
    clear: Callable[[Table, Any, Point], Point] = lambda table, battle, point: point


@dataclass(frozen=True, eq=False)
class MissionSupport:
    """How missions read and change a game's battle. The game needs a full `Marking` too.

    `turn(battle)` counts from 1, `last_turn(battle)` is 0 if there is no limit, and
    `with_last_turn(battle, turn)` sets it. `started(battle)` is false while the sides deploy, and
    `extra_turn(table, battle)` is the game's own roll for one more turn, if it has one.

    The action `end_turn` calls `score_turn`. Of the rules, `verdict(battle)` gives the result's
    sentence, `wipe_out(battle)` any result in mid-turn, `score(battle, side, points)` a side's
    score, and `secrets` a board for the side or sides in its last argument. `score_stat` labels the
    board's own score, which a mission's replaces.

    `take_off(table, battle, name)` removes a unit, which had `strength(unit)`, and `bring_back(
    table, battle, name, strength)` returns it so, or as new for None. `force(battle, side)` is all
    that a side fielded, `riders(battle, name)` are aboard a unit, and `may_leave(unit)` says
    whether it could move off the table now. `reserves` are its `OwnReserves`, if it has any.

    `marked(battle)` has a place, or else "", for each objective that the game itself has.
    `on_map` is its `OnMap`, if it can be played on one.
    """

    turn: Callable[[Any], int]
    last_turn: Callable[[Any], int]
    with_last_turn: Callable[[Any, int], Any]
    started: Callable[[Any], bool]
    _: KW_ONLY
    end_turn: Action[Any, Any]
    verdict: Rule[..., Any]
    score: Rule[..., int]
    secrets: Rule[..., Any]
    strength: Callable[[Any], int]
    take_off: Callable[[Table, Any, str], Any]
    bring_back: Callable[[Table, Any, str, int | None], Any]
    riders: Callable[[Any, str], Iterable[Any]]
    may_leave: Callable[[Any], bool]
    force: Callable[[Any, str], Iterable[Any]] = lambda battle, side: (
        unit for unit in battle.units.values() if unit.side == side
    )
    extra_turn: Callable[[Table, Any], int | None] = lambda table, battle: None
    wipe_out: Rule[..., Any] | None = None
    score_stat: str = ""
    reserves: OwnReserves | None = None
    marked: Callable[[Any], Sequence[str | Point]] = lambda battle: ()
    on_map: OnMap | None = None


def score_turn(table: Table, battle: B) -> B:
    """The `battle` once a mission at this `table` has scored the turn that is ending, if any."""
    scored: B = turn_scored(table, battle)
    return scored


@query
def turn_scored(table: Table, battle: Any) -> Any:
    """The rule behind `score_turn`, which a mission changes."""
    return battle


@query
def is_decided(table: Table, battle: Any) -> bool:
    """Whether a mission at this `table` has decided the `battle`, perhaps before the last turn."""
    return False
