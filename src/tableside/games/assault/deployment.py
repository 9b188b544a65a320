"""Putting units on the map: at the start, and as reinforcements."""

from collections.abc import Collection
from functools import lru_cache
from typing import Annotated

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.engine.own_rules.missions.running import mission_in_play
from tableside.games.assault.battle import Battle, Phase
from tableside.games.assault.command import check_phase
from tableside.games.assault.ground import MINE_MARKERS, TERRAIN, Map, Mines
from tableside.games.assault.mines import suspect
from tableside.games.assault.routes import cost_column
from tableside.games.assault.transport import Mount, check_fits
from tableside.games.assault.units import BLANK, Corner, Unit, corner_toward
from tableside.geometry.hexes import Hex
from tableside.geometry.plane import Point, Polygon, inside, rectangle
from tableside.open_table.rules import no_room_in_zone

ROWS = 2  # the usual depth of a side's zone


class Deploy(Value):
    """The unit to set up, its hex and its facing."""

    unit: UnitId
    hex: Hex
    faces: Annotated[Corner | None, BLANK] = None


class Minefield(Value):
    """The side that lays a marker, its hex, and what it is."""

    side: str
    hex: Hex
    mines: Mines


def deployable(battle: Battle, unit: Unit) -> bool:
    """Whether a unit may be placed: until the initiative is rolled in the turn it arrives."""
    turn = battle.turn
    if not turn or turn.phase is not Phase.INITIATIVE or unit.gone or unit.riding:
        return False
    return unit.arrives == turn.number or (unit.arrives < turn.number and not unit.at)


def point_of(hex: Hex) -> Point:
    """The point for a hex on a mission's table, where each hex is a square."""
    return hex.column - 0.5, hex.row - 0.5


def zone(table: Table, battle: Battle, side: str) -> Collection[Hex]:
    """Where a side sets up on screen: as the mission says, or else along its own edge.

    Beside a real board, that is left to the players.
    """
    if not battle.deployment:
        return battle.map.hexes
    mission, edge = mission_in_play(table, battle), battle.sides.index(side) * battle.map.rows
    usual = rectangle((0, edge), (battle.map.columns, abs(edge - battle.deployment)))
    return _hexes_in((mission and mission.zone(side)) or usual, battle.map)


@lru_cache(maxsize=16)
def _hexes_in(outline: Polygon, board: Map) -> Collection[Hex]:
    return {hex: None for hex in board.hexes if inside(outline, point_of(hex))}


@query
def footholds(table: Table, battle: Battle, unit: Unit) -> list[Hex]:
    """A unit may be set up in any free hex that it could enter, or in a fortification, but not in
    an enemy minefield."""
    taken, column = battle.standing(), cost_column(unit)

    def fits(hex: Hex) -> bool:
        place = battle.place(hex)
        enters = getattr(TERRAIN.of(table, place.terrain), column)
        room = enters or (place.fortification and not unit.vehicle)
        return bool(room) and not suspect(battle, unit, hex)

    free = (hex for hex in zone(table, battle, unit.side) if hex == unit.at or hex not in taken)
    return list(filter(fits, free))


def set_down(battle: Battle, unit: Unit, hex: Hex, faces: int | None = None) -> Battle:
    """Put a unit in a hex. Guns and vehicles face the middle of the map by default."""
    middle = Hex.at((battle.map.columns + 1) // 2, (battle.map.rows + 1) // 2)
    faces = None if unit.infantry else faces or corner_toward(hex, middle)
    return battle.moved(unit.but(faces=faces), hex)


@action
def deploy(table: Table, battle: Battle, params: Deploy) -> Battle:
    """Units are placed before the first turn, and reinforcements before the turn they arrive."""
    unit = battle[params.unit]
    check_phase(battle, unit.name, Phase.INITIATIVE)
    if not deployable(battle, unit):
        raise Refused(f"{unit.name} can be placed only before turn {unit.arrives} begins.")
    if params.hex not in footholds(table, battle, unit):
        raise Refused(
            f"{unit.name} cannot be set up in {params.hex}. Pick a free hex it can enter."
        )
    table.note(f"{unit.name} set up in {params.hex}.")
    return set_down(battle, unit, params.hex, params.faces)


def check_aboard(table: Table, battle: Battle, unit: Unit, carrier: Unit) -> None:
    """Refuse unless both are being set up, and the vehicle could carry the unit."""
    check_phase(battle, unit.name, Phase.INITIATIVE)
    if not (deployable(battle, unit) and deployable(battle, carrier)):
        raise Refused(f"{unit.name} can start aboard only a vehicle that arrives with it.")
    check_fits(table, battle, unit, carrier)


@action
def deploy_aboard(table: Table, battle: Battle, params: Mount) -> Battle:
    """Infantry and guns may be set up aboard a vehicle that arrives with them."""
    unit, carrier = battle[params.unit], battle[params.carrier]
    check_aboard(table, battle, unit, carrier)
    table.note(f"{unit.name} set up aboard {carrier.name}.")
    return battle.put(unit.but(riding=carrier.name, at=carrier.at))


def ground_for_mines(battle: Battle) -> list[Hex]:
    """The hexes that could take a minefield marker now."""
    if not battle.turn or (battle.turn.number, battle.turn.phase) != (1, Phase.INITIATIVE):
        return []
    places = ((hex, battle.place(hex)) for hex in battle.map.hexes if hex not in battle.standing())
    return [hex for hex, it in places if not (it.mines or it.fortification or it.obstacle)]


@action
def lay_mines(table: Table, battle: Battle, params: Minefield) -> Battle:
    """Before the first turn a side lays the scenario's mines face down, with as many dummies, one
    marker to an empty hex with no fortification or obstacle. Anti-tank mines go in no building."""
    side, hex, mines = params.side, params.hex, params.mines
    if side not in battle.sides:
        raise Refused(f"{side} is not a side in this battle. Use {' or '.join(battle.sides)}.")
    if hex not in ground_for_mines(battle) or mines not in MINE_MARKERS:
        raise Refused(
            f"{side} can lay mines or a dummy only before the first turn, in a hex with no unit, "
            "marker, fortification or obstacle."
        )
    place = battle.place(hex)
    if mines is Mines.ANTI_TANK and TERRAIN.of(table, place.terrain).collapses_to:
        raise Refused(f"{side} cannot lay anti-tank mines in a building.")
    table.note(f"{side} laid a minefield marker in {hex}.")
    table.note(f"Under it: {MINE_MARKERS[mines].lower()}.", secret=side)
    return battle.with_place(hex, place.but(mines=mines, laid_by=battle.sides.index(side)))


@query
def deploy_the_rest(table: Table, battle: Battle) -> Battle:
    """Units not placed by hand start at their own edge: the first side's is the top."""
    for unit in battle.units.values():
        if not unit.at and deployable(battle, unit) and (hex := _usual_hex(table, battle, unit)):
            table.note(f"{unit.name} set up in {hex}.")
            battle = set_down(battle, unit, hex)
    return battle


def line_up(table: Table, battle: Battle) -> Battle:
    """On screen, each unit that is being set up waits in its zone, to be dragged from there.

    Raises `BadInput` if a zone is too small for the units that start the battle.
    """
    if not (battle.deployment and battle.turn and battle.turn.phase is Phase.INITIATIVE):
        return battle
    zones = {side: zone(table, battle, side) for side in battle.sides}
    for last_try in (False, True):  # by the second, each side has left the other's zone
        for unit in battle.units.values():
            if unit.at in zones[unit.side] or not deployable(battle, unit):
                continue
            if hex := _usual_hex(table, battle, unit):
                battle = set_down(battle, unit, hex)
            elif last_try and battle.turn and battle.turn.number == 1:
                raise no_room_in_zone(unit)
    return battle


def _usual_hex(table: Table, battle: Battle, unit: Unit) -> Hex | None:
    row = 1 if unit.side == battle.sides[0] else battle.map.rows
    middle, free = (battle.map.columns + 1) / 2, footholds(table, battle, unit)
    return min(free, key=lambda h: (abs(h.row - row), abs(h.column - middle), h), default=None)
