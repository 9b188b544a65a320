"""What must be true of every battle."""

from collections.abc import Iterator

from tableside.engine import Table
from tableside.games.bolt_action.bag import bag, order_dice
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.markers import members


def faults(table: Table, battle: Battle) -> Iterator[str]:
    for unit in battle.units.values():
        if not 0 <= unit.models <= unit.card.models or unit.pins < 0:
            yield f"{unit.name} has {unit.models} men and {unit.pins} pins"
        if not unit.alive and (unit.order or unit.snapped_by):
            yield f"{unit.name} is destroyed but holds a die"
        if unit.alive and unit.aboard and not battle[unit.aboard].alive:
            yield f"{unit.name} is aboard a wreck"
        states = {(m.order, m.pins, m.snapped_by) for m in members(table, battle, unit.name)}
        if len(states) > 1:
            yield f"those on the die of {unit.name} differ in order or pins"
    for side, in_bag in bag(table, battle).items():
        dice = {members(table, battle, unit.name)[0].name for unit in battle.living(side)}
        given = sum(bool(battle[name].order or battle[name].snapped_by) for name in dice)
        accounted = in_bag + battle.hand.count(side) + given
        if (
            in_bag < 0
            or accounted != len(dice)
            or len(order_dice(table, battle, side)) != len(dice)
        ):
            yield f"{side} has {len(dice)} dice, but {in_bag} in the bag and {given} given"
