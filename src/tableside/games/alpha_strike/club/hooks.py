"""Where a club's own rules can act in Alpha Strike, and what they can do there."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tableside.engine import TWO_D6, Successes, Table, Vocabulary
from tableside.engine.own_rules import (
    D6_ROLL,
    MARK,
    RE_ROLL,
    REMIND,
    UNMARK,
    Effect,
    Event,
    Figure,
    Holder,
    Hooks,
    Marking,
    Moment,
    Trial,
    Use,
    modifier,
    prevent,
    turn_over,
)
from tableside.games.alpha_strike.battle import Battle, record
from tableside.games.alpha_strike.cards import Damage
from tableside.games.alpha_strike.club.words import UNIT
from tableside.games.alpha_strike.combat.attack_rolls import Outcome, Volley, land
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.criticals import (
    Critical,
    critical_roll,
    motive_damage,
    take_critical,
)
from tableside.games.alpha_strike.combat.damage import after_damage, incoming_damage, suffer
from tableside.games.alpha_strike.combat.physical import physical_damage
from tableside.games.alpha_strike.combat.shots import Shot, why_not_attack
from tableside.games.alpha_strike.combat.target_numbers import WORDS, skill_for, target_number
from tableside.games.alpha_strike.combat.weapons import weapon_damage
from tableside.games.alpha_strike.end_phase import end_turn, end_unit_turn
from tableside.games.alpha_strike.profiles import Profile, effective_card
from tableside.games.alpha_strike.units import SHUTDOWN, Unit
from tableside.games.alpha_strike.views.board import unit_card
from tableside.games.alpha_strike.views.dials import unit_dials

IN_BATTLE: Holder[Battle] = Holder(Battle.__getitem__, record)

BLOW: Vocabulary[Blow] = Vocabulary()
BLOW.add("damage", "the damage", lambda _, blow: blow.points)
BLOW.add("source", "the source [is|is not] {value}", lambda _, blow: blow.source, Source)
BLOW.add("rear", "it [comes|does not come] from the rear", lambda _, blow: blow.rear)
ROLLED: Vocabulary[Outcome] = Vocabulary()
ROLLED.add("hit", "the attack [hit|missed]", lambda _, outcome: outcome.hit)
ROLLED.add("twelve", "the roll [was|was not] a natural 12", lambda _, outcome: outcome.twelve)
ROLLED.add("damage", "the damage before defences", lambda _, outcome: outcome.points)
NATURAL: Vocabulary[int] = Vocabulary()
NATURAL.add("natural", "the natural roll", lambda _, roll: roll)
RESULT: Vocabulary[Critical] = Vocabulary()
RESULT.add("result", "the result [is|is not] {value}", lambda _, result: result, Critical)


def _on_unit(name: str, label: str, phrase: str, do: Callable[[Table, Use, Unit], Unit]) -> Effect:
    def apply(table: Table, state: Any, use: Use) -> Any:
        return use.change(table, state, lambda unit: unit if unit.doomed else do(table, use, unit))

    return Effect(name, label, phrase, apply)


def _damage(table: Table, use: Use, unit: Unit) -> Unit:
    return suffer(table, unit, Blow(use.rolled(table), Source.SELF))


def _heat(table: Table, use: Use, unit: Unit) -> Unit:
    """It is no attack's heat, so it has no limit. A unit with no heat scale takes it as damage."""
    heat = use.rolled(table)
    if not (heat and unit.card.is_mech):
        return suffer(table, unit, Blow(heat, Source.SELF))
    table.note(f"{unit.name} took {heat} heat.")
    return unit.doing(outside_heat=min(SHUTDOWN, unit.turn.outside_heat + heat))


def _critical(table: Table, use: Use, unit: Unit) -> Unit:
    return unit if unit.card.is_infantry else critical_roll(table, unit, use.title)


def _destroy(table: Table, use: Use, unit: Unit) -> Unit:
    table.note(f"{unit.name}: destroyed.")
    return unit.wrecked()


def _skill_roll(table: Table, state: Any, use: Use) -> bool:
    need = skill_for(table, use.holder.get(state, use.unit), "test").plus(-use.amount, use.title)
    dice = Successes(1, need.value, TWO_D6)
    return bool(table.attempt(dice, f"{use.title}: skill roll for {use.unit}", need))


def _shot(table: Table, shot: Shot) -> Moment:
    return Moment((shot.attacker.unit, shot.target and shot.target.unit), shot)


def _alone(table: Table, unit: Unit, detail: Any = None) -> Moment:
    return Moment((unit,), detail)


def _once(table: Table, unit: Unit, detail: Any = None) -> list[Moment]:
    return [Moment((unit,), detail)]


def _critical_hits(table: Table, unit: Unit, result: Critical) -> list[Moment]:
    return [] if result is Critical.NONE else _once(table, unit, result)


def _attack(table: Table, battle: Battle, volley: Volley, outcome: Outcome) -> list[Moment]:
    return [Moment((battle[volley.attacker], battle[volley.target]), outcome)]


def _sped(profile: Profile, inches: int = 0, tmm: int = 0) -> Profile:
    """A unit gains no way of moving that it lacks."""
    if profile.immobile:
        return profile
    sped = profile.slowed(-inches, -tmm)
    return sped.but(ground=profile.ground and sped.ground, jump=profile.jump and sped.jump)


def _more(damage: Damage, points: int) -> Damage:
    return damage + Damage(points) if points >= 0 else damage.less(-points)


_ON_UNITS = (
    _on_unit("damage", "Deal damage", "{who} takes {dice} damage", _damage),
    _on_unit("heat", "Add heat", "{who} takes {dice} heat", _heat),
    _on_unit("critical-roll", "Roll for a critical hit", "{who} takes a critical roll", _critical),
    _on_unit("destroy", "Destroy", "{who} is destroyed", _destroy),
    MARK,
    UNMARK,
    REMIND,
)
_DAMAGE_VALUE = (
    Effect("add", "Add or take away", "add {signed}", lambda _, was, use: _more(was, use.amount)),
    Effect("set", "Change it to", "make it {number}", lambda _, was, use: Damage(use.amount)),
)
_DAMAGE_TAKEN = (
    Effect("set", "Change it to", "make it {dice}", lambda table, was, use: use.rolled(table)),
    Effect("add", "Add to it", "add {dice}", lambda table, was, use: was + use.rolled(table)),
    Effect(
        "reduce",
        "Reduce it",
        "take off {dice}",
        lambda table, was, use: max(0, was - use.rolled(table)),
    ),
)
_MOVE = (
    Effect(
        "add", "Change its move", "add {signed}″ to its move", lambda _, p, u: _sped(p, u.amount)
    ),
    Effect(
        "tmm", "Change its TMM", "add {signed} to its TMM", lambda _, p, u: _sped(p, 0, u.amount)
    ),
)
_NO_ATTACK = Effect(
    "forbid",
    "It cannot attack",
    "it cannot attack",
    lambda _, reason, use: reason or f"{use.title}: {use.unit} cannot attack.",
)

_of_shot = partial(Figure, roles=("attacker", "target"), moment=_shot, words=WORDS)
_of_unit = partial(Figure, roles=("unit",), moment=_alone)
_event = partial(
    Event,
    roles=("unit",),
    moments=_once,
    effects=_ON_UNITS,
    trials=(Trial("skill-roll", "a 2D6 roll against its skill", _skill_roll), D6_ROLL),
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
            effects=_DAMAGE_VALUE,
        ),
        _of_shot(
            "physical-damage",
            "counting a physical attack's damage",
            physical_damage,
            effects=_DAMAGE_VALUE,
        ),
        _of_unit(
            "damage-taken",
            "counting the damage that reaches a unit",
            incoming_damage,
            effects=_DAMAGE_TAKEN,
            words=BLOW,
            part="blow.points",
        ),
        _of_unit("move", "reading a unit's move and TMM", effective_card, effects=_MOVE),
        _of_unit(
            "may-attack",
            "deciding whether a unit may attack",
            why_not_attack,
            moment=lambda table, battle, unit: Moment((unit,)),
            effects=(_NO_ATTACK,),
        ),
        _event(
            "attacked",
            "an attack other than artillery has been resolved",
            land,
            roles=("attacker", "target"),
            moments=_attack,
            words=ROLLED,
            holder=IN_BATTLE,
        ),
        _event("damaged", "a unit has taken damage", after_damage, words=BLOW),
        _event("motive-roll", "a vehicle has made a motive roll", motive_damage, words=NATURAL),
        _event(
            "critical-hit",
            "a unit would suffer a critical hit",
            take_critical,
            moments=_critical_hits,
            effects=(prevent("the critical hit is ignored"), *_ON_UNITS),
            words=RESULT,
            before=True,
        ),
        TURN_ENDS,
        turn_over(end_turn, lambda battle: battle.order.turn if battle.order else 1),
    ),
    unit_words=UNIT,
    gone=lambda unit: unit.gone is not None,
    marking=Marking(IN_BATTLE, TURN_ENDS, unit_card, unit_dials),
)
