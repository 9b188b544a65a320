"""Plurals and lists, for the sentences of the log and of cards."""

from collections.abc import Iterable

from tableside.games.bolt_action.battle import Unit


def counted(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun: "1 pin", "2 pins", "3 men"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    """Names as a phrase: "A, B and C"."""
    *others, last = names
    return f"{', '.join(others)} {joint} {last}" if others else last


def missing(unit: Unit) -> str:
    """Why a unit that an action needs is not on the table, as a clause."""
    return f"{unit.name} was {'no longer on the table' if unit.alive else 'destroyed'}"
