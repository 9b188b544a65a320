"""One unit's shooting, from the target's reaction to its morale check."""

from tableside.engine import YES_NO, Choice, Fact, FrozenMap, Table, UnitId, Value, query, rule
from tableside.games.bolt_action.aiming import still_firing, still_ordered
from tableside.games.bolt_action.battle import Battle
from tableside.games.bolt_action.gunnery import Burst, burst_of, in_range
from tableside.games.bolt_action.hiding import finding_range, reveal
from tableside.games.bolt_action.hits import Harm, Mark, resolve
from tableside.games.bolt_action.indirect import after_shell, name_spotter, ranging_on
from tableside.games.bolt_action.losses import (
    PINS,
    add_pins,
    casualty_check,
    check_green,
    destroy,
    go_down,
    lose_models,
)
from tableside.games.bolt_action.markers import acts_together, relocate
from tableside.games.bolt_action.mixed_ranges import share_of_dice
from tableside.games.bolt_action.morale import morale_check
from tableside.games.bolt_action.reactions import react
from tableside.games.bolt_action.vehicles import damage_vehicle
from tableside.games.bolt_action.views.text import listed, missing
from tableside.games.bolt_action.volleys import SHOOTING, Shooting, Volley

MEDIC_NEAR = Fact(
    "medic_near", "Is a medic near {last}?", bool, False, YES_NO, aimed=True, whoever=True
)
PICK_LEADER = Choice(
    "pick_leader", "Aim at the leader of {last}?", bool, True, YES_NO, aimed=True, whoever=True
)

Volleys = tuple[Volley, ...]


class Fusillade(Value):
    """One unit's shooting, part way through its targets."""

    battle: Battle
    pinned: FrozenMap[str, tuple[int, int]] = FrozenMap()  # unit: (most possible, pins placed)


@rule
def shoot(table: Table, battle: Battle, volleys: Volleys) -> Battle:
    """Resolve declared fire, target by target."""
    battle, by_target, fired = _prepare_fire(table, battle, volleys)
    battle = table.fold(engage, Fusillade(battle), by_target).battle
    if flames := [volley for volley in fired if volley.flame]:
        battle = table.fold(burn_fuel, battle, flames)
    if launchers := [volley.by for volley in fired if volley.salvo is not None]:
        battle = table.fold(_reload, battle, launchers)
    return battle


@rule
def _reload(table: Table, battle: Battle, unit: UnitId) -> Battle:
    pins = PINS.roll(table, "launching", f"Pins on {unit} for its salvo")
    return add_pins(table, battle, unit, pins)


@query
def _prepare_fire(
    table: Table, battle: Battle, volleys: Volleys
) -> tuple[Battle, list[Volleys], Volleys]:
    """The battle with its ammunition spent, the volleys at each target, and all that are fired."""
    volleys = find_targets(table, battle, still_firing(table, battle, volleys))
    by_target: dict[UnitId, Volleys] = {}
    for aimed in volleys:
        for volley in (aimed, *(aimed.salvo or ())):
            by_target[volley.target] = (*by_target.get(volley.target, ()), volley)
    return expend(table, battle, volleys), list(by_target.values()), volleys


@query
def find_targets(table: Table, battle: Battle, volleys: Volleys) -> Volleys:
    """A unit may shoot at any enemy that it can see."""
    return volleys


class Salvo(Value):
    """All that one unit has aimed at one target, once the target has reacted."""

    battle: Battle
    mark: Mark
    volleys: Volleys  # those in range
    bursts: tuple[Burst, ...]


@rule
def engage(table: Table, so_far: Fusillade, volleys: Volleys) -> Fusillade:
    target = volleys[0].target
    if not _is_there(table, so_far.battle, target):
        return so_far
    salvo = take_aim(table, so_far.battle, volleys)
    battle, bursts = salvo.battle, salvo.bursts
    harm = resolve(table, salvo.mark, bursts) if bursts else Harm()
    if bursts and not harm.hit:
        table.note(f"The fire missed {target}.")
    for volley in salvo.volleys:
        if volley.indirect:
            ranging = ranging_on(battle[volley.by], target, volley.spotter)
            battle = after_shell(battle, volley.by, ranging, volley.by in harm.on_target)
            if volley.salvo is not None or (battle[target].hidden and not harm.hit):
                battle = battle.change(volley.by, ranging=None)
    if harm.hit:
        battle = reveal(table, battle, target) if battle[target].hidden else battle
        so_far = pin_once(table, Fusillade(battle, so_far.pinned), target, harm.pins, bursts)
        battle = so_far.battle
    if harm.casualties and any(burst.effect.picks_leader for burst in bursts):
        battle = _snipe(table, battle, bursts[0].by, target)
    return Fusillade(feel_fire(table, battle, salvo.volleys, harm), so_far.pinned)


def _is_there(table: Table, battle: Battle, target: UnitId) -> bool:
    if not battle[target].on_table:
        table.note(f"No shot: {missing(battle[target])}.")
    return battle[target].on_table


@query
def feel_fire(table: Table, battle: Battle, volleys: Volleys, harm: Harm) -> Battle:
    """Fire that misses does nothing."""
    if not harm.hit:
        return battle
    hit = tuple(volley for volley in volleys if volley.name in harm.sources)
    return take_hits(table, battle, hit or volleys, harm)


@query
def take_hits(table: Table, battle: Battle, volleys: Volleys, harm: Harm) -> Battle:
    """These volleys have hit. While a rule changes this, each volley's dice are rolled apart."""
    return take_harm(table, battle, volleys[0].target, harm)


@query
def take_aim(table: Table, battle: Battle, volleys: Volleys) -> Salvo:
    """The target reacts first. Then whatever is out of range misses."""
    target = volleys[0].target
    reacted, volleys = react(table, battle, volleys)
    if reacted is not battle:  # and so other actions may have come between
        if all(battle[volley.by].order for volley in volleys):
            volleys = still_ordered(table, reacted, volleys)
        battle = reacted
        volleys = still_firing(table, battle, volleys) if _is_there(table, battle, target) else ()
    if short := [volley.arm.weapon.label for volley in volleys if not in_range(table, volley)]:
        table.note(f"Out of range of {target}: {listed(dict.fromkeys(short))}.")
        volleys = tuple(volley for volley in volleys if in_range(table, volley))
    if battle[target].hidden and any(
        volley.range <= finding_range(table, battle[volley.by]) for volley in volleys
    ):
        battle = reveal(table, battle, target)
    if volleys and battle[target].is_armoured and not battle[target].card.transport:
        riders = [unit.name for unit in battle.passengers(target) if unit.is_infantry]
        battle = table.fold(jump_off, battle, riders)
    for volley in volleys:
        name_spotter(table, volley.by, ranging_on(battle[volley.by], target, volley.spotter))
    bursts = tuple(
        burst
        for by in dict.fromkeys(volley.by for volley in volleys if battle[volley.by].alive)
        for burst in open_fire(table, battle, tuple(each for each in volleys if each.by == by))
    )
    return Salvo(battle, mark_of(table, battle, target, bursts), volleys, bursts)


@query
def jump_off(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """One unit of tank riders may ride on a tank that is not Recce. When it is shot at from within
    range, they get off before the roll to hit, and go Down."""
    table.note(f"{unit} jumped off {battle[unit].aboard}.")
    table.assume("Tank riders who are forced off go Down, with no pins")
    battle = relocate(table, battle.change(unit, aboard=None), unit, surely=True)
    return go_down(table, battle, unit)


@query
def open_fire(table: Table, battle: Battle, volleys: Volleys) -> tuple[Burst, ...]:
    """One unit's dice at one target. Weapons with the same numbers are rolled together."""
    handfuls: dict[object, Burst] = {}
    told_apart = take_hits in table.rulebook.bodies
    for volley in volleys:
        burst = burst_of(table, Shooting(battle[volley.by], battle[volley.target], volley))
        if any(other.apart and other.arm.key == volley.arm.key for other in volleys):
            burst = burst.but(dice=share_of_dice(table, battle[volley.by], volley, volleys))
        if told_apart:
            burst = burst.but(effect=burst.effect.but(source=volley.name))
        elif not (burst.effect.damage or burst.effect.pins.most or volley.from_above):
            table.note(f"The {burst.weapons} of {volley.by} could not harm {volley.target}.")
            continue
        alike = handfuls.get((burst.to_hit, burst.effect))
        if alike:
            burst = burst.but(
                dice=alike.dice + burst.dice, weapons=f"{alike.weapons} + {burst.weapons}"
            )
        handfuls[burst.to_hit, burst.effect] = burst
    return tuple(handfuls.values())


def mark_of(table: Table, battle: Battle, unit: UnitId, bursts: tuple[Burst, ...]) -> Mark:
    """What the dice need to know of a target. It may ask whether a medic is near."""
    target = battle[unit]
    treatable = not target.is_vehicle and any(burst.effect.small_arms for burst in bursts)
    medic = treatable and _medic_near(table, battle, unit)
    return Mark(unit, target.models, target.is_vehicle, target.is_armoured, medic)


def _medic_near(table: Table, battle: Battle, unit: UnitId) -> bool:
    medics = [friend.name for friend in battle.friends(unit) if friend.has("medic")]
    if battle[unit].has("medic") or not medics:
        return battle[unit].has("medic")
    reach = SHOOTING(table, "medic-reach")
    wording = f"Medic within {reach}″ of {unit}?"
    known = battle.within(reach, unit, medics)
    return table.measure(MEDIC_NEAR, *medics, unit, known=known, wording=wording)


@rule
def pin_once(
    table: Table, so_far: Fusillade, unit: UnitId, pins: int, bursts: tuple[Burst, ...]
) -> Fusillade:
    """Units on one die are one target for pins: only a heavier weapon's result adds to them."""
    if not pins:
        return so_far
    battle, most = so_far.battle, max(burst.effect.pins.most for burst in bursts)
    most_before, placed = so_far.pinned.get(unit, (0, 0))
    extra = max(pins - placed, 0) if most > most_before else 0
    pinned = so_far.pinned
    for name in acts_together(table, battle, unit):
        pinned = pinned.set(name, (max(most, most_before), placed + extra))
    if battle[unit].has("unreliable"):
        extra += PINS.roll(table, "unreliable", f"Extra pins on the unreliable {unit}")
    return Fusillade(add_pins(table, battle, unit, extra), pinned)


def _snipe(table: Table, battle: Battle, sniper: UnitId, target: UnitId) -> Battle:
    if battle[target].models <= 1 or battle[target].leader_lost:
        return battle
    if not table.choose(PICK_LEADER, battle[sniper].side, target):
        return battle
    table.note(f"{sniper} picked off the leader of {target}.")
    return battle.change(target, leader_lost=True)


@query
def take_harm(table: Table, battle: Battle, unit: UnitId, harm: Harm) -> Battle:
    """With its pins placed, a unit takes casualties or damage, then checks morale at most once."""
    battle = lose_models(table, battle, unit, harm.casualties)
    if harm.results:
        battle = damage_vehicle(table, battle, unit, harm.results, harm.waiting)
    if harm.flamed and battle[unit].alive:
        battle = table.through(battle, (flame_check, unit))  # so odds solve each state once
    else:
        battle = casualty_check(table, battle, unit, harm.casualties)
    return check_green(table, battle, unit, harm.casualties)


@query
def flame_check(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """A unit hit by a flamethrower takes {pins.flamed:pin/pins} and checks its morale. It is
    destroyed if it fails."""
    if morale_check(table, battle, unit):
        return battle
    return destroy(table, battle, unit, "fled the flames: destroyed")


@query
def expend(table: Table, battle: Battle, volleys: Volleys) -> Battle:
    """One-shot weapons are used up. A gun that fires directly must range in afresh."""
    for volley in volleys:
        unit, arm = volley.by, volley.arm
        if not battle[unit].fired_this_turn:
            battle = battle.change(unit, fired_this_turn=True)
        if arm.weapon.indirect and not volley.indirect:
            battle = battle.change(unit, ranging=None)
        if arm.weapon.one_shot:
            battle = _spend(battle, unit, arm.key, arm.count)
    return battle


@rule
def burn_fuel(table: Table, battle: Battle, volley: Volley) -> Battle:
    """Firing a flamethrower costs {pins.flaming:pin/pins}. It keeps its fuel on a
    {shooting.fuel}+."""
    unit = volley.by
    pins = PINS.roll(table, "flaming", f"Pins on {unit} for flaming")
    battle = add_pins(table, battle, unit, pins)
    if battle[unit].alive and not table.passes(SHOOTING(table, "fuel"), f"Fuel left for {unit}"):
        return out_of_fuel(table, _spend(battle, unit, volley.arm.key, 1), unit)
    return battle


@query
def out_of_fuel(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """An empty flamethrower cannot fire again. Its unit fights on."""
    table.note(f"The flamethrower of {unit} ran out of fuel.")
    return battle


def _spend(battle: Battle, unit: UnitId, weapon: str, count: int) -> Battle:
    spent, issued = battle[unit].spent, battle[unit].card.weapons.get(weapon, 0)
    return battle.change(unit, spent=spent.set(weapon, min(spent.get(weapon, 0) + count, issued)))
