"""The dice bag. It is never stored: it holds a die for each unit that has yet to get one."""

from tableside.engine import Draw, FrozenMap, Refused, Table, UnitId, Value, action, query
from tableside.errors import unknown
from tableside.games.bolt_action.battle import Battle, Unit
from tableside.games.bolt_action.markers import acts_together, members


def order_dice(table: Table, battle: Battle, side: str | None = None) -> list[Unit]:
    """One unit for each order die in the game."""
    return _one_a_die(table, battle, battle.living(side))


def _one_a_die(table: Table, battle: Battle, units: list[Unit]) -> list[Unit]:
    if acts_together not in table.rulebook.bodies:
        return units
    firsts = table.quietly(lambda t: [acts_together(t, battle, unit.name)[0] for unit in units])
    return [unit for unit, first in zip(units, firsts, strict=True) if unit.name == first]


def waiting(table: Table, battle: Battle, side: str) -> list[Unit]:
    """One unit for each die that is in the bag, or drawn and not yet given."""
    units = battle.units.values()
    idle = [u for u in units if not u.order and u.side == side and u.models and not u.snapped_by]
    return _one_a_die(table, battle, idle)


def bag(table: Table, battle: Battle) -> FrozenMap[str, int]:
    """How many dice each side has in the bag."""
    return FrozenMap(
        (side, max(0, _undrawn(table, battle, side) - dice_left_out(table, battle, side)))
        for side in battle.sides
    )


def _undrawn(table: Table, battle: Battle, side: str) -> int:
    return len(waiting(table, battle, side)) - battle.hand.count(side)


@query
def dice_left_out(table: Table, battle: Battle, side: str) -> int:
    """None of a side's order dice are left out of the bag. A unit with no die does not act."""
    return 0


def snapped(battle: Battle) -> list[Unit]:
    """The units that have been snapped to action, and await their orders."""
    return [unit for unit in battle.units.values() if unit.snapped_by and unit.alive]


def all_given(table: Table, battle: Battle) -> bool:
    """Whether every die of this turn has been given to a unit."""
    if all(unit.order for unit in battle.living()):
        return True
    return not (battle.hand or snapped(battle) or any(bag(table, battle).values()))


def cannot_draw(table: Table, battle: Battle) -> str | None:
    """Why no die can be drawn now, or None if one can."""
    return _cannot_draw_from(battle, bag(table, battle))


def _cannot_draw_from(battle: Battle, dice: FrozenMap[str, int]) -> str | None:
    if battle.scenario is None or not any(dice.values()):
        return "The bag is empty."
    in_play = len(battle.hand) + len({unit.snapped_by for unit in snapped(battle)})
    return "Give the last die its order first." if in_play >= battle.scenario.dice_at_once else None


class Drawing(Value):
    """The parameters of drawing a die."""

    side: str | None = None  # whose die came out of a real bag


@action
def draw(table: Table, battle: Battle, drawing: Drawing) -> Battle:
    """Draw a die blind. Its owner gives one unit an order."""
    dice, side = bag(table, battle), drawing.side
    if reason := _cannot_draw_from(battle, dice):
        raise Refused(reason)
    if side is None:
        side = table.roll(Draw(dice), "A die is drawn from the bag")
    elif not dice.get(side):
        raise Refused(f"No {side} die is left." if side in dice else unknown("side", side, dice))
    if drawing.side or Draw(dice).foregone():
        table.note(f"A die is drawn from the bag: {side}.")
    if side not in battle.put_back and table.quietly(_only_slow_loaders, battle, side):
        table.note(f"Only slow-loading units are left to {side}: the die goes back, just once.")
        return battle.but(put_back=(*battle.put_back, side))
    return die_drawn(table, battle, side)


@query
def die_drawn(table: Table, battle: Battle, side: str) -> Battle:
    """A side holds the die that was drawn until it gives the order."""
    return battle.but(hand=(*battle.hand, side))


def loads_slowly(table: Table, battle: Battle, unit: UnitId) -> bool:
    """Whether the unit, or another on its die, cannot take its side's first order of a turn."""
    return any(member.has("slow-load") for member in members(table, battle, unit))


def _only_slow_loaders(table: Table, battle: Battle, side: str) -> bool:
    return all(
        not unit.order and loads_slowly(table, battle, unit.name)
        for unit in battle.units.values()
        if unit.side == side and unit.alive
    )


def has_die(battle: Battle, unit: UnitId) -> bool:
    """Whether there is a die to give this unit now."""
    return not battle.scenario or bool(battle[unit].snapped_by) or battle[unit].side in battle.hand


def take_die(battle: Battle, unit: UnitId) -> Battle:
    """Use one of its side's drawn dice for a unit, unless a leader has given it one."""
    side = battle[unit].side
    if battle[unit].snapped_by or side not in battle.hand:
        return battle
    index = battle.hand.index(side)
    return battle.but(hand=battle.hand[:index] + battle.hand[index + 1 :])


def return_spare_dice(table: Table, battle: Battle) -> Battle:
    """A drawn die leaves play if the last unit that could take it has fallen or gone Down."""
    hand: list[str] = []
    for side in battle.hand:
        if hand.count(side) < len(waiting(table, battle, side)):
            hand.append(side)
    return battle if len(hand) == len(battle.hand) else battle.but(hand=tuple(hand))


def commit(table: Table, battle: Battle) -> Battle:
    """Make the battle so far stand, with its dice accounted for. See `Table.commit`."""
    return table.commit(return_spare_dice(table, battle))
