"""The groups of units that a club's selectors can look among, and the words about two units."""

from tableside.engine import Table, Vocabulary
from tableside.engine.own_rules import Relation
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.markers import members
from tableside.games.bolt_action.sighting import (
    measure_cover,
    measure_facing,
    measure_range,
    measure_sight,
)
from tableside.games.bolt_action.volleys import Cover, Facing

Pair = tuple[Battle, Unit, Unit]


def _same_platoon(one: Unit, other: Unit) -> bool:
    """A side's units that name no platoon count as one."""
    return (one.side, one.card.platoon) == (other.side, other.card.platoon)


def _platoon(table: Table, battle: Battle, unit: Unit) -> list[Unit]:
    return [u for u in battle.units.values() if u.name != unit.name and _same_platoon(u, unit)]


RELATIONS = (
    Relation("platoon", "other units of its platoon", _platoon),
    Relation("passengers", "units aboard it", lambda _, battle, unit: battle.passengers(unit.name)),
    Relation(
        "transport",
        "vehicles that carry it",
        lambda _, battle, unit: [battle[unit.aboard]] if unit.aboard else [],
    ),
    Relation(
        "same-die",
        "units on its die, itself included",
        lambda table, battle, unit: members(table, battle, unit.name),
    ),
)


def _names(pair: Pair) -> tuple[str, str]:
    return pair[1].name, pair[2].name


PAIR: Vocabulary[Pair] = Vocabulary()
PAIR.add(
    "range",
    "the range in inches",
    lambda table, pair: measure_range(table, pair[0], *_names(pair)),
)
PAIR.banded.add("range")
PAIR.add(
    "cover",
    "the cover [is|is not] {value}",
    lambda table, pair: measure_cover(table, pair[0], *_names(pair)),
    Cover,
)
PAIR.add(
    "facing",
    "the side that it shows [is|is not] its {value}",
    lambda table, pair: measure_facing(table, pair[0], *_names(pair)),
    Facing,
)
PAIR.add(
    "in-sight",
    "there [is a|is no] line of sight",
    lambda table, pair: measure_sight(table, pair[0], *_names(pair)),
)
PAIR.add("same-side", "the two [are|are not] friends", lambda _, p: p[1].side == p[2].side)
PAIR.add("same-platoon", "the two [are|are not] in one platoon", lambda _, p: _same_platoon(*p[1:]))
