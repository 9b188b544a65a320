"""Who may act, and the command points that it costs."""

from collections.abc import Callable
from typing import Any

from tableside.engine import Refused, Table, query
from tableside.games.assault.battle import Battle, Command, Phase
from tableside.games.assault.ground import NUMBERS
from tableside.games.assault.units import Morale, Unit


def refusal(check: Callable[..., object], *args: Any) -> str | None:
    """The reason for which `check(*args)` raises `Refused`, or None if it does not."""
    try:
        check(*args)
    except Refused as reason:
        return str(reason)
    return None


def check_play_goes_on(battle: Battle, who: str) -> None:
    """Refuse if the battle is over, or is waiting for an attack's dice."""
    if battle.result:
        raise Refused(f"{who} can do no more: the battle is over.")
    if battle.turn and battle.turn.resolving:
        raise Refused(f"{who} must wait until {battle.turn.resolving} is resolved.")


def check_phase(battle: Battle, who: str, *phases: Phase) -> None:
    """Refuse unless it is one of these phases, or the battle has none."""
    check_play_goes_on(battle, who)
    if battle.turn and battle.turn.phase not in phases:
        names = " or ".join(phase.title() for phase in phases)
        raise Refused(f"{who} can do that only in the {names} Phase.")


def check_side_to_act(battle: Battle, side: str, who: str, *phases: Phase) -> None:
    """Refuse unless it is this side's move in one of these phases, with no unit still active."""
    check_phase(battle, who, *phases)
    if battle.turn and battle.turn.active:
        raise Refused(f"{who} must wait for {battle.turn.active} to finish.")
    if battle.turn and battle.turn.to_act != side:
        raise Refused(f"{who} must wait: it is {battle.turn.to_act}'s move.")


def check_present(battle: Battle, unit: Unit) -> None:
    """Refuse a unit that is eliminated, or is not yet on the map."""
    if not battle.in_play(unit):
        why = "after being destroyed" if unit.gone else "before being set up on the map"
        raise Refused(f"{unit.name} can do nothing {why}.")


def check_steady(battle: Battle, unit: Unit) -> None:
    """Refuse a unit that is not in play, or has a morale marker."""
    check_present(battle, unit)
    if unit.morale is not Morale.STEADY:
        state = "Suppressed" if unit.morale is Morale.SUPPRESSED else "in Fallback"
        raise Refused(f"{unit.name} cannot act while {state}.")


@query
def check_fresh(table: Table, battle: Battle, unit: Unit) -> None:
    """A unit is activated once a turn, and not at all under a morale marker."""
    check_steady(battle, unit)
    if unit.marker:
        raise Refused(f"{unit.name} cannot act, having already been activated this turn.")


@query
def pay(table: Table, battle: Battle, unit: Unit) -> Battle:
    """An activation or a reaction costs a command point: its type's, or else one from reserve."""
    check_fresh(table, battle, unit)
    command = command_of(battle, unit.side)
    if not command:
        return battle
    kind = unit.card.type
    if left := command.allotted.get(kind):
        allotted = command.allotted.set(kind, left - 1)
        return with_command(battle, unit.side, command.but(allotted=allotted))
    if not command.reserve:
        raise Refused(f"No command point is left for {unit.name}.")
    return with_command(battle, unit.side, command.but(reserve=command.reserve - 1))


def activate(table: Table, battle: Battle, unit: Unit, *phases: Phase) -> Battle:
    """Begin an activation, or refuse it."""
    check_present(battle, unit)
    check_side_to_act(battle, unit.side, unit.name, *phases)
    return pay(table, battle, unit).with_turn(exposed=())


def declare(table: Table, battle: Battle, what: str) -> Battle:
    """Commit what an attack has cost. Nobody else acts until `what` has had its dice.

    The battle that comes back includes any corrections made while it waited.
    """
    return table.commit(battle.with_turn(resolving=what)).with_turn(resolving=None)


@query
def hand_over(table: Table, battle: Battle, side: str) -> Battle:
    """After an activation it is the other side's move, unless it has passed for good."""
    if not battle.turn:
        return battle
    other = battle.opponent(side)
    to_act = side if other in battle.turn.done else other
    return battle.with_turn(to_act=to_act, passes=0, active=None, march=None)


def command_of(battle: Battle, side: str) -> Command | None:
    """A side's command points, or None if it plays without."""
    return battle.turn.commands.get(side) if battle.turn else None


def with_command(battle: Battle, side: str, command: Command) -> Battle:
    """The battle with a side's command points replaced."""
    assert battle.turn
    return battle.with_turn(commands=battle.turn.commands.set(side, command))


@query
def muster(table: Table, battle: Battle, side: str, pool: int) -> Command:
    """Each unit lost, trucks apart, takes a point from the pool, down to {numbers.smallest-pool}.
    Of the pool, {numbers.reserve} are held in reserve."""
    own = (unit for unit in battle.units.values() if unit.side == side)
    lost = sum(unit.gone and "truck" not in unit.card.traits for unit in own)
    points = max(pool - lost, min(pool, NUMBERS(table, "smallest-pool")))
    reserve = min(points, NUMBERS(table, "reserve"))
    return Command(pool, reserve, points - reserve)
