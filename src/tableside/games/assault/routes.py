"""What hexes cost to enter, and where a unit can get to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import count

from tableside.engine import Table, query
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle, Leg
from tableside.games.assault.ground import NUMBERS, TERRAIN
from tableside.games.assault.mines import may_cross_mines, mined, suspect
from tableside.games.assault.sight import steep_between, wall_between
from tableside.games.assault.terrain_damage import terrain_attacks
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex

WHOLE_TURN = 1000  # a cost above any allowance, which only a Delayed move can pay

Route = tuple[Leg, ...]
_Stance = tuple[Hex, int | None, bool]  # where, facing which way, and whether the free turn is used
#: The cost of each step from one hex to the next, and whether it is risky. None if it is barred.
Steps = Mapping[tuple[Hex, Hex], tuple[int, bool] | None]


def cost_column(unit: Unit) -> str:
    """The column of the terrain chart that holds a unit's entry costs."""
    if unit.vehicle:
        return "wheeled" if "wheeled" in unit.card.traits else "tracked"
    return "foot" if unit.infantry else "towed"


@query
def entry_cost(table: Table, battle: Battle, unit: Unit, start: Hex, end: Hex) -> int | None:
    """Terrain sets the cost, but along a road it is {numbers.road}. Infantry pays
    {numbers.climbing} more for each level climbed, and {numbers.wire} more for wire.

    Only infantry crosses barricades, or steep slopes, which take a Delayed move. Guns cross no
    wire, and neither they nor wheeled vehicles cross walls.
    """
    if not battle.map.holds(end):
        return None
    here, there, way = battle.place(start), battle.place(end), cost_column(unit)
    cost: int = TERRAIN.cell(table, there.terrain, way)
    if TERRAIN.of(table, there.terrain).road and TERRAIN.of(table, here.terrain).road:
        cost = NUMBERS(table, "road")
    if not cost:
        return None
    rise = there.level - here.level
    if (rise or here.steep or there.steep) and steep_between(table, battle, start, end):
        return WHOLE_TURN if unit.infantry else None
    if unit.infantry:
        climb = rise * NUMBERS(table, "climbing") if rise > 0 else 0
        return cost + climb + (NUMBERS(table, "wire") if there.obstacle == "wire" else 0)
    barred = (
        there.obstacle == "barricade"
        or (there.obstacle == "wire" and unit.gun)
        or (way != "tracked" and wall_between(battle, start, end))
    )
    return None if barred else cost


def is_harsh(table: Table, battle: Battle, unit: Unit, start: Hex, end: Hex) -> bool:
    """Whether a step costs the unit more than its whole movement."""
    return (entry_cost(table, battle, unit, start, end) or 0) > unit.card.movement


def is_risky(table: Table, battle: Battle, unit: Unit, start: Hex, end: Hex) -> bool:
    """Whether mines or the ground could harm a unit on a step."""
    mines = suspect(battle, unit, end) or mined(battle, unit, start)
    return mines or bool(unit.vehicle and terrain_attacks(table, battle, unit, start, end))


def step_cost(table: Table, battle: Battle, unit: Unit, start: Hex, end: Hex) -> int | None:
    """The `entry_cost` of a step that no minefield bars."""
    cost = entry_cost(table, battle, unit, start, end)
    marked = battle.place(start).mines or battle.place(end).mines
    return None if marked and not may_cross_mines(table, battle, unit, start, end) else cost


def half_of(allowance: int) -> int:
    """Half an allowance, rounded up."""
    return (allowance + 1) // 2


@query
def steps_of(table: Table, battle: Battle, unit: Unit) -> Steps:
    """A unit may take any step that costs no more than the movement on its card."""

    def step(hexes: tuple[Hex, Hex]) -> tuple[int, bool] | None:
        cost = step_cost(table, battle, unit, *hexes)
        if cost is None or cost > unit.card.movement:
            return None
        return cost, is_risky(table, battle, unit, *hexes)

    return LazyDict(step)


@query
def routes(
    table: Table, battle: Battle, unit: Unit, allowance: int, goal: Hex | None = None
) -> dict[Leg, Route]:
    """Friends can be passed through but not stopped on; an enemy's hex ends the move. No extra
    movement lets a unit into harsh terrain, which costs more than the movement on its card.

    A vehicle enters its two front hexes, or reverses at half allowance. Its first turn of 60
    degrees is free, as are turns on a road; each other turn costs 1.
    """
    steps = steps_of(table, battle, unit)
    found = _search(table, battle, unit, steps, allowance, goal, reverse=False)
    if unit.vehicle and unit.faces:
        backing = _search(table, battle, unit, steps, half_of(allowance), goal, reverse=True)
        for end, route in backing.items():
            found.setdefault(end, route)
    return found


def _search(
    table: Table,
    battle: Battle,
    unit: Unit,
    steps: Steps,
    allowance: int,
    goal: Hex | None,
    reverse: bool,
) -> dict[Leg, Route]:
    """The safest way to each place where the unit may stop, and of those the cheapest.

    With a `goal`, the ways that could never get there are not followed.
    """
    assert unit.at
    others = {hex: other for hex, other in battle.standing().items() if other.name != unit.name}
    order = count()
    start: _Stance = (unit.at, unit.faces if unit.vehicle else None, False)
    # Each entry: risks run, points spent, a tie-breaker, the stance, and the route up to it.
    queue: list[tuple[int, int, int, _Stance, Route]] = [(0, 0, next(order), start, ())]
    least: dict[_Stance, int] = {}  # a riskier way is followed only if it has spent less
    queued: dict[tuple[_Stance, int], int] = {}  # the fewest points, by stance and risks
    found: dict[Leg, Route] = {}
    to_go = LazyDict(goal.distance) if goal else defaultdict[Hex, int](int)
    on_road = LazyDict[Hex, bool](lambda hex: TERRAIN.of(table, battle.place(hex).terrain).road)
    while queue:
        risks, spent, _, stance, route = heappop(queue)
        if least.get(stance, WHOLE_TURN) <= spent:
            continue
        least[stance] = spent
        (hex, faces, turned), left = stance, allowance - spent
        other = others.get(hex)
        if stance is not start:
            route += (leg := Leg(hex, faces),)
            if not (other and other.side == unit.side):
                found.setdefault(leg, route)
        if other and other.side != unit.side:
            continue
        for onward in _ahead(hex, faces, reverse) if left else ():
            step = steps[hex, onward] if left > to_go[onward] else None
            if step is None or step[0] + to_go[onward] > left:
                continue
            (cost, risk), beyond, moved = step, others.get(onward), (onward, faces, turned)
            # A unit must have to itself a hex that it fights from, or that it may be stopped in.
            crowded = beyond and (risk if beyond.side == unit.side else other)
            if not crowded and queued.get(way := (moved, risks + risk), WHOLE_TURN) > spent + cost:
                queued[way] = spent + cost
                heappush(queue, (risks + risk, spent + cost, next(order), moved, route))
        if faces:
            road = on_road[hex]
            cost = int(turned and not road)
            for corner in (faces % 6 + 1, (faces - 2) % 6 + 1) if cost + to_go[hex] <= left else ():
                swung = (hex, corner, turned or not road)
                if queued.get(way := (swung, risks), WHOLE_TURN) > spent + cost:
                    queued[way] = spent + cost
                    heappush(queue, (risks, spent + cost, next(order), swung, route[:-1]))
    return found


def _ahead(hex: Hex, faces: int | None, reverse: bool) -> Sequence[Hex]:
    """The hexes that a unit may enter next: a vehicle's front two or rear two, or else any."""
    if not faces:
        return hex.neighbours
    first = faces - 1 + (3 if reverse else 0)
    return hex.neighbours[first % 6], hex.neighbours[(first + 1) % 6]
