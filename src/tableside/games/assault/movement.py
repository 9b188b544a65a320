"""Moving, with a pause wherever the enemy can react; digging in, hiding and riding."""

from enum import StrEnum
from typing import Annotated

from tableside.engine import Refused, Table, UnitId, Value, action, query, rule
from tableside.games.assault.battle import Battle, Leg, March, Phase
from tableside.games.assault.close_combat import check_close_combat, enter_enemy_hex
from tableside.games.assault.command import activate, hand_over, refusal
from tableside.games.assault.fire import Shot, can_react
from tableside.games.assault.ground import NUMBERS, TERRAIN
from tableside.games.assault.retreat import landings
from tableside.games.assault.routes import Route, entry_cost, half_of, routes
from tableside.games.assault.support import AtHex
from tableside.games.assault.turns import turn_of
from tableside.games.assault.units import BLANK, Corner, Marker, Unit
from tableside.geometry.hexes import Hex


class Pace(StrEnum):
    NORMAL = "normal"
    FAST = "fast"
    HALF = "half"  # and fire
    DELAYED = "delayed"
    HIDE = "hide"


_MARKERS = {
    Pace.NORMAL: Marker.NORMAL,
    Pace.FAST: Marker.FAST,
    Pace.HALF: Marker.MAY_FIRE,
    Pace.DELAYED: Marker.DELAYED,
    Pace.HIDE: Marker.HIDE,
}


class ByUnit(Value):
    unit: UnitId


class Move(Value):
    unit: UnitId
    to: Hex
    pace: Pace = Pace.NORMAL
    faces: Annotated[Corner | None, BLANK] = None


class Charge(Shot):
    fast: bool = False


class Mount(Value):
    unit: UnitId
    carrier: UnitId


class LetPass(Value):
    all_the_way: bool = False


@query
def allowance(table: Table, unit: Unit, pace: Pace) -> int:
    """Going fast adds movement, but not for Slow units, nor twice running on foot. Moving and
    firing halves the allowance, rounded up, and is not for guns."""
    if unit.immobilised or unit.riding:
        raise Refused(
            f"{unit.name} cannot move while {'riding' if unit.riding else 'immobilised'}."
        )
    if pace is Pace.FAST:
        if "slow" in unit.card.traits:
            raise Refused(f"{unit.name} is Slow, so it cannot go fast.")
        if unit.winded and not unit.vehicle:
            raise Refused(f"{unit.name} went fast last turn, so it cannot go fast again.")
        return unit.card.movement + NUMBERS(table, "fast")
    if pace is Pace.HALF and unit.gun:
        raise Refused(f"{unit.name} is a gun, so it cannot both move and fire.")
    return half_of(unit.card.movement) if pace is Pace.HALF else unit.card.movement


@query
def can_hide(table: Table, battle: Battle, unit: Unit, hex: Hex) -> bool:
    """Nobody hides on a road, and guns and vehicles not in the open."""
    terrain = TERRAIN.of(table, battle.place(hex).terrain)
    return not terrain.road and (unit.infantry or not terrain.open)


@query
def reach(
    table: Table, battle: Battle, unit: Unit, pace: Pace, goal: Hex | None = None
) -> dict[Leg, Route]:
    """A Delayed move enters one hex that costs more than the allowance. Hiding infantry may move
    one hex, and others none.
    """
    if not (battle.mapped and unit.at):
        raise Refused(f"{unit.name} is not on a map, so it cannot move. Give it a hex with `at`.")
    stays = pace is Pace.HIDE and not unit.infantry
    points = 0 if stays else allowance(table, unit, pace)
    if pace not in (Pace.DELAYED, Pace.HIDE):
        found = routes(table, battle, unit, points, goal)
        return (
            found | {Leg(unit.at): (Leg(unit.at),)} if unit.gun and pace is Pace.NORMAL else found
        )
    taken = battle.standing()
    costs = {
        hex: cost
        for hex in unit.at.neighbours
        if hex not in taken and (cost := entry_cost(table, battle, unit, unit.at, hex))
    }
    if pace is Pace.DELAYED:
        ends = [hex for hex, cost in costs.items() if cost > points > 0]
    else:
        near = (unit.at, *(hex for hex, cost in costs.items() if cost <= points))
        ends = [hex for hex in near if can_hide(table, battle, unit, hex)]
    return {Leg(hex): (Leg(hex),) for hex in ends}


def begin_move(table: Table, battle: Battle, unit: Unit, pace: Pace) -> Battle:
    """Moving is an activation, or the second half of one."""
    if unit.marker is Marker.MAY_MOVE and pace is Pace.HALF:
        return battle.with_unit(unit.but(marker=Marker.NORMAL))
    battle = activate(table, battle, unit, Phase.ACTION)
    return battle.with_unit(unit.but(marker=_MARKERS[pace]))


@action
def move(table: Table, battle: Battle, params: Move) -> Battle:
    """A unit moves to a free hex by the cheapest way."""
    unit, to = battle[params.unit], params.to
    battle = begin_move(table, battle, unit, params.pace)
    ways = [
        route for end, route in reach(table, battle, unit, params.pace, to).items() if end.hex == to
    ]
    if params.faces and unit.vehicle and unit.faces:
        ways = [route for route in ways if (route[-1].faces or unit.faces) == params.faces]
    if not ways or (to != unit.at and to in battle.standing()):
        facing = " facing that way" if params.faces and unit.vehicle else ""
        raise Refused(f"{unit.name} cannot end a {params.pace} move in {to}{facing}.")
    route = ways[0]
    if params.faces and not unit.infantry:
        route = (*route[:-1], Leg(to, params.faces))
    return advance(table, battle, unit.name, route, True)


def charge_route(table: Table, battle: Battle, unit: Unit, target: Unit, pace: Pace) -> Route:
    check_close_combat(table, battle, unit, target)
    if not (unit.at and target.at):
        allowance(table, unit, pace)
        return ()
    for end, route in reach(table, battle, unit, pace, target.at).items():
        if end.hex == target.at:
            return route
    raise Refused(f"{unit.name} cannot reach {target.name} for close combat.")


@action
def close_combat(table: Table, battle: Battle, params: Charge) -> Battle:
    """A unit moves into an enemy's hex; entering that last hex draws no reaction."""
    unit, target = battle[params.unit], battle[params.target]
    pace = Pace.FAST if params.fast else Pace.NORMAL
    battle = begin_move(table, battle, unit, pace)
    if route := charge_route(table, battle, unit, target, pace):
        return advance(table, battle, unit.name, route, True)
    return _arrive(table, enter_enemy_hex(table, battle, unit.name, target.name), unit.name)


@rule
def advance(table: Table, battle: Battle, name: str, route: Route, watched: bool) -> Battle:
    """Go on hex by hex, pausing where the enemy can react. None can in a friend's hex."""
    for index, leg in enumerate(route):
        unit, other = battle[name], battle.standing().get(leg.hex)
        if other and other.side != unit.side:
            if not refusal(check_close_combat, table, battle, unit, other):
                battle = enter_enemy_hex(table, battle, name, other.name)
            break
        turned = unit.but(faces=leg.faces or unit.faces)
        if leg.hex == unit.at:
            battle = battle.with_unit(turned)
            table.note(f"{name} {'hides' if unit.marker is Marker.HIDE else 'turns'} in {leg.hex}.")
        elif not other:
            battle = battle.moved(turned, leg.hex)
            table.note(f"{name} enters {leg.hex}.")
            table.moved(name)
            if watched and battle.turn and can_react(table, battle, battle[name]):
                return battle.with_turn(active=name, march=March(name, route[index + 1 :]))
    return _arrive(table, battle, name)


def _arrive(table: Table, battle: Battle, name: str) -> Battle:
    if battle[name].marker is Marker.MAY_FIRE:
        return battle.with_turn(active=name, march=None)
    return hand_over(table, battle, battle[name].side)


@action
def move_on(table: Table, battle: Battle, params: LetPass) -> Battle:
    """A move that has paused goes on, once the enemy has reacted or held its fire."""
    march = turn_of(battle).march
    if not march:
        raise Refused("No unit is in the middle of a move.")
    if march.watched:
        table.note(f"{battle.enemy_of(battle[march.unit].side)} holds fire.")
    ahead = () if battle[march.unit].immobilised else march.ahead
    return advance(table, battle.with_turn(exposed=()), march.unit, ahead, not params.all_the_way)


@action
def halt(table: Table, battle: Battle, params: ByUnit) -> Battle:
    """A unit may stop short after a reaction, or forgo the second half of moving and firing."""
    unit, turn = battle[params.unit], turn_of(battle)
    if turn.active != unit.name or (turn.march and turn.march.watched):
        raise Refused(f"{unit.name} has nothing to break off now.")
    table.note(f"{unit.name} stops in {unit.at}.")
    if not turn.march:
        marker = Marker.FIRING if unit.marker is Marker.MAY_MOVE else Marker.NORMAL
        battle = battle.with_unit(unit.but(marker=marker))
    return _arrive(table, battle, unit.name)


def check_digging(unit: Unit) -> None:
    if not unit.infantry or unit.riding or unit.dug_in:
        raise Refused(f"{unit.name} cannot dig in: only infantry on foot digs, and only once.")


@action
def dig_in(table: Table, battle: Battle, params: ByUnit) -> Battle:
    """Infantry digs in: it loses its weakest defence die now, and adds green until it leaves."""
    unit = battle[params.unit]
    battle = activate(table, battle, unit, Phase.ACTION)
    check_digging(unit)
    table.note(f"{unit.name} digs in.")
    return hand_over(table, battle.with_unit(unit.but(marker=Marker.DIGGING)), unit.side)


@query
def check_mount(table: Table, battle: Battle, unit: Unit, carrier: Unit) -> None:
    """Tracked armour carries infantry on top, up to a limit of strength."""
    load = unit.strength + sum(rider.strength for rider in battle.riders(carrier.name))
    fits = unit.infantry and not unit.riding and load <= NUMBERS(table, "riders")
    if not (
        fits and carrier.card.tracked_armour and carrier.side == unit.side and not carrier.gone
    ):
        raise Refused(f"{unit.name} cannot ride {carrier.name}: it takes tracked armour with room.")
    if unit.at and carrier.at and unit.at.distance(carrier.at) > 1:
        raise Refused(f"{unit.name} must be next to {carrier.name} to mount.")


@action
def mount(table: Table, battle: Battle, params: Mount) -> Battle:
    """Mounting a vehicle in the next hex is the infantry's activation."""
    unit, carrier = battle[params.unit], battle[params.carrier]
    battle = activate(table, battle, unit, Phase.ACTION)
    check_mount(table, battle, unit, carrier)
    table.assume("mounting or dismounting takes the infantry's activation")
    table.note(f"{unit.name} mounts {carrier.name}.")
    rider = unit.but(riding=carrier.name, at=carrier.at, dug_in=False, concealed=None)
    return hand_over(table, battle.with_unit(rider.but(marker=Marker.NORMAL)), unit.side)


@action
def dismount(table: Table, battle: Battle, params: AtHex) -> Battle:
    """Getting down into a free hex beside the vehicle is the riders' activation."""
    unit = battle[params.unit]
    battle = activate(table, battle, unit, Phase.ACTION)
    if not (unit.riding and unit.at and params.hex in landings(table, battle, unit)):
        raise Refused(f"{unit.name} can dismount only from a vehicle, into a free hex beside it.")
    battle = battle.with_unit(unit.but(riding=None, at=None, marker=Marker.NORMAL))
    table.note(f"{unit.name} dismounts.")
    return advance(table, battle, unit.name, (Leg(params.hex),), True)
