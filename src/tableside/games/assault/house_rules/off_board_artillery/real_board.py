"""A strike beside a real board: no map, and nothing said of the hexes until they are hit."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from tableside.engine import FrozenMap, Kept, Refused, Table, Value, action
from tableside.engine.values import unused_name
from tableside.errors import BadInput, unknown
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Experience
from tableside.games.assault.dice import Letters
from tableside.games.assault.ground import Small, describe, read_place
from tableside.games.assault.house_rules.off_board_artillery.calling import (
    ByCard,
    explore,
    mission_diagram,
)
from tableside.games.assault.house_rules.off_board_artillery.cards import (
    BATTERIES,
    SALVOS,
    Salvo,
    battery_of,
    with_battery,
)
from tableside.games.assault.house_rules.off_board_artillery.drift import hex_name
from tableside.games.assault.house_rules.off_board_artillery.landing import land
from tableside.games.assault.rosters.stock import stand_ins
from tableside.games.assault.turns import Nothing
from tableside.games.assault.units import Concealment, Marker, Morale, Unit
from tableside.geometry.hexes import Hex

AIM = Hex.at(20, 20)  # any hex will do: the players never see its name

#: Markers that matter under the shells, by the unit's field and value that each stands for.
STATES = {
    "suppressed": ("morale", Morale.SUPPRESSED),
    "fallback": ("morale", Morale.FALLBACK),
    "dug-in": ("dug_in", True),
    "hiding": ("concealed", Concealment.HIDDEN),
    "fast": ("marker", Marker.FAST),
    "digging": ("marker", Marker.DIGGING),
    "delayed": ("marker", Marker.DELAYED),
    "immobilised": ("immobilised", True),
}
State = Literal[
    "suppressed", "fallback", "dug-in", "hiding", "fast", "digging", "delayed", "immobilised"
]

Report = tuple[tuple[str, str], ...]  # what to do on the board, and where

STAND_IN: Kept[bool] = Kept("stand-in", bool, False)
REPORT: Kept[Report] = Kept("strike-report", Report, ())
LANDED: Kept[Salvo | None] = Kept("landed-salvo", Salvo | None, None)


class Call(Value):
    card: str
    scout: bool = False


class Contents(Value):
    hex: Hex
    who: str = ""  # a unit of the battle, or a stand-in's card
    terrain: str = "clear"
    fortification: str = ""
    obstacle: Literal["", "wire", "barricade"] = ""
    smoke: Small = 0
    states: tuple[State, ...] = ()
    lost: Annotated[int, Field(ge=0, le=11)] = 0
    experience: Experience = Experience.REGULAR
    defence: Letters = ""
    more: bool = False


def held_salvo(battle: Battle) -> Salvo | None:
    return next((salvo for salvo in SALVOS.of(battle) if salvo.held), None)


@action
def call(table: Table, battle: Battle, params: Call) -> Battle:
    """Beside a real board the players see to the spotter, and go on to exploratory shells."""
    battery = battery_of(battle, params.card)
    if battle.mapped:
        raise Refused(f"{params.card} needs a unit to spot for it: this battle has a map.")
    if held_salvo(battle) or any(each.mission for each in BATTERIES.of(battle).values()):
        raise Refused(f"{params.card} must wait until the last strike is resolved or called off.")
    mission, told = explore(table, None, params.scout, AIM)
    table.note(f"{told}: put the target marker there.", picture=partial(mission_diagram, mission))
    battle = LANDED.set(REPORT.set(battle, ()), None)
    return with_battery(battle, battery.but(laid=True, mission=mission))


@action
def call_off(table: Table, battle: Battle, params: ByCard) -> Battle:
    """A strike that is not played goes back to the hand."""
    battery = battery_of(battle, params.card)
    if not battery.mission or battery.mission.spotter:
        raise Refused(f"{params.card} has no strike to call off.")
    table.note(f"{params.card} goes back to the hand. Remove the target marker.")
    return with_battery(battle, battery.in_hand())


def _occupant(battle: Battle, salvo: Salvo, params: Contents) -> Unit:
    if params.who in battle.units and not STAND_IN.of(battle[params.who]):
        unit = battle[params.who]
        if unit.gone or unit.riding or unit.at:
            raise Refused(f"{unit.name} cannot stand there: it is destroyed, riding or elsewhere.")
    elif card := stand_ins().get(params.who):
        card = card.but(experience=params.experience)
        if params.defence:
            card = card.but(
                defence=params.defence, flank=None, rear=None, above=None, invented=False
            )
        name, side = unused_name(card.name, battle.units), battle.enemy_of(salvo.side)
        unit = STAND_IN.set(Unit(name, side, card, card.strength), True)
    else:
        raise BadInput(unknown("unit", params.who, [*battle.units, *stand_ins()]), "who")
    if params.lost >= unit.strength:
        raise Refused(f"{unit.name} has only {unit.strength} strength to have lost.")
    return unit.weakened(params.lost).but(**dict(STATES[state] for state in params.states))


def _lifted(battle: Battle, hexes: list[Hex]) -> Battle:
    """With nobody in these hexes: stand-ins are forgotten, and other units lose their place."""
    units = (
        (name, unit.but(at=None) if unit.at in hexes else unit)
        for name, unit in battle.units.items()
        if not (STAND_IN.of(unit) and (unit.at in hexes or not unit.at))
    )
    return battle.but(units=FrozenMap(units))


@action
def fill_hex(table: Table, battle: Battle, params: Contents) -> Battle:
    """Say what stands in a hex that was hit; unless more is to come, resolve the strike."""
    salvo, hex = held_salvo(battle), params.hex
    if not salvo or all(shell.hex != hex for shell in salvo.shells):
        raise Refused("That hex is not under a strike. Pick one of the hexes hit.")
    words = filter(None, (params.terrain, params.fortification, params.obstacle))
    place = read_place(table, words).but(smoke=params.smoke)
    battle = _lifted(battle, [hex]).with_place(hex, place)
    unit = _occupant(battle, salvo, params) if params.who else None
    if unit:
        battle = battle.moved(unit, hex).with_unit(unit.but(at=hex))
    who = f"{unit.name}, " if unit else ""
    table.note(f"{hex_name(battle, salvo.impact, hex)} holds {who}{describe(table, place)}.")
    return battle if params.more else resolve(table, battle, Nothing())


@action
def resolve(table: Table, battle: Battle, params: Nothing) -> Battle:
    """Resolve the hexes hit. Those of which nothing was said are empty, clear ground."""
    salvo = held_salvo(battle)
    if not salvo:
        raise Refused("No strike is waiting to be resolved.")
    standing = {hex: unit.name for hex, unit in battle.standing().items()}
    aimed = tuple(shell.but(target=standing.get(shell.hex)) for shell in salvo.shells)
    battle, outcomes = land(table, battle, salvo.but(shells=aimed))
    report = [(where, f"{outcome}.") for where, outcome in outcomes.items()]
    if any(outcome.retreats for outcome in outcomes.values()):
        report.append(("Falling back", "a fast move from the spotter; −1 strength if cut short."))
    battle = _lifted(battle, [shell.hex for shell in salvo.shells]).but(changed=FrozenMap())
    return LANDED.set(REPORT.set(SALVOS.set(battle, ()), tuple(report)), salvo)
