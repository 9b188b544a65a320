"""A volley: one unit's weapons of one kind, laid on a target. And the words that describe one."""

from enum import StrEnum

from tableside.engine import Numbers, Table, Value, Vocabulary
from tableside.games.bolt_action.armament import Arm
from tableside.games.bolt_action.battle import MOVING, Order, Unit
from tableside.games.bolt_action.cards import TRAITS
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.weapons import HIGH_EXPLOSIVE, Kind

SHOOTING = Numbers(chart_file("shooting"), "shooting")


class Cover(StrEnum):
    OPEN = "open"
    SOFT = "soft"
    HARD = "hard"
    BUILDING = "building"


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class Volley(Value):
    by: str
    target: str
    arm: Arm
    range: float
    cover: Cover = Cover.OPEN
    facing: Facing = Facing.FRONT
    explosive: bool = False
    under_template: int = 1
    indirect: bool = False
    spotter: str | None = None
    scoped: bool = False
    order: Order | None = None  # that it was declared under
    men: int = 0  # in the firing unit when it was declared

    @property
    def flame(self) -> bool:
        return self.arm.weapon.kind is Kind.FLAMETHROWER

    @property
    def from_above(self) -> bool:
        """Whether it strikes a vehicle's top armour."""
        return self.indirect or self.flame

    @property
    def name(self) -> str:
        """What tells it from the other volleys at its target."""
        return f"{'one-man ' * self.arm.one_man}{self.arm.weapon.label} of {self.by}"

    def reach(self, table: Table) -> tuple[int, int]:
        """The shortest and longest range at which it can hit."""
        weapon = self.arm.weapon
        if self.scoped:
            return SHOOTING(table, "scope-minimum"), SHOOTING(table, "scope-range")
        return weapon.indirect if weapon.indirect and self.indirect else (0, weapon.range)

    def pen(self, table: Table) -> int:
        weapon = self.arm.weapon
        return HIGH_EXPLOSIVE.row(table, str(weapon.he)).pen if self.explosive else weapon.pen


class Shooting(Value):
    """A volley at the moment it is fired."""

    firer: Unit
    target: Unit
    volley: Volley


SHOT: Vocabulary[Shooting] = Vocabulary()


@SHOT.word
def range_(table: Table, shot: Shooting) -> float:
    return shot.volley.range


@SHOT.word
def point_blank(table: Table, shot: Shooting) -> bool:
    return shot.volley.range <= SHOOTING(table, "point-blank")


@SHOT.word
def long_range(table: Table, shot: Shooting) -> bool:
    return shot.volley.range > shot.volley.reach(table)[1] / 2


@SHOT.word
def order(table: Table, shot: Shooting) -> tuple[str, ...]:
    """A sprung Ambush is on both orders, since its die turns to Fire."""
    shown = shot.firer.order or "none"
    return (shown, Order.AMBUSH) if shot.volley.order is Order.AMBUSH else (shown,)


@SHOT.word
def moved(table: Table, shot: Shooting) -> bool:
    return shot.firer.order in MOVING and not shot.firer.immobilised


@SHOT.word
def pinned(table: Table, shot: Shooting) -> bool:
    return shot.firer.pins > 0


@SHOT.word
def quality(table: Table, shot: Shooting) -> str:
    return shot.firer.card.quality


@SHOT.word
def firer(table: Table, shot: Shooting) -> str:
    return shot.firer.card.type


@SHOT.word
def weapon(table: Table, shot: Shooting) -> str:
    return shot.volley.arm.key


@SHOT.word
def kind(table: Table, shot: Shooting) -> str:
    return shot.volley.arm.weapon.kind


@SHOT.word
def assault_weapon(table: Table, shot: Shooting) -> bool:
    return shot.volley.arm.weapon.assault


@SHOT.word
def one_man(table: Table, shot: Shooting) -> bool:
    return shot.volley.arm.one_man


@SHOT.word
def scoped(table: Table, shot: Shooting) -> bool:
    return shot.volley.scoped


@SHOT.word
def indirect(table: Table, shot: Shooting) -> bool:
    return shot.volley.indirect


@SHOT.word
def solid_shot(table: Table, shot: Shooting) -> bool:
    volley = shot.volley
    return not (volley.explosive or volley.flame or volley.arm.weapon.shaped_charge)


@SHOT.word
def target(table: Table, shot: Shooting) -> str:
    return shot.target.card.type


@SHOT.word
def target_down(table: Table, shot: Shooting) -> bool:
    return shot.target.order is Order.DOWN and not shot.target.is_vehicle


@SHOT.word
def target_moved(table: Table, shot: Shooting) -> bool:
    return shot.target.order in MOVING and not shot.target.immobilised


@SHOT.word
def target_armoured(table: Table, shot: Shooting) -> bool:
    return shot.target.is_armoured


@SHOT.word
def armour_facing(table: Table, shot: Shooting) -> str:
    facing = "top" if shot.volley.from_above else shot.volley.facing
    no_weaker = shot.target.has("armoured-all-round") and facing is not Facing.FRONT
    return facing if shot.target.is_armoured and not no_weaker else "none"


@SHOT.word
def target_models(table: Table, shot: Shooting) -> int:
    return shot.target.models


def _add_trait(trait: str) -> None:
    SHOT.words[trait] = lambda table, shot: shot.firer.has(trait)
    SHOT.words[f"target-{trait}"] = lambda table, shot: shot.target.has(trait)


for _trait in TRAITS.printed:
    _add_trait(_trait)
