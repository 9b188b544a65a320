"""What can be corrected by hand, since the real table is the truth."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tableside.engine import Dial, Field, Option, Table, UnitId, options_of, query
from tableside.games.bolt_action.armament import on_foot
from tableside.games.bolt_action.bag import take_die, waiting
from tableside.games.bolt_action.battle import ORDER_LABELS, Battle, Order, Place, Ranging, Unit
from tableside.games.bolt_action.cards import QUALITY, Quality
from tableside.games.bolt_action.deployment import PLACES
from tableside.games.bolt_action.losses import take_off
from tableside.games.bolt_action.markers import acts_together, set_order, set_pins, set_place
from tableside.games.bolt_action.terrain import OPEN_TABLE
from tableside.games.bolt_action.transports import has_room
from tableside.games.bolt_action.victory import annihilation, reopen
from tableside.games.bolt_action.volleys import SHOOTING
from tableside.games.bolt_action.weapons import WEAPONS
from tableside.open_table.views import position_dial

NONE = "none"
_ORDERS = options_of({NONE: "None", **ORDER_LABELS})


@query
def battle_dials(table: Table, battle: Battle) -> tuple[Dial[Battle], ...]:
    """The turn, the dice in hand, smoke, and whether the battle is over."""

    def set_hand(side: str, table: Table, battle: Battle, dice: int) -> Battle:
        return battle.but(hand=(*(each for each in battle.hand if each != side), *[side] * dice))

    def set_smoke(table: Table, battle: Battle, names: list[str]) -> Battle:
        return battle.but(smoke=tuple(cloud for cloud in battle.smoke if cloud.name in names))

    dials: list[Dial[Battle]] = [
        Dial(_number("turn", "Turn", battle.turn, 40), _set_turn),
        Dial(_number("last_turn", "Last turn", battle.last_turn, 40, low=1), _set_last_turn),
    ]
    if battle.result and not annihilation(table, battle):
        over = Field("over", "The battle is over", "toggle", value=True)
        dials.append(Dial(over, lambda _, now, on: now if on else reopen(now)))
    for index, side in enumerate(battle.sides):
        most = len(waiting(table, battle, side))
        field = _number(f"hand_{index}", f"{side} dice drawn", battle.hand.count(side), most)
        dials.append(Dial(field, partial(set_hand, side)))
    if clouds := tuple(cloud.name for cloud in battle.smoke):
        options = tuple(Option(name, name) for name in clouds)
        dials.append(Dial(Field("smoke", "Smoke on the table", "many", options, clouds), set_smoke))
    return tuple(dials)


def _set_turn(table: Table, battle: Battle, turn: int) -> Battle:
    return reopen(battle).but(turn=turn, last_turn=max(turn, battle.last_turn))


def _set_last_turn(table: Table, battle: Battle, turn: int) -> Battle:
    return reopen(battle).but(last_turn=max(turn, battle.turn))


@query
def unit_dials(table: Table, battle: Battle, unit: UnitId) -> tuple[Dial[Battle], ...]:
    """A unit's men, markers and weapons. Setting one triggers no rule."""
    state = battle[unit]
    label = "In action (0: destroyed)" if state.is_vehicle else "Men"
    count = _number("models", label, state.models, state.card.models)
    men = Dial(count, partial(_set_models, unit))
    if not state.alive:
        return (men,)
    order = Field("order", "Order", "pick", _ORDERS, state.order or NONE)
    return (
        men,
        Dial(_number("pins", "Pins", state.pins, 20), lambda t, b, n: set_pins(t, b, unit, n)),
        Dial(order, partial(_set_order, unit)),
        *_toggles(state),
        *([position_dial(OPEN_TABLE, state)] if battle.ground and state.on_table else ()),
        *(Dial(d.field.but(minor=True), d.set) for d in _minor_dials(table, battle, state)),
    )


def _number(name: str, label: str, value: int, high: int, low: int = 0) -> Field:
    return Field(name, label, "number", value=value, low=min(low, value), high=max(high, value))


def _set_order(name: UnitId, table: Table, battle: Battle, order: str) -> Battle:
    """A unit that had no order uses a die that its side has drawn, if there is one."""
    if order == NONE:
        return set_order(table, battle, name, None)
    if battle[name].alive and not battle[name].order:
        battle = take_die(battle, name)
    return set_order(table, battle, name, Order(order))


def _set_models(name: UnitId, table: Table, battle: Battle, models: int) -> Battle:
    if annihilation(table, battle) and not battle.called:
        battle = reopen(battle)  # and `adapt` ends it again if a side is still wiped out
    if not battle[name].alive:
        return bring_back(table, battle, name, models) if models else battle
    if models:
        return battle.change(name, models=models)
    for passenger in battle.passengers(name):
        battle = battle.change(passenger.name, aboard=None)
    return take_off(battle, name)


def bring_back(table: Table, battle: Battle, name: UnitId, models: int) -> Battle:
    """A destroyed unit as it was, but for what has moved on: the turn, its partners, its ride."""
    unit, fell = battle[name].but(models=models, fell=None), battle[name].fell
    if fell and fell.turn == battle.turn:
        unit = unit.but(pins=fell.pins, order=fell.order)
    elif fell:
        unit = unit.but(pins=fell.pins, loaded=None, ranging=None, boarded=False, has_spotted=False)
        unit = unit.but(fired_this_turn=False, fired_last_turn=False)
    if unit.aboard:
        seated = has_room(table, battle.put(unit.but(aboard=None)), unit.aboard, name)
        unit = unit.but(place=battle[unit.aboard].place) if seated else unit.but(aboard=None)
    battle = battle.put(unit)
    partner = next((battle[n] for n in acts_together(table, battle, name) if n != name), None)
    if partner is None:
        return battle
    return battle.change(
        name, pins=partner.pins, order=partner.order, snapped_by=partner.snapped_by
    )


def _toggles(unit: Unit) -> Iterator[Dial[Battle]]:
    def flip(key: str, table: Table, battle: Battle, on: bool) -> Battle:
        return battle.change(unit.name, **{key: on})

    labels = {"immobilised": "Immobilised", "turret_jammed": "Turret jammed"}
    if not unit.is_vehicle:
        labels = {"leader_lost": "Leader lost"}
    if unit.is_observer:
        labels["has_called_strike"] = "Has called its strike"
    for key, label in (
        labels | {"fired_this_turn": "Has fired this turn", "hidden": "Hidden"}
    ).items():
        field = Field(key, label, "toggle", value=getattr(unit, key), minor=key not in labels)
        yield Dial(field, partial(flip, key))
    if unit.is_mounted or unit.dismounted:
        field = Field("mounted", "Mounted", "toggle", value=unit.is_mounted)
        yield Dial(field, partial(_set_mounted, unit.name))


def _set_mounted(name: UnitId, table: Table, battle: Battle, mounted: bool) -> Battle:
    unit = battle[name]
    if not (mounted and unit.dismounted):
        return battle if mounted else battle.put(on_foot(unit))
    card = unit.card.but(traits=(*unit.card.traits, unit.dismounted))
    return battle.change(name, card=card, dismounted=None, aboard=None)


def _minor_dials(table: Table, battle: Battle, unit: Unit) -> Iterator[Dial[Battle]]:
    name, card = unit.name, unit.card

    def change_card(battle: Battle, **changes: Any) -> Battle:
        return battle.change(name, card=battle[name].card.but(**changes))

    def set_left(key: str, table: Table, battle: Battle, left: int) -> Battle:
        return battle.change(name, spent=battle[name].spent.set(key, card.weapons[key] - left))

    def keep_traits(table: Table, battle: Battle, kept: list[str]) -> Battle:
        traits = (t for t in battle[name].card.traits if t in kept or t not in card.traits)
        return change_card(battle, traits=tuple(traits))

    def set_where(table: Table, battle: Battle, place: str) -> Battle:
        moved = battle.change(name, aboard=None) if place != battle[name].place else battle
        return set_place(table, moved, name, Place(place))

    def embark(table: Table, battle: Battle, transport: str) -> Battle:
        if transport == NONE:
            return battle.change(name, aboard=None)
        return battle.change(name, aboard=transport, place=battle[transport].place)

    labels = WEAPONS.labels(table.rulebook)
    for key, count in card.weapons.items():
        label = f"{labels.get(key, key)} left"
        field = _number(f"weapon_{key}", label, count - unit.spent.get(key, 0), count)
        yield Dial(field, partial(set_left, key))
    if card.traits:
        options = options_of({t: t.replace("-", " ").capitalize() for t in card.traits})
        yield Dial(Field("traits", "Special rules", "many", options, card.traits), keep_traits)
    qualities = options_of(QUALITY.labels(table.rulebook))
    field = Field("quality", "Quality", "pick", qualities, card.quality)
    yield Dial(field, lambda _, now, quality: change_card(now, quality=Quality(quality)))
    places = options_of({place.value: words.capitalize() for place, words in PLACES.items()})
    yield Dial(Field("place", "Where", "pick", places, unit.place), set_where)
    rides = [
        t.name
        for t in battle.living()
        if t.name == unit.aboard or has_room(table, battle, t.name, name)
    ]
    if rides:
        options = options_of({NONE: "Nothing", **{ride: ride for ride in rides}})
        yield Dial(Field("aboard", "Aboard", "pick", options, unit.aboard or NONE), embark)
    if unit.ranging:
        yield _ranging_dial(table, name, unit.ranging)


def _ranging_dial(table: Table, name: UnitId, ranging: Ranging) -> Dial[Battle]:
    found = max(SHOOTING(table, "ranging-in") - SHOOTING(table, "ranged-in"), 0) + 1

    def set_ranging(table: Table, battle: Battle, step: int) -> Battle:
        stepped = ranging.but(misses=step % found, found=step == found)
        return battle.change(name, ranging=stepped if step else None)

    misses = {n: f"{n} missed" for n in range(1, found)}
    steps = options_of({0: "Not begun", **misses, found: "Ranged in"})
    now = found if ranging.found else min(ranging.misses, found - 1)
    return Dial(Field("ranging", "Ranging in", "pick", steps, now), set_ranging)
