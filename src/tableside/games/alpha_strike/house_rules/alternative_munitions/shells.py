"""Artillery's munitions."""

from collections.abc import Callable

from tableside.engine import TWO_D6, Score, Successes, Table
from tableside.games.alpha_strike.battle import Battle, refuse
from tableside.games.alpha_strike.cards import UnitType
from tableside.games.alpha_strike.combat import artillery, blasts, weapons
from tableside.games.alpha_strike.combat.artillery import Barrage
from tableside.games.alpha_strike.combat.blasts import Aim, Caught, Impact
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.damage import roll_minimal, strike
from tableside.games.alpha_strike.combat.shells import Shell
from tableside.games.alpha_strike.house_rules.alternative_munitions import (
    alternative_munitions,
    loading,
    missiles,
)
from tableside.games.alpha_strike.house_rules.alternative_munitions.loading import (
    FIRING,
    NUMBERS,
    Procedure,
)

_WIDE = 3  # the radius of the 6″ template
_HARMLESS = (Procedure.SMOKE, Procedure.MINES, Procedure.TEMPLATE)


def _procedure(table: Table, battle: Battle, aim: Aim) -> Procedure:
    munition = aim.firer in battle.units and loading.in_flight(table, battle[aim.firer])
    return munition.effect if munition else Procedure.NONE


@alternative_munitions.intercepts(artillery.artillery)
def _declare(
    table: Table, proceed: Callable[[Battle, Barrage], Battle], battle: Battle, fire: Barrage
) -> Battle:
    unit = battle[fire.unit]
    gun = fire.gun.upper() or next(iter(weapons.unfired_artillery(unit)), "")
    ways = loading.choices(loading.carried(table, unit), lambda code: int(code == gun))
    if (firing := loading.declare(table, unit, ways)) is None:
        return proceed(battle, fire)
    munition = loading.MUNITIONS.row(table, firing.munition)
    painted = fire.target and missiles.PAINTED.of(battle[fire.target])
    if munition.effect is Procedure.GUIDED and not painted:
        refuse(f"{unit.name} can aim {munition.label} only at a unit that TAG has hit this turn.")
    table.note(f"{unit.name} loaded {munition.label}.")
    return loading.unloaded(proceed(battle.put(FIRING.set(unit, firing)), fire), unit.name)


@alternative_munitions.intercepts(blasts.burst)
def _burst(
    table: Table,
    proceed: Callable[[Battle, Shell, Aim, Score], Battle],
    battle: Battle,
    shell: Shell,
    aim: Aim,
    need: Score,
) -> Battle:
    procedure = _procedure(table, battle, aim)
    if procedure is Procedure.GUIDED:
        return _home(table, battle, shell, aim)
    if procedure not in _HARMLESS:
        return proceed(
            battle, _cluster(shell) if procedure is Procedure.CLUSTER else shell, aim, need
        )
    at = blasts.impact_of(table, battle, aim, need, shell.scatter).at
    if procedure is Procedure.SMOKE:
        return missiles.smoke(table, battle, True, at)
    if procedure is Procedure.MINES:
        return missiles.mines(table, battle, NUMBERS(table, "shell-mines"), at)
    table.note("Place its template there.")
    return battle


def _cluster(shell: Shell) -> Shell:
    inner = shell.damage.stepped_down()
    if shell.splash:
        return shell.but(damage=inner, splash=shell.splash.stepped_down())
    half = inner.stepped_down() if inner.points == 1 else inner.halved()
    return shell.but(damage=inner, splash=half, radius=_WIDE if half else shell.radius)


def _home(table: Table, battle: Battle, shell: Shell, aim: Aim) -> Battle:
    need = Score(NUMBERS(table, "homing"), "Guided")
    if not table.attempt(Successes(1, need.value, TWO_D6), f"{aim.firer} to hit {aim.name}", need):
        return battle
    points = roll_minimal(table, shell.damage, aim.target)
    return strike(table, battle, aim.target, Blow(points, Source.AREA))


@alternative_munitions.adjusts(blasts.catch)
def _only_infantry(
    table: Table, caught: tuple[Caught, ...], battle: Battle, shell: Shell, aim: Aim, impact: Impact
) -> tuple[Caught, ...]:
    if _procedure(table, battle, aim) is not Procedure.FLECHETTE:
        return caught
    soft = (each for each in caught if battle[each.unit].card.type is UnitType.CI)
    return tuple(each.but(damage=each.damage + each.damage) for each in soft)
