"""What a unit, or a side, may do now."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tableside.engine import Field, FrozenMap, Offer, Option, Table, query
from tableside.engine.declarations.charts import fill
from tableside.games.alpha_strike import turns
from tableside.games.alpha_strike.battle import DENSEST, Battle, Phase
from tableside.games.alpha_strike.cards import UnitType
from tableside.games.alpha_strike.combat import (
    artillery,
    extra_attacks,
    physical,
    spotting,
    weapons,
)
from tableside.games.alpha_strike.combat.extra_weapons import EXTRA_WEAPONS, unfired_extras
from tableside.games.alpha_strike.combat.shells import ARTILLERY
from tableside.games.alpha_strike.combat.shots import has_light, why_not_target
from tableside.games.alpha_strike.end_phase import heat_from_firing
from tableside.games.alpha_strike.equipment import cargo, mines, stealth, transport
from tableside.games.alpha_strike.movement import allowance, why_not_move, why_not_ram
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.turns import why_not_now, why_not_while_moving
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.games.alpha_strike.views.specials import movement_notes

DIRECT = "None: direct fire"

_MOVES = {
    Mode.GROUND: ("Move {}", ""),
    Mode.STANDSTILL: ("Stand still", "{to-hit.standstill:+} to its attacks, and no TMM"),
    Mode.JUMP: (
        "Jump {}",
        "{to-hit.jumped:+} to its attacks, {to-hit.target-jumped:+} to those against it",
    ),
    Mode.SPRINT: ("Sprint {}", "No attack, and no spotting"),
    Mode.MINIMUM: ("Minimum move", "{inches} whatever the terrain, with no TMM"),
}


def offer(
    unit: Unit, do: str, label: str, blocked: str | None, *fields: Field, **settings: Any
) -> Offer:
    """An offer to a unit. A field with nothing to pick blocks it."""
    params = FrozenMap({"unit": unit.name, **settings.pop("params", {})})
    for field in fields:
        if field.kind in ("unit", "pick") and all(option.blocked for option in field.options):
            reasons = (option.blocked for option in field.options)
            blocked = blocked or next(reasons, f"{unit.name} has no {field.label.lower()}.")
    return Offer(do, label, unit.side, params, fields, blocked, **settings)


def unit_options(
    units: Iterable[Unit], why_not: Callable[[Unit], str | None] = lambda unit: None
) -> tuple[Option, ...]:
    """An option for each unit. Those that are already marked as destroyed come last."""
    ordered = sorted(units, key=lambda unit: unit.doomed)
    return tuple(Option(unit.name, unit.name, blocked=why_not(unit)) for unit in ordered)


def targets(
    battle: Battle, unit: Unit, why_not: Callable[[Unit], str | None] = lambda unit: None
) -> Field:
    """The field that picks an enemy. `why_not` gives the reason against any."""
    return Field("target", "Target", "unit", unit_options(battle.enemies(unit), why_not))


def aim_points(battle: Battle, unit: Unit) -> Field:
    """The field that picks where a shell is aimed: an enemy's spot, or open ground."""
    ground = Option("", "Open ground", "Nobody stands on the aim point")
    return Field("target", "Aim at the spot of", "pick", (*targets(battle, unit).options, ground))


def spotters(table: Table, battle: Battle, unit: Unit, without: str = "") -> Field:
    """The field that picks a spotter. If it may do `without`, that is the label for none."""
    friends = (friend for friend in battle.living(unit.side) if friend.name != unit.name)
    options = tuple(
        Option(u.name, u.name, blocked=spotting.why_not_spot(table, battle, u, None))
        for u in sorted(friends, key=lambda friend: not friend.token)
    )
    if without:
        options = (Option("", without), *(each for each in options if not each.blocked))
    first = next((option.value for option in options if not option.blocked), None)
    return Field("spotter", "Spotter", "pick", options, first)


def minefields(battle: Battle, laying: bool = False) -> tuple[Field, ...]:
    """The field that picks a minefield, if there is a choice to make."""
    options = tuple(
        Option(field.name, field.name, f"Density {field.density}")
        for field in battle.minefields.values()
        if not (laying and field.density >= DENSEST)
    )
    if laying:
        options = (Option("", "A new minefield"), *options)
    if len(options) < 2 or (laying and battle.ground):
        return ()
    return (Field("minefield", "Minefield", "pick", options, options[0].value),)


@query
def unit_offers(table: Table, battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    """Those of the present phase, and those for when something happens."""
    offers: list[Offer] = []
    if in_phase(battle, Phase.MOVEMENT) or (unit.token and not why_not_while_moving(battle, unit)):
        offers += _moves(table, battle, unit)
    if in_phase(battle, Phase.COMBAT) and not unit.token:
        offers += _attacks(table, battle, unit)
    if not why_not_while_moving(battle, unit):
        for each in _during_move(table, battle, unit):
            rolls = each.do == "enter-minefield"
            offers.append(each.but(minor=True, odds=rolls, instant=not (rolls or each.fields)))
    if in_phase(battle, Phase.END) and unit.card.type is UnitType.RS:
        crush = offer(unit, "crush-sensor", "An enemy is touching it", None)
        offers.append(crush.but(side=None, instant=True, minor=True))
    if battle.scenario.light != "day" and has_light(table, unit):
        word = "off" if unit.light != unit.turn.switching_light else "on"
        label = f"Searchlight {word}"
        offers.append(offer(unit, "switch-light", label, unit.helpless, instant=True, minor=True))
    if not stealth.why_not_switch(battle, unit):
        label = f"Stealth {'on' if unit.stealth_off else 'off'}"
        offers.append(offer(unit, "switch-stealth", label, None, instant=True, minor=True))
    if transport.may_convert_hold(battle, unit):
        offers.append(offer(unit, "convert-hold", "Swap CT for IT", None, minor=True, odds=False))
    return tuple(offers)


@query
def concealed_offers(table: Table, battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    """A unit that is not on the table does nothing."""
    return ()


def in_phase(battle: Battle, phase: Phase) -> bool:
    """Whether the actions of this phase are allowed now. In a situation they always are."""
    return not why_not_now(battle, phase)


def _moves(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    if unit.card.type is UnitType.RS:
        return
    if stuck := why_not_move(table, battle, unit, Mode.MINIMUM):
        yield offer(unit, "move", "Move", stuck)
        return
    for mode, (label, hint) in _MOVES.items():
        if mode is Mode.JUMP and not unit.card.move.jump:
            continue
        inches = allowance(table, unit, mode)
        reach, blocked = battle.length(inches), why_not_move(table, battle, unit, mode)
        text = label.format(reach if inches else "").strip()
        move = offer(unit, "move", text, blocked, params={"mode": mode.value}, odds=False)
        if not (unit.card.is_infantry or unit.token):
            move = move.but(hint=fill(table.rulebook, hint).format(inches=reach))
        if mode is Mode.GROUND:
            move = move.but(hint="; ".join(movement_notes(table, unit)))
        yield move.but(instant=not unit.token, minor=mode is Mode.MINIMUM)
    if unit.token:
        return
    for kind, mode in physical.RAMS.items():
        able = unit.card.is_mech or (unit.card.is_vehicle and mode is Mode.GROUND)
        if able and not why_not_move(table, battle, unit, mode):
            yield ram_offer(table, battle, unit, mode).but(label=physical.NAMES[kind])
    yield offer(unit, "withdraw", "Leave the table", None, minor=True, odds=False)


def ram_offer(table: Table, battle: Battle, unit: Unit, mode: Mode) -> Offer:
    """The offer of a move that declares a charge or a death from above."""
    field = targets(battle, unit, lambda target: why_not_ram(table, battle, unit, target, mode))
    params = {"mode": mode.value}
    return offer(unit, "move", "Ram", None, field, params=params, minor=True, odds=False)


def _attacks(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    waiting = turns.why_out_of_action(table, unit) or why_not_now(battle, Phase.COMBAT, unit)
    blocked = weapons.why_not_shoot(table, battle, unit)
    barred = partial(why_not_target, table, battle, unit)
    yield offer(unit, "attack", "Fire", blocked, targets(battle, unit, barred))
    if waiting:
        return
    spent = partial(weapons.why_not_make, table, battle, unit)
    if kind := physical.usual_kind(unit):
        why_not = partial(physical.why_not_physical, table, battle, unit)
        field = targets(battle, unit, lambda u: why_not(u, kind) or barred(u))
        label, minor = physical.NAMES[kind], not unit.turn.charging
        yield offer(unit, "physical", label, spent("physical"), field, minor=minor)
    if damage := spotting.indirect_damage(unit):
        blind = "" if spotting.needs_spotter(table, unit) else "None"
        fields = targets(battle, unit, barred), spotters(table, battle, unit, blind)
        yield offer(unit, "indirect", f"Indirect fire ({damage})", spent("indirect"), *fields)
    guns = ARTILLERY.rows(table)
    for gun in weapons.unfired_artillery(unit):
        if gun in guns:
            fields = aim_points(battle, unit), spotters(table, battle, unit, DIRECT)
            label = f"Artillery: {guns[gun].label}"
            blocked = artillery.why_not_shell(table, battle, unit)
            hint = f"Range {battle.length(guns[gun].reach)}"
            yield offer(unit, "artillery", label, blocked, *fields, params={"gun": gun}, hint=hint)
    for code in unfired_extras(table, unit):
        weapon = EXTRA_WEAPONS.rows(table)[code]
        field = targets(battle, unit, partial(extra_attacks.why_immune, weapon=weapon))
        blocked = extra_attacks.why_not_extra(table, battle, unit)
        yield offer(unit, "extra-attack", weapon.label, blocked, field, params={"weapon": code})
    if battle.minefields and "MSW" in effective_card(table, unit).specials:
        blocked = mines.why_not_sweep(table, battle, unit)
        yield offer(unit, "sweep", "Sweep a minefield", blocked, *minefields(battle), minor=True)
    yield offer(unit, "hold-fire", "Hold fire", None, instant=True, minor=True)


def _during_move(table: Table, battle: Battle, unit: Unit) -> Iterator[Offer]:
    specials = effective_card(table, unit).specials
    not_moving = turns.why_not_own_move(table, battle, unit)
    if battle.minefields and mines.on_the_ground(table, unit) and not unit.token:
        yield offer(
            unit, "enter-minefield", "Enter a minefield", unit.helpless, *minefields(battle)
        )
    if "MDS" in specials:
        blocked = mines.why_no_dispenser(table, battle, unit, "MDS")
        yield offer(unit, "lay-mines", "Lay mines", blocked, *minefields(battle, laying=True))
    if "RSD" in specials:
        blocked = mines.why_no_dispenser(table, battle, unit, "RSD")
        yield offer(unit, "drop-sensor", "Drop a sensor", blocked)
    if (room := cargo.room(table, unit)) > 0:
        name = Field("cargo", "What", "text", value="Cargo")
        tons = Field("tons", "Tons", "text", value=f"{room:g}", hint=f"Room for {room:g}")
        yield offer(unit, "load", "Pick up cargo", not_moving, name, tons)
    for load in unit.loads:
        yield offer(
            unit, "unload", f"Set down {load.name}", not_moving, params={"cargo": load.name}
        )
    if unit.riding:
        yield offer(unit, "dismount", "Dismount", None)
    elif not unit.turn.mode and (carriers := transport.carriers(battle, unit)):
        yield offer(
            unit,
            "mount",
            "Mount",
            None,
            Field("target", "Carrier", "unit", unit_options(carriers)),
        )


@query
def table_offers(table: Table, battle: Battle) -> tuple[Offer, ...]:
    """The way onward, and what a scenario puts on the table."""
    density = Field("density", "Density", "number", value=1, low=1, high=DENSEST)
    active = Field("active", "Active mines", "toggle", value=False)
    heavy = Field("heavy", "Heavy smoke", "toggle", value=False)
    scenery = (
        Offer("place-minefield", "Place a minefield", None, fields=(density, active)),
        Offer("place-smoke", "Smoke from a fire", None, fields=(heavy,)),
    )
    return (*_next_phase(table, battle), *(each.but(minor=True, odds=False) for each in scenery))


def _next_phase(table: Table, battle: Battle) -> Iterator[Offer]:
    order = battle.order
    if order is None or order.phase is Phase.END:
        hot = any(heat_from_firing(table, unit) for unit in battle.living() if not unit.doomed)
        yield Offer("end-turn", "End the turn", None, instant=not hot, odds=False)
    elif order.phase is Phase.INITIATIVE:
        usual = table.rulebook.bodies.keys().isdisjoint(turns.WHO_GOES_FIRST)
        hint = "2D6 each." + " The loser moves and attacks first." * usual
        blocked = turns.why_not_begin(table, battle)
        yield Offer("initiative", "Initiative", None, blocked=blocked, hint=hint, odds=False)
    elif turns.awaits_draw(battle):
        yield Offer("draw-card", "Draw a card", None, instant=True, odds=False)
    elif order.phase is Phase.COMBAT:
        side = order.due[0]
        left = len(turns.yet_to_attack(table, battle, side))
        hint = f"{left} unit{'s' * (left > 1)} will hold fire"
        params = FrozenMap({"side": side})
        yield Offer("cease-fire", "No more attacks", side, params, hint=hint, instant=True)
