"""What the players may do just now."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tableside.engine import Field, FrozenMap, Offer, Option, Table, UnitId, query
from tableside.games.bolt_action.activation import must_test
from tableside.games.bolt_action.aiming import nothing_to_fire, shooters
from tableside.games.bolt_action.armament import movement, on_foot
from tableside.games.bolt_action.assaults import cannot_assault
from tableside.games.bolt_action.bag import all_given, bag, cannot_draw
from tableside.games.bolt_action.battle import MOVING, Battle, Order, Place, Unit
from tableside.games.bolt_action.deployment import PLACES, Deploying, cannot_deploy
from tableside.games.bolt_action.leaders import TESTS, extra_dice
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.morale import Purpose
from tableside.games.bolt_action.orders import allowed_orders, cannot_be_ordered, flank_reach
from tableside.games.bolt_action.smoke import smoke_weapon
from tableside.games.bolt_action.support import cannot_call, strikes_allowed
from tableside.games.bolt_action.transports import cannot_board
from tableside.games.bolt_action.views.map_offers import on_the_map

_Maker = Callable[..., Offer]  # `_offer`, for one unit


@query
def table_offers(table: Table, battle: Battle) -> tuple[Offer, ...]:
    """What can be done with no unit."""
    if battle.result:
        return ()
    if not battle.turn:
        return (Offer("start-battle", "Start the battle", None, instant=True, odds=False),)
    offers = []
    if all_given(table, battle):
        offers.append(Offer("end-turn", f"End turn {battle.turn}", None, instant=True, odds=False))
    elif not cannot_draw(table, battle):
        teams = bool(battle.scenario and battle.scenario.dice_at_once > 1)
        blind = Offer("draw", "Draw a die", None, instant=True, odds=False, alongside=teams)
        offers.append(blind)
        offers += [
            blind.but(label=f"We drew {side}", params=FrozenMap(side=side))
            for side, dice in bag(table, battle).items()
            if dice and not battle.ground
        ]
    offers += [
        Offer("concede", f"{side} concedes", side, FrozenMap(side=side), minor=True, odds=False)
        for side in battle.sides
    ]
    return tuple(offers)


@query
def unit_offers(table: Table, battle: Battle, unit: UnitId) -> tuple[Offer, ...]:
    """What one unit can do."""
    state, offer = battle[unit], partial(_offer, battle[unit])
    if battle.result or not state.alive:
        return ()
    if not battle.turn:
        offers = [*_deployments(table, battle, state, offer)]
    elif state.order is Order.AMBUSH:
        offers = [*_ambush_offers(table, battle, state, offer)]
    elif reason := cannot_be_ordered(battle, unit):
        return (offer("down", "Give an order", blocked=reason),)
    else:
        offers = [
            *_orders(table, battle, state, offer),
            *_special_orders(table, battle, state, offer),
        ]
    return tuple(on_the_map(table, battle, state, offers) if battle.ground else offers)


def _offer(unit: Unit, do: str, label: str, *fields: Field, **details: Any) -> Offer:
    params = FrozenMap(unit=unit.name, **details.pop("params", {}))
    offer = Offer(do, label, unit.side, params, fields, **details)
    empty = next((field for field in fields if not field.options), None)
    return offer.but(blocked=f"There is no {empty.name}.") if empty and not offer.blocked else offer


def _pick(units: Iterable[Unit], name: str = "target", label: str = "Target") -> Field:
    return Field(name, label, "unit", tuple(Option(unit.name, unit.name) for unit in units))


def _deployments(table: Table, battle: Battle, unit: Unit, offer: _Maker) -> Iterator[Offer]:
    name = unit.name
    now = Deploying(name, unit.place, unit.aboard, unit.hidden, unit.order is Order.AMBUSH)
    ways: list[dict[str, Any]] = [{"place": place} for place in PLACES]
    for params in (*ways, {"hidden": True}, {"hidden": True, "ambush": True}):
        way = Deploying(name, **params)
        if way != now and not cannot_deploy(table, battle, way):
            rare = way.hidden or way.place is Place.OUTFLANKING
            label = f"Start {way.in_words}"
            yield offer("deploy", label, params=params, instant=True, odds=False, minor=rare)
    roomy = [
        each
        for each in battle.living(unit.side)
        if each.is_vehicle
        and not cannot_deploy(table, battle, Deploying(name, transport=each.name))
    ]
    if roomy and not unit.aboard:
        yield offer("deploy", "Start aboard", _pick(roomy, "transport", "Aboard"), odds=False)


def _ambush_offers(table: Table, battle: Battle, unit: Unit, offer: _Maker) -> Iterator[Offer]:
    enemies, turn_over = battle.enemies(unit.name), all_given(table, battle)
    # The last die of a turn may be a move, which an ambush interrupts like any other.
    targets = [enemy for enemy in enemies if enemy.order in MOVING] if turn_over else enemies
    if targets or not turn_over:
        hint, target = "At an enemy that is moving in sight", _pick(targets)
        yield offer("spring-ambush", "Spring the ambush", target, hint=hint, minor=True)
    if turn_over:
        hint = f"Roll {TESTS(table, 'last-ambush')}+ for a shot before the turn ends"
        target, params = _pick(enemies), {"at_turn_end": True}
        yield offer("spring-ambush", "Last shot", target, params=params, hint=hint, minor=True)


def _orders(table: Table, battle: Battle, unit: Unit, offer: _Maker) -> Iterator[Offer]:
    name, rate = unit.name, movement(table, unit)
    barred = allowed_orders(table, battle, name).barred
    target = _pick(battle.enemies(name))
    leads = any(extra_dice(table, battle, each) for each in acts_together(table, battle, name))
    asks = any(rule.questions for rule in table.rulebook.written.acting_for([unit]))
    hints = {
        Order.FIRE: "Stand and shoot",
        Order.ADVANCE: f"Move {rate.advance}″" if rate.advance else "Turn on the spot",
        Order.RUN: f"Move {rate.run}″",
        Order.AMBUSH: "Wait for a target",
        Order.RALLY: "Shed pins",
        Order.DOWN: "Take cover",
    }
    if unit.place is Place.OUTFLANKING and (reach := flank_reach(table, battle, name)):
        hints |= {order: f"{hints[order]}, entering up to {reach}″ along" for order in MOVING}
    for order, hint in hints.items():
        details = {"blocked": barred.get(order), "hint": hint}
        if order is Order.FIRE:
            if not shooters(table, battle, name, order):  # an observer may take Fire unarmed
                details["blocked"] = barred.get(order, nothing_to_fire(unit, order))
            yield offer(order.value, order.label, target, **details)
            continue
        if order in (Order.ADVANCE, Order.RUN) and shooters(table, battle, name, order):
            yield offer(order.value, f"{order.label} and shoot", target, **details)
        # With no test, nobody to snap and no club's question, a form has nothing to ask.
        plain = not (leads or asks or must_test(table, battle, name, order, Purpose.ORDER))
        plain &= not (order in MOVING and any(enemy.hidden for enemy in battle.enemies(name)))
        yield offer(order.value, order.label, instant=plain or order is Order.DOWN, **details)


def _special_orders(table: Table, battle: Battle, unit: Unit, offer: _Maker) -> Iterator[Offer]:
    name, barred = unit.name, allowed_orders(table, battle, unit.name).barred
    enemies = battle.enemies(name)
    if not cannot_assault(table, unit, None) and unit.place is Place.TABLE:
        targets = _pick(e for e in enemies if not cannot_assault(table, unit, e))
        yield offer("assault", "Assault", targets, blocked=barred.get(Order.RUN), hint="Run in")
    if unit.is_mounted:
        details = {"blocked": barred.get(Order.ADVANCE), "hint": "On an Advance, for good"}
        if shooters(table, battle.put(on_foot(unit)), name, Order.ADVANCE):
            yield offer("dismount", "Dismount and shoot", _pick(enemies), **details)
        yield offer("dismount", "Dismount", **details)
    if not unit.on_table:
        return
    if smoke_weapon(table, unit):
        yield offer("fire-smoke", "Lay smoke", blocked=barred.get(Order.FIRE), hint="On a point")
    if unit.is_observer:
        calls = strikes_allowed(table, unit)
        hint = "Once a game" if calls == 1 else f"{calls} times a game"
        details = {"blocked": cannot_call(table, battle, name), "hint": hint}
        if unit.has("artillery-observer"):
            yield offer("call-support", "Call a barrage", **details)
        if unit.has("air-observer"):
            seen = _pick(enemy for enemy in enemies if not enemy.hidden)
            yield offer("call-support", "Call an air strike", seen, odds=False, **details)
    rides = [t for t in battle.friends(name) if not cannot_board(table, battle, name, t.name)]
    if rides:
        yield offer("board", "Board", _pick(rides, "transport", "Transport"), hint="On a Run")
