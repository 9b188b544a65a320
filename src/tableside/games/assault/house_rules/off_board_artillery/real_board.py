"""A strike beside a real board: no map, and nothing said of the hexes until they are hit."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from tableside.engine import Fact, FrozenMap, Kept, Refused, Table, Value, action
from tableside.engine.core.values import unused_name
from tableside.errors import BadInput, unknown
from tableside.games.assault import ground
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Experience
from tableside.games.assault.dice import Letters
from tableside.games.assault.rosters.stock import stand_ins
from tableside.games.assault.turns import Nothing
from tableside.games.assault.units import Concealment, Marker, Morale, Unit
from tableside.geometry.hexes import Hex

from . import artillery
from .calling import ByCard, explore
from .cards import BATTERIES, SALVOS, CardName, Salvo, battery_of, with_battery
from .diagrams import hex_name, mission_diagram
from .landing import land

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

# A hex's form is made of these, so that it opens as the app holds that hex and its unit.
OCCUPANT = Fact("shelled_unit", "Unit", str, "")
LOST = Fact("shelled_lost", "Strength it has lost in all", int, 0)
MARKERS: Fact[tuple[str, ...]] = Fact(
    "shelled_markers", "Its markers", tuple[str, ...], (), many=True
)
EXPERIENCE = Fact(
    "shelled_experience", "Its experience", Experience, Experience.REGULAR, minor=True
)
GROUND = Fact("shelled_terrain", "Terrain", str, "clear")
WORKS = Fact("shelled_fortification", "Fortification", str, "")
OBSTACLE = Fact("shelled_obstacle", "Obstacle", str, "", minor=True)
SMOKE = Fact("shelled_smoke", "Smoke there already", int, 0, minor=True)


class Call(Value):
    """The card to call, and whether its spotter is a Scout."""

    card: CardName
    scout: bool = False


class Contents(Value):
    """What a hex holds. Whatever is left out is asked, and stays as it is by default."""

    hex: Hex
    who: str | None = None  # a unit of the battle, a stand-in's card, or "" for nobody
    terrain: str | None = None
    fortification: str | None = None
    obstacle: Literal["", "wire", "barricade"] | None = None
    smoke: ground.Small | None = None
    states: tuple[State, ...] | None = None
    lost: Annotated[int, Field(ge=0, le=11)] | None = None  # from its full strength
    experience: Experience | None = None
    defence: Letters = ""
    more: bool = False


def held_salvo(battle: Battle) -> Salvo | None:
    """The salvo that is waiting for the players to describe its hexes, if any."""
    return next((salvo for salvo in SALVOS.of(battle) if salvo.held), None)


@action
def call(table: Table, battle: Battle, params: Call) -> Battle:
    """Beside a real board the players see to the spotter, and go on to exploratory shells."""
    battery = battery_of(battle, params.card)
    if battle.mapped:
        raise Refused(f"A unit must spot for {params.card}: this battle has a map.")
    if held_salvo(battle) or any(each.mission for each in BATTERIES.of(battle).values()):
        raise Refused(f"{params.card} must wait until the last strike is resolved or called off.")
    mission, text = explore(table, None, params.scout, AIM)
    table.note(f"{text}: put the target marker there.", picture=partial(mission_diagram, mission))
    battle = LANDED.set(REPORT.set(battle, ()), None)
    return with_battery(battle, battery.but(laid=True, mission=mission))


@action
def call_off(table: Table, battle: Battle, params: ByCard) -> Battle:
    """A strike that is not played goes back to the hand."""
    battery = battery_of(battle, params.card)
    if not battery.mission or battery.mission.spotter:
        raise Refused(f"There is no strike by {params.card} to call off.")
    table.note(f"{params.card} went back to the hand. Remove the target marker.")
    return with_battery(battle, battery.in_hand())


def _states_of(unit: Unit) -> tuple[str, ...]:
    shown = unit.but(concealed=Concealment.HIDDEN) if unit.hiding else unit
    return tuple(state for state, (cell, value) in STATES.items() if getattr(shown, cell) == value)


def _in_states(unit: Unit, states: tuple[str, ...]) -> Unit:
    """The unit in just these states. Markers that do not matter under the shells stay on."""
    held, blank = _states_of(unit), Unit(unit.name, unit.side, unit.card, unit.strength)
    if "hiding" not in states and unit.marker is Marker.HIDE:
        unit = unit.but(marker=None)
    removed = (STATES[state][0] for state in held if state not in states)
    added = dict(STATES[state] for state in states if state not in held)
    unit = unit.but(**{cell: getattr(blank, cell) for cell in removed} | added)
    return unit.marked(unit.marker)


def _occupant(table: Table, battle: Battle, salvo: Salvo, params: Contents) -> Unit | None:
    """Who stands in the hex: the unit there now, another of the battle's, or a new stand-in."""
    present = battle.standing().get(params.hex)
    free = {
        name: unit
        for name, unit in battle.units.items()
        if unit is present or not (unit.gone or unit.at or unit.riding or STAND_IN.of(unit))
    }
    names = {"": "Nobody", **{name: name for name in (*free, *stand_ins())}}
    usual = present.name if present else ""
    who = table.measure(OCCUPANT, params.hex, options=names, default=usual, known=params.who)
    if not who or who in free:
        return free.get(who)
    if who in battle.units and not STAND_IN.of(battle[who]):
        raise Refused(f"{who} cannot stand there, being destroyed, riding or elsewhere.")
    if not (card := stand_ins().get(who)):
        raise BadInput(unknown("unit", who, [*battle.units, *stand_ins()]), "who")
    name, side = unused_name(card.name, battle.units), battle.opponent(salvo.side)
    return STAND_IN.set(Unit(name, side, card, card.strength), True)


def _as_described(table: Table, unit: Unit, params: Contents) -> Unit:
    """The unit with the strength and markers that the players give, and a stand-in's own dice."""
    about, full = (params.hex, unit.name), unit.card.strength
    losses = {lost: f"{lost} ({full - lost} left)" for lost in range(full)}
    lost = table.measure(
        LOST, *about, options=losses, default=full - unit.strength, known=params.lost
    )
    if lost >= full:
        raise Refused(f"{unit.name} cannot have lost {lost} of {full} strength and still stand.")
    barred, held = {"fallback": unit.gun, "immobilised": not unit.vehicle}, _states_of(unit)
    labels = {s: s.replace("-", " ").capitalize() for s in STATES if not barred.get(s)}
    states = table.measure(MARKERS, *about, options=labels, default=held, known=params.states)
    unit = _in_states(unit.but(strength=full - lost), states)
    if not STAND_IN.of(unit):
        return unit
    card, grades = unit.card, {each: each.title() for each in Experience}
    grade = table.measure(
        EXPERIENCE, *about, options=grades, default=card.experience, known=params.experience
    )
    if params.defence:
        card = card.but(defence=params.defence, flank=None, rear=None, above=None, invented=False)
    return unit.but(card=card.but(experience=grade))


def _ground(table: Table, place: ground.Place, params: Contents) -> ground.Place:
    """The hex's ground as the players give it."""
    counts = {n: str(n) for n in range(artillery.options(table).smoke_cap + 1)}
    smoke = table.measure(
        SMOKE, params.hex, options=counts, default=place.smoke, known=params.smoke
    )
    words = []
    for cell, fact in (("terrain", GROUND), ("fortification", WORKS), ("obstacle", OBSTACLE)):
        options, now = ground.ground_options(table)[cell], getattr(place, cell)
        known = getattr(params, cell)
        words.append(table.measure(fact, params.hex, options=options, default=now, known=known))
    return ground.read_place(table, filter(None, words)).but(smoke=smoke)


def _emptied(battle: Battle, hexes: list[Hex]) -> Battle:
    """With nobody in these hexes: stand-ins are forgotten, and other units lose their place."""
    units = FrozenMap(
        (name, unit.but(at=None) if unit.at in hexes else unit)
        for name, unit in battle.units.items()
        if not (STAND_IN.of(unit) and (unit.at in hexes or not unit.at))
    )
    fallen = FrozenMap((name, unit) for name, unit in battle.fallen.items() if name in units)
    return battle.but(units=units, fallen=fallen)


def cleared(battle: Battle) -> Battle:
    """A battle with no map, without what was said of a strike's hexes."""
    if battle.mapped:
        return battle
    hexes = [unit.at for unit in battle.units.values() if unit.at]
    return _emptied(battle, hexes).but(changed=FrozenMap())


def _contents(table: Table, battle: Battle, hex: Hex) -> str:
    """The unit and ground that the players have given for a hex, in a few words."""
    place, unit = battle.place(hex), battle.standing().get(hex)
    terrain = "clear ground" if place == ground.OPEN_GROUND else ground.describe(table, place)
    terrain += f", {place.smoke} smoke" * bool(place.smoke)
    if not unit:
        return f"nobody, {terrain}"
    state = (f"strength {unit.strength}", *(each.replace("-", " ") for each in _states_of(unit)))
    return f"{unit.name} ({', '.join(state)}), {terrain}"


def hexes_and_contents(table: Table, battle: Battle, salvo: Salvo) -> list[tuple[str, str]]:
    """Each hex hit, by the name that the players know it by, and what the app holds for it."""
    hexes = (shell.hex for shell in salvo.shells)
    return [(hex_name(battle, salvo.impact, hex), _contents(table, battle, hex)) for hex in hexes]


@action
def fill_hex(table: Table, battle: Battle, params: Contents) -> Battle:
    """Say what stands in a hex that was hit; unless more is to come, resolve the strike."""
    salvo, hex = held_salvo(battle), params.hex
    if not salvo or all(shell.hex != hex for shell in salvo.shells):
        raise Refused("That hex is not under a strike. Pick one of the hexes hit.")
    unit = _occupant(table, battle, salvo, params)
    place = _ground(table, battle.place(hex), params)
    battle = _emptied(battle, [hex]).with_place(hex, place)
    if unit:
        unit = _as_described(table, unit, params)
        battle = battle.moved(unit, hex).put(unit.but(at=hex))
    table.moved(hex)  # so that the next form starts from the battle, and not from these answers
    table.note(f"{hex_name(battle, salvo.impact, hex)}: {_contents(table, battle, hex)}.")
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
    battle = cleared(battle)
    return LANDED.set(REPORT.set(SALVOS.set(battle, ()), tuple(report)), salvo)
