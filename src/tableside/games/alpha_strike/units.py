"""A unit in play: its card, what it has suffered, and what it has done this turn."""

from enum import StrEnum
from typing import Self

from tableside.engine import DESTROYED, Extras, Fixed, FrozenMap, Value
from tableside.games.alpha_strike.cards import Card, Damage
from tableside.games.alpha_strike.positions import Position

SHUTDOWN = 4  # the heat level


class Mode(StrEnum):
    """How a unit has moved this turn."""

    STANDSTILL = "standstill"
    GROUND = "ground"
    JUMP = "jump"
    SPRINT = "sprint"
    MINIMUM = "minimum"
    IMMOBILE = "immobile"


class Hit(StrEnum):
    """A lasting effect of a critical or motive roll."""

    ENGINE = "engine"
    FIRE_CONTROL = "fire-control"
    MP = "mp"
    WEAPON = "weapon"
    STUNNED = "crew-stunned"
    SLOWED = "slowed"
    HALVED = "halved"
    IMMOBILISED = "immobilised"


class Jolt(StrEnum):
    """What a taser or the like does to a unit, for the turn after it hits."""

    SHUTDOWN = "shutdown"
    INTERFERENCE = "interference"
    PULSE = "magnetic-pulse"
    HAYWIRE = "haywire"
    JAMMED = "jammed"


class Load(Value):
    """A piece of cargo."""

    name: str
    tons: float


class Link(Value):
    """How a DRO unit is controlled."""

    skill: int  # of its operator
    controller: str = ""  # none: it is run from off the table
    cut: bool = False


class BeforeDeath(Value):
    """What destroying a unit wiped, so that a correction can put it back."""

    armour: int
    hits: tuple[Hit, ...]
    outside_heat: int


class ThisTurn(Value):
    """All that the End Phase wipes."""

    mode: Mode | None = None
    charging: str | None = None  # the target of a charge or death from above
    attack: str | None = None  # what it spent its attack on, such as "fired its weapons"
    fired: bool = False  # a weapon attack, so it will not cool
    early: bool = False  # it made its attack in the Movement Phase
    rear_damage: int | None = None  # spent on a rear shot, with the forward shot still to come
    finished: bool = False  # it will do no more in this Combat Phase
    spotting: str | None = None  # what it watches
    worked: tuple[str, ...] = ()  # a code for each use of a special, such as MDS
    overheat: int = 0
    outside_heat: int = 0
    hits: tuple[Hit, ...] = ()  # marked, and not yet in effect
    jolts: tuple[Jolt, ...] = ()  # likewise
    guarding: str | None = None  # the unit that its RAMS works for
    switching_light: bool = False
    before_death: BeforeDeath | None = None
    made: tuple[str, ...] = ()  # the kind of each attack: "weapon", "indirect" or "physical"
    inches: float | None = None  # how far it moved, if that is known


IDLE = ThisTurn()


class Unit(Value):
    """A unit in a battle: its card and its present state."""

    name: str
    side: str
    card: Fixed[Card]
    armour: int  # as marked; with no structure left it is doomed, and gone after the End Phase
    structure: int
    heat: int = 0
    hits: tuple[Hit, ...] = ()  # in effect, in the order received
    turn: ThisTurn = IDLE
    gone: str | None = None  # "destroyed" or "withdrawn"
    token: bool = False  # a sensor or the like: it has no slot in the turn and wins no battle
    armoured_critical: bool = False  # its ARM is spent
    light: bool = False
    riding: str | None = None  # the unit that carries it
    inside: bool = False  # that unit, and not on it
    loads: tuple[Load, ...] = ()
    troop_hold: bool = False  # its CT has been swapped for IT
    link: Link | None = None
    at: Position | None = None
    extras: Extras = FrozenMap()
    remains: "Unit | None" = None  # as it left a played game, so that a correction can return it
    jolts: tuple[Jolt, ...] = ()  # in effect for this turn
    beacon: bool = False  # a Narc pod is on it
    spent: tuple[str, ...] = ()  # a code for each use of a special that has so many a game
    stealth_off: bool = False
    standby: int | None = None  # the turns that its C3EM has left, once it has started
    ability_pv: int = 0  # what its abilities add to its card's points
    heat_ignored: int = 0  # levels that its pilot does not feel
    faces: int | None = None  # on a map, in degrees clockwise from the top
    wading: bool = False  # on a map, its last move ended in water

    @classmethod
    def fresh(cls, card: Card, side: str) -> Self:
        """An undamaged unit with this card."""
        return cls(card.name, side, card, card.armour, card.structure)

    @property
    def points(self) -> int:
        """Its point value, with its skill and its abilities."""
        return max(0, self.card.points + self.ability_pv)

    @property
    def doomed(self) -> bool:
        """Whether it has no structure left. It fights on until the End Phase."""
        return not self.structure

    @property
    def felt_heat(self) -> int:
        """The heat level whose effects it suffers."""
        return max(0, self.heat - self.heat_ignored)

    @property
    def shutdown_heat(self) -> int:
        """The heat level at which it shuts down."""
        return SHUTDOWN + self.heat_ignored

    @property
    def shut_down(self) -> bool:
        """Whether heat or a cut link has shut it down."""
        cut = self.link is not None and self.link.cut
        return self.heat >= self.shutdown_heat or cut or Jolt.SHUTDOWN in self.jolts

    @property
    def stealthy(self) -> bool:
        """Whether it is running the kind of stealth armour that turns its ECM on itself."""
        return "STL" in self.card.specials and not (self.stealth_off or self.card.is_infantry)

    @property
    def marked_hits(self) -> tuple[Hit, ...]:
        """Its hits, whether or not they are in effect yet."""
        return self.hits + self.turn.hits

    @property
    def helpless(self) -> str | None:
        """Why it can do nothing this turn."""
        if self.gone:
            return f"{self.name} is {self.gone}."
        if (self.heat or self.link or self.jolts) and self.shut_down:
            return f"{self.name} is shut down."
        if self.hits and Hit.STUNNED in self.hits:
            return f"{self.name}'s crew is stunned."
        return None

    def doing(self, **changes: object) -> Self:
        """A copy with these changes to what it has done this turn."""
        return self.but(turn=self.turn.but(**changes))

    def working(self, code: str) -> Self:
        """A copy that has used a special once more this turn."""
        return self.doing(worked=(*self.turn.worked, code))

    def wrecked(self) -> Self:
        """Marked as destroyed. What no longer matters is wiped, so that odds can merge."""
        wiped = self.armour, self.turn.hits, self.turn.outside_heat
        before = BeforeDeath(*wiped) if any(wiped) else self.turn.before_death
        return self.but(armour=0, structure=0).doing(hits=(), outside_heat=0, before_death=before)

    def with_structure(self, structure: int) -> Self:
        """With its structure corrected. One that this saves gets back what `wrecked` wiped."""
        unit, before = self.but(structure=structure), self.turn.before_death
        if not (structure and before):
            return unit
        unit = unit.but(armour=before.armour)
        return unit.doing(hits=before.hits, outside_heat=before.outside_heat, before_death=None)

    def removed(self, fate: str = DESTROYED) -> "Unit":
        """Off the table, with nothing left of its history."""
        wreck = Unit(self.name, self.side, self.card, 0, 0, gone=fate, token=self.token)
        return wreck.but(ability_pv=self.ability_pv)

    def returned(self, structure: int) -> "Unit":
        """Back on the table, as it was when it left."""
        return (self.remains or self.but(gone=None)).with_structure(structure)

    def weakened(self, damage: Damage, hits: tuple[Hit, ...] | None = None) -> Damage:
        """Any damage value of its card, after the hits in effect or else those given."""
        for hit in self.hits if hits is None else hits:
            if hit is Hit.WEAPON:
                damage = damage.stepped_down()
            elif hit is Hit.ENGINE and self.card.is_vehicle:
                damage = damage.halved()
        return damage
