"""What an attack is worth, found by running the real rules on stand-in units."""

from collections.abc import Callable
from typing import Any

from tableside.engine import Extras, FrozenMap, Refused, Score, Successes, Table
from tableside.engine.core.dice import distribution_of
from tableside.engine.core.rules import Action
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle
from tableside.games.assault.bots.ground import View
from tableside.games.assault.cards import Aspect, Band, Card
from tableside.games.assault.close_combat import check_close_combat, enter_enemy_hex
from tableside.games.assault.damage import take_fire
from tableside.games.assault.dice import Pool, exchange
from tableside.games.assault.fire import Shot, fire
from tableside.games.assault.ground import OPEN_GROUND, Place
from tableside.games.assault.support import indirect_fire
from tableside.games.assault.units import Marker, Morale, Unit
from tableside.geometry.hexes import Hex
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.dry_run import DryRun

FIRER, TARGET = "Firer", "Target"
SIDES = ("Ours", "Theirs")
TARGET_HEX = Hex.at(1, 1)
UNPRICED = 5  # points for each strength, where a card gives none
SUPPRESSED, FALLBACK, IMMOBILISED = 0.12, 0.3, 0.3  # as shares of a unit

_NO_EXTRAS: Extras = FrozenMap()

#: A unit's fields that a stand-in keeps where a club's rules name them, and their words.
_NAMED_AS = {
    "strength": ("strength", "flipped"),
    "dug_in": ("dug-in",),
    "concealed": ("concealed", "hiding"),
    "winded": ("winded",),
    "immobilised": ("immobilised",),
    "marker": ("action", "hiding"),
}
#: The hooks whose clauses show in the pools or the damage that follows, or do no harm.
_IN_THE_POOLS = (
    *("attack-dice", "direct-fire", "defence-dice", "under-fire", "fired"),
    *("close-attack", "close-defence", "move", "turn-ends", "turn-over"),
)

State = FrozenMap[str, Any]
FRESH: State = FrozenMap()


def state_of(appraiser: Appraiser, unit: Unit) -> State:
    """The fields of a unit that a club's rules tell apart, for its stand-ins to keep."""
    if not appraiser.footprint:
        return FRESH
    return FrozenMap((field, getattr(unit, field)) for field in appraiser.once(_named_fields))


def _named_fields(appraiser: Appraiser) -> list[str]:
    return [field for field, words in _NAMED_AS.items() if appraiser.footprint.names(*words)]


def points_of(card: Card) -> int:
    return card.points or UNPRICED * card.strength


class Form:
    """A unit's state, coarsely, and the ground that it stands on. Like units share one."""

    def __init__(self, appraiser: Appraiser, unit: Unit, place: Place) -> None:
        self.unit, self.place = unit, place
        bands = unit.card.attack + unit.card.anti_armour
        self.reach = max((band.farthest for band in bands), default=0)


def nameless(appraiser: Appraiser, card: Card) -> Card:
    same: Card = appraiser.once(_shared, card.but(name=TARGET))
    return same


def _shared(appraiser: Appraiser, card: Card) -> Card:
    return card


def as_firer(appraiser: Appraiser, card: Card, flipped: bool, extras: Extras, state: State) -> Form:
    card = appraiser.once(nameless, card)
    strength = card.half_strength if flipped else card.strength
    unit = Unit(FIRER, SIDES[0], card, strength, extras=extras).but(**state.without("marker"))
    form: Form = appraiser.once(Form, unit, OPEN_GROUND)
    return form


def as_target(
    appraiser: Appraiser,
    card: Card,
    place: Place,
    morale: Morale = Morale.STEADY,
    dug_in: bool = False,
    extras: Extras = _NO_EXTRAS,
    state: State = FRESH,
) -> Form:
    card = appraiser.once(nameless, card)
    unit = Unit(TARGET, SIDES[1], card, card.strength, TARGET_HEX, morale=morale, dug_in=dug_in)
    ground = Place(place.terrain, place.fortification)
    form: Form = appraiser.once(Form, unit.but(extras=extras, **state), ground)
    return form


def duel(appraiser: Appraiser, firer: Form, target: Form) -> LazyDict[View, float]:
    """The share of the target that direct fire from its front takes, by the line of sight."""
    return LazyDict(lambda seen: shot(appraiser, firer, target, seen, False, Aspect.FRONT))


def shot(
    appraiser: Appraiser, firer: Form, target: Form, seen: View, moving: bool, aspect: Aspect
) -> float:
    hexes = _banded(appraiser, firer.unit.card.bands_against(target.unit.card), seen.hexes)
    share: float = hexes and appraiser.once(
        _attack, fire, firer, target, hexes, seen.hindrances, moving, aspect
    )
    return share


def lob(appraiser: Appraiser, firer: Form, target: Form, hexes: int) -> float:
    hexes = _banded(appraiser, firer.unit.card.indirect, hexes)
    share: float = hexes and appraiser.once(
        _attack, indirect_fire, firer, target, hexes, 0, False, Aspect.FRONT
    )
    return share


def _banded(appraiser: Appraiser, bands: tuple[Band, ...], hexes: int) -> int:
    """The far end of its band, unless a club's rule asks the range itself; 0 if out of range."""
    band = next((band for band in bands if band.nearest <= hexes <= band.farthest), None)
    if not band:
        return 0
    return hexes if appraiser.footprint.reads("range") else band.farthest


def stage(firer: Unit, target: Unit, place: Place, hexes: int) -> Battle:
    """Two units so far apart, with no map and no phases."""
    units = FrozenMap({FIRER: firer.but(at=TARGET_HEX.step(4, hexes)), TARGET: target})
    return Battle(SIDES, units=units).with_place(TARGET_HEX, place)


class _Sighting(DryRun):
    """Makes the spotting roll come out one way, and keeps the chance of that."""

    spotted = True
    chance = 1.0  # of that

    def passes(self, need: int | Score, what: str) -> bool:
        ways = distribution_of(Successes(1, need.value if isinstance(need, Score) else need))
        self.chance = sum(n for passed, n in ways if passed == self.spotted) / ways.total
        return self.spotted


def _attack(
    appraiser: Appraiser,
    action: Action[Battle, Any],
    firer: Form,
    target: Form,
    hexes: int,
    hindrances: int,
    moving: bool,
    aspect: Aspect,
) -> float:
    unit = firer.unit.but(marker=Marker.MAY_FIRE) if moving else firer.unit
    battle, params = stage(unit, target.unit, target.place, hexes), action.schema(FIRER, TARGET)
    answers = {"hindrances": hindrances, "facing": aspect}
    # Being dug in is in the pools by then.
    victim = target.unit if appraiser.footprint else target.unit.but(dug_in=False)
    table, share = _Sighting(appraiser, (exchange,), answers), 0.0
    for table.spotted in (True, False):
        try:
            stop = table.run(action, battle, params)
        except Refused:
            return 0
        if not (stop and appraiser.footprint.acts_only_at(_IN_THE_POOLS)):
            return appraiser.exact_mean(_acted, action, battle, params, **answers)
        share += table.chance * appraiser.exact_mean(_exchanged, victim, *stop[1:])
        if table.chance == 1:
            break
    return share


def _acted(table: Table, action: Callable[..., Battle], battle: Battle, params: Shot) -> float:
    return harm(battle[TARGET], action(table, battle, params)[TARGET])


def _exchanged(table: Table, unit: Unit, attack: Pool, defence: Pool, kind: str) -> float:
    return harm(unit, take_fire(table, unit, exchange(table, attack, defence, kind)))


def wounds(was: Unit, now: Unit) -> float:
    """The share of a unit that it has lost for good."""
    crippled = IMMOBILISED * (now.immobilised and not was.immobilised)
    return (was.strength - now.strength) / was.card.strength + crippled


def harm(was: Unit, now: Unit) -> float:
    shaken = {Morale.SUPPRESSED: SUPPRESSED, Morale.FALLBACK: FALLBACK}.get(now.morale, 0)
    return wounds(was, now) + shaken * (now.morale is not was.morale)


def melee(appraiser: Appraiser, attacker: Form, target: Form, flipped: bool) -> float:
    """The points that close combat wins, less those that it loses."""
    card = target.unit.card
    victim = target.unit.but(strength=card.half_strength) if flipped else target.unit
    battle = stage(attacker.unit, victim, target.place, 1)
    try:
        check_close_combat(appraiser.table, battle, battle[FIRER], victim)
    except Refused:
        return 0
    return appraiser.sampled_mean(_fought, battle)


def _fought(table: Table, battle: Battle) -> float:
    after = enter_enemy_hex(table, battle, FIRER, TARGET)
    won, lost = (
        points_of(u.card) * harm(u, after[u.name]) for u in (battle[TARGET], battle[FIRER])
    )
    return won - lost
