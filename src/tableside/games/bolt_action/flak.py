"""Flak: shooting at an air strike before it attacks."""

from tableside.engine import Fact, Numbers, Score, Successes, Table, Total, UnitId, query, rule
from tableside.games.bolt_action.armament import Arm, carried
from tableside.games.bolt_action.battle import Battle, Order, Unit
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.gunnery import dice_of
from tableside.games.bolt_action.weapons import HIGH_EXPLOSIVE, Kind

FLAK = Numbers(chart_file("scenario"), "flak")

FLAK_IN_RANGE: Fact[tuple[str, ...]] = Fact(
    "flak_in_range",
    "Flak with the aircraft in range and arc",
    tuple[UnitId, ...],
    (),
    many=True,
    ahead=False,
)


@rule
def drives_off(table: Table, battle: Battle, side: str) -> bool:
    """Flak that is not Down shoots at an air strike first, at no cost in orders, and
    {flak.hits} hits stop it. Flak of the side that called it shoots too, unless it holds its fire.
    """
    ready = {
        unit.name: unit.name
        for unit in battle.living()
        if unit.has("flak") and unit.on_table and unit.order is not Order.DOWN
        if flak_weapon(table, unit)
    }
    known = tuple(ready) if battle.ground else None  # on screen, an aircraft passes over them all
    firing = table.measure(FLAK_IN_RANGE, options=ready, default=tuple(ready), known=known)
    hits = table.fold(_open_up, 0, [battle[name] for name in firing], side)
    return bool(hits) and hits >= FLAK(table, "hits")


def flak_weapon(table: Table, unit: Unit) -> Arm | None:
    """What a flak unit aims skywards: autocannon, or else its best machine guns, or its gun."""
    order = (Kind.AUTOCANNON, Kind.MACHINE_GUN, Kind.AT_GUN)
    arms = [a for a in carried(table, unit) if a.weapon.kind in order and not a.weapon.mount]
    return min(arms, key=lambda arm: (order.index(arm.weapon.kind), -arm.weapon.pen), default=None)


@query
def flak_to_hit(table: Table, unit: Unit) -> Score:
    """Flak hits on {flak.to-hit}+, at {flak.pinned:+} if pinned. Each hit with HE counts as it
    would against a building."""
    need = Score(FLAK(table, "to-hit"), "an aircraft", on_die=True)
    return need.plus(FLAK(table, "pinned"), "pinned") if unit.pins else need


@rule
def _open_up(table: Table, hits: int, unit: Unit, side: str) -> int:
    arm, enough = flak_weapon(table, unit), FLAK(table, "hits")
    if arm is None or hits >= enough:
        return hits
    if unit.side == side and table.passes(
        FLAK(table, unit.card.quality), f"{unit.name} to hold its fire"
    ):
        return hits
    need = flak_to_hit(table, unit)
    dice = Successes(dice_of(table, unit, arm), need.value)
    scored = table.attempt(dice, f"{unit.name} to hit the aircraft", need)
    if scored and arm.weapon.he:
        each = HIGH_EXPLOSIVE.row(table, str(arm.weapon.he)).in_building
        bursts = Total(each.dice * scored, each.sides, each.plus * scored)
        scored = table.roll(bursts, "Hits on the aircraft")
    return min(hits + scored, enough)
