"""Declaring fire: who shoots what at whom. All of it is settled before any dice are rolled."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from tableside.engine import YES_NO, Choice, FrozenMap, Refused, Table, UnitId, Value, query
from tableside.errors import unknown
from tableside.games.bolt_action.armament import Arm, carried, fireable, is_launcher, manned
from tableside.games.bolt_action.battle import Battle, Order, Shell, Unit
from tableside.games.bolt_action.indirect import choose_spotter, keep_spotter
from tableside.games.bolt_action.launchers import salvo
from tableside.games.bolt_action.markers import acts_together
from tableside.games.bolt_action.mixed_ranges import men_apart, shared_out
from tableside.games.bolt_action.sighting import (
    LINE_OF_SIGHT,
    UNDER_STRAY_SHELL,
    UNDER_TEMPLATE,
    Inches,
    has_sight,
    measure_range,
    measure_sight,
    measure_target,
)
from tableside.games.bolt_action.views.text import missing
from tableside.games.bolt_action.volleys import Volley
from tableside.games.bolt_action.weapon_choices import either_way, pooled, within_limit

HOLD_FIRE = "hold-fire"

FIRES_AT = Choice("fires_at", "Target for {0}", str, HOLD_FIRE)
WEAPON_AT = Choice("weapon_at", "Target for the {0} of {1}", str, HOLD_FIRE, minor=True)
COAXIAL = Choice("coaxial", "{0}: turret MG instead of the main gun?", bool, False, YES_NO)
SHELL = Choice(
    "shell",
    "Shell for {0}",
    Shell,
    Shell.ANTI_TANK,
    {Shell.ANTI_TANK: "Anti-tank", Shell.HE: "HE"},
    aimed=True,
)
INDIRECT = Choice("indirect", "{0}: fire indirectly?", bool, False, YES_NO, aimed=True)
SCOPE = Choice("scope", "{0}: use the scope?", bool, True, YES_NO, aimed=True)

_SHOOTING = (Order.FIRE, Order.ADVANCE, Order.AMBUSH)


class Shot(Value):
    """One unit, or one of its weapons, at one target."""

    target: UnitId
    by: UnitId | None = None  # by default, the unit given the order
    weapon: str | None = None
    men: Annotated[int, Field(ge=1)] | None = None  # only so many of those with the weapon,
    inches: Inches | None = None  # who are at this range, and not at their unit's


@query
def may_shoot(table: Table, battle: Battle, unit: UnitId, order: Order) -> bool:
    """A unit shoots on Fire or Advance, or from Ambush. Motorcycles cannot on the move."""
    return order in _SHOOTING and not (order is Order.ADVANCE and battle[unit].has("motorcycles"))


def shooters(table: Table, battle: Battle, unit: UnitId, order: Order) -> list[UnitId]:
    """Those on this unit's die that are armed and may shoot under the order."""
    return [
        name
        for name in acts_together(table, battle, unit)
        if may_shoot(table, battle, name, order)
        and (battle[name].on_table or order is Order.ADVANCE)
        and is_armed(table, battle[name], order)
    ]


def is_armed(table: Table, unit: Unit, order: Order) -> bool:
    """Whether the unit has a weapon that can be fired under the order."""
    return any(_usable(arm, order) for arm in fireable(table, unit))


def nothing_to_fire(unit: Unit, order: Order) -> str:
    """The reason to give when a unit cannot shoot under the order."""
    return f"{unit.name}: nothing to fire on {order.label}{' while mounted' * unit.is_mounted}."


def _usable(arm: Arm, order: Order) -> bool:
    return bool(arm.weapon.range) or _may_lob(arm, order)


def _may_lob(arm: Arm, order: Order) -> bool:
    return bool(arm.weapon.indirect) and order is not Order.AMBUSH


def choose_shots(
    table: Table, battle: Battle, unit: UnitId, order: Order, target: UnitId
) -> tuple[Shot, ...]:
    """Everything fires at `target`, unless its player sends a partner or a weapon elsewhere."""
    able = shooters(table, battle, unit, order)
    if not able:
        raise Refused(nothing_to_fire(battle[unit], order))
    _check_target(battle, unit, target)
    side = battle[unit].side
    shots = []
    for name in able:
        aim = target
        if name != unit:
            options = _in_sight(table, battle, name)
            usual = target if target in options else HOLD_FIRE
            aim = table.choose(FIRES_AT, side, name, options=options, default=usual)
        arms = _chosen_arms(table, battle[name], order) if aim != HOLD_FIRE else []
        for arm in arms:
            at = aim if _suits(arm, battle[aim]) else HOLD_FIRE
            if len(arms) > 1 and (battle[name].is_vehicle or arm.weapon.one_shot):
                wording = f"Target for the {arm.weapon.label} of {name}"
                options = _in_sight(table, battle, name, aim)
                at = table.choose(
                    WEAPON_AT, side, arm.key, name, options=options, default=at, wording=wording
                )
            if at != HOLD_FIRE:
                shots.append(Shot(at, name, arm.key))
        if arms:
            aimed = {shot.weapon for shot in shots if (shot.by, shot.target) == (name, aim)}
            firing = manned(battle[name], tuple(arm for arm in arms if arm.key in aimed))
            apart = () if battle.ground else men_apart(table, battle[name], battle[aim], firing)
            shots += (Shot(aim, name, *group) for group in apart)
    return tuple(shots)


def may_aim_at(table: Table, battle: Battle, by: UnitId, target: UnitId) -> bool:
    """Whether the map, if there is one, gives a unit sight of a target."""
    return not battle.ground or has_sight(table, battle, by, target)


def _in_sight(table: Table, battle: Battle, by: UnitId, aim: str = "") -> dict[str, str]:
    """A unit's options of a target: those that it may see or already aims at, and none."""
    names = (enemy.name for enemy in battle.enemies(by))
    seen = {name: name for name in names if name == aim or may_aim_at(table, battle, by, name)}
    return seen | {HOLD_FIRE: "Nothing"}


def _suits(arm: Arm, target: Unit) -> bool:
    return target.is_vehicle or not arm.weapon.one_shot


def _chosen_arms(table: Table, unit: Unit, order: Order) -> list[Arm]:
    arms = [arm for arm in fireable(table, unit) if _usable(arm, order)]
    guns, seconds = _turret(unit, arms)
    if not (guns and seconds):
        return arms
    table.assume("A turret fires its main gun or the machine gun beside it, not both")
    silent = guns if table.choose(COAXIAL, unit.side, unit.name) else seconds
    return [arm for arm in arms if arm not in silent]


def _turret(unit: Unit, arms: list[Arm]) -> tuple[list[Arm], list[Arm]]:
    """The main gun, and the machine guns that can fire only instead of it."""
    mounts = ("coaxial", "turret-rear") if unit.has("one-man-turret") else ("coaxial",)
    guns = [arm for arm in arms if arm.weapon.main_gun][:1]
    return guns, [arm for arm in arms if arm.weapon.mount in mounts]


def _check_target(battle: Battle, by: UnitId, target: UnitId) -> None:
    if battle[target].side == battle[by].side:
        raise Refused(f"{by} cannot shoot at {target}, a unit of the firer's own side.")
    if not battle[target].on_table:
        why = "not on the table" if battle[target].alive else "already destroyed"
        raise Refused(f"{by} cannot shoot at {target}: {why}.")


def declare(
    table: Table, battle: Battle, unit: UnitId, order: Order, shots: tuple[Shot, ...]
) -> tuple[Volley, ...]:
    """The volleys that a list of shots comes to. Shots by or at the fallen are passed over."""
    named = [shot.but(by=shot.by or unit) for shot in shots]
    live = [s for s in named if battle[s.by or unit].alive and battle[s.target].alive] or named
    able = shooters(table, battle, unit, order)
    for shot in live:
        if shot.by not in able:
            raise Refused(f"{shot.by} cannot shoot on the {order.label} order given to {unit}.")
        _check_target(battle, unit, shot.target)
        if shot.men or shot.inches is not None:
            if not (shot.weapon and shot.men and shot.inches is not None):
                raise Refused(f"{shot.by}: men at another range need `weapon`, `men` and `inches`.")
        elif sum((o.by, o.weapon, o.men) == (shot.by, shot.weapon, None) for o in named) > 1:
            what = f"the {shot.weapon} " if shot.weapon else ""
            raise Refused(f"{shot.by} can fire {what}only once on an order. Remove a shot.")
    return tuple(
        volley
        for name in able
        for volley in lay(table, battle, name, order, tuple(s for s in live if s.by == name))
    )


def lay(
    table: Table,
    battle: Battle,
    unit: UnitId,
    order: Order,
    shots: tuple[Shot, ...],
    inches: float | None = None,
) -> Iterator[Volley]:
    """One unit's volleys, at `inches` if the range is known. Each needs a man to fire it."""
    firer = battle[unit]
    arms = [arm for arm in fireable(table, firer) if _usable(arm, order)]
    targets = _targets(table, battle, firer, order, shots)
    aimed = tuple(arm for arm in arms if arm.key in targets)
    _check_split(table, firer, aimed, targets)
    ready = within_limit(table, battle, unit, manned(firer, aimed))
    for arm in [arm for arm in ready if arm.weapon.or_as]:
        target = targets[arm.key]
        away = measure_range(table, battle, unit, target) if inches is None else inches
        uses = either_way(table, firer, arm, away)
        targets |= {use.key: target for use in uses}
        ready = pooled([*(each for each in ready if each != arm), *uses])
    scoped = False
    if ready and firer.has("sniper") and order is not Order.ADVANCE:
        rifle = next((arm for arm in ready if arm.key == "rifle"), ready[0])
        scoped = table.choose(SCOPE, firer.side, unit, targets[rifle.key])
        ready = [_marksman(firer, rifle)] if scoped else ready
    apart = [(shot.weapon, shot.men, shot.inches) for shot in shots if shot.men]
    for arm, own_range in shared_out(ready, apart):
        target, stated = targets[arm.key], inches if own_range is None else own_range
        away = measure_range(table, battle, unit, target) if stated is None else stated
        aimed_at = Volley(unit, target, arm, away, scoped=scoped, order=order, men=firer.models)
        if own_range is not None:
            aimed_at = aimed_at.but(apart=True)
        if volley := _sighted(table, battle, order, aimed_at):
            yield salvo(table, battle, volley) if is_launcher(firer, arm.weapon) else volley


def _marksman(firer: Unit, rifle: Arm) -> Arm:
    return rifle.but(count=1, one_man=firer.models == 1 < firer.card.models)


def still_firing(table: Table, battle: Battle, volleys: tuple[Volley, ...]) -> tuple[Volley, ...]:
    """The volleys as they stand after all that has happened to their firers since declaring.

    A unit that has fallen or been put Down fires nothing, and one that has lost men fires less.
    """
    left: list[Volley] = []
    for by in {volley.by: None for volley in volleys}:
        firer, own = battle[by], [volley for volley in volleys if volley.by == by]
        order, men = own[0].order, own[0].men
        if not firer.on_table:
            table.note(f"No shot: {missing(firer)}.")
        elif order and (firer.order is Order.DOWN or not may_shoot(table, battle, by, order)):
            table.note(f"{by} could no longer shoot.")
        else:
            left += _remanned(table, firer, own) if firer.models < men else own
    return tuple(left)


def still_ordered(table: Table, battle: Battle, volleys: tuple[Volley, ...]) -> tuple[Volley, ...]:
    """The volleys less those of any firer whose order a correction has taken back."""
    idle = {v.by: None for v in volleys if battle[v.by].alive and not battle[v.by].order}
    for name in idle:
        table.note(f"No shot: {name} no longer had an order.")
    return tuple(volley for volley in volleys if volley.by not in idle)


def _remanned(table: Table, firer: Unit, volleys: list[Volley]) -> Iterator[Volley]:
    """The owner is taken to lose the men who are farthest from the target."""
    laid = sorted(volleys, key=lambda volley: volley.range)
    groups = [(each.arm.key, each.arm.count, each.but(men=firer.models)) for each in laid]
    # A one-shot weapon may have been struck off already, for this very shot.
    loaded = Counter[str]()
    for volley in volleys:
        if volley.arm.weapon.one_shot:
            loaded[volley.arm.key] += volley.arm.count
    spent = {key: firer.card.weapons.get(key, count) - count for key, count in loaded.items()}
    arms = fireable(table, firer.but(spent=FrozenMap({**firer.spent, **spent})))
    keys = {volley.arm.key for volley in volleys}
    for arm, kept in shared_out(manned(firer, tuple(a for a in arms if a.key in keys)), groups):
        if kept and kept.scoped:
            yield kept.but(arm=_marksman(firer, arm))
            return
        if kept:
            yield kept.but(arm=arm)


def _targets(
    table: Table, battle: Battle, firer: Unit, order: Order, shots: tuple[Shot, ...]
) -> dict[str, UnitId]:
    """Each weapon's target. A shot that names a weapon overrules one that names none."""
    targets: dict[str, UnitId] = {}
    for shot in sorted(shots, key=lambda shot: (shot.weapon is not None, bool(shot.men))):
        if shot.weapon is None:
            chosen = _chosen_arms(table, firer, order)
            targets |= {a.key: shot.target for a in chosen if _suits(a, battle[shot.target])}
        elif shot.men and targets.get(shot.weapon, shot.target) != shot.target:
            raise Refused(f"{firer.name}: all its men with one weapon fire at one target.")
        elif shot.weapon in firer.card.weapons:
            targets[shot.weapon] = shot.target
        else:
            raise Refused(f"{firer.name}: {unknown('weapon', shot.weapon, firer.card.weapons)}")
    return targets


def _check_split(
    table: Table, firer: Unit, aimed: tuple[Arm, ...], targets: Mapping[str, UnitId]
) -> None:
    guns, seconds = _turret(firer, list(carried(table, firer)))
    if any(gun in aimed for gun in guns) and any(second in aimed for second in seconds):
        raise Refused(f"{firer.name} can fire the main gun or the turret's MG, not both.")
    if len({targets[arm.key] for arm in aimed if not arm.weapon.one_shot}) > 1:
        if not firer.is_vehicle:
            raise Refused(f"{firer.name} cannot split fire, except for one-shot weapons.")
        table.assume("Each of a vehicle's weapons may take its own target")


def _sighted(table: Table, battle: Battle, order: Order, volley: Volley) -> Volley | None:
    """The volley with all that the players must say about it; None if it cannot be fired."""
    by, at, arm = volley.by, volley.target, volley.arm
    firer, target = battle[by], battle[at]
    indirect, spotter = _sight(table, battle, order, volley)
    explosive = _explosive(table, firer, order, arm, target)
    if explosive is None:
        return None
    volley = volley.but(indirect=indirect, spotter=spotter, explosive=explosive)
    stray = target.side == firer.side
    return measure_target(table, battle, volley, UNDER_STRAY_SHELL if stray else UNDER_TEMPLATE)


def _sight(table: Table, battle: Battle, order: Order, volley: Volley) -> tuple[bool, str | None]:
    """Whether the fire is indirect, and who spots for it."""
    by, target, weapon = volley.by, volley.target, volley.arm.weapon
    firer = battle[by]
    if battle[target].side == firer.side:  # friendly fire comes after a roll, so is never refused
        return not weapon.range, None
    if not _may_lob(volley.arm, order):
        blind = {False: f"There is no line of sight from {by} to {target}."}
        table.measure(LINE_OF_SIGHT, by, target, options={True: "Yes"}, barred=blind)
        if not may_aim_at(table, battle, by, target):
            raise Refused(blind[False])
        return False, None
    ranging = firer.ranging if order is Order.FIRE else None
    if ranging and ranging.found and ranging.target == target:
        spotter = ranging.spotter
        return True, spotter and keep_spotter(table, battle, by, target, weapon, spotter)
    if not measure_sight(table, battle, by, target):
        return True, choose_spotter(table, battle, by, target, weapon)
    only_lobbed = not weapon.range or volley.range > weapon.range
    return only_lobbed or table.choose(INDIRECT, firer.side, by, target), None


def _explosive(table: Table, firer: Unit, order: Order, arm: Arm, target: Unit) -> bool | None:
    """Whether the weapon fires HE; None if it has the wrong shell loaded."""
    if not arm.weapon.has_two_shells:
        return bool(arm.weapon.he)
    loaded = firer.loaded if order is Order.AMBUSH else None
    if not target.is_vehicle:
        return None if loaded is Shell.ANTI_TANK else True
    return (loaded or table.choose(SHELL, firer.side, firer.name, target.name)) is Shell.HE
