"""Where a side's units should go to score, and which unit goes where."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import dist, inf
from typing import Any, NamedTuple

from tableside.engine.own_rules.missions.schema import Tally
from tableside.engine.own_rules.missions.scoring import Marker, MissionInPlay
from tableside.geometry.plane import Point, middle

GUARDING = 0.4  # the worth of keeping what is won, against winning it
URGENT = 3  # that of a raid, or of bringing a thing home
IN_RANGE = 10  # inches from which an objective is shot at
LANE = 1 / 8  # half the share of the table's width in which units make for the far edge
_GRID = 6  # inches between the points of an edge that units make for, so that routes are shared


class Goal(NamedTuple):
    """A place to be, within `radius` of a point or hex. An ordinary objective is `worth` 1.

    Only the `units` named can serve it, if any are. If it is `soon`, it scores before the last
    turn. One that reaches `across` the table, so far to either side, takes any number of units.
    At one that `is_exit`, units leave the table.
    """

    name: str
    at: Any
    radius: float
    worth: float = 1
    units: frozenset[str] | None = None
    soon: bool = False
    across: float = 0
    is_exit: bool = False


def mission_goals(play: MissionInPlay, side: str) -> list[Goal]:
    """The places where a side could score in a mission, or stop its enemy scoring."""
    if not play.map:
        return []
    written, enemy = play.mission.written, play.battle.opponent(side)
    soon = any(each.at == "each-turn" for each in play.in_play(written.scoring))
    goals = [g for marker in play.markers for g in _at_objective(play, marker, side, soon)]
    for tally in play.in_play(written.scoring, side):
        if tally.per == "exit":
            edge = _quiet_flank(play, side), play.map.edge(enemy)
            able, lane = _able(play, side, tally, "units"), LANE * play.map.size[0]
            goals.append(Goal("the far edge", edge, 1.5, URGENT, able, True, lane, is_exit=True))
    usual = max((marker.objective.worth for marker in play.markers), default=1) or 1
    return [goal._replace(worth=goal.worth / usual**0.5) for goal in goals]


def _quiet_flank(play: MissionInPlay, side: str) -> float:
    """The middle of the lane that is farther from most enemies, and nearer to most friends."""
    assert play.map
    width, leaning = play.map.size[0], 0.0
    for unit in play.battle.living():
        if at := play.map.where(unit):
            leaning += (at[0] - width / 2) * (2 if unit.side == side else -1)
    return width * (1 - LANE if leaning > 0 else LANE)


def counts_kills(play: MissionInPlay, side: str) -> bool:
    """Whether each unit that a side destroys scores the same, whatever it cost."""
    tallies = play.in_play(play.mission.written.scoring, side)
    return any(each.per == "kill" and each.points.isdecimal() for each in tallies)


def is_ahead(play: MissionInPlay, side: str) -> bool:
    """Whether a side has the higher score, as things stand."""
    return play.score(side) > play.score(play.battle.opponent(side))


def scores_by_leaving(play: MissionInPlay, side: str) -> bool:
    """Whether a side scores for units that leave by the far edge."""
    return any(each.per == "exit" for each in play.in_play(play.mission.written.scoring, side))


def is_too_late(play: MissionInPlay, unit: Any, pace: float) -> bool:
    """Whether a unit has too few turns left to reach the far edge, at a `pace` a turn."""
    last = play.mission.support.last_turn(play.battle)
    if not (last and play.map):
        return False
    at, edge = play.map.where(unit), play.map.edge(play.battle.opponent(unit.side))
    to_go = abs(at[1] - edge) if at else play.map.size[1]
    return to_go > pace * (last - play.turn + 1)


def _at_objective(play: MissionInPlay, marker: Marker, side: str, soon: bool) -> Iterator[Goal]:
    assert play.map
    objective, status, enemy = marker.objective, play.status(marker), play.battle.opponent(side)
    gains, denies = _counts_for(play, marker, side), _counts_for(play, marker, enemy)
    done = status.holder and objective.kind in ("carried", "destroyed")
    if done or not (marker.place and (gains or denies)):
        return
    able = _able(play, side, objective, "by")
    goal = Goal(
        "an objective" if objective.secret else marker.label,
        play.place_of(marker),
        play.reach_of(marker),
        objective.worth,
        able,
        soon or objective.kind in ("carried", "destroyed"),
    )
    if area := play.area_of(marker):
        (_, y), ys = middle(area), [y for _, y in area]
        is_strip = max(x for x, _ in area) - min(x for x, _ in area) >= play.map.size[0]
        if gains:
            yield goal._replace(at=middle(area), radius=max(ys) - y, across=inf if is_strip else 0)
    elif objective.kind == "carried" and (carrier := play.carrier(marker)):
        if carrier.side == side:
            home, alone = (0, play.map.edge(side)), frozenset([carrier.name])
            yield Goal("home", home, max(play.home_depth(side), 1.5), URGENT, alone, True, inf)
        else:
            yield goal._replace(units=None)
    elif objective.kind == "destroyed" and marker.owner == side:
        if not objective.hit_points:
            yield goal._replace(worth=GUARDING, units=None)
    elif objective.hit_points:
        yield goal._replace(radius=IN_RANGE)
    elif objective.kind in ("carried", "destroyed"):
        yield goal._replace(worth=URGENT * goal.worth)
    elif objective.kind == "kept" and status.holder == side:
        yield goal._replace(worth=GUARDING * goal.worth)
    else:
        yield goal


def _counts_for(play: MissionInPlay, marker: Marker, side: str) -> bool:
    """Whether an objective may score for a side. An enemy's secret could be any of them."""
    written, secrets = play.mission.written, play.state.secrets
    if marker.objective.secret and secrets and not any(marker.label in s for s in secrets.values()):
        pickers = play.sides(marker.objective, "secret")
        if all(picker in secrets for picker in pickers):
            return False
    tallies: Iterable[Tally] = play.in_play((*written.scoring, *written.tie_breaks), side)
    counted = any(marker in play.counted_by(tally, side) for tally in tallies)
    return counted or (bool(play.in_play(written.sudden_death, side)) and marker.owner != side)


def _able(play: MissionInPlay, side: str, part: object, key: str) -> frozenset[str] | None:
    if not getattr(part, key):
        return None
    return frozenset(u.name for u in play.battle.living(side) if play.holds(part, key, u))


def share_out(
    goals: Sequence[Goal],
    places: Mapping[str, Any],
    crowding: float,
    apart: Callable[[Any, Any], float] = dist,
) -> dict[str, Goal]:
    """A goal for each unit that can serve one, given the units' places. Short trips go first.

    A unit will go `crowding` farther for a goal with one friend fewer, and farther for one that is
    worth more.
    """
    trips = [
        (apart(at, own.at), name, index, own)
        for name, at in places.items()
        for index, goal in enumerate(goals)
        if goal.units is None or name in goal.units
        for own in [_abreast(goal, at) if goal.across else goal]
    ]
    given: dict[str, Goal] = {}
    claims = [0] * len(goals)
    while trips:
        costs = [
            (far + crowding * (1 + claims[index] * (not goal.across))) / (goal.worth or 0.01)
            for far, _, index, goal in trips
        ]
        _, name, index, given[name] = trips[costs.index(min(costs))]
        claims[index] += 1
        trips = [trip for trip in trips if trip[1] != name]
    return given


def _abreast(goal: Goal, at: Point) -> Goal:
    x, y = goal.at
    nearest = min(max(at[0], x - goal.across), x + goal.across)
    return goal._replace(at=((nearest // _GRID + 0.5) * _GRID, y))
