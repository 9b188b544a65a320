"""The items that are fired in place of a unit's attack: guns, mortars and smoke."""

from dataclasses import replace

from tableside.engine import Score, Table, query
from tableside.games.alpha_strike.battle import Battle, Cloud, record, refuse
from tableside.games.alpha_strike.cards import NO_DAMAGE, Damage, UnitType
from tableside.games.alpha_strike.combat import facts, shots, weapons
from tableside.games.alpha_strike.combat.artillery import Barrage, aim_of, artillery_number, bombard
from tableside.games.alpha_strike.combat.attack_rolls import deliver
from tableside.games.alpha_strike.combat.blasts import Aim, Caught, Impact, catch, impact_of
from tableside.games.alpha_strike.combat.blows import Source
from tableside.games.alpha_strike.combat.shells import Shell
from tableside.games.alpha_strike.combat.shots import DISTANCES, Kind, Shot, party
from tableside.games.alpha_strike.equipment.smoke import with_cloud
from tableside.games.alpha_strike.house_rules.bolt_on_equipment import bolt_ons, items
from tableside.games.alpha_strike.house_rules.bolt_on_equipment.items import Item, ItemEffect
from tableside.games.alpha_strike.positions import HEX, along, bearing, distance
from tableside.games.alpha_strike.turns import commit
from tableside.games.alpha_strike.units import Unit

_OFF_BOARD = 3  # what off-board fire adds to the usual modifier


def why_not_fire(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Why a unit may not fire its item now."""
    reason = items.why_not_use(table, unit) or shots.why_not_attack(table, battle, unit)
    if not reason and unit.turn.fired:
        return f"{unit.name} has fired its artillery, and a bolt-on must be its only attack."
    return reason


def _fired(table: Table, battle: Battle, unit: Unit, item: Item) -> Unit:
    """It is the unit's one attack, artillery included, and counts as firing for heat."""
    refuse(why_not_fire(table, battle, unit))
    weapons.forbid_overheat(table, unit)
    table.note(f"{unit.name} fired the {item.label.lower()}.")
    return items.spend_use(unit).doing(
        attack=f"fired its {item.label.lower()}", fired=True, finished=True
    )


@query
def gun_damage(table: Table, item: Item, target: Unit) -> Damage:
    """Flat damage, to conventional infantry only."""
    settings = bolt_ons.options(table)
    soft = (UnitType.CI, UnitType.BA) if settings.harms_battle_armour else (UnitType.CI,)
    if target.card.type not in soft:
        return NO_DAMAGE
    return item.damage if settings.asterisk_rolls else Damage(item.damage.points) or item.damage


def shoot(table: Table, battle: Battle, unit: Unit, item: Item, name: str) -> Battle:
    """Fire a bolt-on gun at the named unit."""
    fired = _fired(table, battle, unit, item)
    refuse(None if name else f"{unit.name}'s {item.label.lower()} needs a `target`.")
    target = shots.target_of(table, battle, unit, name)
    limits = shots.bands(table, battle, item.reach)
    band = shots.measure_band(table, battle, unit, target, limits, weapon=(item.label,))
    weapons.check_arc(table, unit, target)
    shots.check_sight(table, battle, unit, name, target.at)
    shot = Shot(Kind.WEAPON, party(table, unit), party(table, target), band, band, "bolt-on")
    damage = gun_damage(table, item, target)
    volley = weapons.bare_volley(table, shots.survey(table, battle, shot), damage, Source.WEAPON)
    battle = commit(table, record(table, battle, fired))
    return deliver(table, battle, volley if damage else volley.but(damage=damage))


def _shell(item: Item) -> Shell:
    return Shell(
        label=item.label.lower(),
        damage=item.damage,
        core=0,
        splash=item.splash,
        radius=item.radius,
        nearest=item.nearest,
        reach=item.reach,
        points_only=True,
    )


def lob(table: Table, battle: Battle, unit: Unit, item: Item, fire: Barrage) -> Battle:
    """Fire a bolt-on mortar."""
    return bombard(table, battle, _fired(table, battle, unit, item), _shell(item), fire)


def _is_mortar(table: Table, unit: Unit, shell: Shell) -> bool:
    item = items.fitted(table, unit)
    return item is not None and item.effect is ItemEffect.MORTAR and shell == _shell(item)


@bolt_ons.adjusts(artillery_number)
def aim_mortar(table: Table, need: Score, shot: Shot, shell: Shell, inches: float) -> Score:
    """A gun, mortar or grenade launcher is its unit's only attack of the turn.

    A gun deals flat damage, to conventional infantry. Smoke is laid as a line, all within its
    range.

    A mortar fires at a point as on-board artillery does, and past {distances.sight}″ needs a
    spotter."""
    far = bolt_ons.options(table).far_mortars and inches > DISTANCES(table, "sight")
    if far and _is_mortar(table, shot.attacker.unit, shell):
        return need.plus(_OFF_BOARD, "Beyond sight")
    return need


@bolt_ons.adjusts(catch)
def direct_hits(
    table: Table, caught: tuple[Caught, ...], battle: Battle, shell: Shell, aim: Aim, impact: Impact
) -> tuple[Caught, ...]:
    """The unit on a mortar's point of impact takes the direct value, and others within its radius
    the area value."""
    if not impact.inches or bolt_ons.options(table).scatter_hits_directly:
        return caught
    if not _is_mortar(table, battle[aim.firer], shell):
        return caught
    return tuple(each.but(damage=shell.splash) for each in caught)


def lay_smoke(
    table: Table, battle: Battle, unit: Unit, item: Item, fire: Barrage, heading: float | None
) -> Battle:
    """Lay a line of smoke: across the line of fire, unless a heading is given."""
    battle = record(table, battle, _fired(table, battle, unit, item))
    aim, settings = aim_of(battle, unit, fire.target, fire.at), bolt_ons.options(table)
    if heading is None:
        heading = bearing(unit.at, aim.at) + 90 if unit.at and aim.at else 0
    inches = _check_smoke(table, battle, unit, item, aim, heading)
    at = aim.at
    if settings.smoke_rolls:
        shell = _shell(item)
        need = artillery_number(table, Shot(Kind.ARTILLERY, party(table, unit)), shell, inches)
        at = impact_of(table, battle, aim, need, shell.scatter).at
    when = "at once" if settings.smoke_at_once else "in the End Phase"
    table.note(f"A line of heavy smoke, {battle.length(item.length)} long, appears {when}.")
    forming = not settings.smoke_at_once
    cloud = Cloud(f"{unit.name}'s smoke", True, forming, item.turns, at, heading, item.length)
    return with_cloud(battle, cloud)


def _check_smoke(
    table: Table, battle: Battle, unit: Unit, item: Item, aim: Aim, heading: float
) -> float:
    """The whole line must be in range, and its centre in sight."""
    known, reach = None, battle.length(item.reach)
    if unit.at and aim.at:
        ends = (along(aim.at, heading, way * (item.length - HEX) / 2) for way in (1, -1))
        known = max(distance(unit.at, end) or 0 for end in ends)
    inches = table.measure(
        replace(facts.RANGE, required=False),
        unit.name,
        item.label,
        aim.name,
        options={item.reach: f"All within {reach}", item.reach + 1: "Farther"},
        default=item.reach,
        known=known,
        wording="Range to the line of smoke",
    )
    refuse(f"{unit.name} must lay all its smoke within {reach}." if inches > item.reach else None)
    shots.check_sight(table, battle, unit, aim.name, aim.at)
    shots.smoke_on(table, battle, unit, aim.name, aim.at)
    return inches
