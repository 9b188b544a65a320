"""An attack as it is declared, with everything that its target number depends on."""

from enum import StrEnum

from tableside.engine import Chart, Numbers, Refused, Row, Table, Value, query
from tableside.games.alpha_strike import charts, sight
from tableside.games.alpha_strike.battle import Battle, Phase, refuse, why_absent
from tableside.games.alpha_strike.cards import UnitType
from tableside.games.alpha_strike.combat import facts
from tableside.games.alpha_strike.positions import Position, depth_in_strip, distance, within
from tableside.games.alpha_strike.profiles import Profile, effective_card, mode_of
from tableside.games.alpha_strike.turns import why_not_now, why_out_of_action
from tableside.games.alpha_strike.units import Mode, Unit

BANDS = ("short", "medium", "long", "extreme")
HAIR = 0.1  # inches: "less than 12" ends this much short of 12


class Range(Row):
    """A row of the range chart: a band's limit in inches, and its modifier."""

    up_to: int
    amount: int


RANGES = Chart(charts.ATTACKS, "ranges", Range)
DISTANCES = Numbers(charts.ATTACKS, "distances")
_INFANTRY_STANCES = {key: text for key, text in facts.STANCES.items() if key != "hull-down"}
_OTHER_STANCES = {key: facts.STANCES[key] for key in ("none", "hull-down")}


class Kind(StrEnum):
    """A kind of attack."""

    WEAPON = "weapon"
    INDIRECT = "indirect"
    ARTILLERY = "artillery"
    STANDARD = "standard"
    MELEE = "melee"
    CHARGE = "charge"
    DEATH_FROM_ABOVE = "death-from-above"
    ANTI_MECH = "anti-mech"

    @property
    def physical(self) -> bool:
        """Whether it is a physical attack."""
        return self not in (Kind.WEAPON, Kind.INDIRECT, Kind.ARTILLERY)


class Party(Value):
    """A unit, as it stands for one attack."""

    unit: Unit
    profile: Profile
    mode: Mode


def party(table: Table, unit: Unit) -> Party:
    """A unit with its present values and movement."""
    profile = effective_card(table, unit)
    return Party(unit, profile, mode_of(unit, profile))


class Spotting(Value):
    """The spotter's part in an indirect attack."""

    eyes: Unit  # sight and terrain are taken from it
    stand_in: Party  # movement, and whether the spotter attacks, from this one
    attacks: bool
    tagged: bool = False


class Shot(Value):
    """An attack of any kind, with the facts that its target number and damage depend on."""

    kind: Kind
    attacker: Party
    target: Party | None = None  # None: a point on the table
    band: str = ""  # the true range, which sets the damage
    aiming_band: str = ""  # the one that sets the range modifier
    weapons: str = "main"
    spotting: Spotting | None = None
    cover: str = "open"
    smoke: str = "none"
    light: str = "day"  # as this attacker finds it
    stance: str = "none"
    rear: bool = False
    airborne: bool = False
    underwater: bool = False
    riders: bool = False
    secondary: bool = False
    beacon: bool = False  # its missiles home on one
    inches: float = 0  # the range, where a club's condition names one
    at: Position | None = None  # the point that it is aimed at, if it has no target

    @property
    def victim(self) -> Unit:
        """The unit that is attacked, in a shot that is not at a point."""
        assert self.target
        return self.target.unit

    @property
    def target_tmm(self) -> int:
        """The target's TMM for the way that it moved; 0 for a point, or a unit in a stance."""
        if self.target is None or self.stance != "none":
            return 0
        profile = self.target.profile
        return profile.jump_tmm if self.target.mode is Mode.JUMP else profile.tmm


@query
def why_not_attack(table: Table, battle: Battle, unit: Unit) -> str | None:
    """A unit makes one attack a turn, with weapons or physically."""
    if reason := why_out_of_action(table, unit):
        return reason
    if unit.turn.attack:
        return f"{unit.name} has {unit.turn.attack}: one attack a turn."
    return why_not_now(battle, Phase.COMBAT, unit)


@query
def why_not_target(table: Table, battle: Battle, attacker: Unit, target: Unit) -> str | None:
    """A unit may pick any enemy on the table as its target."""
    return None


def target_of(table: Table, battle: Battle, unit: Unit, name: str) -> Unit:
    """The named unit. Refuses one that `unit` cannot attack."""
    target = battle[name]
    refuse(why_absent(battle, name))
    if target.gone:
        raise Refused(f"{unit.name} cannot attack {name}, which is {target.gone}.")
    if target.side == unit.side:
        raise Refused(f"{unit.name} cannot attack {name}, which is on its own side.")
    if target.riding:
        raise Refused(f"{unit.name} cannot pick out {name}, which is riding {target.riding}.")
    refuse(why_not_target(table, battle, unit, target))
    return target


def bands(table: Table, battle: Battle, reach: float | None = None) -> dict[float, str]:
    """The range bands in play, by their limits, cut short at a weapon's reach."""
    rows = RANGES.rows(table)
    found: dict[float, str] = {}
    for band in BANDS[: 3 + battle.scenario.extreme_range]:
        limit = rows[band].up_to
        found[min(limit, reach or limit)] = band
        if reach and limit >= reach:
            break
    return found


def band_at(limits: dict[float, str], inches: float) -> str | None:
    """The range band that holds a distance; None beyond the last."""
    return next((band for limit, band in limits.items() if inches <= limit), None)


def band_labels(battle: Battle, limits: dict[float, str]) -> dict[float, str]:
    """A button's label for each range band, by its limit."""
    return {limit: f"{band.title()}, to {battle.length(limit)}" for limit, band in limits.items()}


def named_limits(table: Table, word: str, *units: Unit) -> set[float]:
    """The distances at which a club's conditions about a word change, for these units."""
    terms = table.rulebook.terms_about(word, *units)
    return {limit for term in terms for limit in term.limits(HAIR) if limit > 0}


def cut(table: Table, limits: dict[float, str], *units: Unit) -> dict[float, str]:
    """Range bands, split at each range that a club's conditions name."""
    if not (named := named_limits(table, "range", *units)):
        return limits
    return {each: band_at(limits, each) or "beyond" for each in sorted({*limits, *named})}


def range_between(table: Table, battle: Battle, unit: Unit, target: Unit) -> float:
    """The range from one unit to another. It is the question that an attack asks."""
    options = band_labels(battle, cut(table, bands(table, battle), unit, target))
    known = distance(unit.at, target.at)
    return table.measure(facts.RANGE, unit.name, target.name, options=options, known=known)


def measure_band(
    table: Table,
    battle: Battle,
    unit: Unit,
    target: Unit,
    limits: dict[float, str],
    usual: float | None = None,
    weapon: tuple[str, ...] = (),
) -> str:
    """The band that a target is in. A `weapon` with limits of its own is measured for apart."""
    inches = table.measure(
        facts.RANGE,
        unit.name,
        *weapon,
        target.name,
        options=band_labels(battle, cut(table, limits, unit, target)),
        default=min(usual or facts.RANGE.default, max(limits)),
        known=distance(unit.at, target.at),
    )
    if not (inches or battle.on_hexes or unit.card.is_infantry or target.card.is_infantry):
        raise Refused(f"{unit.name} cannot shoot {target.name} while in base contact with it.")
    band = band_at(limits, inches)
    if band is None:
        reach = battle.length(max(limits))
        raise Refused(f"{unit.name} has a range of {reach}, and {target.name} is beyond it.")
    return band


def in_sight(table: Table, battle: Battle, unit: Unit, aim: str, at: Position | None) -> bool:
    """Whether a unit sees what it aims at: by the map, or else as the players say."""
    known = sight.sees(table, battle, unit, aim, at)
    return table.measure(facts.LINE_OF_SIGHT, unit.name, aim, known=known)


def check_sight(table: Table, battle: Battle, unit: Unit, aim: str, at: Position | None) -> None:
    """Refuse the attack if the unit has no line of sight to what it aims at."""
    if not in_sight(table, battle, unit, aim, at):
        raise Refused(f"{unit.name} has no line of sight to {aim}.")


def strikes_rear(table: Table, unit: Unit, target: Unit) -> bool:
    """Whether an attack comes from its target's rear."""
    known = sight.side_struck(unit, target)
    return table.measure(facts.FACING, unit.name, target.name, known=known) == "rear"


@query
def survey(table: Table, battle: Battle, shot: Shot) -> Shot:
    """Sight reaches {distances.sight}″. Terrain is taken from the spotter if there is one. Only
    'Mechs get partial cover, infantry have no rear, a unit that has taken cover has no TMM, and a
    death from above ignores terrain."""
    assert shot.target
    unit, target = shot.attacker.unit, shot.target.unit
    eyes, card = shot.spotting.eyes if shot.spotting else unit, target.card
    found: dict[str, object] = {"light": light_on(table, battle, shot.attacker, target)}
    if shot.band and named_limits(table, "range", unit, target):
        found["inches"] = range_between(table, battle, unit, target)
    if shot.kind is not Kind.DEATH_FROM_ABOVE:
        covers = _covers(card.is_mech, battle.scenario.thick_woods) if battle.order else None
        known = sight.cover_from(table, battle, eyes, target)
        found["cover"] = table.measure(
            facts.COVER, eyes.name, target.name, options=covers, known=known
        )
        found["smoke"] = smoke_on(table, battle, eyes, target.name, target.at)
    if not (card.is_infantry or target.token or shot.kind is Kind.ARTILLERY):
        found["rear"] = strikes_rear(table, unit, target)
    if card.flies:
        grounded = shot.target.profile.immobile
        found["airborne"] = target.token or (
            not grounded and bool(battle.ground or table.measure(facts.AIRBORNE, target.name))
        )
    elif not (target.token or battle.ground):
        stances = _INFANTRY_STANCES if card.is_infantry else _OTHER_STANCES
        found["stance"] = table.measure(facts.STANCE, target.name, options=stances)
    return shot.but(**found)


def _covers(mech: bool, thick_woods: bool) -> dict[str, str]:
    """Those worth a button at this table."""
    partial, thick = ("partial", "partial-woods"), ("heavy-woods", "ultra-woods")
    return {k: facts.COVERS[k] for k in ("open", "woods", *partial * mech, *thick * thick_woods)}


@query
def smoke_on(table: Table, battle: Battle, eyes: Unit, aim: str, at: Position | None) -> str:
    """Smoke hinders shots into and through it, and blocks sight at {distances.light-smoke}″ of
    light smoke or {distances.heavy-smoke}″ of heavy."""
    if battle.order and all(cloud.forming for cloud in battle.smoke.values()):
        return "none"
    smoke = table.measure(
        facts.SMOKE, eyes.name, aim, known=_smoke_between(table, battle, eyes, at)
    )
    refuse(f"{eyes.name} cannot see {aim} through the smoke." if smoke == "thick" else None)
    return smoke


def _smoke_between(table: Table, battle: Battle, eyes: Unit, at: Position | None) -> str | None:
    if eyes.at is None or at is None:
        return None
    smoke, blocked = "none", 0.0
    for cloud in sorted(battle.smoke.values(), key=lambda cloud: cloud.heavy):
        if cloud.forming:
            continue
        if cloud.at is None:
            return None
        if depth := depth_in_strip(eyes.at, at, cloud.at, cloud.heading, cloud.length):
            smoke = "heavy" if cloud.heavy else "light"
            blocked += depth / DISTANCES(table, f"{smoke}-smoke")
    return "thick" if blocked >= 1 else smoke


@query
def light_on(table: Table, battle: Battle, attacker: Party, target: Unit | None) -> str:
    """BattleMechs ignore darkness, as do units with a searchlight on, and so does any shot at a
    unit within {distances.searchlight}″ of a searchlight."""
    light = battle.scenario.light
    if light == "day" or attacker.unit.card.type is UnitType.BM or is_lit(table, attacker.unit):
        return "day"
    lamps = [unit for unit in battle.living() if is_lit(table, unit)]
    if target is None or not lamps:
        return light
    radius = DISTANCES(table, "searchlight")
    near = [lamp is target or within(lamp.at, target.at, radius) for lamp in lamps]
    known = any(near) or (None if None in near else False)
    return "day" if table.measure(facts.LIT, target.name, known=known) else light


def has_light(table: Table, unit: Unit) -> bool:
    """Whether a unit has a searchlight. BattleMechs do, although their cards do not say so."""
    return unit.card.type is UnitType.BM or "SRCH" in effective_card(table, unit).specials


def is_lit(table: Table, unit: Unit) -> bool:
    """Whether a unit has a searchlight, and has it on."""
    return unit.light and has_light(table, unit)
