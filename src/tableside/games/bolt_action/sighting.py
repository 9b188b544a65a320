"""What the players measure between a firer and its target."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from tableside.engine import YES_NO, Fact, Table, UnitId, query
from tableside.games.bolt_action.armament import fireable, fired_otherwise, is_launcher
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.hiding import finding_range
from tableside.games.bolt_action.terrain import sight_line, terrain_at
from tableside.games.bolt_action.volleys import (
    SHOOTING,
    Cover,
    Facing,
    Shooting,
    Volley,
    he_hits,
)
from tableside.geometry.hexes import angle_between
from tableside.geometry.plane import Point, bearing, off_line

Inches = Annotated[float, Field(ge=0, allow_inf_nan=False)]

FAR = 999.0
USUAL_RANGE = 24
HAIR = 0.01  # what separates "under 12" from "12 or less"

RANGE = Fact("range", "Range, {0} to {1}", Inches, 0.0, aimed=True, widget="band", required=True)
LINE_OF_SIGHT = Fact("line_of_sight", "Can {0} see {1}?", bool, True, YES_NO, aimed=True)
COVER = Fact(
    "cover",
    "Cover of {1} from {0}",
    Cover,
    Cover.OPEN,
    {
        Cover.OPEN: "Open",
        Cover.SOFT: "Soft or smoke",
        Cover.HARD: "Hard",
        Cover.BUILDING: "Building",
    },
    aimed=True,
)
FACING = Fact(
    "facing",
    "Side of {1} facing {0}",
    Facing,
    Facing.FRONT,
    {facing: facing.title() for facing in Facing},
    aimed=True,
)
UNDER_TEMPLATE = Fact(
    "under_template",
    "Men of {last} under the template",
    Annotated[int, Field(ge=0)],
    1,
    aimed=True,
    widget="band",
    required=True,
    by_position=False,
)
UNDER_STRAY_SHELL = replace(UNDER_TEMPLATE, ahead=False, required=False)


@query
def range_limits(table: Table, firer: Unit, target: Unit) -> tuple[float, ...]:
    """The ranges at which something changes for this firer against this target."""
    asked = table.rulebook.terms_about
    limits = [limit for term in asked("range") for limit in term.limits(HAIR) if limit > 0]
    arms = fireable(table, firer)
    for arm in (*arms, *filter(None, (fired_otherwise(table, arm) for arm in arms))):
        weapon = arm.weapon
        if weapon.range:
            limits += [SHOOTING(table, "point-blank"), weapon.range]
        loses_pen = weapon.pen and target.is_armoured and not weapon.shaped_charge
        if loses_pen or (weapon.range and asked("long-range")):
            limits.append(weapon.range / 2)
        if weapon.indirect:
            launcher = is_launcher(firer, weapon)
            shortest = SHOOTING(table, "launcher-minimum") if launcher else weapon.indirect[0]
            limits += [shortest - HAIR, weapon.indirect[1]]
            limits += [weapon.indirect[1] / 2] if asked("long-range") else []
    if target.hidden:
        limits.append(finding_range(table, firer))
    if firer.has("sniper"):
        limits += [SHOOTING(table, "scope-minimum") - HAIR, SHOOTING(table, "scope-range")]
        if asked("long-range") or target.is_armoured:
            limits.append(SHOOTING(table, "scope-range") / 2)
    return tuple(limits)


def bands(limits: Iterable[float]) -> Mapping[float, str]:
    """Labels for the stretches between limits, by their upper ends."""
    return _bands(*limits)


@lru_cache(maxsize=1024, typed=True)
def _bands(*limits: float) -> Mapping[float, str]:
    labels, low = {}, 0.0
    for limit in sorted(dict.fromkeys(limits)):
        high = round(limit * 2) / 2
        if high != limit:
            labels[limit] = f"{low:g}″ to under {high:g}″" if low else f"Under {high:g}″"
        elif high == low:
            labels[limit] = f"Just {high:g}″"
        else:
            labels[limit] = f"{low:g}–{high:g}″" if low else f"Up to {high:g}″"
        low = high
    return labels | {FAR: f"Over {low:g}″"}


def measure_range(table: Table, battle: Battle, by: UnitId, target: UnitId) -> float:
    """The range in inches: from positions, or else the far end of the band that players pick."""
    known = battle.distance(by, target)
    if battle.ground and known is not None:
        return known
    limits = range_limits(table, battle[by], battle[target])
    usual = min(USUAL_RANGE, max(limits, default=FAR))
    return table.measure(RANGE, by, target, options=bands(limits), default=usual, known=known)


@query
def has_sight(table: Table, battle: Battle, viewer: UnitId, target: UnitId) -> bool:
    """On a map, a unit sees another unless dense terrain lies between them."""
    return sees_point(table, battle, battle[viewer].at, battle[target].at)


def sees_point(table: Table, battle: Battle, eye: Point | None, point: Point | None) -> bool:
    """Whether the map has a line of sight between two points."""
    return bool(battle.ground and eye and point and sight_line(table, battle.ground, eye, point))


@query
def cover_from(table: Table, battle: Battle, firer: UnitId, target: UnitId) -> Cover:
    """On a map, a unit has the cover that terrain gives it, and soft cover behind smoke."""
    ground, here, there = battle.ground, battle[firer].at, battle[target].at
    if not (ground and here and there):
        return Cover.OPEN
    if line := sight_line(table, ground, here, there):
        cover = line[0]
    else:  # a shell that is lobbed meets only what its target stands in
        cover = terrain.cover if (terrain := terrain_at(table, ground, there)) else Cover.OPEN
    clouds = (c for c in battle.smoke if c.at and off_line(c.at, here, there) <= c.inches / 2)
    return Cover.SOFT if cover is Cover.OPEN and any(clouds) else cover


def side_shown(battle: Battle, firer: UnitId, target: UnitId) -> Facing:
    """Which quarter of a unit on the map faces a firer."""
    here, unit = battle[firer].at, battle[target]
    if not (here and unit.at and unit.faces is not None):
        return Facing.FRONT
    off = angle_between(unit.faces, bearing(unit.at, here))
    return Facing.FRONT if off <= 45 else Facing.SIDE if off < 135 else Facing.REAR


def measure_sight(table: Table, battle: Battle, by: UnitId, target: UnitId) -> bool:
    """Whether one unit sees another: by the map, or else as the players say."""
    known = has_sight(table, battle, by, target) if battle.ground else None
    return table.measure(LINE_OF_SIGHT, by, target, known=known)


def measure_cover(table: Table, battle: Battle, by: UnitId, target: UnitId) -> Cover:
    """A unit's cover from another: by the map, or else as the players say."""
    known = cover_from(table, battle, by, target) if battle.ground else None
    return table.measure(COVER, by, target, known=known)


def measure_facing(table: Table, battle: Battle, by: UnitId, target: UnitId) -> Facing:
    """The side that a unit shows another: by the map, or else as the players say."""
    known = side_shown(battle, by, target) if battle.ground else None
    return table.measure(FACING, by, target, known=known)


def men_under_template(
    table: Table, battle: Battle, by: str, target: Unit, inches: int, fact: Fact[int]
) -> int:
    """Ask how many men are under a template of so many inches, unless there is only one."""
    if target.models == 1:
        return 1
    options = {men: str(men) for men in range(1, target.models + 1)}
    wording = f"Men of {target.name} under the {inches}″ template"
    usual = min(inches + 1, target.models)
    if battle.ground:
        table.assume("On screen, a template covers one man more than its inches")
        return usual
    men = table.measure(fact, by, target.name, options=options, default=usual, wording=wording)
    return int(men)


def measure_target(table: Table, battle: Battle, volley: Volley, template: Fact[int]) -> Volley:
    """The volley with its target's cover, facing and men under the template, where they matter."""
    by, at, target = volley.by, volley.target, battle[volley.target]
    blast = volley.explosive and not target.is_vehicle
    asked = table.rulebook.terms_about
    if blast or not volley.indirect or asked("cover"):
        volley = volley.but(cover=measure_cover(table, battle, by, at))
    if blast and not table.quietly(he_hits, Shooting(battle[by], target, volley)):
        men = men_under_template(table, battle, by, target, volley.arm.weapon.he, template)
        volley = volley.but(under_template=men)
    facing_matters = target.is_armoured if volley.pen(table) else target.has("gun-shield")
    facing_matters |= target.is_armoured and bool(asked("armour-facing"))
    if facing_matters and not volley.from_above:
        volley = volley.but(facing=measure_facing(table, battle, by, at))
    return volley
