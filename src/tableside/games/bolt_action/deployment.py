"""Before the first turn: reserves, passengers and the opening bombardment."""

from tableside.engine import Refused, Table, UnitId, Value, action
from tableside.games.bolt_action.battle import Battle, Place
from tableside.games.bolt_action.markers import members, set_place
from tableside.games.bolt_action.support import bombard
from tableside.games.bolt_action.transports import has_room, no_room

PLACES = {
    Place.TABLE: "on the table",
    Place.FIRST_WAVE: "in the first wave",
    Place.RESERVE: "in reserve",
}


class Deploying(Value):
    """The parameters of deploying a unit."""

    unit: UnitId
    place: Place = Place.TABLE
    transport: UnitId | None = None


class Nothing(Value):
    """The parameters of an action that has none."""


@action
def deploy(table: Table, battle: Battle, deploying: Deploying) -> Battle:
    """Hold a unit back, with all who share its die, or start it in a transport."""
    unit, transport = deploying.unit, deploying.transport
    _check_deploying(battle)
    if transport is None:
        for member in members(table, battle, unit):
            table.note(f"{member.name} will start {PLACES[deploying.place]}.")
            battle = battle.change(member.name, aboard=None)
            battle = set_place(table, battle, member.name, deploying.place)
        return battle
    if not has_room(battle, transport, unit):
        raise Refused(no_room(battle, transport, unit))
    table.note(f"{unit} will start aboard {transport}.")
    return battle.change(unit, aboard=transport, place=battle[transport].place)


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
    return battle.but(turn=1)


def _check_deploying(battle: Battle) -> None:
    if battle.turn:
        raise Refused("The battle has already started.")
