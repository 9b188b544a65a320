"""An armoured platoon's command vehicle and mandatory vehicle act as one core, on one die."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tableside.engine import HouseRule, Kept, Options, Review, Table, UnitId, option
from tableside.games.bolt_action.aiming import may_shoot
from tableside.games.bolt_action.armament import carried
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.cards import Role
from tableside.games.bolt_action.house_rules.shared_die import Group, mandatory_first, share_one_die
from tableside.games.bolt_action.leaders import Rank
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.morale import Purpose, leadership
from tableside.games.bolt_action.mustering import inspect
from tableside.games.bolt_action.selectors import commander, platoons, slot


class _PlatoonOptions(Options):
    rout: Literal["all", "hit"] = option(
        "all",
        "When shared pins rout the core",
        words={"all": "Both vehicles are lost", "hit": "Only the vehicle hit is lost"},
    )
    shoot_on_run: bool = option(True, "An immobilised vehicle may shoot while its partner Runs")
    command_bonus: Literal["within-reach", "always"] = option(
        "within-reach",
        "The core's test has the command bonus",
        words={
            "within-reach": "Only while all of it is within reach of a command vehicle",
            "always": "Always, while its own command vehicle lives",
        },
    )


armoured_platoons = HouseRule(
    "armoured-platoons",
    title="Armoured platoons",
    summary="A platoon's command vehicle and mandatory vehicle share one die and their pins.",
    options=_PlatoonOptions,
)

CORE: Kept[Group] = Kept("core", Group, ())


def _core_of(table: Table, platoon: list[Unit]) -> Sequence[Unit]:
    """The command vehicle, and the vehicle named mandatory or else the first with no role."""
    vehicles = [unit for unit in platoon if slot(table, unit) in ("command-vehicle", "vehicle")]
    command = commander(vehicles)
    mandatory = mandatory_first([unit for unit in vehicles if unit is not command])
    return (command, mandatory[0]) if command and mandatory else ()


@armoured_platoons.adjusts(inspect)
def check_platoons(table: Table, review: Review, battle: Battle) -> Review:
    """A platoon's command vehicle and one mandatory vehicle are its core.

    Its other vehicles are optional, and keep their own dice and pins.
    """
    faults = (f for platoon in platoons(battle.units.values()) for f in _faults(table, platoon))
    return review.but(warnings=(*review.warnings, *faults))


def _faults(table: Table, platoon: list[Unit]) -> Iterator[str]:
    command = commander(platoon)
    if not (command and command.is_vehicle):
        return
    for unit in platoon:
        has_gun = any(arm.weapon.pen or arm.weapon.he for arm in carried(table, unit))
        if not (unit.is_vehicle and (unit.is_armoured or has_gun)) or unit.card.transport:
            yield (
                f"{unit.name} cannot be in an armoured platoon, which takes tanks, tank "
                "destroyers, assault, self-propelled and anti-aircraft guns, and armoured cars."
            )
    have_the_rule = [unit.name for unit in platoon if unit.has("command-vehicle")]
    if have_the_rule and not command.has("command-vehicle"):
        yield f"{command.name} must pay to command, though the rule is on {have_the_rule[0]}."
    if sum(unit.card.role is Role.MANDATORY for unit in platoon) > 1:
        yield f"{command.card.platoon} has several mandatory vehicles: the first joins the core."


SHARED = share_one_die(armoured_platoons, CORE, "Core", _core_of)


@armoured_platoons.intercepts(leadership)
def command_bonus(
    table: Table,
    proceed: Callable[[Battle, UnitId, Purpose], Rank | None],
    battle: Battle,
    unit: UnitId,
    purpose: Purpose,
) -> Rank | None:
    """The core's order test has the command bonus {command_bonus}.

    A burning vehicle checks alone.
    """
    always = armoured_platoons.options(table).command_bonus == "always"
    if purpose is Purpose.CHECK or always:
        return proceed(battle, unit, purpose)
    leaders = [proceed(battle, name, purpose) for name in acts_together(table, battle, unit)]
    return leaders[0] if all(leaders) else None


@armoured_platoons.adjusts(may_shoot)
def left_behind(table: Table, may: bool, battle: Battle, unit: UnitId, order: Order) -> bool:
    """An immobilised vehicle stays put and can still shoot while its partner moves."""
    stranded = order is Order.RUN and battle[unit].immobilised and bool(CORE.of(battle[unit]))
    return may or (stranded and armoured_platoons.options(table).shoot_on_run)


armoured_platoons.step("Form the platoon", check_platoons)
armoured_platoons.step("Order the core", *SHARED.orders, command_bonus)
armoured_platoons.step("Shoot", "Each vehicle fires its own weapons, at any target.", left_behind)
armoured_platoons.step("Pins on the core", *SHARED.pins)
armoured_platoons.step("Damage to the core", *SHARED.losses)
