"""What a shot or a charge is worth, by running the real rules between two stand-ins."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from tableside.engine import Choice, Refused, Table, Value
from tableside.engine.appraiser import Appraiser
from tableside.engine.unattended import Unattended
from tableside.games.bolt_action.actions import Aimed, declared
from tableside.games.bolt_action.assaults import assault_vehicle
from tableside.games.bolt_action.battle import Battle, Order, Ranging, Unit
from tableside.games.bolt_action.cards import Card
from tableside.games.bolt_action.close_quarters import melee
from tableside.games.bolt_action.gunnery import Burst, in_range
from tableside.games.bolt_action.hits import Harm, Mark, resolve
from tableside.games.bolt_action.shooting import (
    Volleys,
    find_targets,
    mark_of,
    open_fire,
    take_harm,
)
from tableside.games.bolt_action.sighting import FAR, range_limits
from tableside.games.bolt_action.tactics.ground import View, band_and_cover
from tableside.games.bolt_action.volleys import Cover

K = TypeVar("K")
V = TypeVar("V")

FIRER, TARGET = "Firer", "Target"

# Harm short of destruction, as shares of a unit's worth.
MEN = 0.8
PIN = 0.07
IMMOBILISED = 0.3

#: A gun is judged by its second shell, or it would never think ranging in worth starting.
SECOND_SHELL = Ranging(TARGET, None, misses=1)


class Lazy(dict[K, V]):
    """A mapping that works out each value when it is first asked for."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work(key)
        return value


class Prospect(Value):
    """The share of its target's worth that a shot should destroy, with the best choices."""

    share: float = 0
    choices: tuple[tuple[str, Any], ...] = ()


class Prey:
    """A kind of target. There is one of each kind, so that it is quick to look up by."""

    def __init__(self, appraiser: Appraiser, card: Card, down: bool) -> None:
        self.unit = Unit(TARGET, TARGET, card, card.models, order=Order.DOWN if down else Order.RUN)


class Guns:
    """A kind of firer: `shares[order][prey][view]` is what its shot should destroy."""

    def __init__(self, appraiser: Appraiser, card: Card, spent: Any) -> None:
        self.appraiser = appraiser
        self.unit = Unit(FIRER, FIRER, card, card.models, spent=spent, ranging=SECOND_SHELL)
        self.shares: dict[Order, Lazy[Prey, Lazy[View, float]]] = {
            order: Lazy(partial(self._against, order)) for order in (Order.FIRE, Order.ADVANCE)
        }

    def _against(self, order: Order, prey: Prey) -> Lazy[View, float]:
        return Lazy(lambda view: self.prospect(order, prey, view).share)

    def prospect(self, order: Order, prey: Prey, view: View) -> Prospect:
        best: Prospect = self.appraiser.once(_prospect_in_view, self, prey, order, view)
        return best


def guns_of(appraiser: Appraiser, card: Card, spent: Any) -> Guns:
    guns: Guns = appraiser.once(Guns, _anonymous(card), spent)
    return guns


def prey_of(appraiser: Appraiser, card: Card, down: bool) -> Prey:
    prey: Prey = appraiser.once(Prey, _unarmed(card), down)
    return prey


def _anonymous(card: Card) -> Card:
    return card.but(name="Stand-in", platoon="", role=None, points=0)


def _unarmed(card: Card) -> Card:
    return _anonymous(card).but(weapons=Card.weapons)


def _duel(*units: Unit) -> Battle:
    battle = Battle((FIRER, TARGET))
    for unit in units:
        battle = battle.put(unit)
    return battle


def _prospect_in_view(
    appraiser: Appraiser, guns: Guns, prey: Prey, order: Order, view: View
) -> Prospect:
    """Bands between which nothing changes for these two are worked out as one."""
    band, cover = band_and_cover(view)
    limits = range_limits(appraiser.table, guns.unit, prey.unit)
    inches = min((limit for limit in limits if limit > band - 1), default=FAR)
    if not view or inches == FAR:
        return Prospect()
    best: Prospect = appraiser.once(_prospect, guns, prey, order, inches, cover)
    return best


def _prospect(
    appraiser: Appraiser, guns: Guns, prey: Prey, order: Order, inches: float, cover: Cover
) -> Prospect:
    """Tries the other answer to each either-or that the rules put to the firer."""
    battle = _duel(guns.unit.but(order=order), prey.unit)

    def tried(*choices: tuple[str, Any]) -> tuple[Prospect, Unattended]:
        table = appraiser.told(range=inches, cover=cover, **dict(choices))
        try:
            volleys = declared(table, battle, Aimed(FIRER, TARGET), order)
        except Refused:
            volleys = ()
        volleys = tuple(volley for volley in volleys if in_range(table, volley))
        share = appraiser.exactly(_fire, appraiser, battle, volleys) if volleys else 0
        return Prospect(share, choices), table

    best, table = tried()
    for asking, usual in table.aside.answers.values():
        if isinstance(asking.question, Choice) and len(asking.question.options) == 2:
            other = next(option for option in asking.question.options if option != usual)
            rival, _ = tried(*best.choices, (asking.question.key, other))
            best = rival if rival.share > best.share else best
    return best


# In three stages, so that firers with the same dice, and dice with the same harm, share the rest.


def _fire(table: Table, appraiser: Appraiser, battle: Battle, volleys: Volleys) -> float:
    volleys = find_targets(table, battle, volleys)
    bursts = open_fire(table, battle, volleys) if volleys else ()
    if not bursts:
        return 0
    mark = mark_of(table, battle, TARGET, bursts)
    return appraiser.exactly(_dice, appraiser, battle[TARGET], mark, bursts)


def _dice(
    table: Table, appraiser: Appraiser, target: Unit, mark: Mark, bursts: tuple[Burst, ...]
) -> float:
    return appraiser.exactly(_harm, target, resolve(table, mark, bursts))


def _harm(table: Table, target: Unit, harm: Harm) -> float:
    return _share_lost(target, take_harm(table, _duel(target), TARGET, harm)[TARGET])


def _share_lost(before: Unit, after: Unit) -> float:
    if not after.alive:
        return 1
    men = 1 - after.models / before.models
    return min(MEN * men + PIN * after.pins + IMMOBILISED * after.immobilised, 1)


def charge_shares(
    appraiser: Appraiser, guns: Guns, men: int, prey: Prey, against: int, dug_in: bool
) -> tuple[float, ...]:
    """The shares of the charger and of its target that a fight should cost."""
    battle = _duel(guns.unit.but(models=men), prey.unit.but(models=against, order=Order.FIRE))
    return tuple(
        appraiser.exactly(_fight, battle, name, defensive_position=dug_in)
        for name in (FIRER, TARGET)
    )


def _fight(table: Table, battle: Battle, loser: str) -> float:
    fight = assault_vehicle if battle[TARGET].is_vehicle else melee
    return _share_lost(battle[loser], fight(table, battle, FIRER, TARGET)[loser])
