"""What a shot or a charge is worth, by running the real rules between two stand-ins."""

from enum import Enum
from functools import partial
from math import ceil
from typing import Any

from tableside.engine import Choice, Extras, FrozenMap, Refused, Score, Table, Value
from tableside.engine.core.values import LazyDict
from tableside.engine.own_rules.nouns.abilities import LISTED
from tableside.engine.own_rules.nouns.counters import COUNTERS
from tableside.engine.own_rules.nouns.markers import MARKERS
from tableside.engine.rulebook.unattended import Unattended
from tableside.games.bolt_action.actions import Aimed, declared
from tableside.games.bolt_action.assaults import assault_vehicle
from tableside.games.bolt_action.battle import Battle, Order, Ranging, Unit
from tableside.games.bolt_action.cards import Card
from tableside.games.bolt_action.close_quarters import melee, weapon_blows
from tableside.games.bolt_action.gunnery import Burst, in_range
from tableside.games.bolt_action.hits import Harm, Mark, resolve
from tableside.games.bolt_action.losses import add_pins
from tableside.games.bolt_action.shooting import (
    Volleys,
    engage,
    feel_fire,
    find_targets,
    mark_of,
    open_fire,
    pin_once,
    shoot,
    take_aim,
    take_harm,
    take_hits,
)
from tableside.games.bolt_action.sighting import range_limits
from tableside.games.bolt_action.volleys import Cover
from tableside.games.bolt_action.weapon_choices import FIRE_AS
from tableside.simulation.appraiser import Appraiser

FIRER, TARGET = "Firer", "Target"

# Harm short of destruction, as shares of a unit's worth.
MEN = 0.8
PIN = 0.07
IMMOBILISED = 0.3
DOWN = 0.02  # for the turn that it loses

#: A gun is judged by its second shell, or it would never think ranging in worth starting.
SECOND_SHELL = Ranging(TARGET, None, misses=1)

#: A unit's fields that a stand-in keeps where a club's rules name them, and their words.
_NAMED_AS = {
    "pins": ("pins",),
    "models": ("models", "men-lost"),
    "immobilised": ("immobilised", "moved"),
    "leader_lost": ("leader-lost",),
    "order": ("order", "moved", "holds-die"),
    "hidden": ("hidden",),
    "turret_jammed": ("turret-jammed",),
    "boarded": ("boarded",),
    "fired_this_turn": ("fired-this-turn", "fired"),
    "fired_last_turn": ("fired-last-turn", "fired"),
}
_ARMAMENT = (
    "carries",
    "fixed-weapon",
    "flamethrower-team",
    "weapons",
    "mobility",
    "transport",
    "seats",
    "tow",
)

State = FrozenMap[str, Any]
FRESH: State = FrozenMap()
_NOBODY = Unit("", "", Card(""), 0)

View = int  # a range band and a cover in one small number; 0 with no line of sight
BAND = 6  # inches of range that a bot treats as one
_COVERS = tuple(Cover)


def view_of(inches: float, cover: Cover) -> View:
    """The view of a target in sight at this range and in this cover."""
    return max(ceil(inches / BAND), 1) * len(_COVERS) + _COVERS.index(cover)


def band_and_cover(view: View) -> tuple[int, Cover]:
    """The far end of a view's range band, in inches, and its cover."""
    band, cover = divmod(view, len(_COVERS))
    return band * BAND, _COVERS[cover]


def state_of(appraiser: Appraiser, unit: Unit) -> State:
    """The fields of a unit that a club's rules tell apart, for its stand-ins to keep."""
    if not appraiser.footprint:
        return FRESH
    fields = tuple(getattr(unit, key) for key in appraiser.once(_named_fields))
    state: State = appraiser.once(_state, fields, unit.pins > 0, unit.extras)
    return state


def _named_fields(appraiser: Appraiser) -> list[str]:
    return [key for key, words in _NAMED_AS.items() if appraiser.footprint.names(*words)]


def _state(appraiser: Appraiser, fields: tuple[Any, ...], pinned: bool, extras: Extras) -> State:
    footprint, unit = appraiser.footprint, _NOBODY.but(extras=extras)
    state = dict(zip(appraiser.once(_named_fields), fields, strict=True))
    if footprint.names("pinned"):
        state.setdefault("pins", int(pinned))
    # Any other kept state names units, which a stand-in's battle lacks.
    plain = {k: v for k, v in unit.extras.items() if isinstance(v, int | float | Enum)}
    kept: dict[str, object] = {k: v for k, v in plain.items() if footprint.reads(k)}
    kept |= {each.name: each.of(unit) for each in (LISTED, MARKERS) if each.of(unit)}
    if not footprint.reads("marker"):
        kept.pop(MARKERS.name, None)
    if counts := {k: n for k, n in COUNTERS.of(unit).items() if "/" not in k}:
        kept[COUNTERS.name] = FrozenMap(counts)
    state["extras"] = FrozenMap(kept)
    return FrozenMap(state)


class BestShot(Value):
    """The share of its target's worth that a shot should destroy, with the best choices."""

    share: float = 0
    choices: tuple[
        tuple[str, tuple[str, ...], Any], ...
    ] = ()  # a question, its subjects, the answer


class Target:
    """A stand-in for all targets that are alike. It is hashed by identity, for quick look-ups."""

    def __init__(self, appraiser: Appraiser, card: Card, down: bool, state: State) -> None:
        unit = Unit(TARGET, TARGET, card, card.models, order=Order.RUN).but(**state)
        upright = None if unit.order is Order.DOWN else unit.order
        self.unit = unit.but(order=Order.DOWN if down else upright)
        self.upright: Target = appraiser.once(Target, card, False, state) if down else self


Shares = LazyDict[Target, LazyDict[View, float]]


class Firer:
    """A stand-in for like firers. `shares[order][target][view]` is what it should destroy."""

    def __init__(self, appraiser: Appraiser, card: Card, spent: Any, state: State) -> None:
        self.appraiser = appraiser
        unit = Unit(FIRER, FIRER, card, card.models, spent=spent, ranging=SECOND_SHELL)
        self.unit = unit.but(**state)
        self._apart = not appraiser.footprint.names("cover", "down", "order")
        self.shares: dict[Order, Shares] = {
            order: LazyDict(partial(self._against, order)) for order in (Order.FIRE, Order.ADVANCE)
        }
        self._limits: LazyDict[Target, list[float]] = LazyDict(
            lambda target: sorted(range_limits(appraiser.table, self.unit, target.unit))
        )

    def _against(self, order: Order, target: Target) -> LazyDict[View, float]:
        return LazyDict(partial(self._share, order, target))

    def _share(self, order: Order, target: Target, view: View) -> float:
        """Range is judged in the open, and cover at one range, which saves most of the work.

        Where a club's rule names cover or going Down, they are judged together.
        """
        if not self._apart:
            inches = self._inches(target, view)
            return inches and self._at(order, target, inches, band_and_cover(view)[1]).share
        share = self.best_shot(order, target, view).share
        return share and share * self._let_through(target, band_and_cover(view)[1])

    def best_shot(self, order: Order, target: Target, view: View) -> BestShot:
        """In the open. Bands between which nothing changes for these two are worked out as one."""
        inches = self._inches(target, view)
        return self._at(order, target.upright, inches, Cover.OPEN) if inches else BestShot()

    def _inches(self, target: Target, view: View) -> float:
        """The far end of the view's band; 0 if it is out of sight or range."""
        band = band_and_cover(view)[0]
        return view and next((limit for limit in self._limits[target] if limit > band - 1), 0)

    def _let_through(self, target: Target, cover: Cover) -> float:
        """The share of its fire that gets past cover, and past going Down."""
        for inches in reversed(self._limits[target]):
            if in_the_open := self._at(Order.FIRE, target.upright, inches, Cover.OPEN).share:
                return self._at(Order.FIRE, target, inches, cover).share / in_the_open
        return 1

    def _at(self, order: Order, target: Target, inches: float, cover: Cover) -> BestShot:
        best: BestShot = self.appraiser.once(_best_shot, self, target, order, inches, cover)
        return best


def stand_in_firer(appraiser: Appraiser, card: Card, spent: Any, state: State = FRESH) -> Firer:
    """The one stand-in for all firers with this card and state, whatever their names."""
    firer: Firer = appraiser.once(Firer, _anonymous(appraiser, card), spent, state.without("order"))
    return firer


def stand_in_target(appraiser: Appraiser, card: Card, down: bool, state: State = FRESH) -> Target:
    """The one stand-in for all targets with this card and state, whatever their names."""
    if not (appraiser.footprint.names(*_ARMAMENT) or weapon_blows in appraiser.rulebook.bodies):
        card = card.but(weapons=FrozenMap(), mobility=None, transport=0, tow=False)
    target: Target = appraiser.once(Target, _anonymous(appraiser, card), down, state)
    return target


def _anonymous(appraiser: Appraiser, card: Card) -> Card:
    blank = {"platoon": "", "role": None, "points": 0}
    unread = {key: value for key, value in blank.items() if not appraiser.footprint.names(key)}
    return card.but(name="Stand-in", **unread)


def _battle_of(*units: Unit) -> Battle:
    return Battle((FIRER, TARGET), FrozenMap((unit.name, unit) for unit in units))


def _best_shot(
    appraiser: Appraiser, firer: Firer, target: Target, order: Order, inches: float, cover: Cover
) -> BestShot:
    """The best of the shots that the firer's two-way choices, such as its shell, allow."""
    battle = _battle_of(firer.unit.but(order=order), target.unit)
    fire = _fire if appraiser.once(_in_stages) else _fire_in_full

    def tried(*choices: tuple[str, tuple[str, ...], Any]) -> tuple[BestShot, Unattended]:
        table = appraiser.table_with(range=inches, cover=cover, **{c[0]: c[2] for c in choices})
        try:
            volleys = declared(table, battle, Aimed(FIRER, TARGET), order)
        except Refused:
            volleys = ()
        volleys = tuple(volley for volley in volleys if in_range(table, volley))
        share = appraiser.exact_mean(fire, appraiser, battle, volleys) if volleys else 0
        return BestShot(share, choices), table

    best, table = tried()
    for asked, usual in table.observed.answers.values():
        options = asked.options if asked.question is FIRE_AS else asked.question.options
        if isinstance(asked.question, Choice) and len(options) == 2:
            other = next(option for option in options if option != usual)
            rival, _ = tried(*best.choices, (asked.question.key, asked.subjects, other))
            best = rival if rival.share > best.share else best
    return best


def _fire_in_full(table: Table, appraiser: Appraiser, battle: Battle, volleys: Volleys) -> float:
    return _share_lost(battle[TARGET], shoot(table, battle, volleys)[TARGET])


# In three stages, so that firers with the same dice, and dice with the same harm, share the rest.
# That passes over the rules which join the stages, so it serves only while those are the book's.

_SKIPPED = (shoot, engage, take_aim, pin_once, feel_fire, take_hits)


def _in_stages(appraiser: Appraiser) -> bool:
    return not appraiser.footprint.python and appraiser.rulebook.bodies.keys().isdisjoint(_SKIPPED)


def _fire(table: Table, appraiser: Appraiser, battle: Battle, volleys: Volleys) -> float:
    volleys = find_targets(table, battle, volleys)
    bursts = open_fire(table, battle, volleys) if volleys else ()
    if not bursts:
        return 0
    mark = mark_of(table, battle, TARGET, bursts)
    bursts = tuple(map(_without_reasons, bursts))
    return appraiser.exact_mean(_dice, appraiser, battle[TARGET], mark, bursts)


def _without_reasons(burst: Burst) -> Burst:
    effect = burst.effect
    save, damage = (score and _number(score) for score in (effect.save, effect.damage))
    effect = effect.but(save=save, damage=damage)
    return burst.but(weapons="", to_hit=_number(burst.to_hit), effect=effect)


def _number(score: Score) -> Score:
    return score.but(base=score.value, reason="", modifiers=())


def _dice(
    table: Table, appraiser: Appraiser, target: Unit, mark: Mark, bursts: tuple[Burst, ...]
) -> float:
    return appraiser.exact_mean(_harm, target, resolve(table, mark, bursts))


def _harm(table: Table, target: Unit, harm: Harm) -> float:
    pinned = add_pins(table, _battle_of(target), TARGET, harm.pins)
    return _share_lost(target, take_harm(table, pinned, TARGET, harm)[TARGET])


def share_left(unit: Unit) -> float:
    """The share of its worth that a living unit still has."""
    harm = MEN * (1 - unit.models / unit.card.models) + PIN * unit.pins
    return max(1 - harm - IMMOBILISED * unit.immobilised - DOWN * (unit.order is Order.DOWN), 0)


def _share_lost(before: Unit, after: Unit) -> float:
    if not after.alive:
        return 1
    men = 1 - after.models / before.models
    stopped = after.immobilised and not before.immobilised
    return min(MEN * men + PIN * (after.pins - before.pins) + IMMOBILISED * stopped, 1)


def charge_shares(
    appraiser: Appraiser, firer: Firer, men: int, target: Target, against: int, dug_in: bool
) -> tuple[float, ...]:
    """The shares of the charger and of its target that a fight should cost."""
    defender = target.unit.but(models=against, order=Order.FIRE)
    battle = _battle_of(firer.unit.but(models=men), defender)
    return tuple(
        appraiser.exact_mean(_fight, battle, name, defensive_position=dug_in)
        for name in (FIRER, TARGET)
    )


def _fight(table: Table, battle: Battle, loser: str) -> float:
    fight = assault_vehicle if battle[TARGET].is_vehicle else melee
    return _share_lost(battle[loser], fight(table, battle, FIRER, TARGET)[loser])
