"""What surviving symbols do to a unit: damage, suppression, fallback and the critical follow-up."""

from enum import StrEnum

from tableside.engine import Chart, Row, Table, query, rule
from tableside.games.assault.cards import Experience
from tableside.games.assault.charts import CHARTS
from tableside.games.assault.dice import Pool, Tally, exchange, tally
from tableside.games.assault.units import Marker, Morale, Unit


class Effect(StrEnum):
    """What a chart's result does to a unit."""

    SUPPRESS = "suppress"
    FALL_BACK = "fall-back"
    IMMOBILISE = "immobilise"
    WOUND = "wound"
    FLIP = "flip"
    ELIMINATE = "eliminate"


class FollowUp(Row):
    """What one surviving symbol of the critical follow-up does."""

    soft: Effect  # on infantry and guns
    vehicle: Effect


FOLLOW_UP = Chart(CHARTS / "fire.toml", "follow-up", FollowUp)
SYMBOL_NAMES = {"C": "critical", "H": "hit", "S": "suppress"}


@query
def felt(table: Table, unit: Unit, symbols: Tally) -> Tally:
    """Elite units ignore suppress symbols."""
    return symbols.but(suppresses=0) if unit.card.experience is Experience.ELITE else symbols


@query
def suppress(table: Table, unit: Unit) -> Unit:
    """Being Suppressed ends a unit's turn. If it was so already, or Delayed, it falls back."""
    if unit.morale is Morale.FALLBACK:
        table.assume("suppressing a unit in Fallback eliminates it")
    if unit.morale is not Morale.STEADY or unit.marker is Marker.DELAYED:
        return fall_back(table, unit)
    return unit.but(morale=Morale.SUPPRESSED, marker=None)


@query
def fall_back(table: Table, unit: Unit) -> Unit:
    """Falling back eliminates a gun, an immobilised vehicle, or a unit already in Fallback."""
    if unit.gun or unit.immobilised or unit.morale is Morale.FALLBACK:
        return unit.eliminated()
    return unit.but(morale=Morale.FALLBACK, marker=None)


@query
def suffer(table: Table, unit: Unit, effect: Effect) -> Unit:
    """Flipping a flipped unit eliminates it, as does immobilising an immobilised one."""
    half = unit.card.half_strength
    match effect:
        case _ if unit.gone:
            return unit
        case Effect.SUPPRESS:
            return suppress(table, unit)
        case Effect.FALL_BACK:
            return fall_back(table, unit)
        case Effect.WOUND:
            return unit.weakened(1)
        case Effect.FLIP if unit.strength > half:
            return unit.but(strength=half)
        case Effect.IMMOBILISE if not unit.immobilised:
            return unit.but(immobilised=True)
    return unit.eliminated()


@rule
def _best_survivor(table: Table, attack: Pool, defence: Pool) -> Tally:
    return tally([exchange(table, attack, defence, "follow-up").best])


@rule
def follow_up(table: Table, unit: Unit, criticals: int) -> Unit:
    """For each surviving critical roll green against blue. Only the best survivor counts."""
    if unit.gone or not criticals:
        return unit
    attack = Pool("G" * criticals, what=f"Critical follow-up on {unit.name}")
    defence = Pool("B" * criticals, what=f"{unit.name}: defence against the follow-up")
    best = felt(table, unit, _best_survivor(table, attack, defence)).best
    if not best:
        return unit
    row = FOLLOW_UP.row(table, SYMBOL_NAMES[best])
    return suffer(table, unit, row.vehicle if unit.vehicle else row.soft)


@query
def assign_damage(table: Table, unit: Unit, survivors: Tally) -> Unit:
    """Each hit and critical costs 1 strength; then any suppress; last, the critical follow-up."""
    if (lost := survivors.damage) >= unit.strength:
        return unit.eliminated()
    suppressed = felt(table, unit, survivors).suppresses > 0
    return _wounded(table, unit, lost, suppressed, survivors.criticals)


@query
def under_fire(table: Table, unit: Unit, lost: int, survivors: Tally) -> Unit:
    """A unit as fire has left it, given the strength that it lost and the symbols that survived."""
    return unit


def take_fire(table: Table, unit: Unit, survivors: Tally) -> Unit:
    """Assign the damage of a ranged attack."""
    return under_fire(table, assign_damage(table, unit, survivors), survivors.damage, survivors)


@rule
def _wounded(table: Table, unit: Unit, lost: int, suppressed: bool, criticals: int) -> Unit:
    unit = unit.weakened(lost)
    return follow_up(table, suffer(table, unit, Effect.SUPPRESS) if suppressed else unit, criticals)
