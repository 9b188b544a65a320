"""Minefields: laying them, walking into them and sweeping them."""

from itertools import pairwise
from math import dist

from tableside.engine import (
    TWO_D6,
    YES_NO,
    Fact,
    Numbers,
    Refused,
    Score,
    Table,
    UnitId,
    Value,
    action,
    query,
    rule,
)
from tableside.engine.core.values import unused_name
from tableside.errors import unknown
from tableside.games.alpha_strike import charts
from tableside.games.alpha_strike.battle import DENSEST, Battle, Minefield, record, refuse
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.damage import strike
from tableside.games.alpha_strike.combat.shots import why_not_attack
from tableside.games.alpha_strike.positions import HEX, within
from tableside.games.alpha_strike.profiles import effective_card
from tableside.games.alpha_strike.terrain import OPEN_TABLE, point_of
from tableside.games.alpha_strike.turns import commit, why_not_own_move, why_not_while_moving
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.plane import Point, Polygon, length, off_line

ROLLS = Numbers(charts.EQUIPMENT, "equipment-rolls")

TEMPLATE = 0.9  # inches from a minefield's centre to its edge, on a map
MINED = TEMPLATE + OPEN_TABLE.radius  # from its centre to that of a unit which touches it

IN_MINEFIELD: Fact[tuple[str, ...]] = Fact(
    "in_minefield", "Who else is inside {0}?", tuple[UnitId, ...], (), ahead=False, many=True
)
JUMPING_OVER = Fact(
    "jumping_over", "{0} jumps over {1}, and does not land in it", bool, True, YES_NO
)


class AtMinefield(Value):
    """The parameters of an action by a unit on a minefield."""

    unit: UnitId
    minefield: str = ""  # for laying, a new one; otherwise the only one


class Placing(Value):
    """The parameters of placing a scenario's minefield."""

    density: int = 1
    active: bool = False
    at: Point | None = None  # on a map


def why_no_dispenser(table: Table, battle: Battle, unit: Unit, code: str) -> str | None:
    """Why a unit may not work an MDS or RSD now. Each works once a turn, during its move."""
    dispensers = effective_card(table, unit).number(code)
    if unit.turn.worked.count(code) >= dispensers:
        return unit.helpless or f"{unit.name} has no {code} dispenser left to use this turn."
    return why_not_own_move(table, battle, unit)


@action
def lay_mines(table: Table, battle: Battle, laying: AtMinefield) -> Battle:
    """Each MDS lays a density 1 field a turn on the unit's path, at no cost in attacks."""
    unit = battle[laying.unit]
    refuse(why_no_dispenser(table, battle, unit, "MDS"))
    return sow(table, record(table, battle, unit.working("MDS")), unit, laying.minefield)


@query
def sow(table: Table, battle: Battle, unit: Unit, onto: str) -> Battle:
    """Mines laid on the same spot stack, up to density 5."""
    at = point_of(unit) if battle.ground else None
    field = Minefield(unused_name("Minefield", battle.minefields), at=at)
    if at:
        onto = next((f.name for f in battle.minefields.values() if within(f.at, at, MINED)), "")
    if onto:
        field = _named(battle, unit, onto)
        if field.density >= DENSEST:
            raise Refused(f"{unit.name} cannot add to {onto}: density {DENSEST} is the most.")
        field = field.but(density=field.density + 1)
    table.note(f"{unit.name} laid mines: {field.name}, density {field.density}.")
    return with_minefield(battle, field)


@action
def place_minefield(table: Table, battle: Battle, placing: Placing) -> Battle:
    """A scenario may begin with minefields on the table."""
    refuse(None if 1 <= placing.density <= DENSEST else f"A density is from 1 to {DENSEST}.")
    name = unused_name("Minefield", battle.minefields)
    field = Minefield(name, placing.density, placing.active, placing.at)
    table.note(f"{field.name} was placed, with density {field.density}.")
    return with_minefield(battle, field)


def with_minefield(battle: Battle, field: Minefield) -> Battle:
    """The battle with this minefield added or changed, or removed if its density is 0."""
    fields = battle.minefields
    return battle.but(
        minefields=fields.set(field.name, field) if field.density else fields.without(field.name)
    )


def _named(battle: Battle, unit: Unit, name: str) -> Minefield:
    fields = battle.minefields
    if not fields:
        raise Refused(f"{unit.name} finds no minefield on the table.")
    if not name and len(fields) == 1:
        return next(iter(fields.values()))
    if name not in fields:
        raise Refused(f"{unit.name}: {unknown('minefield', name, fields)}")
    return fields[name]


def on_the_ground(table: Table, unit: Unit) -> bool:
    """Whether a unit is on the table and low enough for mines to reach."""
    aloft = unit.card.move.motive == "vtol" and not effective_card(table, unit).immobile
    return not (aloft or unit.riding or unit.gone)


@action
def enter_minefield(table: Table, battle: Battle, entering: AtMinefield) -> Battle:
    """A ground unit that enters a field sets it off on 2D6 of {equipment-rolls.explodes} less its
    density: infantry roll at {equipment-rolls.infantry:+}, and hovercraft and WiGEs at
    {equipment-rolls.skimming:+}. Leaving is safe. Only active mines catch a unit that jumps over,
    at {equipment-rolls.jumping:+}."""
    unit = battle[entering.unit]
    refuse(unit.helpless or why_not_while_moving(battle, unit))
    refuse(None if on_the_ground(table, unit) else f"{unit.name} passes above any minefield.")
    field = _named(battle, unit, entering.minefield)
    need = trigger_number(table, unit, field)
    battle = commit(table, battle)
    field = _named(battle, unit, field.name)
    roll = table.stream(unit.name).roll(TWO_D6, f"{unit.name} entering {field.name}", need)
    if roll < need.value:
        table.note("Nothing exploded.")
        return battle
    return explode(table, battle, field, unit.name)


def sets_off_mines(table: Table, unit: Unit) -> bool:
    """Whether a unit must roll for the mines that its move on a map enters."""
    return on_the_ground(table, unit) and not (unit.token or unit.helpless)


def enters(path: Polygon, centre: Point, reach: float, jumps_over: bool) -> bool:
    """Whether a move comes within reach of a point from outside. A jump counts where it lands."""
    legs = [path[-1:] * 2] if jumps_over else pairwise(path)
    near = reach < dist(centre, path[0]) <= length(path) + 2 * reach
    return near and any(off_line(centre, *leg) <= reach for leg in legs)


def mines_on(battle: Battle, path: Polygon, jumping: bool) -> list[Minefield]:
    """The fields on a map that a move enters. A jump passes over all but active ones."""
    return [
        field
        for field in battle.minefields.values()
        if field.at and enters(path, field.at, MINED, jumping and not field.active)
    ]


@query
def cross_mines(table: Table, battle: Battle, unit: Unit, path: Polygon) -> Battle:
    """On a map, roll for each field that a unit's move has entered."""
    for field in mines_on(battle, path, unit.turn.mode is Mode.JUMP):
        if sets_off_mines(table, battle[unit.name]):
            battle = enter_minefield(table, battle, AtMinefield(unit.name, field.name))
    return battle


@query
def trigger_number(table: Table, unit: Unit, field: Minefield) -> Score:
    """Infantry, hovercraft and WiGEs tread lightly."""
    need = Score(ROLLS(table, "explodes"), "Minefield", on_die=True).plus(field.density, "Density")
    jumped = field.active and unit.turn.mode is Mode.JUMP
    over = field.at and not within(field.at, unit.at, MINED)
    applies = {
        "infantry": unit.card.is_infantry,
        "skimming": unit.card.move.motive in ("hover", "wige"),
        "jumping": jumped and table.measure(JUMPING_OVER, unit.name, field.name, known=over),
    }
    for row in (ROLLS.row(table, key) for key in applies if applies[key]):
        need = need.plus(row.value, row.label)
    return need


@rule
def explode(table: Table, battle: Battle, field: Minefield, name: str) -> Battle:
    """Every ground unit inside, friend or enemy, takes the density in damage. Then the density
    drops by 1."""
    table.note(f"{field.name} exploded.")
    others = {u.name: u.name for u in battle.living() if u.name != name and on_the_ground(table, u)}
    known = field.at and tuple(each for each in others if within(battle[each].at, field.at, MINED))
    inside = table.measure(IN_MINEFIELD, field.name, options=others, known=known)
    battle = table.fold(_mined, battle, (name, *inside), field.density)
    return with_minefield(battle, field.but(density=field.density - 1))


@rule
def _mined(table: Table, battle: Battle, name: str, density: int) -> Battle:
    return strike(table, battle, name, Blow(density, Source.MINE))


def why_not_sweep(table: Table, battle: Battle, unit: Unit) -> str | None:
    """Why a unit may not sweep a minefield now."""
    if "MSW" not in effective_card(table, unit).specials:
        return unit.helpless or f"{unit.name} has no minesweeper (MSW)."
    if unit.turn.fired:
        return f"{unit.name} has fired, and sweeping takes the place of all its attacks."
    return why_not_attack(table, battle, unit)


@action
def sweep(table: Table, battle: Battle, sweeping: AtMinefield) -> Battle:
    """A unit with MSW stops at a field's edge, gives up its attack and rolls 2D6, at
    {equipment-rolls.sweeper:+} unless it is infantry. The field is cleared on
    {equipment-rolls.cleared} or more, and set off on {equipment-rolls.set-off} or less."""
    unit = battle[sweeping.unit]
    refuse(why_not_sweep(table, battle, unit))
    field = _named(battle, unit, sweeping.minefield)
    if within(field.at, unit.at, MINED + HEX) is False:
        raise Refused(f"{unit.name} must be at the edge of {field.name} to sweep it.")
    battle = record(table, battle, unit.doing(attack="swept for mines", finished=True))
    battle = commit(table, battle)
    field = _named(battle, unit, field.name)
    need = Score(ROLLS(table, "cleared"), "Sweeping", on_die=True)
    need = need.plus(0 if unit.card.is_infantry else ROLLS(table, "sweeper"), "Not infantry")
    roll = table.stream(unit.name).roll(TWO_D6, f"{unit.name} sweeping {field.name}", need)
    if roll >= need.value:
        table.note(f"{field.name} was cleared.")
        return with_minefield(battle, field.but(density=0))
    if roll + need.bonus <= ROLLS(table, "set-off"):
        return explode(table, battle, field, unit.name)
    table.note(f"{field.name} is still there.")
    return battle
