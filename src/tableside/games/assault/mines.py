"""Minefields: who may enter one, the roll to avoid its mines, and what they do."""

from pathlib import Path

from tableside.engine import Chart, Fact, Modifiers, Row, Score, Table, Vocabulary, query, rule
from tableside.engine.declarations.data_files import read_toml
from tableside.games.assault.battle import Battle
from tableside.games.assault.charts import CHARTS
from tableside.games.assault.damage import assign_damage
from tableside.games.assault.dice import Letters, Pool, exchange
from tableside.games.assault.ground import MINE_MARKERS, NUMBERS, Mines, Place
from tableside.games.assault.units import Marker, Morale, Unit
from tableside.geometry.hexes import Hex

MARKER = Fact(
    "minefield",
    "What is the marker in {0}?",
    Mines,
    Mines.ANTI_PERSONNEL,
    MINE_MARKERS,
    ahead=False,
    by_position=False,
)


class MineDice(Row):
    """The dice of one type of mines, and those that their victim has against them."""

    attack: Letters
    defence: Letters = ""


_AT_MINES: Vocabulary[tuple[Unit, bool]] = Vocabulary()
_AT_MINES.add_all(
    read_toml(Path(__file__).with_name("club") / "words.toml")["minefield"],
    words={
        "scout": lambda _, it: "scout" in it[0].card.traits,
        "mine-detection": lambda _, it: "mine-detection" in it[0].card.traits,
        "known": lambda _, it: it[1],
        "falling-back": lambda _, it: it[0].morale is Morale.FALLBACK,
    },
)
MINES = Chart(CHARTS / "hazards.toml", "mines", MineDice)
AVOIDING = Modifiers(CHARTS / "hazards.toml", "avoiding-mines", _AT_MINES)


def _mines_against(unit: Unit) -> Mines:
    return Mines.ANTI_TANK if unit.vehicle else Mines.ANTI_PERSONNEL


def _is_own(battle: Battle, place: Place, side: str | None) -> bool:
    return side in battle.sides and battle.sides.index(side) == place.laid_by


def suspect(battle: Battle, unit: Unit, hex: Hex) -> bool:
    """Whether a hex holds mines that could harm a unit, for all that its side can see."""
    place = battle.place(hex)
    if not place.mines or _is_own(battle, place, unit.side):
        return False
    return not place.face_up or place.mines is _mines_against(unit)


def mined(battle: Battle, unit: Unit, hex: Hex) -> bool:
    """Whether a hex holds face-up mines that harm a unit."""
    return battle.place(hex).face_up and suspect(battle, unit, hex)


def as_known_to(table: Table, battle: Battle, side: str | None) -> Battle:
    """The battle without what lies under the face-down markers that a side did not lay."""
    for hex, place in battle.minefields().items():
        if not (place.face_up or _is_own(battle, place, side)):
            battle = battle.with_place(hex, place.but(mines=Mines.UNKNOWN))
    return battle


@query
def may_cross_mines(table: Table, battle: Battle, unit: Unit, start: Hex, end: Hex) -> bool:
    """Only a Normal or a Delayed move enters or leaves an enemy minefield, and no transport enters
    a face-down one. Anti-tank mines harm only vehicles, and anti-personnel mines only the rest."""
    entering = suspect(battle, unit, end)
    if entering and unit.card.carries_inside and not battle.place(end).face_up:
        return False
    careful = unit.marker in (None, Marker.NORMAL, Marker.DELAYED)
    return careful or not (entering or mined(battle, unit, start))


@query
def turn_marker_over(table: Table, battle: Battle, unit: Unit, hex: Hex) -> Battle:
    """An enemy's minefield marker is turned over as a unit enters its hex. A dummy is removed."""
    place = battle.place(hex)
    known = None if place.mines is Mines.UNKNOWN else place.mines
    mines = table.measure(MARKER, hex, default=_mines_against(unit), known=known)
    table.note(f"The marker in {hex} is turned over: {MINE_MARKERS[mines].lower()}.")
    real = mines is not Mines.DUMMY
    return battle.with_place(
        hex, place.but(mines=mines, face_up=True) if real else place.without_mines()
    )


@query
def roll_to_avoid_mines(table: Table, unit: Unit, known: bool) -> Score:
    """On entering a minefield, and again on leaving it, infantry avoids the mines on a D6 of
    {numbers.mines-on-foot}+, and others on {numbers.mines-otherwise}+."""
    need = NUMBERS(table, "mines-on-foot" if unit.infantry else "mines-otherwise")
    return AVOIDING.apply(table, Score(need, on_die=True), (unit, known))


@rule
def mine_attack(table: Table, unit: Unit) -> Unit:
    """Mines score single successes, against the chart's defence dice alone. Damage is assigned as
    for fire, and any also immobilises a vehicle."""
    row = MINES.row(table, _mines_against(unit))
    attack = Pool(row.attack, single=True, what=f"{row.label} under {unit.name}")
    defence = Pool(row.defence, defends=True, what=f"{unit.name}: defence")
    left = exchange(table, attack, defence, "mines")
    stopped = unit.vehicle and left.damage
    return assign_damage(table, unit.but(immobilised=True) if stopped else unit, left)


@rule
def cross_mines(table: Table, unit: Unit, known: bool) -> Unit:
    """A unit that fails to avoid the mines is attacked by them."""
    avoided = table.passes(roll_to_avoid_mines(table, unit, known), f"{unit.name}: avoiding mines")
    return unit if avoided else mine_attack(table, unit)
