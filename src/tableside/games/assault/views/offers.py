"""What each unit and each side may do now."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tableside.engine import Field, FrozenMap, Offer, Option, Refused, Table, options_of, query
from tableside.engine.own_rules import has_mission
from tableside.games.assault.battle import Battle, Command, Phase, Turn
from tableside.games.assault.cards import Type
from tableside.games.assault.close_combat import overruns
from tableside.games.assault.command import activate, refusal
from tableside.games.assault.command_cards import check_play, playable, rule_of
from tableside.games.assault.deployment import check_aboard, deployable, footholds, ground_for_mines
from tableside.games.assault.fire import drawing_fire, lent_die, line_up, line_up_reaction
from tableside.games.assault.ground import MINE_MARKERS
from tableside.games.assault.movement import (
    Pace,
    charge_route,
    check_covering,
    check_digging,
    check_mount,
    reach,
)
from tableside.games.assault.retreat import landings
from tableside.games.assault.support import check_pivot, check_smoke, line_up_indirect
from tableside.games.assault.towing import check_hitch
from tableside.games.assault.units import CORNERS, Marker, Unit
from tableside.geometry.hexes import Hex

Check = Callable[[Table, Battle, Unit, Any], object]

_PACES = {
    Pace.NORMAL: "Move",
    Pace.FAST: "Move fast",
    Pace.HALF: "Move, then fire",
    Pace.DELAYED: "Delayed move",
    Pace.HIDE: "Hide",
}


def hex_field(name: str, label: str, hexes: Iterable[Hex]) -> Field:
    """A pick of one of these hexes, made by tapping the map."""
    return Field(name, label, "hex", tuple(Option(hex, hex) for hex in dict.fromkeys(hexes)))


def offer_for(unit: Unit, do: str, label: str, *fields: Field, **params: Any) -> Offer:
    """An offer, blocked if one of its picks has nothing left to pick."""
    empty = next((f for f in fields if f.value is None and all(o.blocked for o in f.options)), None)
    reason = empty and next(
        (o.blocked for o in empty.options), f"There is nothing for {unit.name} to pick."
    )
    return Offer(do, label, unit.side, FrozenMap(unit=unit.name, **params), fields, reason or None)


def _facing(unit: Unit, usual: str) -> tuple[Field, ...]:
    options = options_of({0: usual, **CORNERS})
    return () if unit.infantry else (Field("faces", "Facing", "pick", options, 0, minor=True),)


def _targets(table: Table, battle: Battle, unit: Unit, check: Check) -> Field:
    enemies = (each for each in battle.living() if each.side != unit.side and battle.in_play(each))

    def blocked(enemy: Unit) -> str | None:
        # With no map the form's own toggles decide the range, so nothing is barred beforehand.
        return refusal(check, table, battle, unit, enemy) if battle.mapped else None

    options = (Option(enemy.name, enemy.name, blocked=blocked(enemy)) for enemy in enemies)
    return Field("target", "Target", "unit", tuple(options))


def _friends(table: Table, battle: Battle, unit: Unit, check: Check) -> tuple[Option, ...]:
    own = (each for each in battle.living(unit.side) if each.name != unit.name)
    able = (each.name for each in own if not refusal(check, table, battle, unit, each))
    return tuple(Option(name, name) for name in able)


def _covering(table: Table, battle: Battle, unit: Unit, pace: Pace) -> tuple[Field, ...]:
    """The pick of a friend to cover a move, if there is one and points for both."""
    if not (battle.turn and unit.fresh and battle.friends_beside(unit)):
        return ()
    paid = activate(table, battle, unit, Phase.ACTION)
    friends = _friends(table, paid, unit, partial(check_covering, pace=pace))
    options = (Option("", "Nobody"), *friends)
    field = Field("covered_by", "Covering fire from", "pick", options, "", minor=True)
    return (field,) if friends else ()


def _fire(table: Table, battle: Battle, unit: Unit) -> Offer:
    targets = _targets(table, battle, unit, line_up)
    fields = [targets]
    if not (unit.gun or unit.immobilised or unit.marker):
        label = "Move half afterwards" if battle.mapped else "It moves as well"
        fields.append(Field("moving", label, "toggle", value=False))
    enemies = [battle[option.value] for option in targets.options if not option.blocked]
    helpers = {
        friend.name: friend.name
        for friend in battle.of_side(unit.side)
        if any(not refusal(lent_die, table, battle, unit, friend, enemy) for enemy in enemies)
    }
    if helpers:
        options = options_of({"": "Nobody", **helpers})
        fields.append(Field("helper", "Joint fire with", "pick", options, "", minor=True))
    return offer_for(unit, "fire", "Fire", *fields)


def _move(table: Table, battle: Battle, unit: Unit, pace: Pace) -> Offer:
    label = "Move on after firing" if unit.marker is Marker.MAY_MOVE else _PACES[pace]
    try:
        ends = reach(table, battle, unit, pace)
    except Refused as reason:
        return offer_for(unit, "move", label, pace=pace).but(blocked=str(reason))
    taken = battle.standing()
    free = (end.hex for end in ends if end.hex not in taken or end.hex == unit.at)
    to = hex_field("to", "To", free).but(moves=True)
    facing = _facing(unit, "As it arrives") if pace not in (Pace.DELAYED, Pace.HIDE) else ()
    cover = _covering(table, battle, unit, pace)
    return offer_for(unit, "move", label, to, *facing, *cover, pace=pace).but(odds=False)


def _charge(table: Table, battle: Battle, unit: Unit, fast: bool) -> Offer:
    pace = Pace.FAST if fast else Pace.NORMAL
    targets = _targets(table, battle, unit, partial(charge_route, pace=pace))
    if fast:  # an overrun has one pace only
        fought = (each for each in targets.options if not overruns(unit, battle[each.value]))
        targets = targets.but(options=tuple(fought))
    cover = _covering(table, battle, unit, pace)
    label = "Run into close combat" if fast else "Close combat"
    return offer_for(unit, "close-combat", label, targets, *cover, fast=fast)


def _landing(table: Table, battle: Battle, rider: Unit) -> tuple[Field, ...]:
    if not battle.mapped:
        return ()
    into = hex_field("hex", "Into", landings(table, battle, rider))
    return (into, *_facing(rider, "As the vehicle"))


def _transport(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    carriers = Field("carrier", "Vehicle", "unit", _friends(table, battle, unit, check_mount))
    yield offer_for(unit, "mount", "Mount", carriers)
    if unit.card.carries_inside:
        guns = Field("gun", "Gun", "unit", _friends(table, battle, unit, check_hitch))
        yield offer_for(unit, "hitch", "Hitch a gun", guns)
        for gun in (each for each in battle.riders(unit.name) if each.card.must_be_towed):
            where = _landing(table, battle, gun)
            yield offer_for(unit, "unhitch", f"Unhitch {gun.name}", *where, gun=gun.name)


def _actions(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    if unit.riding:
        offer = offer_for(unit, "dismount", "Dismount", *_landing(table, battle, unit))
        towed = f"{unit.name} is unhitched by {unit.riding}." if unit.card.must_be_towed else None
        yield offer.but(odds=False, blocked=towed or offer.blocked)
        return
    yield _fire(table, battle, unit)
    if battle.mapped:
        yield from (_move(table, battle, unit, pace) for pace in (Pace.NORMAL, Pace.FAST))
    seldom = [_move(table, battle, unit, pace) for pace in list(Pace)[2:] if battle.mapped]
    seldom += [_charge(table, battle, unit, fast) for fast in (False, True) if not unit.gun]
    seldom += [offer.but(odds=False) for offer in _transport(table, battle, unit)]
    yield from (offer for offer in seldom if not offer.blocked)
    if not refusal(check_digging, table, battle, unit):
        # With no map, its form asks what the unit stands in.
        yield offer_for(unit, "dig-in", "Dig in").but(instant=battle.mapped, odds=False)


def _support(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    if unit.card.indirect:
        targets = _targets(table, battle, unit, line_up_indirect)
        yield offer_for(unit, "indirect-fire", "Indirect fire", targets)
    if unit.card.smoke and battle.mapped:
        within = (h for h in battle.map.hexes if not refusal(check_smoke, table, battle, unit, h))
        yield offer_for(unit, "fire-smoke", "Fire smoke", hex_field("hex", "On", within))


def _reactions(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    for enemy in drawing_fire(battle, unit.side):
        if not refusal(line_up_reaction, table, battle, unit, enemy):
            yield offer_for(unit, "react", f"Reaction fire at {enemy.name}", target=enemy.name)


def _second_half(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    if battle.turn and (battle.turn.march or battle.turn.resolving):
        return
    if unit.marker is Marker.MAY_FIRE:
        yield _fire(table, battle, unit)
    if unit.marker is Marker.MAY_MOVE and battle.mapped:
        yield _move(table, battle, unit, Pace.HALF)


def _card_offers(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    for side in battle.decks:
        cards = playable(table, battle, side)
        fit = (it for it in cards if not refusal(check_play, table, battle, side, it, unit))
        rules = [rule_of(table, card) for card in fit]
        options = tuple(
            Option(it.name, it.title, table.rulebook.written.summary(it)) for it in rules
        )
        if options:
            card = Field("card", "Card", "pick", options)
            offer = offer_for(unit, "play-card", "Play a command card", card, side=side)
            yield offer.but(side=side, minor=True, alongside=True, odds=False)


@query
def unit_offers(table: Table, battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    """What a unit can do now, or if nothing, why; and the command cards to play on it."""
    return (*_orders(table, battle, unit), *_card_offers(table, battle, unit))


def _orders(table: Table, battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    turn = battle.turn
    if deployable(battle, unit):
        where = hex_field("hex", "Hex", footholds(table, battle, unit)).but(moves=True)
        offer = offer_for(unit, "deploy", "Set up", where, *_facing(unit, "The middle"))
        carriers = Field("carrier", "Vehicle", "unit", _friends(table, battle, unit, check_aboard))
        aboard = offer_for(unit, "deploy-aboard", "Set up aboard", carriers)
        seldom = () if aboard.blocked else (aboard.but(odds=False, minor=True),)
        return (offer.but(odds=False, minor=bool(unit.at)), *seldom)
    phases = {Phase.SUPPORT: _support, Phase.ACTION: _actions}
    if not battle.in_play(unit) or (turn and (turn.result or turn.phase not in phases)):
        return ()
    offers = [*_reactions(table, battle, unit), *_second_half(table, battle, unit)]
    if reason := refusal(activate, table, battle, unit, *phases):
        if turn and turn.active == unit.name and not turn.resolving:
            reason = f"{unit.name} must finish moving first."
        offers = offers or [offer_for(unit, "fire", "Activate").but(blocked=reason)]
    else:
        for phase in [turn.phase] if turn else reversed(phases):
            offers += phases[phase](table, battle, unit)
    if battle.mapped and not refusal(check_pivot, table, battle, unit):
        others = {corner: way for corner, way in CORNERS.items() if corner != unit.faces}
        faces = Field("faces", "Facing", "pick", options_of(others))
        offers.append(offer_for(unit, "pivot", "Pivot", faces).but(odds=False, minor=True))
    return tuple(offers)


def _plan(battle: Battle, side: str, command: Command | None) -> Offer:
    offer = Offer("plan", "Finish planning", side, FrozenMap(side=side), odds=False)
    if not (command and command.spare):
        return offer.but(instant=True)
    # Filled in as one point a unit, for as far as the points go.
    usual = Counter([unit.card.type for unit in battle.of_side(side)][: command.spare])
    fields = (
        Field(kind, f"Points for {name}", "number", value=usual[kind], low=0, high=command.spare)
        for kind, name in zip(Type, ("infantry", "guns", "vehicles"), strict=True)
    )
    return offer.but(fields=tuple(fields), hint=f"Command points to allot: {command.spare}")


def _laying_mines(battle: Battle) -> Iterator[Offer]:
    where = hex_field("hex", "Hex", ground_for_mines(battle))
    kinds = options_of(MINE_MARKERS)
    fields = (where, Field("mines", "Under the marker", "pick", kinds, kinds[0].value))
    for side in battle.sides if where.options else ():
        label, params = "Lay a minefield marker", FrozenMap(side=side)
        yield Offer("lay-mines", label, side, params, fields, minor=True, odds=False)


def _in_mid_activation(battle: Battle, turn: Turn, unit: Unit) -> Iterator[Offer]:
    march = turn.march
    if march and march.watched:
        enemy = battle.opponent(unit.side)
        yield Offer("move-on", "Hold fire", enemy, instant=True)
        if march.ahead:
            finish = FrozenMap(all_the_way=True)
            yield Offer("move-on", "Let it finish its move", enemy, finish, instant=True)
        return
    if march:
        yield Offer("move-on", f"Move {unit.name} on", unit.side, instant=True)
    if not march or march.ahead:
        yield offer_for(unit, "halt", f"Stop {unit.name} here").but(instant=True)


@query
def side_offers(table: Table, battle: Battle) -> tuple[Offer, ...]:
    """What can be done with no unit picked."""
    turn, end_turn = battle.turn, Offer("end-turn", "End the turn", None, instant=True)
    if battle.result:
        return ()
    if not turn:
        if has_mission(battle):
            return (end_turn,)
        marked = any(not unit.fresh for unit in battle.living())
        return (end_turn.but(minor=True),) if marked else ()
    if turn.resolving:
        return (Offer("go-on", "Go on without waiting", None, instant=True, minor=True),)
    if turn.phase is Phase.INITIATIVE:
        label = "Begin the turn" if turn.always_first else "Roll for the initiative"
        begin = Offer("initiative", label, None, instant=turn.always_first, odds=False)
        return (begin, *_laying_mines(battle))
    if turn.phase is Phase.PLANNING:
        planning = (side for side in battle.sides if side not in turn.done)
        return tuple(_plan(battle, side, turn.commands.get(side)) for side in planning)
    if turn.phase is Phase.ORGANISATION:
        return (end_turn,)
    if turn.active:
        return tuple(_in_mid_activation(battle, turn, battle[turn.active]))
    return (Offer("pass", "Pass", turn.to_act, FrozenMap(side=turn.to_act), instant=True),)
