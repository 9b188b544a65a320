"""What a club's rules without code can do, and the tests that they can make a unit take."""

from tableside.engine import Score, Table
from tableside.engine.own_rules import (
    D6_ROLL,
    MARK,
    RE_ROLL,
    REMIND,
    UNMARK,
    Effect,
    Trial,
    Use,
    modifier,
)
from tableside.games.bolt_action.activation import shed_pins
from tableside.games.bolt_action.battle import ORDER_LABELS, Battle, Order
from tableside.games.bolt_action.losses import add_pins, check_green, destroy, go_down, lose_models
from tableside.games.bolt_action.morale import (
    Purpose,
    add_leadership,
    morale,
    pass_check,
    roll_order_test,
)
from tableside.games.bolt_action.orders import Orders


def _needed(table: Table, battle: Battle, use: Use, purpose: Purpose) -> Score:
    score = morale(table, battle, use.unit, purpose).plus(use.amount, use.title)
    return add_leadership(table, battle, use.unit, purpose, score)


def _morale_check(table: Table, battle: Battle, use: Use) -> bool:
    return pass_check(table, battle[use.unit], _needed(table, battle, use, Purpose.CHECK))


def _order_test(table: Table, battle: Battle, use: Use) -> bool:
    """It sheds no pin and brings no FUBAR, since no order is given."""
    needed = _needed(table, battle, use, Purpose.ORDER)
    return roll_order_test(table, f"{use.title}: order test for {use.unit}", needed).passed


TRIALS = (
    Trial("morale-check", "a morale check", _morale_check),
    Trial("order-test", "an order test", _order_test),
    D6_ROLL,
)


def _pin(table: Table, battle: Battle, use: Use) -> Battle:
    return add_pins(table, battle, use.unit, use.rolled(table))


def _unpin(table: Table, battle: Battle, use: Use) -> Battle:
    return shed_pins(table, battle, use.unit, use.rolled(table))


def _kill(table: Table, battle: Battle, use: Use) -> Battle:
    lost = use.rolled(table)
    return check_green(table, lose_models(table, battle, use.unit, lost), use.unit, lost)


ON_UNITS = (
    Effect("pin", "Give pins", "{who} takes {dice} pin{s}", _pin, shared=True),
    Effect("unpin", "Remove pins", "{who} sheds {dice} pin{s}", _unpin, shared=True),
    Effect("kill", "Remove models", "{who} loses {dice} model{s}", _kill),
    Effect("go-down", "Go Down", "{who} goes Down", lambda t, b, use: go_down(t, b, use.unit)),
    Effect("destroy", "Destroy", "{who} is destroyed", lambda t, b, use: destroy(t, b, use.unit)),
    MARK,
    UNMARK,
    REMIND,
)
ON_THE_DIE = (modifier("the die"), RE_ROLL)
ON_MORALE = (modifier("morale"), RE_ROLL)
ON_PINS = (
    Effect(
        "set", "Change the pins", "the hit causes {dice} pin{s}", lambda _, was, use: use.amount
    ),
    Effect(
        "add", "Add pins", "add {signed} to the pins", lambda _, was, use: was.added(use.amount)
    ),
)
ON_FIRST_STRIKE = (
    Effect("first", "One side strikes first", "{who} strikes first", lambda _, was, use: use.unit),
    Effect("together", "Both strike at once", "both strike at once", lambda _, was, use: None),
)
ON_FIGHTERS = (
    Effect(
        "tough",
        "It re-rolls failed blows",
        "all its men re-roll failed blows",
        lambda _, side, use: side.but(tough=side.models),
    ),
    Effect(
        "not-tough",
        "It re-rolls no blows",
        "none of its men re-roll",
        lambda _, side, use: side.but(tough=0),
    ),
    Effect(
        "add",
        "Make it harder or easier to kill",
        "add {signed} to the number needed to kill its men",
        # A fight in which nobody can die would never end.
        lambda _, side, use: side.but(damage_value=min(max(side.damage_value + use.amount, 2), 6)),
    ),
)


def _forbid(table: Table, orders: Orders, use: Use) -> Orders:
    left = orders.without(Order(use.amount), because=f"{use.title}: not for {use.unit}.")
    # Down is always left to a unit that has no other order, or the turn could not end.
    return Orders(left.barred.without(Order.DOWN)) if len(left.barred) == len(Order) else left


_BUT_DOWN = {key: label for key, label in ORDER_LABELS.items() if key != Order.DOWN}
FORBID_ORDER = Effect(
    "forbid", "Forbid an order", "it cannot be given {choice}", _forbid, _BUT_DOWN
)
