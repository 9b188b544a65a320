"""Weapon attacks."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, get_args

from tableside.engine import Choice, Refused, Table, UnitId, Value, action, query, rule
from tableside.games.alpha_strike import sight
from tableside.games.alpha_strike.battle import Battle, Phase, record, refuse
from tableside.games.alpha_strike.cards import NO_DAMAGE, Card, Damage, Special
from tableside.games.alpha_strike.cards.card import MOST_OVERHEAT, Overheat
from tableside.games.alpha_strike.combat import facts, networks, shots
from tableside.games.alpha_strike.combat.attack_rolls import Volley, deliver
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.damage import ARMS, DAMAGE_NUMBERS, MISSILES
from tableside.games.alpha_strike.combat.electronics import in_own_ecm
from tableside.games.alpha_strike.combat.extra_weapons import unfired_extras
from tableside.games.alpha_strike.combat.shots import BANDS, Kind, Shot, party
from tableside.games.alpha_strike.combat.target_numbers import target_number
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.turns import commit, why_not_now, why_out_of_action, yet_to_attack
from tableside.games.alpha_strike.units import Unit

OVERHEAT = Choice("overheat", "{0} overheats by", Overheat, 0)
WEAPONS = Choice("weapons", "{0} fires", Literal["main", "turret", "rear"], "main", minor=True)

AttackKind = Literal["weapon", "indirect", "physical"]
ATTACK_KINDS: tuple[AttackKind, ...] = get_args(AttackKind)
MOST_ATTACKS = 9  # by one unit in a turn, whatever a club allows
EXTRA_ATTACK = "extra-attack"  # what a club's action takes, if it comes on top of an attack

_MOUNTS = {"turret": "TUR", "rear": "REAR"}
_LABELS = {"main": "All weapons", "turret": "Turret only", "rear": "Rear weapons"}


class AtTarget(Value):
    """The parameters of an action by one unit on another."""

    unit: UnitId
    target: str


class BySide(Value):
    """The parameters of an action by a side."""

    side: str


@action
def attack(table: Table, battle: Battle, aimed: AtTarget) -> Battle:
    """A unit fires at one enemy in its sight and arc, for its damage at that range."""
    battle, volley = open_fire(table, battle, aimed)
    return deliver(table, commit(table, battle), volley)


@query
def open_fire(table: Table, battle: Battle, aimed: AtTarget) -> tuple[Battle, Volley]:
    """Target and overheat are declared before the roll."""
    unit = battle[aimed.unit]
    refuse(why_not_shoot(table, battle, unit))
    shot = aim(table, battle, unit, shots.target_of(table, battle, unit, aimed.target))
    damage = weapon_damage(table, shot)
    overheat = declare_overheat(table, shot)
    to_the_rear = damage.points if shot.weapons == "rear" else None
    fired = _having_fired(table, shot.attacker.unit, overheat, to_the_rear)
    volley = volley_of(table, shot, damage + overheat_damage(table, shot, overheat))
    return record(table, battle, fired), volley


@rule
def _having_fired(table: Table, unit: Unit, overheat: int, rear_damage: int | None) -> Unit:
    """A shot to the rear leaves the forward shot still to come."""
    if unit.turn.rear_damage is None:
        unit = make_attack(table, unit, "weapon")
    unit = spend_attack(table, unit, "fired its weapons")
    unit = unit.doing(fired=True, overheat=unit.turn.overheat + overheat)
    return unit if rear_damage is None else unit.doing(rear_damage=rear_damage, finished=False)


def why_not_shoot(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Why a unit may not make a weapon attack now."""
    if not any(map(unit.weakened, unit.card.damage)):
        return why_out_of_action(table, unit) or f"{unit.name} has no damage value to attack with."
    if unit.turn.rear_damage is not None:
        unit = unit.doing(attack=None)
    return why_not_make(table, battle, unit, "weapon")


def why_not_make(table: Table, battle: Battle, unit: Unit, kind: AttackKind) -> str | None:
    """Why a unit may not make an attack of this kind now, as its first or as a further one."""
    again = may_attack_again(table, unit, kind)
    return shots.why_not_attack(table, battle, unit.doing(attack=None) if again else unit)


def may_attack_again(table: Table, unit: Unit, kind: AttackKind) -> bool:
    """Whether a unit that has attacked is allowed another of this kind, and has the means."""
    if not (0 < len(unit.turn.made) < MOST_ATTACKS and further_attack(table, unit, kind)):
        return False
    if kind == "physical":
        return not unit.card.is_vehicle or bool(unit.turn.charging)
    return kind == "weapon" or bool(unit.card.special("IF"))


@query
def further_attack(table: Table, unit: Unit, kind: AttackKind) -> bool:
    """A unit that has made a weapon, indirect or physical attack makes no other that turn."""
    return False


@query
def make_attack(table: Table, unit: Unit, kind: AttackKind) -> Unit:
    """A unit declares a weapon, indirect or physical attack."""
    return unit.doing(made=(*unit.turn.made, kind))


@query
def spend_attack(table: Table, unit: Unit, deed: str) -> Unit:
    """Artillery, beacons and tasers are extra."""
    return unit.doing(attack=deed, rear_damage=None, finished=not has_more_to_fire(table, unit))


def has_more_to_fire(table: Table, unit: Unit) -> bool:
    """Whether it has a weapon left this turn that fires on top of its attack."""
    written = table.rulebook.written
    return bool(
        unfired_artillery(unit)
        or unfired_extras(table, unit)
        or any(may_attack_again(table, unit, kind) for kind in ATTACK_KINDS)
        or (EXTRA_ATTACK not in unit.turn.worked and written.may_yet_take(unit, EXTRA_ATTACK))
    )


def unfired_artillery(unit: Unit) -> list[str]:
    """The ART codes that it can still fire this turn."""
    return [code for code, guns in _artillery(unit.card) if unit.turn.worked.count(code) < guns]


@lru_cache(maxsize=1024)
def _artillery(card: Card) -> Iterable[tuple[str, float]]:
    return {s.code: s.number for s in card.every_special if s.code.startswith("ART")}.items()


@query
def aim(table: Table, battle: Battle, unit: Unit, target: Unit) -> Shot:
    """A damage value of 0 forbids the attack. Underwater, ranges are halved."""
    weapons = _choose_weapons(table, unit, target)
    underwater = not battle.ground and table.measure(facts.UNDERWATER, unit.name, target.name)
    limits = shots.bands(table, battle)
    if underwater:
        limits = {limit / 2: band for limit, band in limits.items()}
    short, medium, *_ = limits
    usual = medium if card_damage(unit, weapons, "medium") else short
    band = shots.measure_band(table, battle, unit, target, limits, usual)
    if not card_damage(unit, weapons, band):
        raise Refused(f"{unit.name} has no damage value at {band} range.")
    shots.check_sight(table, battle, unit, target.name, target.at)
    shot = Shot(
        Kind.WEAPON,
        party(table, unit),
        party(table, target),
        band,
        _networked(table, battle, unit, target, limits, band),
        weapons,
        underwater=underwater,
    )
    return load(table, battle, shots.survey(table, battle, shot))


@query
def load(table: Table, battle: Battle, shot: Shot) -> Shot:
    """An attacker with IF, LRM or SRM deals {damage-numbers.beacon} more to a unit that carries a
    beacon, unless that unit is inside its own side's ECM."""
    if shot.victim.beacon and any(fired_special(shot, code) for code in MISSILES):
        return shot.but(beacon=not in_own_ecm(table, battle, shot.victim))
    return shot


def _choose_weapons(table: Table, unit: Unit, target: Unit) -> str:
    """Infantry and turrets fire all round; REAR weapons fire only outside the arc."""
    specials = unit.card.specials if unit.turn.rear_damage is None else {}
    mounts = [key for key, code in _MOUNTS.items() if code in specials and specials[code].values]
    options = {key: _LABELS[key] for key in ("main", *mounts)}
    barred = {k: f"{unit.name} has no {k} weapons to fire." for k in _MOUNTS if k not in mounts}
    weapons = table.choose(WEAPONS, unit.side, unit.name, options=options, barred=barred)
    if weapons == "main":
        check_arc(table, unit, target)
    return weapons


@query
def attacks_all_round(table: Table, unit: Unit) -> bool:
    """Only infantry have no firing arc."""
    return unit.card.is_infantry


def check_arc(table: Table, unit: Unit, target: Unit) -> None:
    """Refuse the attack if the target is outside the unit's arc."""
    if attacks_all_round(table, unit):
        return
    known = None if (behind := sight.has_behind(unit, target.at)) is None else not behind
    if not table.measure(facts.IN_ARC, unit.name, target.name, known=known):
        raise Refused(f"{target.name} is outside {unit.name}'s arc.")


def _with_sight(
    table: Table, battle: Battle, units: Iterable[Unit], target: Unit
) -> Iterator[Unit]:
    """Those of some units that see a target on the map, through any smoke."""
    for unit in units:
        with suppress(Refused):
            shots.check_sight(table, battle, unit, target.name, target.at)
            shots.smoke_on(table, battle, unit, target.name, target.at)
            yield unit


def _networked(
    table: Table, battle: Battle, unit: Unit, target: Unit, limits: dict[float, str], band: str
) -> str:
    """A C3 network takes its range modifier from the nearest member that sees the target."""
    linkable = band != BANDS[0] and networks.has_c3(unit.card)
    if not (linkable and (partners := networks.c3_partners(table, battle, unit))):
        return band
    # Positions settle it only in a situation, where every member has the target in sight.
    known = None if battle.order else networks.nearest_range((unit, *partners), target)
    if battle.ground:
        known = networks.nearest_range(
            (unit, *_with_sight(table, battle, partners, target)), target
        )
    labels = shots.band_labels(battle, limits)
    names = ", ".join(each.name for each in partners)
    jamming = " or ".join(each.name for each in networks.network_jammers(battle, unit))
    wording = f"C3: range to {target.name} from the nearest partner with sight of it ({names})"
    wording += f", not counting links jammed by {jamming}" * bool(jamming)
    inches = table.measure(
        facts.C3_RANGE,
        unit.name,
        target.name,
        options=labels,
        default=max(limits),
        known=known,
        wording=wording,
    )
    return min(band, shots.band_at(limits, inches) or band, key=BANDS.index)


def card_damage(unit: Unit, weapons: str, band: str) -> Damage:
    """The value for a band, after hits. Extreme range is one less than long."""
    values = unit.card.damage if weapons == "main" else unit.card.specials[_MOUNTS[weapons]].values
    if band == "extreme":
        return card_damage(unit, weapons, "long").less(1)
    index = BANDS.index(band)
    return unit.weakened(values[index]) if index < len(values) else NO_DAMAGE


def fired_special(shot: Shot, code: str) -> Special | None:
    """A special such as HT or LRM, if it is among the weapons of this shot.

    A turret fires with only the specials in its brackets, and REAR weapons with none.
    """
    if shot.kind is Kind.INDIRECT:
        return shot.attacker.unit.card.special(code)
    specials = shot.attacker.profile.specials
    fired = specials["TUR"].inner if shot.weapons == "turret" else specials
    return fired.get(code) if shot.weapons in ("main", "turret") else None


def special_damage(shot: Shot, code: str) -> Damage:
    """The value of a special such as HT or LRM in this shot."""
    special = fired_special(shot, code)
    return shot.attacker.unit.weakened(special.at(BANDS.index(shot.band))) if special else NO_DAMAGE


@query
def weapon_damage(table: Table, shot: Shot) -> Damage:
    """The card's value for the range. A forward shot loses what was fired to the rear."""
    unit = shot.attacker.unit
    return card_damage(unit, shot.weapons, shot.band).less(unit.turn.rear_damage or 0)


def declare_overheat(table: Table, shot: Shot) -> int:
    """Ask by how much a 'Mech overheats in a shot."""
    unit = shot.attacker.unit
    most = unit.card.overheat if unit.card.is_mech and shot.weapons == "main" else 0
    gains = [overheat_damage(table, shot, heat) for heat in range(1, most + 1)]
    return _ask_overheat(table, unit, gains)


def forbid_overheat(table: Table, unit: Unit) -> None:
    """Refuse overheat that is declared for anything but a unit's own weapons. Nobody is asked."""
    _ask_overheat(table, unit, [])


def _ask_overheat(table: Table, unit: Unit, gains: list[Damage]) -> int:
    options = {0: "None"} | {n: f"+{n} heat, +{gain} damage" for n, gain in enumerate(gains, 1)}
    reason = f"{unit.name} can overheat by at most {len(gains)} in this attack."
    barred = dict.fromkeys(range(len(options), MOST_OVERHEAT + 1), reason)
    return table.choose(OVERHEAT, unit.side, unit.name, options=options, barred=barred)


@query
def overheat_damage(table: Table, shot: Shot, overheat: int) -> Damage:
    """Each point of overheat adds 1 damage at short or medium range, or at long with OVL."""
    reaches = BANDS[: 2 + ("OVL" in shot.attacker.profile.specials)]
    return Damage(overheat) if shot.band in reaches else NO_DAMAGE


@query
def bare_volley(table: Table, shot: Shot, damage: Damage, source: Source) -> Volley:
    """A hit from the rear deals {damage-numbers.rear} more damage."""
    damage = attack_damage(table, shot, damage)
    if shot.rear:
        damage += Damage(DAMAGE_NUMBERS(table, "rear"))
    if shot.beacon:
        damage += Damage(DAMAGE_NUMBERS(table, "beacon"))
    breach = shot.underwater and hull_breach(table, shot)
    blow = Blow(0, source, shot.rear, criticals=("being submerged",) * breach)
    need = target_number(table, shot)
    names = shot.attacker.unit.name, shot.victim.name
    volley = Volley(*names, need, damage, blow, criticals=not shot.victim.card.is_infantry)
    if graze := graze_damage(table, shot, damage):
        return volley.but(graze=graze, graze_margin=graze_margin(table, shot))
    return volley


@query
def attack_damage(table: Table, shot: Shot, damage: Damage) -> Damage:
    """The damage of a direct, indirect or physical attack, before the rear and any beacon."""
    return damage


@query
def hull_breach(table: Table, shot: Shot) -> bool:
    """Damage to a submerged unit brings a critical roll."""
    return True


@query
def graze_damage(table: Table, shot: Shot, damage: Damage) -> Damage:
    """A near miss deals no damage."""
    return NO_DAMAGE


@query
def graze_margin(table: Table, shot: Shot) -> int:
    """A near miss that deals damage is a miss by up to {damage-numbers.flak}."""
    return DAMAGE_NUMBERS(table, "flak")


@query
def volley_of(table: Table, shot: Shot, damage: Damage) -> Volley:
    """A unit's own weapons bring their HT and FLK values with them."""
    volley = bare_volley(table, shot, damage, Source.WEAPON)
    arms = tuple(filter(shot.attacker.profile.specials.__contains__, ARMS))
    arms += ("REL",) * bool(shot.attacker.unit.card.special("REL"))
    flak = special_damage(shot, "FLK") if shot.airborne else NO_DAMAGE
    return volley.but(blow=volley.blow.but(arms=arms), flak=flak, heat=special_damage(shot, "HT"))


@action
def hold_fire(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """A unit need not attack."""
    unit = battle[by.unit]
    refuse(why_out_of_action(table, unit) or why_not_now(battle, Phase.COMBAT, unit))
    table.note(f"{unit.name} held fire.")
    return record(table, battle, unit.doing(finished=True))


@action
def cease_fire(table: Table, battle: Battle, by: BySide) -> Battle:
    """The side that lost the initiative makes all its attacks, and then the winner."""
    units = yet_to_attack(table, battle, by.side)
    refuse(None if units else f"{by.side} has no unit left to attack with.")
    for unit in units:
        battle = hold_fire(table, battle, ByUnit(unit.name))
    return battle
