"""A unit that fails its casualty check falls back Shaken, instead of breaking."""

from collections.abc import Callable
from typing import Literal

from tableside.engine import (
    Badge,
    Dial,
    Field,
    HouseRule,
    Kept,
    Options,
    Table,
    UnitCard,
    UnitId,
    option,
)
from tableside.errors import BadInput
from tableside.games.bolt_action.activation import (
    fail_order_test,
    must_test,
    pass_order_test,
    shed_pins,
)
from tableside.games.bolt_action.armament import can_move
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.losses import add_pins, destroy, fail_casualty_check, go_down
from tableside.games.bolt_action.manoeuvres import nearest_enemy, ways_back
from tableside.games.bolt_action.markers import give_ground, members
from tableside.games.bolt_action.morale import Purpose, Test
from tableside.games.bolt_action.mustering import organise
from tableside.games.bolt_action.orders import Orders, allowed_orders
from tableside.games.bolt_action.reactions import may_react
from tableside.games.bolt_action.terrain import gives_cover
from tableside.games.bolt_action.turns import may_keep_order
from tableside.games.bolt_action.views.board import unit_card
from tableside.games.bolt_action.views.dials import unit_dials
from tableside.geometry.plane import Point
from tableside.open_table.rules import home_edge


class _ShakenOptions(Options):
    distance: int = option(12, "Retreat, in inches", low=1, high=48)
    rally: Literal["one-pin", "book"] = option(
        "one-pin",
        "A Shaken unit's rally removes",
        words={"one-pin": "One pin", "book": "All pins, as in the book"},
    )
    heavy_guns: Literal["stay", "abandon"] = option(
        "stay",
        "The crew of a gun that cannot be moved",
        words={"stay": "Stays by it, Shaken", "abandon": "Abandons it and is lost"},
    )


shaken_morale = HouseRule(
    "shaken-morale",
    title="Shaken, not broken",
    summary="A unit that fails its check for half casualties falls back, and must rally.",
    options=_ShakenOptions,
)

SHAKEN = Kept("shaken", bool, False, in_files=True)


def _is_shaken(table: Table, battle: Battle, unit: UnitId) -> bool:
    """Whether the unit, or another on its die, is Shaken."""
    return any(SHAKEN.of(member) for member in table.quietly(members, battle, unit))


@shaken_morale.replaces(fail_casualty_check)
def fall_back(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """A unit that fails the check for its casualties retreats {distance}″ towards friendly cover,
    or else its own table edge.

    It goes Down and is Shaken, with one more pin.
    """
    options, mobile = shaken_morale.options(table), can_move(table, battle[unit])
    if mobile:
        table.note(f"{unit} fell back Shaken.")
        table.note(f"Move {options.distance}″ towards friendly cover, or else the home edge.")
    elif options.heavy_guns == "abandon":
        return destroy(table, battle, unit, "abandoned the gun: destroyed")
    else:
        table.note(f"{unit} stayed by the gun, Shaken.")
    battle = go_down(table, battle.put(SHAKEN.set(battle[unit], True)), unit)
    if mobile:
        battle = give_ground(table, battle, unit, to=_retreat(table, battle, battle[unit]))
    return add_pins(table, battle, unit, 1)


def _retreat(table: Table, battle: Battle, unit: Unit) -> Point | None:
    """On a map: the nearest cover that is no nearer the enemy, or else the farthest place home."""
    ground, enemy = battle.ground, nearest_enemy(battle, unit.name)
    if not (ground and unit.on_table and (threat := enemy and battle[enemy].at)):
        return None
    ends = ways_back(table, battle, unit, threat, shaken_morale.options(table).distance)
    home = home_edge(battle, unit.side)
    homewards = min(ends, key=lambda end: abs(end[1] - home), default=unit.at)
    return next((end for end in ends if gives_cover(table, ground, end)), homewards)


@shaken_morale.adjusts(allowed_orders)
def must_rally(table: Table, orders: Orders, battle: Battle, unit: UnitId) -> Orders:
    """A Shaken unit's next order must be Rally."""
    if _is_shaken(table, battle, unit):
        return Orders().only(Order.RALLY, because=f"{unit}: Shaken, and must Rally.")
    return orders


@shaken_morale.adjusts(must_test)
def always_roll(
    table: Table, tested: bool, battle: Battle, unit: UnitId, order: Order, purpose: Purpose
) -> bool:
    """It always rolls for that order, even with no pins."""
    return tested or _is_shaken(table, battle, unit)


@shaken_morale.intercepts(pass_order_test)
def recover(
    table: Table,
    proceed: Callable[[Battle, UnitId, Order, Test], Battle],
    battle: Battle,
    unit: UnitId,
    order: Order,
    test: Test,
) -> Battle:
    """If it rallies, it is no longer Shaken, and sheds {rally}."""
    if not _is_shaken(table, battle, unit):
        return proceed(battle, unit, order, test)
    for member in members(table, battle, unit):
        if SHAKEN.of(member):
            table.note(f"{member.name} rallied: no longer Shaken.")
            battle = battle.put(SHAKEN.set(member, False))
    if shaken_morale.options(table).rally == "book":
        return proceed(battle, unit, order, test)
    return shed_pins(table, battle, unit, 1)


@shaken_morale.intercepts(fail_order_test)
def stay_down(
    table: Table,
    proceed: Callable[[Battle, UnitId, Test], Battle],
    battle: Battle,
    unit: UnitId,
    test: Test,
) -> Battle:
    """If it fails, it goes Down, with no FUBAR, and tries again next turn."""
    if not _is_shaken(table, battle, unit):
        return proceed(battle, unit, test)
    table.note(f"{unit} stayed Shaken, and must try again next turn.")
    return go_down(table, battle, unit)


@shaken_morale.adjusts(may_keep_order)
def return_die(table: Table, may: bool, battle: Battle, unit: UnitId) -> bool:
    """A Shaken unit cannot stay Down at the end of a turn."""
    return may and not _is_shaken(table, battle, unit)


@shaken_morale.adjusts(may_react)
def no_reaction(table: Table, may: bool, battle: Battle, unit: UnitId) -> bool:
    """It cannot react to fire or to a charge, though it fights as usual."""
    return may and not _is_shaken(table, battle, unit)


@shaken_morale.adjusts(organise)
def only_men(table: Table, after: Battle, battle: Battle) -> Battle:
    for unit in after.living():
        if unit.is_vehicle and SHAKEN.of(unit):
            problem = f"{unit.name}: a vehicle is never Shaken."
            raise BadInput(f"{problem} Remove `shaken`.", on_form=problem)
    return after


@shaken_morale.adjusts(unit_card)
def show_marker(table: Table, card: UnitCard, battle: Battle, unit: UnitId) -> UnitCard:
    if card.gone or not SHAKEN.of(battle[unit]):
        return card
    return card.but(badges=(*card.badges, Badge("Shaken", "bad", shaken_morale.name)))


@shaken_morale.adjusts(unit_dials)
def correct_marker(
    table: Table, dials: tuple[Dial[Battle], ...], battle: Battle, unit: UnitId
) -> tuple[Dial[Battle], ...]:
    if battle[unit].is_vehicle or not battle[unit].alive:
        return dials
    field = Field("shaken", "Shaken", "toggle", value=SHAKEN.of(battle[unit]))
    return (*dials, Dial(field, lambda _, now, on: now.put(SHAKEN.set(now[unit], on))))


@shaken_morale.reports("shaken")
def shaken(battle: Battle, unit: UnitId) -> str:
    return str(SHAKEN.of(battle[unit])).lower()


shaken_morale.step("Fall back", fall_back)
shaken_morale.step("While Shaken", return_die, no_reaction)
shaken_morale.step("Rally", must_rally, always_roll, recover, stay_down)
