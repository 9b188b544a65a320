"""What a club's own rules can do to a unit, and the tests that they can make it take."""

from tableside.engine import Score, Table
from tableside.engine.own_rules import D6_ROLL, MARK, REMIND, UNMARK, Effect, Trial, Use
from tableside.games.bolt_action.activation import shed_pins
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.losses import add_pins, check_green, destroy, go_down, lose_models
from tableside.games.bolt_action.morale import (
    Purpose,
    add_leadership,
    morale,
    pass_check,
    roll_order_test,
)


def _needed(table: Table, battle: Battle, use: Use, purpose: Purpose) -> Score:
    score = morale(table, battle, use.unit, purpose).plus(use.amount, use.title)
    return add_leadership(table, battle, use.unit, purpose, score)


def _morale_check(table: Table, battle: Battle, use: Use) -> bool:
    return pass_check(table, battle[use.unit], _needed(table, battle, use, Purpose.CHECK))


def _order_test(table: Table, battle: Battle, use: Use) -> bool:
    """It sheds no pin and brings no FUBAR, since no order is given."""
    needed = _needed(table, battle, use, Purpose.ORDER)
    return roll_order_test(table, f"{use.title}: order test for {use.unit}", needed).passed


def _kill(table: Table, battle: Battle, use: Use) -> Battle:
    lost = use.rolled(table)
    return check_green(table, lose_models(table, battle, use.unit, lost), use.unit, lost)


TRIALS = (
    Trial("morale-check", "a morale check", _morale_check),
    Trial("order-test", "an order test", _order_test),
    D6_ROLL,
)

ON_UNITS = (
    Effect(
        "pin",
        "Give pins",
        "{who} takes {dice} pin{s}",
        lambda table, battle, use: add_pins(table, battle, use.unit, use.rolled(table)),
    ),
    Effect(
        "unpin",
        "Remove pins",
        "{who} sheds {dice} pin{s}",
        lambda table, battle, use: shed_pins(table, battle, use.unit, use.rolled(table)),
    ),
    Effect(
        "kill",
        "Remove models",
        "{who} loses {dice} model{s}",
        _kill,
    ),
    Effect(
        "go-down",
        "Go Down",
        "{who} goes Down",
        lambda table, battle, use: go_down(table, battle, use.unit),
    ),
    Effect(
        "destroy",
        "Destroy",
        "{who} is destroyed",
        lambda table, battle, use: destroy(table, battle, use.unit),
    ),
    MARK,
    UNMARK,
    REMIND,
)
