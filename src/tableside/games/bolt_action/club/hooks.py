"""Where a club's own rules can act in Bolt Action."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from tableside.engine import FrozenMap, Table, UnitId, Vocabulary
from tableside.engine.own_rules import (
    ADD,
    SET,
    Event,
    Favourite,
    Figure,
    Holder,
    Hooks,
    Marking,
    Moment,
    permits,
    prevent,
    turn_over,
)
from tableside.games.bolt_action import gunnery, losses, shooting
from tableside.games.bolt_action.actions import make_move
from tableside.games.bolt_action.activation import disobey, obey
from tableside.games.bolt_action.aiming import may_shoot
from tableside.games.bolt_action.armament import Arm, movement
from tableside.games.bolt_action.bag import die_drawn
from tableside.games.bolt_action.battle import ORDER_LABELS, Battle, Order
from tableside.games.bolt_action.close_quarters import (
    fighters,
    is_dug_in,
    strikes_first,
)
from tableside.games.bolt_action.club.attacks import ATTACKS
from tableside.games.bolt_action.club.effects import (
    ON_CARDS,
    ON_FIGHTERS,
    ON_FIRST_STRIKE,
    ON_MORALE,
    ON_PINS,
    ON_THE_DIE,
    ON_UNITS,
    TRIALS,
)
from tableside.games.bolt_action.club.flow import COSTS, ON_DICE, ON_ORDERS, PRESS_ON
from tableside.games.bolt_action.club.relations import PAIR, RELATIONS
from tableside.games.bolt_action.club.words import BATTLE, UNIT
from tableside.games.bolt_action.deployment import open_turn
from tableside.games.bolt_action.markers import acts_together, carrying_out, members
from tableside.games.bolt_action.morale import TESTING, Purpose, Testing, morale
from tableside.games.bolt_action.orders import Orders, allowed_orders
from tableside.games.bolt_action.shooting import Volleys
from tableside.games.bolt_action.sighting import has_sight, measure_cover
from tableside.games.bolt_action.transports import abandon_transport
from tableside.games.bolt_action.turns import close_turn
from tableside.games.bolt_action.victory import score
from tableside.games.bolt_action.views.board import board, unit_card
from tableside.games.bolt_action.views.dials import battle_dials, unit_dials
from tableside.games.bolt_action.views.offers import table_offers, unit_offers
from tableside.games.bolt_action.volleys import SHOT, Cover, Shooting
from tableside.games.bolt_action.weapons import WEAPONS, Kind

IN_BATTLE: Holder[Battle] = Holder(Battle.__getitem__, lambda table, battle, unit: battle.put(unit))

ARMED: Vocabulary[Arm] = Vocabulary()
ARMED.add("weapon", "the weapon [is|is not] {value}", lambda _, arm: arm.key, WEAPONS.labels)
ARMED.add("kind", "the kind of weapon [is|is not] {value}", lambda _, arm: arm.weapon.kind, Kind)
ARMED.add("pen", "the Pen of the weapon", lambda _, arm: arm.weapon.pen)
ARMED.add("weapon-count", "the number of such weapons", lambda _, arm: arm.count)
ORDERED: Vocabulary[Order] = Vocabulary()
ORDERED.add("order", "the order [is|is not] {value}", lambda _, order: order, ORDER_LABELS)
COUNTED: Vocabulary[int] = Vocabulary()
COUNTED.add("number", "the number taken", lambda _, number: number)
DEFENDED: Vocabulary[tuple[Battle, UnitId, UnitId]] = Vocabulary()
DEFENDED.add(
    "defensive-position",
    "the defender [is|is not] in a defensive position",
    lambda table, both: is_dug_in(table, *both),
)
DEFENDED.add(
    "building",
    "the defender [is|is not] in a building",
    lambda table, both: measure_cover(table, *both) is Cover.BUILDING,
)


@cache
def _by_traits(traits: tuple[str, ...]) -> FrozenMap[str, int]:
    return FrozenMap(dict.fromkeys(traits, 1))


def _shot(table: Table, shot: Shooting) -> Moment:
    return Moment((shot.firer, shot.target), shot)


def _shots(table: Table, battle: Battle, volleys: Volleys, *_: Any) -> Iterator[Moment]:
    for volley in volleys:
        units = battle[volley.by], battle[volley.target]
        yield Moment(units, Shooting(*units, volley), group=volley.target)


def _other_volleys(called_off: Iterable[Moment], volleys: Volleys) -> tuple[Volleys] | None:
    stopped = [moment.detail.volley for moment in called_off]
    rest = tuple(volley for volley in volleys if volley not in stopped)
    return (rest,) if rest else None


def _if_any(table: Table, battle: Battle, unit: UnitId, number: int) -> list[Moment]:
    return [Moment((battle[unit],), number)] if number else []


def _obeying(table: Table, battle: Battle, unit: UnitId, order: Order) -> list[Moment]:
    names = table.quietly(carrying_out, battle, unit, order)
    return [Moment((battle[name],), order, group=unit) for name in names]


def _on_die(table: Table, battle: Battle, unit: UnitId, order: Order, *_: Any) -> list[Moment]:
    return [Moment((member,), order, group=unit) for member in members(table, battle, unit)]


def _testing(table: Table, battle: Battle, unit: UnitId, purpose: Purpose) -> Moment:
    return Moment((battle[unit],), Testing(battle[unit], purpose))


def _melee(table: Table, battle: Battle, attacker: UnitId, defender: UnitId) -> Moment:
    return Moment((battle[attacker], battle[defender]), (battle, attacker, defender))


def _everyone(table: Table, battle: Battle) -> list[Moment]:
    first = partial(table.quietly, acts_together, battle)
    return [Moment((unit,), group=first(unit.name)[0]) for unit in battle.living()]


_event = partial(Event, roles=("unit",), effects=ON_UNITS, holder=IN_BATTLE)
_shot_event = partial(_event, roles=("firer", "target"), moments=_shots, words=SHOT, before=True)
_loss_event = partial(_event, moments=_if_any, words=COUNTED)
_fate = partial(Favourite, effects=(prevent("it stays in play"), *ON_UNITS), before=True)
_number = partial(Favourite, roles=("unit",), effects=(ADD, SET))
_on_the_die = partial(
    Figure, roles=("firer", "target"), effects=ON_THE_DIE, moment=_shot, words=SHOT
)

_CAN_PIN = permits("it can pin", "it cannot pin")
_MAY_SHOOT = permits("it may shoot", "it cannot shoot")

TURN_ENDS = _event("turn-ends", "a unit ends the turn", close_turn, moments=_everyone, before=True)

_FIGURES = (
    _on_the_die("to-hit", "rolling to hit", gunnery.to_hit),
    _on_the_die("cover-save", "rolling a cover save", gunnery.cover_save, without=("save",)),
    _on_the_die("damage", "rolling for damage", gunnery.damage_roll, without=("can-hurt",)),
    Favourite("pins", "counting the pins for a hit", gunnery.pins_caused, effects=ON_PINS),
    Favourite("can-pin", "deciding whether a hit can pin", gunnery.can_pin, effects=_CAN_PIN),
    _number("shots", "counting a unit's dice for one kind of weapon", gunnery.dice_of),
    Favourite("dice", "counting a weapon's dice at one target", gunnery.burst_of, part="dice"),
    Favourite("may-shoot", "deciding whether a unit may shoot", may_shoot, effects=_MAY_SHOOT),
    Favourite("orders", "choosing a unit's order", allowed_orders),
    Figure(
        "morale",
        "taking an order test or a morale check",
        morale,
        ("unit",),
        ON_MORALE,
        _testing,
        words=TESTING,
    ),
    _number("rout", "counting the pins to rout", losses.rout_value),
    _number("advance-move", "measuring a unit's Advance", movement, part="advance"),
    _number("run-move", "measuring a unit's Run", movement, part="run"),
    Favourite("score", "counting a side's score", score),
    Favourite("close-quarters", "a unit fights in close quarters", fighters, effects=ON_FIGHTERS),
    Figure(
        "first-strike",
        "deciding who strikes first in close quarters",
        strikes_first,
        ("attacker", "defender"),
        ON_FIRST_STRIKE,
        _melee,
        words=DEFENDED,
    ),
)
_EVENTS = (
    _shot_event(
        "about-to-shoot",
        "a unit is about to shoot",
        shooting.shoot,
        effects=(prevent("the shooting is called off"), *ON_UNITS),
        rest=_other_volleys,
    ),
    _shot_event("fired-at", "a unit is fired at, hit or not", shooting.feel_fire),
    _shot_event("hit", "a unit is hit by fire", shooting.take_hits),
    Favourite("die-drawn", "a side's die is drawn", die_drawn),
    _event("ordered", "a unit obeys an order", obey, moments=_obeying, words=ORDERED),
    _event(
        "order-failed",
        "a unit has failed an order test",
        disobey,
        effects=(PRESS_ON, *ON_UNITS),
        moments=_on_die,
        words=ORDERED,
    ),
    Favourite("moves", "a unit makes its ordered move", make_move, before=True),
    _loss_event("pinned", "a unit takes pins", losses.add_pins),
    _loss_event("casualties", "a unit loses men", losses.lose_models),
    _fate("breaks", "a unit would break from its losses", losses.fail_casualty_check),
    _fate("routs", "a unit would rout under its pins", losses.rout),
    _fate("transport-lost", "an empty transport would be lost", abandon_transport),
    Favourite("out-of-fuel", "a flamethrower runs out of fuel", shooting.out_of_fuel),
    Favourite("destroyed", "a unit is destroyed", losses.destroy, before=True),
    _event("turn-starts", "a unit starts the turn", open_turn, moments=_everyone),
    TURN_ENDS,
    turn_over(close_turn, lambda battle: battle.turn),
)

HOOKS = Hooks(
    hooks=(*_FIGURES, *_EVENTS),
    unit_words=UNIT,
    gone=lambda unit: unit.gone,
    marking=Marking(
        IN_BATTLE,
        TURN_ENDS,
        unit_card,
        unit_dials,
        offers=unit_offers,
        board=board,
        table_dials=battle_dials,
        table_offers=table_offers,
        turn_over=close_turn,
    ),
    effects=(*ON_UNITS, *ON_DICE, *ATTACKS, *ON_CARDS),
    costs=COSTS,
    relations=RELATIONS,
    pair_words=PAIR,
    trials=TRIALS,
    battle_words=BATTLE,
    words_for={Shooting: SHOT, Testing: TESTING, Order: ORDERED, Arm: ARMED},
    effects_for={Orders: ON_ORDERS},
    distance=lambda _, battle, one, other: battle.distance(one.name, other.name),
    sight=lambda table, battle, one, other: (
        has_sight(table, battle, one.name, other.name) if battle.ground else None
    ),
    on_table=lambda unit: unit.on_table,
    innate=lambda _, unit: _by_traits(unit.card.traits),
)
