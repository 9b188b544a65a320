"""From a force's list to units in a battle."""

from collections import Counter
from string import ascii_uppercase

from tableside.engine import Detail, Field, Force, Numbers, Review, Table, UnitId, query
from tableside.engine.core.values import unused_name
from tableside.engine.game.survivors import split_damage
from tableside.errors import BadInput, unknown, within
from tableside.games.bolt_action import selectors
from tableside.games.bolt_action.bag import order_dice
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.cards import TRAITS, Card, national_traits, read_card
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.lasting_damage import LastingDamage
from tableside.games.bolt_action.survivors import damaged
from tableside.games.bolt_action.views.text import listed
from tableside.reading.limits import MOST_UNITS

POINTS = Numbers(chart_file("units"), "points")


@query
def organise(table: Table, battle: Battle) -> Battle:
    """Settle who belongs with whom, whenever units join or the rules change."""
    for unit in battle.living():
        if unit.card.nation:
            applies = national_rules_apply(table, battle, unit.name)
            traits = national_traits(table, unit.card) if applies else ()
            battle = battle if traits == unit.national else battle.put(_given(unit, traits))
    return battle


@query
def national_rules_apply(table: Table, battle: Battle, unit: UnitId) -> bool:
    """A unit has those of its nation's special rules that suit it."""
    return True


def _given(unit: Unit, national: tuple[str, ...]) -> Unit:
    """The unit with these national rules in place of those that it had."""
    own = (trait for trait in unit.card.traits if trait not in unit.national)
    traits = tuple(dict.fromkeys([*own, *national]))
    return unit.but(card=unit.card.but(traits=traits), national=national)


@query
def extra_fields(table: Table) -> tuple[Field, ...]:
    """Fields of a unit's form beyond those of its card."""
    return ()


def recruit(table: Table, card: Card, side: str) -> Unit:
    """A fresh unit, with its nation's rules on its card."""
    return _given(Unit(card.name, side, card, card.models), national_traits(table, card))


def enlist(table: Table, battle: Battle, side: str, force: Force) -> Battle:
    """Add a force's units to a side, renaming any unit or platoon whose name is taken."""
    for key in force.settings:
        if key != "nation":
            raise BadInput(unknown("key", key, ["nation"]), key)
    if len(battle.units) + len(force.units) > MOST_UNITS:
        raise BadInput(f"a battle holds {MOST_UNITS} units at most. Field fewer.", "units")
    units = []
    for index, data in enumerate(force.units):
        with within("units", index):
            card, extras = read_card(table, {**force.settings, **data})
            _, damage = split_damage(LastingDamage, data)
            units.append(damaged(recruit(table, card, side), damage).but(extras=extras))
    # A partner's "Rifle platoon" is not the same platoon as ours.
    taken = {unit.card.platoon: None for unit in battle.units.values() if unit.side == side}
    namesakes = Counter([*(u.name for u in units), *(u.card.name for u in battle.units.values())])
    for unit in units:
        platoon = unit.card.platoon and unused_name(unit.card.platoon, taken)
        lettered = (f"{unit.name} {each}" for each in ascii_uppercase if namesakes[unit.name] > 1)
        name = next((each for each in lettered if each not in battle.units), unit.name)
        name = unused_name(name, battle.units)
        battle = battle.put(unit.but(name=name, card=unit.card.but(platoon=platoon)))
    return organise(table, battle)


@query
def command_cost(table: Table, unit: Unit) -> int:
    """A command vehicle that lacks the special rule costs {points.command-vehicle} points more."""
    return POINTS(table, "command-vehicle")


def price_paid(table: Table, unit: Unit) -> int:
    """What a unit costs unless it comes free, with what makes it a command vehicle."""
    is_promoted = unit.is_command_vehicle and not unit.has("command-vehicle")
    return unit.card.points + (command_cost(table, unit) if is_promoted else 0)


@query
def inspect(table: Table, battle: Battle) -> Review:
    """A force is made of platoons, each filled within its selector."""
    units = list(battle.units.values())
    free = selectors.free_units(table, units)
    paid = [unit for unit in units if unit not in free]
    points = sum(price_paid(table, unit) for unit in paid)
    by_hand = [
        f'{unit.name}: "{trait}" is not automated. It stays on the card, for the players to apply.'
        for unit in units
        for trait in unit.card.traits
        if trait not in TRAITS.rows(table)
    ]
    dice = Detail("Order dice", str(len(order_dice(table, battle, battle.sides[0]))))
    gifts = [Detail("Free", listed(unit.name for unit in free))] if free else []
    return Review(points, (dice, *gifts), (*selectors.faults(table, paid), *by_hand))
