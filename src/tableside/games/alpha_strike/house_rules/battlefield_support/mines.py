"""Minefields bought as support."""

from math import dist
from typing import Annotated

from pydantic import StringConstraints

from tableside.engine import (
    TWO_D6,
    FrozenMap,
    Kept,
    Refused,
    Score,
    Successes,
    Table,
    UnitId,
    Value,
    action,
)
from tableside.engine.core.values import unused_name
from tableside.errors import match_spelling
from tableside.games.alpha_strike.battle import Battle, refuse
from tableside.games.alpha_strike.combat.blows import Blow, Source
from tableside.games.alpha_strike.combat.damage import strike
from tableside.games.alpha_strike.equipment.mines import (
    cross_mines,
    enters,
    on_the_ground,
    sets_off_mines,
)
from tableside.games.alpha_strike.house_rules.battlefield_support import battlefield_support, cards
from tableside.games.alpha_strike.house_rules.battlefield_support.attacks import why_not_call
from tableside.games.alpha_strike.terrain import OPEN_TABLE, why_no_point
from tableside.games.alpha_strike.turns import commit, why_not_while_moving
from tableside.games.alpha_strike.units import Mode, Unit
from tableside.geometry.plane import Point, Polygon


class SupportMines(Value):
    """A minefield that a side has placed from its hand."""

    card: str  # its key in the chart
    side: str
    need: int
    damage: int
    inches: int  # across its template
    where: str = ""
    hidden: bool = False
    at: Point | None = None  # on a map


_Fields = FrozenMap[str, SupportMines]
FIELDS: Kept[_Fields] = Kept("support_mines", _Fields, FrozenMap())  # by name

_OPEN, _SMALL = 6, 2  # templates


class Mining(Value):
    """The parameters of placing a card of mines."""

    side: str
    card: str
    hidden: bool = False
    where: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    at: Point | None = None  # on a map


class Treading(Value):
    """The parameters of a unit entering mines that were bought as support."""

    unit: UnitId
    mines: str


def fields_known_to(battle: Battle, side: str | None) -> _Fields:
    """The open minefields, and those that a side has hidden itself."""
    fields = FIELDS.of(battle).items()
    return FrozenMap((name, f) for name, f in fields if f.side == side or not f.hidden)


def _added(battle: Battle, label: str, field: SupportMines) -> tuple[Battle, str]:
    # Hidden fields are numbered apart, so that no name gives one away.
    name = f"{field.side}'s {'hidden ' * field.hidden}{label[:1].lower()}{label[1:]}"
    name = unused_name(name, FIELDS.of(battle))
    return FIELDS.set(battle, FIELDS.of(battle).set(name, field)), name


@action
def place_mines(table: Table, battle: Battle, mining: Mining) -> Battle:
    """Before play, place a 6″ template, or hide a 2″ one. Or deliver a 2″ template anywhere in a
    Combat Phase. They never overlap."""
    side, early = mining.side, battle.before_play or not battle.order
    refuse(None if early else why_not_call(battle))
    refuse(f"{side} can hide mines only before play." if mining.hidden and not early else None)
    key = match_spelling(mining.card, cards.CARDS.rows(table))
    battle, card = cards.spend(table, battle, side, key)
    refuse(None if card.effect is cards.CardEffect.MINES else f"{card.label} is not mines.")
    inches = _OPEN if early and not mining.hidden else _SMALL
    refuse(why_no_point(battle, side, at := mining.at))
    for name, other in fields_known_to(battle, side).items():
        if at and other.at and dist(at, other.at) < (inches + other.inches) / 2:
            raise Refused(f"{card.label} would overlap {name}. Pick another place.")
    field = SupportMines(key, side, card.need, card.damage, inches, mining.where, mining.hidden, at)
    battle, name = _added(battle, card.label, field)
    table.note(f"{name}: placed, {inches}″ across.", secret=side if mining.hidden else None)
    return battle


@action
def enter_mines(table: Table, battle: Battle, treading: Treading) -> Battle:
    """Roll for each ground unit that enters or lands in them. They stay until they deal damage."""
    unit, name = battle[treading.unit], treading.mines
    refuse(unit.helpless or why_not_while_moving(battle, unit))
    refuse(None if on_the_ground(table, unit) else f"{unit.name} passes above any minefield.")
    field = FIELDS.of(battle).get(name)
    if field is None:
        raise Refused(f'{unit.name} finds no mines called "{name}".')
    if field.hidden:
        table.note(f"{unit.name} came upon {name}{f' ({field.where})' * bool(field.where)}.")
        battle = FIELDS.set(battle, FIELDS.of(battle).set(name, field.but(hidden=False)))
    battle, need = commit(table, battle), Score(field.need, "Mines")
    if not table.attempt(Successes(1, need.value, TWO_D6), f"{unit.name} entering {name}", need):
        table.note("Nothing exploded.")
        return battle
    table.note(f"{name} exploded, and are gone.")
    battle = FIELDS.set(battle, FIELDS.of(battle).without(name))
    return strike(table, battle, unit.name, Blow(field.damage, Source.MINE))


@battlefield_support.adjusts(cross_mines)
def _cross(table: Table, usual: Battle, battle: Battle, unit: Unit, path: Polygon) -> Battle:
    battle, jumps = usual, unit.turn.mode is Mode.JUMP
    # With no turn under way, a move is only being looked at.
    for name, field in FIELDS.of(battle).items() if battle.order else ():
        reach = field.inches / 2 + OPEN_TABLE.radius
        exposed = sets_off_mines(table, battle[unit.name])
        if exposed and field.at and enters(path, field.at, reach, jumps):
            battle = enter_mines(table, battle, Treading(unit.name, name))
    return battle
