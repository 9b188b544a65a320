"""Before the strike: laying the card, spotting, and taking back a card that was not played."""

from functools import partial

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.command import activate, command_of, declare, hand_over, with_command
from tableside.games.assault.sight import sees_hex
from tableside.games.assault.turns import carry_on, check_planning, lapse, organise
from tableside.games.assault.units import Marker, Unit
from tableside.geometry.hexes import Hex

from . import artillery
from .cards import BATTERIES, Battery, CardName, Mission, battery_of, with_battery
from .diagrams import mission_diagram
from .drift import drift


class ByCard(Value):
    """The card that an action concerns."""

    card: CardName


class Spot(Value):
    """The spotter, the card that it spots for, and the hex that it picks."""

    unit: UnitId
    card: CardName
    hex: Hex


@query
def pay_for_card(table: Table, battle: Battle, side: str) -> Battle:
    """That point may come from the reserve only if the side has no others at all."""
    check_planning(battle, side)
    command = command_of(battle, side)
    if not command:
        return battle
    if command.spare:
        return with_command(battle, side, command.but(spare=command.spare - 1))
    if command.reserve < command.pool:
        raise Refused(f"{side} cannot pay for the card: the reserve is not for it.")
    return with_command(battle, side, command.but(reserve=command.reserve - 1))


@action
def lay_card(table: Table, battle: Battle, params: ByCard) -> Battle:
    """In the Planning Phase, lay an artillery card face down with 1 command point on it."""
    battery = battery_of(battle, params.card)
    battle = pay_for_card(table, battle, battery.side)
    if battery.laid:
        raise Refused(f"{params.card} cannot be laid twice.")
    table.note(f"{battery.side} laid {params.card} face down.", secret=battery.side)
    return with_battery(battle, battery.but(laid=True))


@query
def check_spotter(table: Table, battle: Battle, unit: Unit, battery: Battery) -> None:
    """Any infantry or gun can spot, and a vehicle only if it is a Scout."""
    card = battery.card.name
    if battery.side != unit.side:
        raise Refused(f"{unit.name} cannot spot for {card}: the card is the other side's.")
    if not unit.card.observes:
        raise Refused(f"{unit.name} cannot spot: a spotter is infantry, a gun or a Scout vehicle.")
    if battery.mission:
        raise Refused(f"{unit.name} cannot spot for {card}: the card has its target already.")
    if battle.turn and not battery.laid:
        raise Refused(f"{unit.name} cannot spot for {card}: it was not laid in the Planning Phase.")


def explore(table: Table, spotter: str | None, scout: bool, hex: Hex) -> tuple[Mission, str]:
    """Roll the exploratory shells' drift. Gives the mission, and words for the log."""
    fall = drift(table, "G", scout, "Exploratory shells")
    marker = hex.step(fall.direction, fall.hexes)
    return Mission(spotter, scout, hex, marker, int(fall.bonus)), f"The shells land {fall}"


@action
def spot(table: Table, battle: Battle, params: Spot) -> Battle:
    """In the Support Phase a fresh unit picks a hex that it can see, even if hindered.

    It pays its own command point, and is marked Normal.
    """
    unit, hex, battery = battle[params.unit], params.hex, battery_of(battle, params.card)
    battle = activate(table, battle, unit, Phase.SUPPORT)
    check_spotter(table, battle, unit, battery)
    if not battle.map.holds(hex):
        raise Refused(f"{unit.name} cannot spot {hex}: that hex is off the map.")
    if not sees_hex(table, battle, unit, hex):
        raise Refused(f"{unit.name} cannot spot {hex}: no line of sight.")
    table.note(f"{unit.name} spotted {hex} for a face-down card.")
    battle = hand_over(table, battle.put(unit.but(marker=Marker.NORMAL)), unit.side)
    battle = declare(table, battle, f"the spotting by {unit.name}")
    mission, text = explore(table, unit.name, "scout" in unit.card.traits, hex)
    where = f"in {mission.marker}" if battle.map.holds(mission.marker) else "off the map"
    table.note(f"{text}: the marker is {where}.", picture=partial(mission_diagram, mission))
    return with_battery(battle, battery.but(laid=True, mission=mission))


def _take_back(table: Table, battle: Battle, battery: Battery) -> Battle:
    if battery.mission:
        table.note(f"The target marker is removed from {battery.mission.marker}.")
    table.note(f"{battery.card.name} went back to the hand.", secret=battery.side)
    return with_battery(battle, battery.in_hand())


@artillery.adjusts(lapse)
def _unspotted_cards(table: Table, now: Battle, battle: Battle) -> Battle:
    for battery in BATTERIES.of(now).values():
        if battery.laid and not battery.mission:
            now = _take_back(table, now, battery)
    return now


@artillery.adjusts(organise)
def unplayed_cards(table: Table, now: Battle, battle: Battle) -> Battle:
    """A card not played by the end of the turn goes back to the hand."""
    for battery in BATTERIES.of(now).values():
        if battery.laid:
            now = _take_back(table, now, battery)
    return now


@artillery.adjusts(carry_on)
def lost_spotter(table: Table, now: Battle, battle: Battle) -> Battle:
    """If the spotter is eliminated, the card goes back to the hand."""
    for battery in BATTERIES.of(now).values():
        spotter = battery.mission and battery.mission.spotter
        if spotter and now[spotter].gone:
            now = _take_back(table, now, battery)
    return now
