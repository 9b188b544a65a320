"""Where a club's own rules can act in Alpha Strike."""

from functools import partial
from typing import Any

from tableside.engine import Table, Vocabulary
from tableside.engine.own_rules import (
    RE_ROLL,
    Event,
    Favourite,
    Figure,
    Holder,
    Hooks,
    Marking,
    Moment,
    modifier,
    prevent,
    turn_over,
)
from tableside.games.alpha_strike import turns
from tableside.games.alpha_strike.abilities import innate
from tableside.games.alpha_strike.battle import Battle, record
from tableside.games.alpha_strike.cards import Damage
from tableside.games.alpha_strike.club import effects
from tableside.games.alpha_strike.club.costs import COSTS
from tableside.games.alpha_strike.club.flow import FLOW
from tableside.games.alpha_strike.club.relations import RELATIONS, apart
from tableside.games.alpha_strike.club.words import BATTLE, PAIR, PLACE, SIDE, UNIT, WORDS
from tableside.games.alpha_strike.combat.attack_rolls import Outcome, Volley, land
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.criticals import Critical, motive_damage, take_critical
from tableside.games.alpha_strike.combat.damage import after_damage, incoming_damage
from tableside.games.alpha_strike.combat.physical import physical_damage
from tableside.games.alpha_strike.combat.shots import Shot, why_not_attack, why_not_target
from tableside.games.alpha_strike.combat.target_numbers import target_number
from tableside.games.alpha_strike.combat.weapons import (
    bare_volley,
    further_attack,
    make_attack,
    weapon_damage,
)
from tableside.games.alpha_strike.end_phase import end_turn, end_unit_turn, score
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.sight import sees
from tableside.games.alpha_strike.units import Unit
from tableside.games.alpha_strike.views.board import board, unit_card
from tableside.games.alpha_strike.views.dials import table_dials, unit_dials
from tableside.games.alpha_strike.views.offers import table_offers, unit_offers
from tableside.games.alpha_strike.views.specials import movement_notes

IN_BATTLE: Holder[Battle] = Holder(Battle.__getitem__, record)

BLOW: Vocabulary[Blow] = Vocabulary()
BLOW.add("damage", "the damage", lambda _, blow: blow.points)
BLOW.add("source", "the source [is|is not] {value}", lambda _, blow: blow.source, Source)
BLOW.add("rear", "it [comes|does not come] from the rear", lambda _, blow: blow.rear)
VOLLEY: Vocabulary[Volley] = Vocabulary()
VOLLEY.add("damage", "the damage that a hit would deal", lambda _, volley: volley.damage.points)
VOLLEY.add("flak", "a near miss [would|would not] deal flak", lambda _, volley: bool(volley.flak))
ROLLED: Vocabulary[Outcome] = Vocabulary()
ROLLED.add("hit", "the attack [hit|missed]", lambda _, outcome: outcome.hit)
ROLLED.add("twelve", "the roll [was|was not] a natural 12", lambda _, outcome: outcome.twelve)
ROLLED.add("natural", "the natural roll to hit", lambda _, outcome: outcome.natural)
ROLLED.add("damage", "the damage before defences", lambda _, outcome: outcome.points)
NATURAL: Vocabulary[int] = Vocabulary()
NATURAL.add("natural", "the natural roll", lambda _, roll: roll)
RESULT: Vocabulary[Critical] = Vocabulary()
RESULT.add("result", "the result [is|is not] {value}", lambda _, result: result, Critical)


def _shot(table: Table, shot: Shot) -> Moment:
    return Moment((shot.attacker.unit, shot.target and shot.target.unit), shot)


def _once(table: Table, unit: Unit, detail: Any = None) -> list[Moment]:
    return [Moment((unit,), detail)]


def _critical_hits(table: Table, unit: Unit, result: Critical) -> list[Moment]:
    return [] if result is Critical.NONE else _once(table, unit, result)


def _attack(table: Table, battle: Battle, volley: Volley, outcome: Outcome) -> list[Moment]:
    return [Moment((battle[volley.attacker], battle[volley.target]), outcome)]


_of_shot = partial(Figure, roles=("attacker", "target"), moment=_shot, words=WORDS)
_event = partial(
    Event, roles=("unit",), moments=_once, effects=effects.ON_UNITS, trials=effects.TRIALS
)

TURN_ENDS = _event("turn-ends", "a unit enters the End Phase", end_unit_turn, before=True)

HOOKS = Hooks(
    hooks=(
        _of_shot(
            "to-hit",
            "rolling to hit",
            target_number,
            effects=(modifier("the target number"), RE_ROLL),
        ),
        _of_shot(
            "weapon-damage",
            "reading a weapon attack's damage",
            weapon_damage,
            effects=effects.ON_DAMAGE_VALUE,
        ),
        _of_shot(
            "physical-damage",
            "counting a physical attack's damage",
            physical_damage,
            effects=effects.ON_DAMAGE_VALUE,
        ),
        Figure(
            "damage-taken",
            "counting the damage that reaches a unit",
            incoming_damage,
            ("unit",),
            effects.ON_DAMAGE_TAKEN,
            lambda _, unit, blow: Moment((unit,), blow),
            words=BLOW,
            part="blow.points",
        ),
        Favourite("move", "reading a unit's move and TMM", effective_card, effects=effects.ON_MOVE),
        Favourite(
            "may-attack",
            "deciding whether a unit may attack",
            why_not_attack,
            effects=(effects.NO_ATTACK,),
        ),
        Favourite(
            "may-target", "a unit picks a target", why_not_target, effects=(effects.NO_TARGET,)
        ),
        Favourite("further-attack", "deciding whether a unit may attack again", further_attack),
        Favourite(
            "hit-brings",
            "working out what a hit would bring",
            bare_volley,
            part="blow",
            effects=(effects.EXTRA_CRITICAL,),
        ),
        Favourite(
            "terrain", "showing how a unit crosses terrain", movement_notes, effects=(effects.SHOW,)
        ),
        Favourite("initiative-roll", "a side rolls for initiative", turns.initiative_bonus),
        Favourite("moves-first", "deciding whether a side moves first", turns.moves_first),
        Favourite("attacks-first", "deciding whether a side attacks first", turns.attacks_first),
        Favourite("attacks-in-go", "counting a side's attacks in one go", turns.attacks_in_go),
        Favourite("cards-to-move", "counting a side's cards to move", turns.cards_to_move),
        Favourite("cards-to-attack", "counting a side's cards to attack", turns.cards_to_attack),
        Favourite("score", "counting a side's score", score),
        Favourite("attack-made", "a unit has declared an attack", make_attack),
        _event(
            "attacked",
            "an attack other than artillery has been resolved",
            land,
            roles=("attacker", "target"),
            moments=_attack,
            words=ROLLED,
            holder=IN_BATTLE,
        ),
        Favourite("damaged", "a unit has taken damage", after_damage, effects=effects.ON_UNITS),
        _event("motive-roll", "a vehicle has made a motive roll", motive_damage, words=NATURAL),
        _event(
            "critical-hit",
            "a unit would suffer a critical hit",
            take_critical,
            moments=_critical_hits,
            effects=(prevent("the critical hit is ignored"), *effects.ON_UNITS),
            words=RESULT,
            before=True,
        ),
        TURN_ENDS,
        turn_over(end_turn, lambda battle: battle.order.turn if battle.order else 1),
    ),
    unit_words=UNIT,
    gone=lambda unit: unit.gone is not None,
    marking=Marking(
        IN_BATTLE,
        TURN_ENDS,
        unit_card,
        unit_dials,
        offers=unit_offers,
        board=board,
        table_dials=table_dials,
        table_offers=table_offers,
        turn_over=end_turn,
    ),
    effects=(*effects.ON_UNITS, *FLOW),
    trials=effects.TRIALS,
    battle_words=BATTLE,
    pair_words=PAIR,
    place_words=PLACE,
    side_words=SIDE,
    words_for={Shot: WORDS, Volley: VOLLEY, Blow: BLOW},
    effects_for={Damage: effects.ON_DAMAGE_VALUE},
    costs=COSTS,
    relations=RELATIONS,
    distance=apart,
    sight=lambda table, battle, one, other: sees(table, battle, one, other.name, other.at),
    bookkeeping=(record,),
    innate=innate,
)
