"""The picture of a battle on a map."""

from collections.abc import Iterator, Mapping

from tableside.engine import Table, UnitCard
from tableside.engine.widgets.table_map import Pin, TableMap, Token
from tableside.games.bolt_action.battle import Battle, Place, Unit
from tableside.games.bolt_action.orders import SCENARIO
from tableside.games.bolt_action.terrain import OPEN_TABLE
from tableside.games.bolt_action.victory import holder
from tableside.geometry.plane import Point
from tableside.open_table.views import labels, picture, waiting_line

_ABOARD = 1.8  # inches from its transport at which a passenger is drawn


def table_map(table: Table, battle: Battle, cards: Mapping[str, UnitCard]) -> TableMap:
    """The map, with a token for each living unit."""
    places = {unit.name: unit.at for unit in battle.living() if unit.on_table}
    for side in battle.sides:
        waiting = [
            u.name for u in battle.living(side) if u.place is not Place.TABLE and not u.aboard
        ]
        places |= zip(waiting, waiting_line(OPEN_TABLE, battle, side, len(waiting)), strict=True)
    for name, at in list(places.items()):
        for index, rider in enumerate(battle.passengers(name) if at else ()):
            places[rider.name] = at and (at[0] + _ABOARD, at[1] + _ABOARD * (index - 0.5))
    tokens = (_token(battle, battle[name], at, cards[name]) for name, at in places.items() if at)
    return picture(table, OPEN_TABLE, battle, not battle.turn, _pins(table, battle), tokens)


def _token(battle: Battle, unit: Unit, at: Point, card: UnitCard) -> Token:
    names = tuple(u.name for u in battle.units.values() if u.side == unit.side)
    men = [] if unit.is_vehicle else [f"{unit.models} of {unit.card.models} men"]
    return Token(
        at,
        unit.name,
        battle.sides.index(unit.side),
        labels(names)[unit.name],
        OPEN_TABLE.radius * (0.65 if unit.aboard else 1),
        text=", ".join((*men, *(badge.text for badge in card.badges))),
        mark=(unit.order.label[:2] if unit.order else "") + str(unit.pins or ""),
        strength=unit.models / unit.card.models,
        facing=None if unit.is_infantry or not unit.on_table else unit.faces,
        ready=card.ready or not battle.turn,
    )


def _pins(table: Table, battle: Battle) -> Iterator[Pin]:
    assert battle.ground
    reach = SCENARIO(table, "objective-reach")
    counted = battle.scenario and battle.scenario.objectives
    for objective in battle.ground.objectives if counted else ():
        side = holder(table, battle, objective.at)
        text, index = (
            f"Objective, held by {side or 'nobody'}",
            battle.sides.index(side) if side else None,
        )
        yield Pin(objective.at, "objective", reach, "", text, index)
    for cloud in battle.smoke:
        if cloud.at:
            yield Pin(cloud.at, "smoke", cloud.inches / 2, "Smoke", f"{cloud.name}: soft cover")
    for strike in battle.strikes:
        if strike.at:
            yield Pin(strike.at, "hazard", 1, "Barrage", f"Barrage called by {strike.observer}")
    for unit in battle.living():
        if unit.spotter_at and unit.on_table:
            side_index = battle.sides.index(unit.side)
            yield Pin(
                unit.spotter_at, "item", 0.6, "Spotter", f"Spotter of {unit.name}", side_index
            )
