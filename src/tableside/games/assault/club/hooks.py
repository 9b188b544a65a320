"""Where a club's own rules can act in Assault, what they can do there, and their words."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from tableside.engine import Table, Vocabulary
from tableside.engine.own_rules import (
    ADD,
    D6_ROLL,
    MARK,
    RE_ROLL,
    REMIND,
    SET,
    UNMARK,
    Effect,
    Event,
    Figure,
    Holder,
    Hooks,
    Marking,
    Moment,
    Use,
    modifier,
    turn_over,
    unit_vocabulary,
)
from tableside.games.assault import damage
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Experience, Trait, Type
from tableside.games.assault.close_combat import Melee, close_attack, close_defence
from tableside.games.assault.defence import THREAT, Attack, Threat, attack_pool, defence_pool
from tableside.games.assault.dice import COLOURS, Pool, Tally
from tableside.games.assault.fire import line_up, range_to, shoot, site_of, spotting_roll
from tableside.games.assault.ground import TERRAIN
from tableside.games.assault.movement import allowance
from tableside.games.assault.turns import organise, recover
from tableside.games.assault.units import Marker, Morale, Unit
from tableside.games.assault.views.board import unit_card
from tableside.games.assault.views.dials import dials

IN_BATTLE: Holder[Battle] = Holder(Battle.__getitem__, lambda table, battle, unit: battle.put(unit))

UNIT: Vocabulary[Unit] = unit_vocabulary()
UNIT.add("type", "the type of {who} [is|is not] {value}", lambda _, unit: unit.card.type, Type)
UNIT.add(
    "experience",
    "the experience of {who} [is|is not] {value}",
    lambda _, it: it.card.experience,
    Experience,
)
UNIT.add(
    "trait", "{who} [has|lacks] the trait {value}", lambda _, it: it.card.traits, get_args(Trait)
)
UNIT.add("morale", "the morale of {who} [is|is not] {value}", lambda _, it: it.morale, Morale)
UNIT.add(
    "action",
    "the action marker on {who} [is|is not] {value}",
    lambda _, unit: unit.marker or "none",
    (*Marker, "none"),
)
UNIT.add("armoured", "{who} [is|is not] armoured", lambda _, unit: unit.card.armoured)
UNIT.add("dug-in", "{who} [is|is not] dug in", lambda _, unit: unit.dug_in)
UNIT.add("hiding", "{who} [is|is not] hiding", lambda _, unit: unit.hiding)
UNIT.add("flipped", "{who} [is|is not] at half strength", lambda _, unit: unit.flipped)
UNIT.add("strength", "the strength of {who}", lambda _, unit: unit.strength)

Aim = tuple[Battle, Unit, Unit]  # the firer, and then its target


def _range(table: Table, aim: Aim) -> float:
    _, unit, target = aim
    return range_to(table, unit, target, unit.card.bands_against(target.card))


def _terrain(table: Table, aim: Aim) -> str:
    battle, _, target = aim
    return site_of(table, battle, target).place.terrain


AIM: Vocabulary[Aim] = Vocabulary()
AIM.add("range", "the range in hexes", _range)
AIM.add("terrain", "the terrain of the target [is|is not] {value}", _terrain, TERRAIN.labels)

Harm = tuple[int, Tally]  # the strength lost, and the symbols that survived

SURVIVED: Vocabulary[Harm] = Vocabulary()
SURVIVED.add("damage", "the strength lost to hits and criticals", lambda _, it: it[0])
SURVIVED.add("criticals", "the number of criticals", lambda _, it: it[1].criticals)
SURVIVED.add("suppresses", "the number of suppresses", lambda _, it: it[1].suppresses)


def _alone(table: Table, unit: Unit, *_: Any) -> Moment:
    return Moment((unit,))


def _threat(table: Table, threat: Threat, *_: Any) -> Moment:
    return Moment((threat.unit,), threat)


def _aim(table: Table, battle: Battle, unit: Unit, target: Unit) -> Moment:
    return Moment((unit, target), (battle, unit, target))


def _melee(table: Table, melee: Melee, attacking: bool) -> Moment:
    return Moment([fighter.unit for fighter in melee.sides(attacking)])


def _firing(table: Table, battle: Battle, unit: Unit, target: Unit, attack: Attack) -> list[Moment]:
    helpers = [battle[attack.helper]] if attack.helper else []
    return [Moment((firer, target)) for firer in (unit, *helpers)]


def _suffers(name: str, label: str, phrase: str, effect: damage.Effect) -> Effect:
    return Effect(name, label, phrase, lambda table, unit, use: damage.suffer(table, unit, effect))


def _with_rerolls(table: Table, pool: Pool, use: Use) -> Pool:
    return pool.but(rerolls=min(pool.rerolls + use.amount, len(pool.dice)))


_POOL = (
    Effect(
        "add-die",
        "Add a die",
        "add a {choice} die",
        lambda _, pool, use: pool.plus(use.amount[0].upper(), use.title),
        {colour: colour for colour in COLOURS.values()},
    ),
    Effect(
        "lose-die",
        "Take away the weakest die",
        "take away the weakest die, unless it is the last",
        lambda _, pool, use: pool.less_weakest(use.title),
    ),
    Effect("re-roll", "Re-roll blanks", "re-roll up to {number} blank{s}", _with_rerolls),
)


def _if_it_attacks(effect: Effect) -> Effect:
    """The effect, except on an empty pool: that is a unit that does not attack at all."""
    return replace(
        effect, apply=lambda table, pool, use: effect.apply(table, pool, use) if pool.dice else pool
    )


_FREE_SUPPRESS = Effect(
    "free-suppress",
    "Add a suppress symbol",
    "add a suppress symbol",
    lambda _, pool, use: pool.but(free=pool.free + 1),
)
_NOTES = (MARK, UNMARK, REMIND)
# These can force a retreat, so they are offered only where the rules go on to carry one out.
_HARM = (
    _suffers("wound", "Lose strength", "{who} loses 1 strength", damage.Effect.WOUND),
    _suffers("suppress", "Suppress", "{who} is suppressed", damage.Effect.SUPPRESS),
    _suffers("fall-back", "Fall back", "{who} falls back", damage.Effect.FALL_BACK),
    _suffers("eliminate", "Eliminate", "{who} is eliminated", damage.Effect.ELIMINATE),
)

_event = partial(Event, trials=(D6_ROLL,))

TURN_ENDS = _event(
    "turn-ends",
    "a unit ends the turn",
    recover,
    ("unit",),
    _NOTES,
    lambda table, unit: [Moment((unit,))],
    before=True,
)

HOOKS = Hooks(
    hooks=(
        Figure(
            "attack-dice",
            "gathering a card's dice for direct fire, indirect fire or close combat",
            attack_pool,
            ("firer",),
            (*_POOL, _FREE_SUPPRESS),
            _alone,
        ),
        Figure(
            "direct-fire",
            "gathering attack dice for direct fire",
            line_up,
            ("firer", "target"),
            (*_POOL, _FREE_SUPPRESS),
            _aim,
            words=AIM,
            part="pool",
        ),
        Figure(
            "defence-dice",
            "gathering defence dice against direct or indirect fire",
            defence_pool,
            ("target",),
            _POOL,
            _threat,
            words=THREAT,
        ),
        Figure(
            "spotting",
            "rolling to spot",
            spotting_roll,
            ("target",),
            (modifier("the die"), RE_ROLL),
            _threat,
            words=THREAT,
        ),
        Figure(
            "close-attack",
            "gathering a card's attack dice in close combat",
            close_attack,
            ("unit", "enemy"),
            tuple(map(_if_it_attacks, _POOL)),
            _melee,
        ),
        Figure(
            "close-defence",
            "gathering a card's defence dice in close combat",
            close_defence,
            ("unit", "enemy"),
            _POOL,
            _melee,
        ),
        Figure(
            "move",
            "counting the movement of a unit ordered to move, at any pace",
            allowance,
            ("unit",),
            (ADD, SET),
            _alone,
        ),
        _event(
            "fired",
            "a unit has fired directly",
            shoot,
            ("firer", "target"),
            _NOTES,
            _firing,
            holder=IN_BATTLE,
        ),
        _event(
            "under-fire",
            "a unit has come under fire",
            damage.under_fire,
            ("unit",),
            (*_HARM, *_NOTES),
            lambda table, unit, *harm: [Moment((unit,), harm)],
            words=SURVIVED,
        ),
        TURN_ENDS,
        turn_over(organise, lambda battle: battle.turn_number),
    ),
    unit_words=UNIT,
    gone=lambda unit: bool(unit.gone),
    marking=Marking(IN_BATTLE, TURN_ENDS, unit_card, dials),
)
