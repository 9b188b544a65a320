"""Missiles that need more than a modifier: those aimed at a point, swarms, and TAG to guide."""

from tableside.engine import (
    D6,
    TWO_D6,
    Badge,
    Fact,
    Field,
    Kept,
    Offer,
    Refused,
    Successes,
    Table,
    Total,
    UnitCard,
    UnitId,
    Value,
    action,
    options_of,
)
from tableside.engine.core.values import unused_name
from tableside.games.alpha_strike import end_phase
from tableside.games.alpha_strike.battle import DENSEST, Battle, Cloud, Minefield, record, refuse
from tableside.games.alpha_strike.cards import Damage
from tableside.games.alpha_strike.combat import attack_rolls, extra_attacks, facts, shots, weapons
from tableside.games.alpha_strike.combat.attack_rolls import Outcome, Volley
from tableside.games.alpha_strike.combat.blows import Blow
from tableside.games.alpha_strike.combat.damage import strike
from tableside.games.alpha_strike.combat.shots import DISTANCES, Kind, Shot, party
from tableside.games.alpha_strike.combat.target_numbers import target_number
from tableside.games.alpha_strike.equipment.mines import with_minefield
from tableside.games.alpha_strike.equipment.smoke import with_cloud
from tableside.games.alpha_strike.house_rules.alternative_munitions import (
    alternative_munitions,
    loading,
)
from tableside.games.alpha_strike.house_rules.alternative_munitions.loading import (
    AT_A_POINT,
    FIRING,
    MUNITIONS,
    NUMBERS,
    Firing,
    Procedure,
)
from tableside.games.alpha_strike.positions import Point, Position, distance, scattered, within
from tableside.games.alpha_strike.sight import woods_before
from tableside.games.alpha_strike.turns import commit
from tableside.games.alpha_strike.units import Unit
from tableside.games.alpha_strike.views import board, offers
from tableside.games.alpha_strike.views.map_offers import AIM_POINT
from tableside.geometry.hexes import DIRECTIONS

PAINTED = Kept("painted", bool, False)  # by TAG, this turn

NEAR_TARGET: Fact[tuple[str, ...]] = Fact(
    "near_target", "Who is near {0}?", tuple[UnitId, ...], (), ahead=False, many=True
)

_POINT = "the point"


class PointFire(Value):
    """The parameters of firing missiles at a point."""

    unit: UnitId
    rounds: str
    minefield: str = ""  # the one to clear, if there are several
    at: Point | None = None  # on a map


def _for_points(table: Table, unit: Unit) -> dict[str, Firing]:
    munitions = loading.carried(table, unit).items()
    usable = {name: each for name, each in munitions if each.effect in AT_A_POINT}
    return loading.choices(
        usable, lambda code: code in ("LRM", "SRM") and code in unit.card.specials
    )


def _why_not_at_point(table: Table, battle: Battle, unit: Unit) -> str | None:
    if loading.fired_at_a_point(table, unit):
        return f"{unit.name} has already fired at a point this turn."
    return shots.why_not_attack(table, battle, unit)


@action
def fire_at_point(table: Table, battle: Battle, fire: PointFire) -> Battle:
    """Smoke, Thunder and mine clearance missiles are fired at a point in sight, at
    {munition-numbers.point:+}, before the unit's attack. A miss drifts {munition-numbers.drift}″,
    lays half the mines and clears none."""
    unit = battle[fire.unit]
    refuse(_why_not_at_point(table, battle, unit))
    firing = _for_points(table, unit).get(fire.rounds)
    if firing is None:
        raise Refused(f'{unit.name} has no "{fire.rounds}" to fire at a point.')
    munition, shot = MUNITIONS.row(table, firing.munition), _at_point(table, battle, unit, fire.at)
    value = weapons.special_damage(shot, firing.launcher).points
    refuse(None if value else f"{unit.name} has no {firing.launcher} value at that range.")
    field = battle.minefields.get(fire.minefield or next(iter(battle.minefields), ""))
    if munition.effect is Procedure.CLEARANCE and field is None:
        raise Refused(f"{unit.name} finds no such minefield to clear.")
    need = target_number(table, shot).plus(NUMBERS(table, "point"), "At a point")
    battle = commit(table, record(table, battle, unit.working(firing.code).doing(fired=True)))
    hit = table.attempt(Successes(1, need.value, TWO_D6), f"{unit.name} to hit {_POINT}", need)
    if field and munition.effect is Procedure.CLEARANCE:
        field = field.but(density=max(0, field.density - value * hit))
        table.note(f"{field.name}: density {field.density}.")
        return with_minefield(battle, field)
    at: Position | None = fire.at
    if not hit:
        way = table.roll(D6, "Direction of drift (1 is north, then clockwise)")
        table.note(f"It drifted {battle.length(NUMBERS(table, 'drift'))} {DIRECTIONS[way]}.")
        at = at and scattered(at, way, NUMBERS(table, "drift"))
    if munition.effect is Procedure.SMOKE:
        return smoke(table, battle, value >= NUMBERS(table, "heavy-smoke"), at)
    return mines(table, battle, value if hit else value // 2, at)


def _at_point(table: Table, battle: Battle, unit: Unit, at: Point | None) -> Shot:
    limits = shots.bands(table, battle)
    options, known = shots.band_labels(battle, limits), distance(unit.at, at)
    inches = table.measure(facts.RANGE, unit.name, _POINT, options=options, known=known)
    if battle.ground:
        shots.check_sight(table, battle, unit, _POINT, at)
    band = shots.band_at(limits, inches)
    if band is None:
        raise Refused(f"{unit.name} has a range of {battle.length(max(limits))}.")
    attacker = party(table, unit)
    wooded = woods_before(table, battle, unit, at)
    woods = table.measure(facts.WOODS_BETWEEN, unit.name, _POINT, known=wooded)
    return Shot(Kind.WEAPON, attacker, None, band, band).but(
        cover="woods" if woods else "open",
        smoke=shots.smoke_on(table, battle, unit, _POINT, at),
        light=shots.light_on(table, battle, attacker, None),
    )


def smoke(table: Table, battle: Battle, heavy: bool, at: Position | None) -> Battle:
    """The battle with a munition's smoke, which appears in the End Phase."""
    table.note(f"It made {'heavy' if heavy else 'light'} smoke.")
    return with_cloud(battle, Cloud("Smoke", heavy, True, at=at if battle.ground else None))


def mines(table: Table, battle: Battle, density: int, at: Position | None) -> Battle:
    """The battle with a munition's minefield."""
    field = Minefield(unused_name("Minefield", battle.minefields), min(density, DENSEST))
    field = field.but(at=at) if battle.ground else field
    table.note(f"It laid {field.name}, density {field.density}." if density else "It laid nothing.")
    return with_minefield(battle, field)


@alternative_munitions.adjusts(weapons.attack_damage)
def _less_what_was_fired(table: Table, left: Damage, shot: Shot, damage: Damage) -> Damage:
    spent = loading.fired_at_a_point(table, shot.attacker.unit)
    if spent is None or shot.kind.physical:
        return left
    munition, launcher = spent
    return left.less(loading.launcher_value(shot, launcher) * munition.loses // 100)


@alternative_munitions.adjusts(attack_rolls.land)
def swarm(table: Table, after: Battle, battle: Battle, volley: Volley, outcome: Outcome) -> Battle:
    """After a miss, swarm missiles attack the units within {munition-numbers.swarm}″ of the target
    in random order, on the same number, until one is hit."""
    unit = after[volley.attacker]
    firing, munition = FIRING.of(unit), loading.in_flight(table, unit)
    swarms = munition and munition.effect in (Procedure.SWARM, Procedure.SWARM_ENEMIES)
    if outcome.hit or not (firing and munition and swarms):
        return after
    left = list(_near(table, after, unit, after[volley.target], munition.effect is Procedure.SWARM))
    while left:
        what = "Which is next: " + ", ".join(f"{n} {name}" for n, name in enumerate(left, 1))
        name = left.pop(table.roll(Total(1, len(left)), what) - 1 if left[1:] else 0)
        if extra_attacks.hits(table, volley.need, unit, munition.label, after[name]):
            return strike(table, after, name, Blow(firing.value, volley.blow.source, arms=("LRM",)))
    return after


def _near(table: Table, battle: Battle, unit: Unit, target: Unit, friends: bool) -> tuple[str, ...]:
    reach = NUMBERS(table, "swarm")
    near = {
        other.name: within(other.at, target.at, reach)
        for other in battle.living(None if friends else target.side)
        if not (other.riding or other.name in (unit.name, target.name))
    }
    return table.measure(
        NEAR_TARGET,
        target.name,
        options={name: name for name in near},
        known=None if None in near.values() else tuple(filter(near.get, near)),
        wording=f"Who is within {battle.length(reach)} of {target.name}?",
    )


def _tag_code(unit: Unit) -> str | None:
    return next((code for code in ("TAG", "LTAG") if unit.card.special(code)), None)


def _why_not_tag(table: Table, battle: Battle, unit: Unit) -> str | None:
    if not _tag_code(unit) or "TAG" in unit.turn.worked:
        return f"{unit.name} has no TAG left to use this turn."
    return extra_attacks.why_not_extra(table, battle, unit.doing(finished=False))


@action
def tag(table: Table, battle: Battle, aimed: weapons.AtTarget) -> Battle:
    """TAG is an extra weapon attack. A hit paints its target for guided munitions this turn."""
    unit = battle[aimed.unit]
    refuse(_why_not_tag(table, battle, unit))
    target, code = shots.target_of(table, battle, unit, aimed.target), _tag_code(unit) or ""
    shot = extra_attacks.aim_extra(
        table, battle, unit, target, code, DISTANCES(table, code.lower())
    )
    need = target_number(table, shot)
    battle = commit(table, record(table, battle, unit.working("TAG")))
    if not extra_attacks.hits(table, need, unit, code, target):
        return battle
    table.note(f"{target.name} is painted for this turn.")
    return record(table, battle, PAINTED.set(battle[target.name], True))


@alternative_munitions.adjusts(end_phase.take_effect)
def _paint_fades(table: Table, after: Unit, unit: Unit) -> Unit:
    return PAINTED.set(after, False) if PAINTED.of(after) else after


@alternative_munitions.adjusts(board.unit_card)
def _show_paint(table: Table, card: UnitCard, battle: Battle, unit: Unit) -> UnitCard:
    badge = Badge("Painted by TAG", "warn", alternative_munitions.name)
    return card.but(badges=(*card.badges, badge)) if PAINTED.of(unit) else card


@alternative_munitions.adjusts(offers.unit_offers)
def _offer(table: Table, usual: tuple[Offer, ...], battle: Battle, unit: Unit) -> tuple[Offer, ...]:
    if (ways := _for_points(table, unit)) and not _why_not_at_point(table, battle, unit):
        options = options_of(loading.labels(table, ways))
        effects = [MUNITIONS.rows(table)[each.munition].effect for each in ways.values()]
        fields = [Field("rounds", "Munition", "pick", options, options[0].value)]
        fields += offers.minefields(battle) if Procedure.CLEARANCE in effects else ()
        fields[:0] = [AIM_POINT] if battle.ground else ()
        point = offers.offer(unit, "fire-at-point", "Fire at a point", None, *fields)
        usual += (point.but(minor=True),)
    if not _why_not_tag(table, battle, unit) and _has_guided(table, battle, unit.side):
        usual += (offers.offer(unit, "tag", "TAG", None, offers.targets(battle, unit)),)
    return usual


def _has_guided(table: Table, battle: Battle, side: str) -> bool:
    stocks = (loading.carried(table, unit).values() for unit in battle.living(side))
    return any(each.effect is Procedure.GUIDED for stock in stocks for each in stock)
