"""Attacks and their targets, and the dice that each side gets."""

from typing import Annotated, TypeVar

from pydantic import Field

from tableside.engine import Row, Table, Value, Vocabulary, query
from tableside.engine.declarations.charts import ConditionalChart
from tableside.games.assault.cards import HARDENED_OR_BETTER, VETERAN_OR_BETTER, Aspect
from tableside.games.assault.charts import CHARTS
from tableside.games.assault.dice import Letters, Pool, worth
from tableside.games.assault.ground import FORTIFICATIONS, TERRAIN, Place
from tableside.games.assault.units import Concealment, Marker, Morale, Unit

C = TypeVar("C")

DIRECT, INDIRECT, CLOSE = "direct", "indirect", "close"


class Attack(Value):
    """An attack's dice, and the circumstances that change its target's defence."""

    pool: Pool
    kind: str = DIRECT
    blast: str = ""
    plunging: bool = False  # it comes from above
    aspect: Aspect = Aspect.FRONT  # of the target
    works_aspect: Aspect = Aspect.FRONT  # of its fortification
    hindrances: int = 0
    across_wall: bool = False
    moving: bool = False
    outside_arc: bool = False
    unspotted: bool = False
    ambush: bool = False
    at_retreat: bool = False  # the target is caught falling back
    helper: str | None = None  # the unit that joins in the fire


class Site(Value):
    """What an attack falls on: a hex, and the unit aimed at in it."""

    place: Place
    unit: Unit | None = None
    loaded: bool = False  # the unit carries riders


class Threat(Value):
    """A unit under attack."""

    attack: Attack
    unit: Unit
    place: Place


def _hindrances(table: Table, threat: Threat) -> int:
    return threat.attack.hindrances


THREAT: Vocabulary[Threat] = Vocabulary()
THREAT.add("direct", "the fire [is|is not] direct", lambda _, it: it.attack.kind == DIRECT)
THREAT.add("close", "the attack [is|is not] close combat", lambda _, it: it.attack.kind == CLOSE)
THREAT.add(
    "plunging", "the fire [comes|does not come] from above", lambda _, it: it.attack.plunging
)
THREAT.add(
    "across-wall", "the fire [crosses|does not cross] a wall", lambda _, it: it.attack.across_wall
)
THREAT.add(
    "across-barricade",
    "the fire [crosses|does not cross] a barricade",
    lambda _, it: it.attack.kind == DIRECT and it.place.obstacle == "barricade",
)
THREAT.add(
    "outside-arc",
    "the target [is|is not] outside the firer's arc",
    lambda _, it: it.attack.outside_arc,
)
THREAT.add("firer-moving", "the firer [is|is not] on the move", lambda _, it: it.attack.moving)
THREAT.add("unspotted", "the spotting roll [has|has not] failed", lambda _, it: it.attack.unspotted)
THREAT.add("hindrances", "the number of hindrances", _hindrances)
THREAT.add("infantry", "the target [is|is not] infantry", lambda _, it: it.unit.infantry)
THREAT.add("gun", "the target [is|is not] a gun", lambda _, it: it.unit.gun)
THREAT.add("vehicle", "the target [is|is not] a vehicle", lambda _, it: it.unit.vehicle)
THREAT.add(
    "suppressed",
    "the target [is|is not] Suppressed",
    lambda _, it: it.unit.morale is Morale.SUPPRESSED,
)
THREAT.add("dug-in", "the target [is|is not] dug in", lambda _, it: it.unit.dug_in)
THREAT.add(
    "digging", "the target [is|is not] digging in", lambda _, it: it.unit.marker is Marker.DIGGING
)
THREAT.add(
    "fast", "the target [is|is not] marked Fast", lambda _, it: it.unit.marker is Marker.FAST
)
THREAT.add("hiding", "the target [is|is not] hiding", lambda _, it: it.unit.hiding)
THREAT.add(
    "concealed",
    "the target [is|is not] Hidden or in Ambush",
    lambda _, it: it.unit.concealed is not None,
)
THREAT.add(
    "hardened",
    "the target [is|is not] Hardened or better",
    lambda _, it: it.unit.card.experience in HARDENED_OR_BETTER,
)
THREAT.add(
    "terrain", "the terrain [is|is not] {value}", lambda _, it: it.place.terrain, TERRAIN.labels
)

FIRER: Vocabulary[Unit] = Vocabulary()
FIRER.add("infantry", "the firer [is|is not] infantry", lambda _, it: it.infantry)
FIRER.add("gun", "the firer [is|is not] a gun", lambda _, it: it.gun)
FIRER.add("vehicle", "the firer [is|is not] a vehicle", lambda _, it: it.vehicle)
FIRER.add(
    "veteran",
    "the firer [is|is not] Veteran or better",
    lambda _, it: it.card.experience in VETERAN_OR_BETTER,
)
FIRER.add("winded", "the firer [went|did not go] fast last turn", lambda _, it: it.winded)
FIRER.add(
    "hidden", "the firer [is|is not] Hidden", lambda _, it: it.concealed is Concealment.HIDDEN
)


class DiceRow(Row):
    """The dice that a pool gains or loses when a condition holds."""

    when: str
    add: Letters = ""
    per: str | None = None  # a word that counts something
    lose: Annotated[int, Field(ge=0, le=4)] = 0


class DiceModifiers(ConditionalChart[DiceRow, C]):
    """Rows that add dice to a pool, and then rows that take its weakest away."""

    def __init__(self, name: str, vocabulary: Vocabulary[C]) -> None:
        super().__init__(CHARTS / "fire.toml", name, DiceRow, vocabulary)

    def apply(self, table: Table, pool: Pool, moment: C) -> Pool:
        """The pool as changed by each row whose condition holds."""
        met = self.met(table, moment)
        for row, times in met:
            if times:
                pool = pool.plus(self._relied_on(table, row).add * times, row.label)
        for row, _ in met:
            for _ in range(row.lose):
                pool = pool.less_weakest(row.label)
        return pool


DEFENCE_DICE = DiceModifiers("defence-dice", THREAT)
ATTACK_DICE = DiceModifiers("attack-dice", FIRER)


@query
def sheltered(table: Table, unit: Unit, place: Place) -> bool:
    """Fortifications shelter infantry, and some of them guns; never vehicles."""
    if not place.fortification or unit.vehicle or unit.riding:
        return False
    return unit.infantry or FORTIFICATIONS.of(table, place.fortification).guns


@query
def cover(table: Table, unit: Unit, place: Place, aspect: Aspect) -> tuple[str, str]:
    """A unit has its terrain's dice or, if they are better, its fortification's; never both."""
    dice = TERRAIN.cell(table, place.terrain, unit.card.type)
    if sheltered(table, unit, place):
        works = FORTIFICATIONS.cell(table, place.fortification, aspect)
        if worth(works) >= worth(dice):
            return works, place.fortification
    return dice, place.terrain


@query
def defence_pool(table: Table, threat: Threat) -> Pool:
    """Card dice, cover, and the chart's dice. Riders have only their card's.

    Fire from ambush strips the weakest die of cover, and a unit caught retreating has none.
    """
    attack, unit = threat.attack, threat.unit
    pool = Pool(unit.card.defence_from(attack.aspect), defends=True, what=f"{unit.name}: defence")
    if unit.riding:
        return pool.plus("G" if attack.plunging else "", "indirect fire at a vehicle")
    if not attack.at_retreat:
        dice, source = cover(table, unit, threat.place, attack.works_aspect)
        pool = pool.plus(dice[:-1] if attack.ambush else dice, source.replace("-", " "))
    return DEFENCE_DICE.apply(table, pool, threat)


@query
def attack_pool(table: Table, unit: Unit, dice: str, what: str) -> Pool:
    """The card's dice and the chart's. A unit at half strength scores single successes."""
    if unit.card.invented:
        table.assume("invented cards")
    return ATTACK_DICE.apply(table, Pool(dice, unit.flipped, what=what), unit)
