"""Before the first turn: reserves, passengers and the opening bombardment."""

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.games.bolt_action.aiming import is_armed, nothing_to_fire
from tableside.games.bolt_action.battle import Battle, Order, Place
from tableside.games.bolt_action.markers import members, set_order, set_place
from tableside.games.bolt_action.support import bombard
from tableside.games.bolt_action.terrain import OPEN_TABLE, set_down
from tableside.games.bolt_action.transports import has_room, no_room
from tableside.geometry.plane import Point

PLACES = {
    Place.TABLE: "on the table",
    Place.FIRST_WAVE: "in the first wave",
    Place.RESERVE: "in reserve",
    Place.OUTFLANKING: "outflanking",
}


class Deploying(Value):
    """The parameters of deploying a unit."""

    unit: UnitId
    place: Place = Place.TABLE
    transport: UnitId | None = None
    hidden: bool = False
    ambush: bool = False  # of a hidden unit

    @property
    def in_words(self) -> str:
        """Where and how the unit starts, if not in a transport."""
        return f"hidden{', in Ambush' * self.ambush}" if self.hidden else PLACES[self.place]


class Placing(Value):
    """The parameters of setting a unit up on a map, or its own `spotter`."""

    unit: UnitId
    to: Point
    spotter: bool = False


class Nothing(Value):
    """The parameters of an action that has none."""


@query
def cannot_deploy(table: Table, battle: Battle, deploying: Deploying) -> str | None:
    """A unit may start on the table, hidden or not, or be held back. A hidden one must be in cover
    or out of sight, and may start in Ambush."""
    unit, transport = deploying.unit, deploying.transport
    if deploying.hidden and (transport or deploying.place is not Place.TABLE):
        return f"{unit} must start on the table to be hidden."
    if deploying.ambush and not deploying.hidden:
        return f"{unit} must start hidden to start in Ambush."
    if deploying.ambush and not any(
        is_armed(table, member, Order.AMBUSH) for member in members(table, battle, unit)
    ):
        return nothing_to_fire(battle[unit], Order.AMBUSH)
    if transport and not has_room(table, battle, transport, unit):
        return no_room(battle, transport, unit)
    return None


@action
def deploy(table: Table, battle: Battle, deploying: Deploying) -> Battle:
    """Hide a unit or hold it back, with all who share its die, or start it in a transport."""
    unit, transport = deploying.unit, deploying.transport
    _check_deploying(battle)
    if reason := cannot_deploy(table, battle, deploying):
        raise Refused(reason)
    battle = set_order(table, battle, unit, Order.AMBUSH if deploying.ambush else None)
    if transport:
        table.note(f"{unit} will start aboard {transport}.")
        return battle.change(unit, aboard=transport, place=battle[transport].place, hidden=False)
    for member in members(table, battle, unit):
        table.note(f"{member.name} will start {deploying.in_words}.")
        battle = battle.change(member.name, aboard=None, hidden=deploying.hidden)
        battle = set_place(table, battle, member.name, deploying.place)
    if deploying.place is Place.OUTFLANKING:
        table.note("Write down its flank, left or right, where the opponent cannot see.")
    return battle


@action
def place(table: Table, battle: Battle, placing: Placing) -> Battle:
    """On a map, each unit is set up in its side's zone. A weapon's own spotter may stand apart."""
    unit = battle[placing.unit]
    _check_deploying(battle)
    if not (battle.ground and unit.on_table):
        raise Refused(f"{unit.name} is not on a map.")
    if placing.spotter and not unit.has("spotter"):
        raise Refused(f"{unit.name} has no spotter.")
    if placing.spotter:
        OPEN_TABLE.check_zone(table, battle, unit, placing.to)
        table.note("The spotter of {} was set up.", unit.name)
        return battle.put(unit.but(spotter_at=placing.to))
    OPEN_TABLE.check_set_up(table, battle, unit, placing.to)
    table.note("{} was set up.", unit.name)
    return set_down(battle, unit, placing.to)


def line_up(table: Table, battle: Battle) -> Battle:
    """On a map, give a place to each unit that needs one, and take it from those off the table."""
    if not battle.ground:
        return battle
    present = [unit for unit in battle.units.values() if unit.on_table]
    battle = OPEN_TABLE.line_up(table, battle, present, in_zone=not battle.turn)
    crowded = OPEN_TABLE.is_crowded(battle)
    for unit in battle.living():
        if not unit.on_table:
            at = battle[unit.aboard].at if unit.aboard and unit.place is Place.TABLE else None
            battle = battle if at == unit.at else battle.put(unit.but(at=at, spotter_at=None))
        elif crowded and unit.at and OPEN_TABLE.in_the_way(battle, unit.name, unit.at):
            battle = set_down(battle, unit, OPEN_TABLE.free_near(table, battle, unit, unit.at))
    return battle


@action
def start_battle(table: Table, battle: Battle, _: Nothing) -> Battle:
    """Fire any opening bombardment, and begin the first turn."""
    _check_deploying(battle)
    if not all(any(battle.living(side)) for side in battle.sides):
        raise Refused("Each side needs a force before the battle can start.")
    opening = battle.scenario.bombardment if battle.scenario else "none"
    firing = {"first": battle.sides[:1], "second": battle.sides[1:], "both": battle.sides}
    battle = table.fold(bombard, battle, firing.get(opening, ()))
    table.note("Turn 1 begins.")
    return open_turn(table, battle.but(turn=1))


@query
def open_turn(table: Table, battle: Battle) -> Battle:
    """A turn has begun, the first included, and no die has been drawn yet."""
    return battle


def _check_deploying(battle: Battle) -> None:
    if battle.turn:
        raise Refused("The battle has already started.")
