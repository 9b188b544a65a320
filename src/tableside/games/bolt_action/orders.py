"""Which orders a unit may be given."""

from tableside.engine import FrozenMap, Numbers, Refused, Table, UnitId, Value, query
from tableside.games.bolt_action.aiming import nothing_to_fire, shooters
from tableside.games.bolt_action.armament import can_move, movement
from tableside.games.bolt_action.bag import has_die, loads_slowly, waiting
from tableside.games.bolt_action.battle import MOVING, Battle, Order, Place, Unit
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.manoeuvres import reach_of
from tableside.games.bolt_action.markers import members
from tableside.games.bolt_action.terrain import OPEN_TABLE

SCENARIO = Numbers(chart_file("scenario"), "scenario")


class Orders(Value):
    """The six orders, less those that are barred, each for its first reason."""

    barred: FrozenMap[Order, str] = FrozenMap()

    def without(self, *orders: Order, because: str) -> "Orders":
        """A copy with these orders barred too."""
        return Orders(FrozenMap({**dict.fromkeys(orders, because), **self.barred}))

    def only(self, *orders: Order, because: str) -> "Orders":
        """A copy with all other orders barred."""
        return self.without(*(order for order in Order if order not in orders), because=because)


@query
def allowed_orders(table: Table, battle: Battle, unit: UnitId) -> Orders:
    """Any order, if the unit is able to carry it out."""
    group, orders = members(table, battle, unit), Orders()
    if not any(member.on_table for member in group):
        orders = _off_table(table, battle, battle[unit])
    if loads_slowly(table, battle, unit) and _first_to_act(table, battle, group):
        orders = orders.only(Order.DOWN, because=f"{unit}: slow to load. Order another unit first.")
    if battle[unit].banzai and Order.RUN not in orders.barred:
        orders = orders.only(Order.RUN, because=f"{unit} must Run in the Banzai charge.")
    if all(member.immobilised for member in group):
        orders = orders.without(*MOVING, because=f"{unit}: immobilised.")
    if all(member.boarded for member in group):
        orders = orders.without(*MOVING, because=f"{unit} cannot move: boarded this turn.")
    if not any(can_move(table, member) or not member.on_table for member in group):
        orders = orders.without(Order.RUN, because=f"{unit} cannot move without a tow.")
    for order in (Order.FIRE, Order.AMBUSH):
        can_call = order is Order.FIRE and any(member.is_observer for member in group)
        if not (can_call or shooters(table, battle, unit, order)):
            orders = orders.without(order, because=nothing_to_fire(battle[unit], order))
    return orders


def _off_table(table: Table, battle: Battle, unit: Unit) -> Orders:
    name = unit.name
    if unit.place is Place.TABLE:
        because = f"{name} must Advance or Run to get out of {unit.aboard}."
        return Orders().without(Order.FIRE, Order.AMBUSH, because=because)
    if unit.aboard:
        return Orders().only(Order.DOWN, because=f"{name} will arrive aboard {unit.aboard}.")
    if unit.place is Place.RESERVE and battle.turn < SCENARIO(table, "reserves-from"):
        return Orders().only(Order.DOWN, because=f"{name} cannot arrive from reserve yet.")
    if unit.place is Place.OUTFLANKING and flank_reach(table, battle, name) is None:
        return Orders().only(Order.DOWN, because=f"{name} cannot arrive on the flank yet.")
    orders = Orders().only(
        Order.DOWN, *MOVING, because=f"{name} must Advance or Run onto the table."
    )
    if unit.place is Place.FIRST_WAVE and battle.turn == 1 and _can_come_on(table, battle, unit):
        return orders.without(Order.DOWN, because=f"{name} must come on with the first wave.")
    return orders


def _can_come_on(table: Table, battle: Battle, unit: Unit) -> bool:
    if not battle.ground:
        rate = movement(table, unit)
        return can_move(table, unit) and bool(rate.advance or rate.run)
    reaches = (reach_of(table, battle, unit, order) for order in MOVING)
    ends = (end for reach in reaches for end in reach.spots(OPEN_TABLE.pitch))
    return not all(OPEN_TABLE.in_the_way(battle, unit.name, end) for end in ends)


@query
def flank_reach(table: Table, battle: Battle, unit: UnitId) -> int | None:
    """An outflanking unit tests to arrive as a reserve does, from turn {scenario.outflank-from}.
    It enters by the side edge that its player wrote down, up to {scenario.outflank-reach}″ from
    their own edge, and {scenario.outflank-gain}″ farther for each turn that it has waited."""
    waited = battle.turn - SCENARIO(table, "outflank-from")
    if waited < 0:
        return None
    return SCENARIO(table, "outflank-reach") + waited * SCENARIO(table, "outflank-gain")


def _first_to_act(table: Table, battle: Battle, group: list[Unit]) -> bool:
    side = group[0].side
    if battle.scenario is None or any(unit.order for unit in battle.living(side)):
        return False
    return not all(loads_slowly(table, battle, each.name) for each in waiting(table, battle, side))


def cannot_be_ordered(battle: Battle, unit: UnitId) -> str | None:
    """Why a unit can be given no order at all just now."""
    order = battle[unit].order
    if not battle[unit].alive:
        return f"{unit}: destroyed."
    if order:
        return f"{unit} already had an order this turn: {order.label}."
    return None if has_die(battle, unit) else f"No {battle[unit].side} die has been drawn."


@query
def check_order(table: Table, battle: Battle, unit: UnitId, order: Order) -> None:
    """A unit takes one order a turn, with a die of its side."""
    if reason := cannot_be_ordered(battle, unit):
        raise Refused(reason)
    if reason := table.quietly(allowed_orders, battle, unit).barred.get(order):
        raise Refused(reason)
