"""A battle from a situation file, and the measures that its odds are given in."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from tableside.engine import DESTROYED, Table, UnitId, Value
from tableside.engine.game.survivors import split_damage
from tableside.errors import BadInput, unknown, validated, within
from tableside.games.bolt_action.battle import Battle, Order, Place, Unit
from tableside.games.bolt_action.cards import TRAITS, Card, Name, check_card
from tableside.games.bolt_action.lasting_damage import LastingDamage
from tableside.games.bolt_action.mustering import organise, recruit
from tableside.games.bolt_action.survivors import damaged
from tableside.games.bolt_action.transports import has_room, no_room
from tableside.games.bolt_action.vehicles import can_jam
from tableside.reading.limits import MOST_UNITS


class _UnitKeys(Card, kw_only=True):
    """A card, with the unit's side and present state."""

    side: Name
    pins: Annotated[int, Field(ge=0, le=30)] = 0
    order: Order | None = None
    at: tuple[float, float] | None = None
    fired: bool = False  # last turn
    destroyed: bool = False
    place: Place = Place.TABLE
    aboard: str | None = None
    hidden: bool = False


class _SituationKeys(Value):
    units: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_UNITS)]
    turn: Annotated[int, Field(ge=1)] = 1


def read_battle(table: Table, data: Mapping[str, Any]) -> Battle:
    """The battle that a situation file's `units` and `turn` describe."""
    listed = validated(_SituationKeys, data)
    battle = Battle(sides=(), turn=listed.turn)
    riders = {}
    for index, given in enumerate(listed.units):
        with within("units", index):
            undamaged, damage = split_damage(LastingDamage, given)
            keys, extras = table.rulebook.read_unit(
                _UnitKeys, undamaged, LastingDamage.__struct_fields__
            )
            if keys.name in battle.units:
                raise BadInput(f'two units are called "{keys.name}". Rename one.', "name")
            battle = battle.put(damaged(_unit(table, keys), damage).but(extras=extras))
        if keys.aboard:
            riders[index] = keys.name, keys.aboard
    for index, (rider, transport) in riders.items():
        with within("units", index, "aboard"):
            if transport not in battle.units:
                raise BadInput(unknown("unit", transport, battle.units))
            if not has_room(table, battle, transport, rider):
                remedy = " Give it `transport` seats, or `tow`." * (not battle[rider].is_mounted)
                raise BadInput(no_room(battle, transport, rider) + remedy)
        battle = battle.change(rider, aboard=transport)
    sides = tuple(dict.fromkeys(unit.side for unit in battle.units.values()))
    return organise(table, battle.but(sides=sides))


def _unit(table: Table, keys: _UnitKeys) -> Unit:
    card = check_card(table, Card(**{key: getattr(keys, key) for key in Card.__annotations__}))
    for trait in card.traits:
        # A rule that is left to the players would be left out of the odds in silence.
        if trait not in TRAITS.rows(table) and not table.rulebook.written.abilities.read(trait):
            raise BadInput(unknown("trait", trait, TRAITS.rows(table)), "traits")
    if card.role and not card.platoon:  # a role is a place in a platoon, even in an unnamed one
        card = card.but(platoon=keys.side)
    return recruit(table, card, keys.side).but(
        models=0 if keys.destroyed else card.models,
        pins=keys.pins,
        order=keys.order,
        at=keys.at,
        fired_this_turn=keys.order is Order.FIRE,
        fired_last_turn=keys.fired,
        place=keys.place,
        hidden=keys.hidden,
    )


def measures(table: Table, battle: Battle, subject: UnitId) -> dict[str, str]:
    """A unit's men, pins and order, and any lasting damage to a vehicle, as text."""
    state = battle[subject]
    readings = {
        "models": str(state.models),
        "pins": str(state.pins),
        "order": state.order or "none",
    }
    if state.is_vehicle:
        readings["immobilised"] = str(state.immobilised).lower()
        if can_jam(table, state.but(models=1)):
            readings["turret jammed"] = str(state.turret_jammed).lower()
    return readings if state.alive else dict.fromkeys(readings, DESTROYED)
