"""Remote sensors and searchlights."""

from tableside.engine import Table, UnitId, Value, action
from tableside.engine.core.values import unused_name
from tableside.games.alpha_strike.battle import Battle, Phase, record, refuse
from tableside.games.alpha_strike.cards import NO_DAMAGE, Card, UnitType, parse_move
from tableside.games.alpha_strike.combat.shots import has_light
from tableside.games.alpha_strike.equipment.mines import why_no_dispenser
from tableside.games.alpha_strike.movement import ByUnit
from tableside.games.alpha_strike.positions import HEX, Position, within
from tableside.games.alpha_strike.turns import why_not_now
from tableside.games.alpha_strike.units import Unit


class Dropping(Value):
    """The parameters of dropping a sensor."""

    unit: UnitId
    at: Position | None = None  # on its path; where it stands, unless given


def unarmed_card(name: str, kind: UnitType, move: str) -> Card:
    """The card of something with no damage values, which 1 damage destroys."""
    speed, damage = parse_move(move), (NO_DAMAGE,) * 3
    return Card(name=name, type=kind, size=1, move=speed, damage=damage, armour=0, structure=1)


def new_token(battle: Battle, owner: Unit, noun: str, kind: UnitType, move: str, tmm: int) -> Unit:
    """A sensor or a drone, named after its owner and placed beside it."""
    card = unarmed_card(noun.capitalize(), kind, move).but(tmm=tmm, group=owner.card.group)
    name = unused_name(f"{owner.name} {noun}", battle.units)
    return Unit.fresh(card, owner.side).but(name=name, token=True, at=owner.at)


@action
def drop_sensor(table: Table, battle: Battle, dropping: Dropping) -> Battle:
    """Each RSD leaves one sensor a turn on the unit's path. It can spot, and be shot at."""
    unit = battle[dropping.unit]
    refuse(why_no_dispenser(table, battle, unit, "RSD"))
    sensor = new_token(battle, unit, "sensor", UnitType.RS, '0"', 0)
    table.note(f"{unit.name} dropped {sensor.name}.")
    battle = record(table, battle, unit.working("RSD"))
    return record(table, battle, sensor.but(at=dropping.at or unit.at))


@action
def crush_sensor(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """A sensor that an enemy touches in the End Phase is destroyed."""
    sensor = battle[by.unit]
    refuse(sensor.helpless or why_not_now(battle, Phase.END))
    refuse(None if sensor.card.type is UnitType.RS else f"{sensor.name} is not a sensor.")
    touched = (within(enemy.at, sensor.at, HEX) for enemy in battle.enemies(sensor))
    refuse(f"No enemy touches {sensor.name}." if battle.ground and not any(touched) else None)
    table.note(f"{sensor.name} was crushed.")
    return record(table, battle, sensor.removed())


@action
def switch_light(table: Table, battle: Battle, by: ByUnit) -> Battle:
    """Searchlights go on or off in the End Phase. A light also shows up its bearer."""
    unit = battle[by.unit]
    refuse(unit.helpless)
    refuse(None if has_light(table, unit) else f"{unit.name} has no searchlight (SRCH).")
    word = "off" if unit.light != unit.turn.switching_light else "on"
    # Until the initiative is rolled it is, in effect, still the End Phase.
    if battle.order and battle.order.phase is Phase.INITIATIVE:
        table.note(f"{unit.name} switched the searchlight {word}.")
        return record(table, battle, unit.but(light=not unit.light))
    table.note(f"{unit.name}: searchlight {word} from the End Phase.")
    return record(table, battle, unit.doing(switching_light=not unit.turn.switching_light))
