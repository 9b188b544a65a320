"""What can be corrected by hand, since the real table is the truth."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tableside.engine import Dial, Field, Option, Table, UnitId, options_of, query
from tableside.games.bolt_action.bag import waiting
from tableside.games.bolt_action.battle import Battle, Order, Place, Ranging, Unit
from tableside.games.bolt_action.cards import QUALITY, Quality
from tableside.games.bolt_action.deployment import PLACES
from tableside.games.bolt_action.markers import acts_together, set_order, set_pins, set_place
from tableside.games.bolt_action.transports import has_room
from tableside.games.bolt_action.weapons import WEAPONS

NONE = "none"


@query
def battle_dials(table: Table, battle: Battle) -> tuple[Dial[Battle], ...]:
    """The turn, the dice in hand, and smoke."""

    def set_hand(side: str, table: Table, battle: Battle, dice: int) -> Battle:
        return battle.but(hand=(*(each for each in battle.hand if each != side), *[side] * dice))

    def set_smoke(table: Table, battle: Battle, names: list[str]) -> Battle:
        return battle.but(smoke=tuple(cloud for cloud in battle.smoke if cloud.name in names))

    dials: list[Dial[Battle]] = [
        Dial(_number("turn", "Turn", battle.turn, 40), lambda _, b, n: b.but(turn=n, result=None)),
        Dial(
            _number("last_turn", "Last turn", battle.last_turn, 40, low=1),
            lambda _, b, n: b.but(last_turn=n, result=None),
        ),
    ]
    for index, side in enumerate(battle.sides):
        most = len(waiting(table, battle, side))
        field = _number(f"hand_{index}", f"{side} dice drawn", battle.hand.count(side), most)
        dials.append(Dial(field, partial(set_hand, side)))
    if clouds := tuple(cloud.name for cloud in battle.smoke):
        options = tuple(Option(name, name) for name in clouds)
        dials.append(Dial(Field("smoke", "Smoke on the table", "many", options, clouds), set_smoke))
    return tuple(dials)


@query
def unit_dials(table: Table, battle: Battle, unit: UnitId) -> tuple[Dial[Battle], ...]:
    """A unit's men, markers and weapons. Setting one triggers no rule."""
    state = battle[unit]
    label = "In action (0: destroyed)" if state.is_vehicle else "Men"
    men = Dial(
        _number("models", label, state.models, state.card.models), partial(_set_models, unit)
    )
    if not state.alive:
        return (men,)
    orders = options_of({NONE: "None", **{order.value: order.label for order in Order}})
    return (
        men,
        Dial(_number("pins", "Pins", state.pins, 20), lambda t, b, n: set_pins(t, b, unit, n)),
        Dial(
            Field("order", "Order", "pick", orders, state.order or NONE),
            lambda t, b, order: set_order(t, b, unit, None if order == NONE else Order(order)),
        ),
        *_toggles(state),
        *map(_tucked, _seldom(table, battle, state)),
    )


def _number(name: str, label: str, value: int, high: int, low: int = 0) -> Field:
    return Field(name, label, "number", value=value, low=min(low, value), high=max(high, value))


def _tucked(dial: Dial[Battle]) -> Dial[Battle]:
    return Dial(dial.field.but(minor=True), dial.set)


def _set_models(name: UnitId, table: Table, battle: Battle, models: int) -> Battle:
    revived = not battle[name].alive
    battle = battle.change(name, models=models)
    if not models:
        for passenger in battle.passengers(name):
            battle = battle.change(passenger.name, aboard=None)
        return battle.change(name, pins=0, order=None, snapped_by=None, aboard=None)
    partner = next((battle[n] for n in acts_together(table, battle, name) if n != name), None)
    if revived and partner:
        return battle.change(
            name, pins=partner.pins, order=partner.order, snapped_by=partner.snapped_by
        )
    return battle


def _toggles(unit: Unit) -> Iterator[Dial[Battle]]:
    def flip(key: str, table: Table, battle: Battle, on: bool) -> Battle:
        return battle.change(unit.name, **{key: on})

    labels = {"immobilised": "Immobilised", "turret_jammed": "Turret jammed"}
    if not unit.is_vehicle:
        labels = {"leader_lost": "Leader lost"}
    if unit.is_observer:
        labels["has_called_strike"] = "Has called its strike"
    for key, label in (labels | {"fired_this_turn": "Has fired this turn"}).items():
        field = Field(key, label, "toggle", value=getattr(unit, key), minor=key not in labels)
        yield Dial(field, partial(flip, key))


def _seldom(table: Table, battle: Battle, unit: Unit) -> Iterator[Dial[Battle]]:
    name, card = unit.name, unit.card

    def recard(battle: Battle, **changes: Any) -> Battle:
        return battle.change(name, card=battle[name].card.but(**changes))

    def rearm(key: str, table: Table, battle: Battle, left: int) -> Battle:
        return battle.change(name, spent=battle[name].spent.set(key, card.weapons[key] - left))

    def keep_traits(table: Table, battle: Battle, kept: list[str]) -> Battle:
        return recard(battle, traits=tuple(trait for trait in card.traits if trait in kept))

    def embark(table: Table, battle: Battle, transport: str) -> Battle:
        if transport == NONE:
            return battle.change(name, aboard=None)
        return battle.change(name, aboard=transport, place=battle[transport].place)

    labels = WEAPONS.labels(table.rulebook)
    for key, count in card.weapons.items():
        label = f"{labels.get(key, key)} left"
        field = _number(f"weapon_{key}", label, count - unit.spent.get(key, 0), count)
        yield Dial(field, partial(rearm, key))
    if card.traits:
        options = tuple(
            Option(trait, trait.replace("-", " ").capitalize()) for trait in card.traits
        )
        yield Dial(Field("traits", "Special rules", "many", options, card.traits), keep_traits)
    qualities = options_of({key: row.label for key, row in QUALITY.rows(table).items()})
    yield Dial(
        Field("quality", "Quality", "pick", qualities, card.quality),
        lambda _, b, quality: recard(b, quality=Quality(quality)),
    )
    places = options_of({place.value: words.capitalize() for place, words in PLACES.items()})
    yield Dial(
        Field("place", "Where", "pick", places, unit.place),
        lambda t, b, place: set_place(t, b, name, Place(place)),
    )
    rides = [
        t.name for t in battle.living() if t.name == unit.aboard or has_room(battle, t.name, name)
    ]
    if rides:
        options = options_of({NONE: "Nothing", **{ride: ride for ride in rides}})
        yield Dial(Field("aboard", "Aboard", "pick", options, unit.aboard or NONE), embark)
    if unit.ranging:
        yield _ranging_dial(name, unit.ranging)


def _ranging_dial(name: UnitId, ranging: Ranging) -> Dial[Battle]:
    found = 5

    def set_ranging(table: Table, battle: Battle, step: int) -> Battle:
        stepped = ranging.but(misses=step % found, found=step == found)
        return battle.change(name, ranging=stepped if step else None)

    steps = options_of(
        {0: "Not begun", **{n: f"{n} missed" for n in range(1, found)}, found: "Ranged in"}
    )
    now = found if ranging.found else min(ranging.misses, found - 1)
    return Dial(Field("ranging", "Ranging in", "pick", steps, now), set_ranging)
