"""On a map, a move pauses for each enemy in Ambush that could shoot at it."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import dist

from tableside.engine import YES_NO, Choice, Table, UnitId
from tableside.games.bolt_action.armament import fireable
from tableside.games.bolt_action.bag import commit
from tableside.games.bolt_action.battle import Battle, Order, Shell, Unit
from tableside.games.bolt_action.manoeuvres import Paths
from tableside.games.bolt_action.sighting import has_sight
from tableside.geometry.plane import Point, Polygon, toward

SPRINGS = Choice("springs", "{last}: spring the ambush?", bool, True, YES_NO, ahead=False)

_STRIDE = 3  # inches between the points of a path that are looked at

Spring = Callable[[Table, Battle, UnitId, UnitId], Battle]


def draw_ambushes(table: Table, battle: Battle, paths: Paths, spring: Spring) -> Battle:
    """Let each ambusher shoot at a mover, at the last point of its path where it has a shot."""
    for mover, path in paths.items():
        waiting = [u.name for u in battle.enemies(mover) if u.order is Order.AMBUSH]
        for name in waiting if len(path) > 1 else ():
            end = battle[mover].at
            if not (battle[mover].on_table and battle[name].order is Order.AMBUSH):
                continue
            on_the_way = (battle.change(mover, at=at) for at in _backwards(path))
            caught = next(
                (each for each in on_the_way if _has_a_shot(table, each, name, mover)), None
            )
            if caught is None:
                continue
            battle, wording = commit(table, caught), f"{name}: spring the ambush on {mover}?"
            about = battle[name].side, mover, name
            if table.choose(SPRINGS, *about, default=False, wording=wording):
                battle = spring(table, battle, name, mover)
            battle = battle.change(mover, at=end) if battle[mover].alive else battle
    return battle


def _backwards(path: Polygon) -> Iterator[Point]:
    for end, start in pairwise(reversed(path)):
        yield from (
            toward(end, start, gone) for gone in range(0, int(dist(start, end)) + 1, _STRIDE)
        )


def _has_a_shot(table: Table, battle: Battle, by: UnitId, at: UnitId) -> bool:
    inches = battle.distance(by, at) or 0
    return _reach(table, battle[by], battle[at]) >= inches and has_sight(table, battle, by, at)


def _reach(table: Table, firer: Unit, target: Unit) -> float:
    """The longest range of the weapons that it has ready for such a target."""
    wrong_shell = firer.loaded is Shell.ANTI_TANK and not target.is_vehicle
    weapons = (arm.weapon for arm in fireable(table, firer))
    return max((w.range or 0 for w in weapons if not (wrong_shell and w.has_two_shells)), default=0)
