"""Smoke: laying it, and what the wind does to it."""

from math import dist
from typing import Literal

from tableside.engine import (
    YES_NO,
    Amounts,
    Choice,
    Fact,
    Refused,
    RollChart,
    Table,
    Total,
    UnitId,
    action,
    rule,
)
from tableside.engine.core.values import unused_name
from tableside.games.bolt_action.actions import Given
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.armament import fireable, is_launcher
from tableside.games.bolt_action.battle import Battle, Cloud, Order, Unit
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.indirect import (
    after_shell,
    choose_spotter,
    name_spotter,
    ranging_in,
    ranging_on,
)
from tableside.games.bolt_action.orders import SCENARIO, check_order
from tableside.games.bolt_action.sighting import LINE_OF_SIGHT, sees_point
from tableside.games.bolt_action.volleys import SHOOTING
from tableside.games.bolt_action.weapons import Weapon
from tableside.geometry.plane import Point, along, bearing

SMOKE: RollChart[str] = RollChart(
    chart_file("scenario"), "smoke", Literal["clears", "drifts", "stays"]
)
SUPPORT_DICE = Amounts(chart_file("scenario"), "support-dice")

AIM_POINT = "the aim point"

SAME_POINT = Fact(
    "same_point", "{last}: aiming at the same point as last turn?", bool, True, YES_NO
)


MOVED_TO = Choice("moved_to", "Where does {last} go?", str, "left", ahead=False)
CLOCK_FACE = Total(1, 12)

#: How an opponent may move a marker on a map: a label, and degrees off the line of fire.
_WAYS = {
    "left": ("Left", -90),
    "right": ("Right", 90),
    "short": ("Short", 180),
    "long": ("Long", 0),
}


class AtPoint(Given):
    """The parameters of an order that, on a map, is aimed `at` a point."""

    at: Point | None = None


def smoke_weapon(table: Table, unit: Unit) -> Weapon | None:
    """The first of a unit's weapons that can lay smoke."""
    weapons = (arm.weapon for arm in fireable(table, unit))
    return next((each for each in weapons if each.smoke and not is_launcher(unit, each)), None)


@action
def fire_smoke(table: Table, battle: Battle, given: AtPoint) -> Battle:
    """A mortar or howitzer lays smoke on a point, rolling as for indirect fire."""
    unit, firer = given.unit, battle[given.unit]
    check_order(table, battle, unit, Order.FIRE)
    weapon = smoke_weapon(table, firer)
    if weapon is None or not firer.on_table:
        raise Refused(f"{unit} cannot lay smoke: that takes a mortar or a howitzer on the table.")
    in_sight = as_before = None
    if battle.ground:
        aim = _aim_point(battle, firer, weapon, given.at)
        in_sight = sees_point(table, battle, firer.at, aim)
        as_before = bool(firer.aim and dist(firer.aim, aim) < SHOOTING(table, "shift"))
        battle = battle.change(unit, aim=aim)
    sees = table.measure(LINE_OF_SIGHT, unit, AIM_POINT, known=in_sight)
    spotter = None if sees else choose_spotter(table, battle, unit, AIM_POINT, weapon)
    on_a_point = firer.ranging and firer.ranging.target is None
    if on_a_point and not table.measure(SAME_POINT, unit, known=as_before):
        firer = firer.but(ranging=None)
    ranging = ranging_on(firer, None, spotter)
    activation = activate(table, battle, unit, Order.FIRE)
    if not (activation.obeyed and activation.battle[unit].on_table):
        return activation.battle
    name_spotter(table, unit, ranging)
    table.assume("Smoke: the procedure and the size of the cloud")
    hit = table.passes(ranging_in(table, ranging), f"{unit} to land smoke")
    battle = after_shell(activation.battle, unit, ranging, hit).change(unit, fired_this_turn=True)
    at = battle[unit].aim
    if not hit and battle.ground:
        at = smoke_strays(table, battle, unit)
        if not (at and battle.ground.holds(at)):
            table.note("The round was lost.")
            return battle
    elif not (hit or smoke_misses(table, battle, unit)):
        return battle
    name = unused_name(f"Smoke of {unit}", {cloud.name: None for cloud in battle.smoke})
    cloud = f"cloud {weapon.smoke}″ across{' on the aim point' if hit else ' there'}"
    table.note(f"It made a {cloud}." if battle.ground else f"Place a {cloud}.")
    return battle.but(smoke=(*battle.smoke, Cloud(name, weapon.smoke, at)))


def _aim_point(battle: Battle, firer: Unit, weapon: Weapon, at: Point | None) -> Point:
    if not (at and firer.at and battle.ground and battle.ground.holds(at)):
        raise Refused(f"{firer.name} needs a point on the map to aim at.")
    nearest, farthest = weapon.indirect or (0, weapon.range)
    if not nearest <= dist(firer.at, at) <= farthest:
        raise Refused(f"{firer.name} lays smoke from {nearest}″ to {farthest}″ away.")
    return at


@rule
def smoke_misses(table: Table, battle: Battle, unit: UnitId) -> bool:
    """The opponent moves smoke that misses up to {scenario.smoke-miss}″, even off the table."""
    opponent = battle.opponent(battle[unit].side)
    table.note(f"The round missed: {opponent} may move it up to {SCENARIO(table, 'smoke-miss')}″.")
    return True


@rule
def smoke_strays(table: Table, battle: Battle, unit: UnitId) -> Point | None:
    """Where on a map a unit's smoke lands if it misses; None if it is lost."""
    if not smoke_misses(table, battle, unit):
        return None
    firer, inches = battle[unit], SCENARIO(table, "smoke-miss")
    return firer.aim and moved_by_opponent(table, battle, firer, firer.aim, inches, "the smoke")


def moved_by_opponent(
    table: Table, battle: Battle, firer: Unit, point: Point, inches: float, what: str
) -> Point:
    """Where a firer's opponent puts a marker on the map, so many inches from its aim."""
    options = {key: f"{label}, as {firer.name} sees it" for key, (label, _) in _WAYS.items()}
    way = table.choose(MOVED_TO, battle.opponent(firer.side), what, options=options)
    return along(point, bearing(firer.at or point, point) + _WAYS[way][1], inches)


def blow_smoke(table: Table, battle: Battle) -> Battle:
    """Roll for each cloud to stay, drift or clear."""
    if battle.ground and battle.smoke and battle.wind is None:
        battle = battle.but(wind=30 * table.roll(CLOCK_FACE, "The wind blows towards, on a clock"))
    return battle.but(smoke=tuple(filter(None, table.each(_blown, battle.smoke, battle.wind))))


@rule
def _blown(table: Table, cloud: Cloud, wind: int | None) -> Cloud | None:
    fate = SMOKE.roll(table, f"Wind on {cloud.name}")
    if fate == "clears":
        table.note(f"{cloud.name} cleared.")
        return None
    if fate == "drifts":
        inches = smoke_drift(table, cloud)
        table.note(f"{cloud.name} drifted {inches}″ with the wind.")
        return cloud.but(at=cloud.at and along(cloud.at, wind or 0, inches))
    return cloud


@rule
def smoke_drift(table: Table, cloud: Cloud) -> int:
    """How many inches a cloud drifts."""
    return SUPPORT_DICE.roll(table, "smoke-drift", f"Drift of {cloud.name}")
