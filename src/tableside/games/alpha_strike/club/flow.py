"""The effects that make an attack, grant or cancel a move or an attack, or say who goes next."""

from collections.abc import Callable
from typing import Any

from tableside.engine import Refused, Table
from tableside.engine.own_rules import Effect, Use
from tableside.games.alpha_strike.battle import Battle, Phase, record, refuse
from tableside.games.alpha_strike.cards import Damage
from tableside.games.alpha_strike.club.effects import on_unit
from tableside.games.alpha_strike.combat import physical, shots, weapons
from tableside.games.alpha_strike.combat.attack_rolls import Volley, deliver
from tableside.games.alpha_strike.combat.blows import Source
from tableside.games.alpha_strike.combat.shots import Kind, Shot, party
from tableside.games.alpha_strike.end_phase import hurt_at_once
from tableside.games.alpha_strike.turns import give_next_go
from tableside.games.alpha_strike.units import Mode, Unit

Aim = Callable[[Table, Battle, Unit, Unit, Any], tuple[Volley, int]]  # and the overheat


def _attacking(name: str, label: str, phrase: str, aim: Aim) -> Effect:
    """An attack in any phase. One that the rules refuse is skipped, unless a player chose it."""

    def apply(table: Table, battle: Battle, use: Use) -> Battle:
        unit = battle[use.unit]
        try:
            refuse(unit.helpless)
            target = shots.target_of(table, battle, unit, use.target)
            volley, overheat = aim(table, battle, unit, target, use.amount)
        except Refused as refusal:
            if use.pressed:
                raise
            table.note(str(refusal))
            return battle
        early = unit.turn.early or bool(battle.order and battle.order.phase is Phase.MOVEMENT)
        fired = unit.turn.fired or volley.blow.source is not Source.PHYSICAL
        unit = unit.doing(fired=fired, early=early, overheat=unit.turn.overheat + overheat)
        return deliver(table, record(table, battle, unit), volley)

    return Effect(name, label, phrase, apply, on_battle=True)


def _for_so_much(
    table: Table, battle: Battle, unit: Unit, target: Unit, points: int
) -> tuple[Volley, int]:
    band = shots.measure_band(table, battle, unit, target, shots.bands(table, battle))
    weapons.check_arc(table, unit, target)
    shots.check_sight(table, battle, unit, target.name, target.at)
    shot = Shot(Kind.WEAPON, party(table, unit), party(table, target), band, band, "extra")
    shot = shots.survey(table, battle, shot)
    return weapons.bare_volley(table, shot, Damage(points), Source.WEAPON), 0


def _with_own_weapons(
    table: Table, battle: Battle, unit: Unit, target: Unit, _: None
) -> tuple[Volley, int]:
    shot = weapons.aim(table, battle, unit, target)
    overheat = weapons.declare_overheat(table, shot)
    damage = weapons.weapon_damage(table, shot) + weapons.overheat_damage(table, shot, overheat)
    return weapons.volley_of(table, shot, damage), overheat


def _with_a_blow(
    table: Table, battle: Battle, unit: Unit, target: Unit, _: None
) -> tuple[Volley, int]:
    kind = physical.usual_kind(unit.doing(charging=None)) or Kind.STANDARD
    return physical.swing(table, battle, unit, target, kind)[1], 0


def _attack_again(table: Table, use: Use, unit: Unit) -> Unit:
    table.note(f"{unit.name} may attack again.")
    return unit.doing(attack=None, rear_damage=None, finished=False)


def _lose_attack(table: Table, use: Use, unit: Unit) -> Unit:
    table.note(f"{unit.name} makes no more attacks this turn.")
    early = unit.turn.early or not (unit.turn.attack or unit.turn.fired)
    return unit.doing(attack=unit.turn.attack or "lost its attack", early=early, finished=True)


def _move_again(table: Table, use: Use, unit: Unit) -> Unit:
    table.note(f"{unit.name} may move again.")
    return unit.doing(mode=None, charging=None, inches=None)


def _lose_move(table: Table, use: Use, unit: Unit) -> Unit:
    if unit.turn.mode:
        return unit
    table.note(f"{unit.name} stands still this turn.")
    return unit.doing(mode=Mode.STANDSTILL)


def _going_next(name: str, phrase: str, own: bool) -> Effect:
    def apply(table: Table, battle: Battle, use: Use) -> Battle:
        side = battle[use.unit].side if use.unit in battle.units else use.unit
        return give_next_go(table, battle, side if own else battle.opponent(side))

    return Effect(name, phrase.capitalize(), phrase, apply, on_battle=True)


FLOW = (
    _attacking(
        "attack",
        "Make an attack of so much damage",
        "{who} makes a weapon attack of {number} damage on {target}",
        _for_so_much,
    ),
    _attacking(
        "fire", "Fire its weapons", "{who} fires its weapons at {target}", _with_own_weapons
    ),
    _attacking(
        "strike",
        "Make a physical attack",
        "{who} makes a physical attack on {target}",
        _with_a_blow,
    ),
    Effect(
        "hurt-at-once",
        "Make damage take effect at once",
        "the damage on {who} takes effect at once",
        lambda table, battle, use: hurt_at_once(table, battle, use.unit),
        on_battle=True,
    ),
    on_unit("attack-again", "Grant another attack", "{who} may attack again", _attack_again, True),
    on_unit(
        "lose-attack", "Cancel its attack", "{who} attacks no more this turn", _lose_attack, True
    ),
    on_unit("move-again", "Grant another move", "{who} may move again", _move_again),
    on_unit("lose-move", "Cancel its move", "{who} stands still, if yet to move", _lose_move),
    _going_next("go-next", "its side goes next", own=True),
    _going_next("pass", "the other side goes next", own=False),
)
