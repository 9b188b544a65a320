"""Fire from off the table: the opening bombardment, barrages and air strikes."""

from math import dist
from typing import Literal

from tableside.engine import (
    D6,
    Amounts,
    Choice,
    DiceExpression,
    Fact,
    Refused,
    Roll,
    RollChart,
    Score,
    Table,
    UnitId,
    Value,
    action,
    query,
    rule,
)
from tableside.engine.core.dice import KeepSome, Total
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.armament import Arm
from tableside.games.bolt_action.battle import Battle, Order, Strike, Unit
from tableside.games.bolt_action.cards import Card
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.flak import drives_off
from tableside.games.bolt_action.gunnery import NOTHING, Burst, effect_of
from tableside.games.bolt_action.hits import resolve
from tableside.games.bolt_action.losses import add_pins
from tableside.games.bolt_action.orders import SCENARIO, allowed_orders, cannot_be_ordered
from tableside.games.bolt_action.shooting import mark_of, take_harm
from tableside.games.bolt_action.sighting import (
    FAR,
    UNDER_STRAY_SHELL,
    men_under_template,
    sees_point,
)
from tableside.games.bolt_action.smoke import SUPPORT_DICE, moved_by_opponent
from tableside.games.bolt_action.volleys import Shooting, Volley
from tableside.games.bolt_action.weapons import ONE, WEAPONS, Weapon
from tableside.geometry.plane import Point


class Shelling(Value):
    """What a bombardment or a barrage does to one unit."""

    pins: DiceExpression
    shell: str | None = None  # the weapon whose shell hits the unit

    def __str__(self) -> str:
        pins = [f"{self.pins} pin{'s' * (self.pins != ONE)}"] if self.pins.most else []
        shell = [f"a {self.shell.replace('-', ' ')} hit"] if self.shell else []
        return " and ".join(pins + shell) or "No effect"


BOMBARDMENT: RollChart[Shelling] = RollChart(chart_file("scenario"), "bombardment", Shelling)
BARRAGE: RollChart[Shelling] = RollChart(chart_file("scenario"), "barrage", Shelling)
ARRIVAL: RollChart[str] = RollChart(
    chart_file("scenario"), "support-arrival", Literal["astray", "delayed", "arrives"]
)
AIRCRAFT = Amounts(chart_file("terrain"), "aircraft")

CAUGHT: Fact[tuple[str, ...]] = Fact(
    "caught", "Units caught", tuple[UnitId, ...], (), many=True, ahead=False
)
STRAY_TARGET = Choice("stray_target", "The pilot errs. Pick his target", UnitId, "", ahead=False)
AIR_HITS = Fact(
    "air_hits",
    "Hits by the aircraft on {last}",
    int,
    0,
    {n: str(n) for n in range(19)},
    ahead=False,
)
AIR_PEN = Fact(
    "air_pen", "Pen of the aircraft's hits", int, 0, {n: f"+{n}" for n in range(8)}, ahead=False
)

OFF_TABLE = Unit("Off-table fire", "", Card("Off-table fire"), 1)


class Call(Value):
    """The parameters of calling support."""

    unit: UnitId
    target: UnitId | None = None  # for an air strike
    at: Point | None = None  # for a barrage, on a map


@query
def strikes_allowed(table: Table, observer: Unit) -> int:
    """How many times in a game an observer may call support."""
    return 1


def cannot_call(table: Table, battle: Battle, unit: UnitId) -> str | None:
    """Why a unit cannot call support now, or None if it can."""
    observer = battle[unit]
    if not (observer.is_observer and observer.on_table):
        return f"{unit} cannot call support: that takes an observer on the table."
    if observer.has_called_strike:
        which = "last" if observer.strikes_called > 1 else "one"
        return f"{unit} already called the {which} strike of the game."
    if any(strike.observer == unit for strike in battle.strikes):
        return f"{unit} must wait for its last strike to arrive."
    return table.quietly(allowed_orders, battle, unit).barred.get(Order.FIRE)


@action
def call_support(table: Table, battle: Battle, call: Call) -> Battle:
    """Once a game, on Fire, an observer marks a point for a barrage or a unit for an air strike."""
    unit = call.unit
    if reason := cannot_be_ordered(battle, unit) or cannot_call(table, battle, unit):
        raise Refused(reason)
    by_air = battle[unit].has("air-observer") and call.target is not None
    if not (by_air or battle[unit].has("artillery-observer")):
        raise Refused(f"{unit} must mark a unit for the air strike. Add `target`.")
    if by_air and call.target and battle[call.target].hidden:
        raise Refused(f"{unit} cannot mark {call.target}, which is hidden.")
    mark = battle[call.target].at if by_air and call.target else call.at
    if battle.ground and not sees_point(table, battle, battle[unit].at, mark):
        raise Refused(f"{unit} must mark {'a unit' if by_air else 'a point'} that it can see.")
    activation = activate(table, battle, unit, Order.FIRE)
    battle = activation.battle
    if not (activation.obeyed and battle[unit].on_table):
        return battle
    table.note(f"{unit} marked {call.target if by_air else 'a point: place a marker'}.")
    strike = Strike(battle[unit].side, unit, call.target if by_air else None, call.at)
    called = battle[unit].strikes_called + 1
    spent = called >= strikes_allowed(table, battle[unit])
    battle = battle.change(unit, strikes_called=called, has_called_strike=spent)
    return battle.but(strikes=(*battle.strikes, strike))


@rule
def bring_in(table: Table, battle: Battle, strike: Strike) -> Battle:
    """At the start of each turn, roll for support that has been called."""
    arrival = ARRIVAL.roll(table, f"Support called by {strike.observer}")
    if arrival == "delayed":
        table.note("The support was delayed.")
        return battle
    battle = battle.but(strikes=tuple(each for each in battle.strikes if each != strike))
    opponent = battle.opponent(strike.side)
    if strike.target is None:
        observer, at = battle[strike.observer], strike.at
        if arrival == "astray":
            inches = barrage_stray(table)
            table.note(f"{opponent} may move the marker up to {inches}″.")
            at = at and moved_by_opponent(table, battle, observer, at, inches, "the barrage")
        reach = barrage_falls(table, observer)
        caught = _caught(table, battle, f"Units within {reach}″ of the barrage marker", at, reach)
        return _shell_units(table, battle, BARRAGE, caught)
    target, present = strike.target, _present(battle)
    if arrival == "astray" and present:
        target = table.choose(STRAY_TARGET, opponent, options=present, default=target)
    if target not in present:
        table.note(f"The aircraft found no sign of {target}.")
        return battle
    if drives_off(table, battle, strike.side):
        table.note("Flak drove off the aircraft.")
        return battle
    return air_strike(table, battle, target)


@rule
def barrage_stray(table: Table) -> int:
    """How many inches the opponent may move a barrage that goes astray."""
    return SUPPORT_DICE.roll(table, "barrage-stray", "How far the barrage strays")


@query
def barrage_rolls(table: Table, observer: Unit) -> int:
    """How many times an observer rolls for a barrage's reach, keeping the highest."""
    return 1


@rule
def barrage_falls(table: Table, observer: Unit) -> int:
    """The reach of an observer's barrage: the best of its rolls."""
    return max(barrage_reach(table) for _ in range(max(barrage_rolls(table, observer), 1)))


@rule
def barrage_reach(table: Table) -> int:
    """How many inches from its marker a barrage reaches."""
    return SUPPORT_DICE.roll(table, "barrage-reach", "Reach of the barrage")


@rule
def air_strike(table: Table, battle: Battle, target: UnitId) -> Battle:
    """An air strike gives its target {support-dice.air-strike-pins:pin/pins}, and
    {support-dice.air-strike-near:pin/pins} to each other unit within {scenario.air-strike-reach}″.
    The players roll its own hits."""
    reach = SCENARIO(table, "air-strike-reach")
    wording = f"Other units within {reach}″ of {target}"
    near = _caught(table, battle, wording, battle[target].at, reach, but=target)
    return strafe(table, table.fold(near_air_strike, battle, near), target)


@rule
def near_air_strike(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """What an air strike does to a unit near its target."""
    pins = SUPPORT_DICE.roll(table, "air-strike-near", f"Pins on {unit}")
    return add_pins(table, battle, unit, pins)


@rule
def strafe(table: Table, battle: Battle, target: UnitId) -> Battle:
    """What an air strike does to its target."""
    pins = SUPPORT_DICE.roll(table, "air-strike-pins", f"Pins on {target} from the air")
    battle = add_pins(table, battle, target, pins)
    if not (battle[target].alive and (hits := _of_aircraft(table, battle, AIR_HITS, target))):
        return battle
    pen = _of_aircraft(table, battle, AIR_PEN, target)
    guns = Weapon(label="aircraft", pen=pen, shaped_charge=True)
    volley = Volley(OFF_TABLE.name, target, Arm("aircraft", guns, hits), FAR, indirect=True)
    return land_hits(table, battle, volley)


def _of_aircraft(table: Table, battle: Battle, fact: Fact[int], target: UnitId) -> int:
    """An aircraft's hits or Pen: as the players say, or on a map from the chart."""
    known = None
    if battle.ground:
        table.assume("On screen, every aircraft has the same hits and Pen")
        known = AIRCRAFT.roll(table, fact.key.removeprefix("air_"), fact.prompt.format(last=target))
    return table.measure(fact, target, known=known)


@rule
def bombard(table: Table, battle: Battle, side: str) -> Battle:
    """On a {scenario.bombardment}+, an opening bombardment falls on every enemy on the table."""
    if not table.passes(SCENARIO(table, "bombardment"), f"Opening bombardment by {side}"):
        table.note("The bombardment did not arrive.")
        return battle
    targets = [unit.name for unit in battle.living(battle.opponent(side)) if unit.on_table]
    dice = max([1, *(bombardment_dice(table, unit) for unit in battle.living(side))])
    return _shell_units(table, battle, BOMBARDMENT, tuple(targets), dice)


@query
def bombardment_dice(table: Table, unit: Unit) -> int:
    """How many dice a unit's side rolls for each target of a bombardment, keeping the highest."""
    return 1


def _shell_units(
    table: Table,
    battle: Battle,
    chart: RollChart[Shelling],
    units: tuple[UnitId, ...],
    dice: int = 1,
) -> Battle:
    each = KeepSome(Total(dice)) if dice > 1 else D6
    totals = table.together([Roll(each, f"Shelling of {unit}") for unit in units])
    falls = [(unit, chart.at(table, total)) for unit, total in zip(units, totals, strict=True)]
    return table.fold(_shelled, battle, falls)


@rule
def _shelled(table: Table, battle: Battle, fall: tuple[UnitId, Shelling]) -> Battle:
    unit, shelling = fall
    battle = add_pins(table, battle, unit, table.roll(shelling.pins, f"Pins on {unit}"))
    if not (shelling.shell in WEAPONS.rows(table) and shelling.shell and battle[unit].on_table):
        return battle
    table.note(f"{unit} took a direct hit.")
    weapon = WEAPONS.row(table, shelling.shell)
    men = men_under_template(
        table, battle, OFF_TABLE.name, battle[unit], weapon.he, UNDER_STRAY_SHELL
    )
    volley = Volley(OFF_TABLE.name, unit, Arm(shelling.shell, weapon, 1), FAR, indirect=True)
    return land_hits(table, battle, volley.but(explosive=bool(weapon.he), under_template=men))


def land_hits(table: Table, battle: Battle, volley: Volley) -> Battle:
    """Hits that need no roll and allow no save, and whose pins are counted apart."""
    shot = Shooting(OFF_TABLE, battle[volley.target], volley)
    effect = effect_of(table, shot).but(save=None, pins=NOTHING, lobbed_by=None)
    bursts = (Burst(volley.by, volley.arm.weapon.label, volley.arm.count, Score(1), effect),)
    harm = resolve(table, mark_of(table, battle, volley.target, bursts), bursts)
    return take_harm(table, battle, volley.target, harm)


def _present(battle: Battle) -> dict[str, str]:
    return {unit.name: unit.name for unit in battle.living() if unit.on_table}


def _caught(
    table: Table, battle: Battle, wording: str, at: Point | None, reach: float, but: str = ""
) -> tuple[UnitId, ...]:
    options, known = {name: name for name in _present(battle) if name != but}, None
    if battle.ground and at:
        known = tuple(name for name in options if dist(battle[name].at or at, at) <= reach)
    return table.measure(CAUGHT, options=options, wording=wording, known=known)
