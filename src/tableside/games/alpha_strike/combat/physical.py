"""Physical attacks, which take the place of a weapon attack."""

from typing import Literal

from tableside.engine import Table, UnitId, Value, action, query
from tableside.games.alpha_strike.battle import Battle, record, refuse
from tableside.games.alpha_strike.cards import Damage, UnitType
from tableside.games.alpha_strike.combat import facts, shots, weapons
from tableside.games.alpha_strike.combat.attack_rolls import Volley, land, roll_attack
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.damage import strike
from tableside.games.alpha_strike.combat.shots import DISTANCES, Kind, Shot, party
from tableside.games.alpha_strike.movement import why_not_ram
from tableside.games.alpha_strike.positions import HEX, distance, is_hex
from tableside.games.alpha_strike.terrain import OPEN_TABLE
from tableside.games.alpha_strike.turns import commit
from tableside.games.alpha_strike.units import Mode, Unit

NAMES = {
    Kind.STANDARD: "Physical attack",
    Kind.MELEE: "Melee attack",
    Kind.CHARGE: "Charge",
    Kind.DEATH_FROM_ABOVE: "Death from above",
    Kind.ANTI_MECH: "Anti-'Mech attack",
}
RAMS = {Kind.CHARGE: Mode.GROUND, Kind.DEATH_FROM_ABOVE: Mode.JUMP}
_HEAVY = 3  # the size from which a charged unit hurts its attacker more


class Physical(Value):
    """The parameters of a physical attack."""

    unit: UnitId
    target: str
    kind: Literal["standard", "melee", "charge", "death-from-above", "anti-mech"] | None = None


def usual_kind(unit: Unit) -> Kind | None:
    """The ram that it has declared, or else the blow that its type strikes."""
    card = unit.card
    if unit.turn.charging:
        return Kind.DEATH_FROM_ABOVE if unit.turn.mode is Mode.JUMP else Kind.CHARGE
    if card.is_mech or card.type is UnitType.PM:
        return Kind.MELEE if "MEL" in card.specials else Kind.STANDARD
    return Kind.ANTI_MECH if card.is_infantry and "AM" in card.specials else None


@query
def why_not_physical(
    table: Table, battle: Battle, unit: Unit, target: Unit, kind: Kind
) -> str | None:
    """'Mechs and ProtoMechs strike, within {distances.standard}″, or within {distances.melee}″
    with MEL, which they must then use. AM infantry swarm other units."""
    if kind in RAMS:
        mode = party(table, unit).mode
        if mode is not RAMS[kind]:
            return f"{unit.name} needs a {RAMS[kind]} move for a {NAMES[kind].lower()}."
        if battle.order and unit.turn.charging != target.name:
            return f"{unit.name} did not declare that it would ram {target.name} when it moved."
        return why_not_ram(table, battle, unit, target, mode)
    if kind is not usual_kind(unit):
        return f"{unit.name} cannot make that physical attack ({kind})."
    if kind is Kind.ANTI_MECH and target.card.is_infantry:
        return f"{unit.name} cannot make an anti-'Mech attack on infantry."
    return None


@action
def physical(table: Table, battle: Battle, blow: Physical) -> Battle:
    """Range, heat and fire control do not modify a physical attack; movement and terrain do."""
    unit = battle[blow.unit]
    refuse(weapons.why_not_make(table, battle, unit, "physical"))
    target = shots.target_of(table, battle, unit, blow.target)
    kind = Kind(blow.kind or usual_kind(unit) or Kind.STANDARD)
    shot, volley = swing(table, battle, unit, target, kind)
    unit = weapons.make_attack(table, unit, "physical")
    unit = weapons.spend_attack(table, unit, "made a physical attack")
    battle = record(table, battle, unit.doing(charging=target.name if kind in RAMS else None))
    battle = commit(table, battle)
    outcome = roll_attack(table, volley)
    battle = land(table, battle, volley, outcome)
    recoil = damage_to_attacker(table, shot, outcome.hit)
    return strike(table, battle, unit.name, Blow(recoil, Source.SELF)) if recoil else battle


def swing(
    table: Table, battle: Battle, unit: Unit, target: Unit, kind: Kind
) -> tuple[Shot, Volley]:
    """A physical attack that is ready to roll. Refuses one that the rules do not allow."""
    refuse(why_not_physical(table, battle, unit, target, kind))
    _check_reach(table, battle, unit, target, kind)
    weapons.forbid_overheat(table, unit)
    riders = battle.rider(target.name) is not None
    shot = Shot(kind, party(table, unit), party(table, target), riders=riders)
    shot = shots.survey(table, battle, shot)
    volley = weapons.bare_volley(table, shot, physical_damage(table, shot), Source.PHYSICAL)
    if kind in (Kind.DEATH_FROM_ABOVE, Kind.ANTI_MECH):
        volley = volley.but(blow=volley.blow.but(criticals=(NAMES[kind].lower(),)))
    return shot, volley


def _check_reach(table: Table, battle: Battle, unit: Unit, target: Unit, kind: Kind) -> None:
    swings = kind in (Kind.STANDARD, Kind.MELEE)
    hexes = battle.on_hexes or is_hex(unit.at)
    reach = HEX if hexes else DISTANCES(table, kind) if swings else 0
    # With one option, nobody is asked; but a stated range counts.
    known, options = distance(unit.at, target.at), {reach: "In reach"}
    if battle.ground:
        known = OPEN_TABLE.gap(unit, target)
    subjects = unit.name, NAMES[kind], target.name
    if table.measure(facts.RANGE, *subjects, options=options, default=reach, known=known) > reach:
        refuse(f"{unit.name} must be within {battle.length(reach)} of {target.name} to strike it.")
    if swings:
        weapons.check_arc(table, unit, target)


@query
def physical_damage(table: Table, shot: Shot) -> Damage:
    """Size; +1 for melee; +half TMM for a charge, and 1 more for a death from above. An
    anti-'Mech attack deals its short range value."""
    unit, profile = shot.attacker.unit, shot.attacker.profile
    if shot.kind is Kind.ANTI_MECH:
        return weapons.card_damage(unit, "main", "short")
    if shot.kind is Kind.CHARGE:
        return Damage(unit.card.size + profile.tmm // 2)
    if shot.kind is Kind.DEATH_FROM_ABOVE:
        jets = (profile.jets >= 2) - (profile.jets < 0)
        return Damage(unit.card.size + profile.jump_tmm // 2 + 1 + jets)
    strong = "TSM" in profile.specials and unit.felt_heat > 0
    return Damage(unit.card.size + (shot.kind is Kind.MELEE) + strong)


@query
def damage_to_attacker(table: Table, shot: Shot, hit: bool) -> int:
    """A charge that hits costs half the attacker's TMM, +1 against size 3 or more. A death from
    above costs its size, +1 on a miss."""
    if shot.kind is Kind.DEATH_FROM_ABOVE:
        return shot.attacker.unit.card.size + (not hit)
    if shot.kind is Kind.CHARGE and hit:
        return shot.attacker.profile.tmm // 2 + (shot.victim.card.size >= _HEAVY)
    return 0
