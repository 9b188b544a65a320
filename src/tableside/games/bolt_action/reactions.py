"""What a unit may do on being shot at."""

from enum import StrEnum

from tableside.engine import Choice, Fact, Table, UnitId, query
from tableside.engine.core.table import Rule
from tableside.games.bolt_action.armament import movement
from tableside.games.bolt_action.bag import commit
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.losses import go_down
from tableside.games.bolt_action.manoeuvres import refuge
from tableside.games.bolt_action.markers import members, relocate, set_order
from tableside.games.bolt_action.sighting import (
    FAR,
    Inches,
    bands,
    cover_from,
    has_sight,
    range_limits,
)
from tableside.games.bolt_action.volleys import Cover, Volley
from tableside.geometry.plane import Point


class Reaction(StrEnum):
    """A unit's answer to fire or to a charge."""

    NONE = "none"
    DOWN = "down"
    ADVANCE = "advance"  # an escape, at either speed
    RUN = "run"


HIDDEN = "hidden"
ESCAPES = {Reaction.ADVANCE: "Escape at an Advance", Reaction.RUN: "Escape at a Run"}

REACTION = Choice(
    "reaction",
    "Fire is coming at {last}. React?",
    Reaction,
    Reaction.NONE,
    ahead=False,
    aimed=True,
    whoever=True,
)
ESCAPED_TO = Fact(
    "escaped_to",
    "Where did {last} end up?",
    str,
    HIDDEN,
    {
        HIDDEN: "Out of sight",
        Cover.HARD: "Hard cover",
        Cover.SOFT: "Soft cover",
        Cover.OPEN: "Open",
    },
    ahead=False,
    aimed=True,
    whoever=True,
)
NEW_RANGE = Fact(
    "new_range", "Range from {0} to {1} now", Inches, FAR, ahead=False, aimed=True, widget="band"
)


@query
def may_react(table: Table, battle: Battle, unit: UnitId) -> bool:
    """Only a unit that has yet to act, or is in Ambush, can react."""
    return battle[unit].order in (None, Order.AMBUSH)


@query
def reactions(table: Table, battle: Battle, unit: UnitId) -> tuple[Reaction, ...]:
    """Infantry and guns with no order may go Down. A Recce vehicle may escape at an Advance or a
    Run, and cavalry or motorcycles at an Advance."""
    target = battle[unit]
    if not may_react(table, battle, unit):
        return ()
    if target.is_vehicle or target.is_mounted:
        return tuple(way for way in _escapes(target) if may_escape(table, battle, unit, Order(way)))
    return () if target.order else (Reaction.DOWN,)


@query
def may_escape(table: Table, battle: Battle, unit: UnitId, order: Order) -> bool:
    """Whether a unit that is able to escape may do so at the pace of this order."""
    return True


def _escapes(unit: Unit) -> tuple[Reaction, ...]:
    if unit.is_mounted:
        return (Reaction.ADVANCE,)
    mobile = unit.is_vehicle and not (unit.immobilised or unit.boarded)
    return tuple(ESCAPES) if unit.has("recce") and mobile else ()


def react(
    table: Table, battle: Battle, volleys: tuple[Volley, ...]
) -> tuple[Battle, tuple[Volley, ...]]:
    """Let the volleys' target react, and return those that can still reach it."""
    target = battle[volleys[0].target]
    if target.side == battle[volleys[0].by].side:
        return battle, volleys
    labels = {Reaction.NONE: "Take the fire", Reaction.DOWN: "Go Down", **ESCAPES}
    options = {way: labels[way] for way in (Reaction.NONE, *reactions(table, battle, target.name))}
    reaction = table.choose(REACTION, target.side, target.name, options=options)
    if reaction is Reaction.NONE:
        return battle, volleys
    if reaction is Reaction.DOWN:
        return commit(table, go_down(table, battle, target.name)), volleys
    where = "out of sight, else into cover, else further away"
    threat = battle[volleys[0].by].at
    battle = escape(table, battle, target.name, Order(reaction), where, refuge, threat)
    if battle[target.name].order is not Order(reaction):  # it was stopped on the way
        return battle, volleys
    return battle, _after_escape(table, battle, target.name, volleys)


def escape(
    table: Table,
    battle: Battle,
    unit: UnitId,
    order: Order,
    where: str,
    end: Rule[[Battle, Unit, Point, float], Point | None],
    threat: Point | None,
) -> Battle:
    """Spend the unit's die on an escape move, which all on that die make if they can.

    Players are told `where` to move it. On a map, the rule `end` says where it gets to.
    """
    battle = set_order(table, battle, unit, order)
    for member in members(table, battle, unit):
        if member.on_table and _escapes(member):
            table.note(f"{member.name} escaped: move {where}.")
            if battle.ground and threat:
                rate = movement(table, member)
                inches = rate.run if order is Order.RUN else rate.advance
                battle = battle.put(
                    member.but(bound_for=end(table, battle, member, threat, inches))
                )
            battle = escape_move(table, battle, member.name)
    return commit(table, battle)


@query
def escape_move(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """One unit moves away on the die that it has spent, unless it has been stopped."""
    return relocate(table, battle, unit, surely=True) if battle[unit].has_moved else battle


def _after_escape(
    table: Table, battle: Battle, unit: UnitId, volleys: tuple[Volley, ...]
) -> tuple[Volley, ...]:
    firer, known = volleys[0].by, None
    if battle.ground:
        seen = has_sight(table, battle, firer, unit)
        known = cover_from(table, battle, firer, unit).value if seen else HIDDEN
    ended = table.measure(ESCAPED_TO, unit, known=known)
    if ended == HIDDEN:
        table.note(f"{unit} got out of sight, and the shot missed.")
        return ()
    ranges = {}
    for by, before in {volley.by: volley.range for volley in volleys}.items():
        options = bands(range_limits(table, battle[by], battle[unit]))
        apart = battle.distance(by, unit) if battle.ground else None
        ranges[by] = table.measure(
            NEW_RANGE, by, unit, options=options, default=before, known=apart
        )
    return tuple(each.but(cover=Cover(ended), range=ranges[each.by]) for each in volleys)
