"""What a unit may do on being shot at."""

from enum import StrEnum

from tableside.engine import Choice, Fact, Table, UnitId, query
from tableside.games.bolt_action.battle import Battle, Order
from tableside.games.bolt_action.losses import go_down
from tableside.games.bolt_action.markers import members, relocate, set_order
from tableside.games.bolt_action.sighting import FAR, Inches, bands, range_limits
from tableside.games.bolt_action.volleys import Cover, Volley


class Reaction(StrEnum):
    NONE = "none"
    DOWN = "down"
    ADVANCE = "advance"  # a Recce vehicle's escape, at either speed
    RUN = "run"


HIDDEN = "hidden"

REACTION = Choice(
    "reaction",
    "{last} is being shot at. React?",
    Reaction,
    Reaction.NONE,
    ahead=False,
    aimed=True,
    whoever=True,
)
ESCAPED_TO = Fact(
    "escaped_to",
    "Where does {last} end up?",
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
    """Infantry and guns with no order may go Down; a Recce vehicle may escape."""
    target = battle[unit]
    if not may_react(table, battle, unit):
        return ()
    if not target.is_vehicle:
        return () if target.order else (Reaction.DOWN,)
    mobile = not (target.immobilised or target.boarded)
    return (Reaction.ADVANCE, Reaction.RUN) if target.has("recce") and mobile else ()


def react(
    table: Table, battle: Battle, volleys: tuple[Volley, ...]
) -> tuple[Battle, tuple[Volley, ...]]:
    """Let the volleys' target react, and return those that can still reach it."""
    target = battle[volleys[0].target]
    if target.side == battle[volleys[0].by].side:
        return battle, volleys
    labels = {
        Reaction.NONE: "Take the fire",
        Reaction.DOWN: "Go Down",
        Reaction.ADVANCE: "Escape at an Advance",
        Reaction.RUN: "Escape at a Run",
    }
    options = {
        each: labels[each] for each in (Reaction.NONE, *reactions(table, battle, target.name))
    }
    reaction = table.choose(REACTION, target.side, target.name, options=options)
    if reaction is Reaction.NONE:
        return battle, volleys
    if reaction is Reaction.DOWN:
        return go_down(table, battle, target.name), volleys
    return _escape(table, battle, target.name, Order(reaction), volleys)


def _escape(
    table: Table, battle: Battle, unit: UnitId, order: Order, volleys: tuple[Volley, ...]
) -> tuple[Battle, tuple[Volley, ...]]:
    battle = set_order(table, battle, unit, order)
    for vehicle in members(table, battle, unit):
        if vehicle.has("recce") and not vehicle.immobilised:
            table.note(f"{vehicle.name} escapes: out of sight, else into cover, else further away.")
            battle = relocate(table, battle, vehicle.name, surely=True)
    refuge = table.measure(ESCAPED_TO, unit)
    if refuge == HIDDEN:
        table.note(f"{unit} is out of sight, and the shot misses.")
        return battle, ()
    ranges = {}
    for by, before in {volley.by: volley.range for volley in volleys}.items():
        options = bands(range_limits(table, battle[by], battle[unit]))
        ranges[by] = table.measure(NEW_RANGE, by, unit, options=options, default=before)
    return battle, tuple(each.but(cover=Cover(refuge), range=ranges[each.by]) for each in volleys)
